// Package sim is a stand-in for the Juju controller and unit agents of one
// Kubernetes model. It behaves as Juju 3.6 unless [Options.Version] says 4.
//
// A [Model] is driven in one of two ways. By default it is stepwise: it starts
// no goroutine, its clock moves only with [Model.Advance], and [Model.Step] runs
// one legal hook picked from the seed. Charms are then Go functions:
//
//	m := sim.New(sim.Options{Seed: 1})
//	meta, err := charmmeta.Load(os.DirFS("."))
//	err = m.Deploy(ctx, sim.Charm{Meta: meta, Func: run}, sim.DeployArgs{Name: "web"})
//	err = m.Settle()
//
// With [Options.Concurrent] every unit has its own goroutine and the real
// clock. Packed charms then run as processes through a [Runtime], which package
// agent provides:
//
//	m := sim.New(sim.Options{Concurrent: true, Runtime: agent.New(dir, self), Substrate: cluster})
//	defer m.Close()
//	charm, err := sim.OpenCharm("web_amd64.charm")
//	err = m.Deploy(ctx, charm, sim.DeployArgs{Trust: true})
//	err = m.WaitIdle(ctx)
//
// Either way an operation changes the model and returns, and hooks follow,
// because each agent compares what its unit has seen with what the model holds.
// Methods are safe for concurrent use, and take "app/leader" for a unit name.
// The package links no Kubernetes code: the cluster is behind [Substrate].
//
// Three things in the order of hooks may surprise. A failed hook holds up every
// other hook, even those that otherwise outrank it, because Juju's agent starts
// none while one is pending. A unit enters all its new relations together and
// then runs relation-created for one at a time, so install sees none of them.
// And an agent that has restarted no longer knows the remote application of an
// older relation, so JUJU_REMOTE_APP is then empty in relation-broken.
//
// One departure is known: Juju may drop or repeat a failed Pebble hook without
// waiting for its retry, and here it is retried like any other.
package sim

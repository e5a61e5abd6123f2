package sim_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/sim"
)

func TestDeployOrder(t *testing.T) {
	t.Parallel()
	for version, follower := range map[string][]string{
		sim.Juju36: {"install", "peers-relation-created", "leader-settings-changed"},
		sim.Juju40: {"install", "peers-relation-created"},
	} {
		t.Run(version, func(t *testing.T) {
			w := newWorld(t, sim.Options{Version: version})
			w.deploy("app", peers, 2)
			assert.Equal(t, runs{
				"app/0": {
					"install", "peers-relation-created", "leader-elected", "config-changed", "start",
					"peers-relation-joined app/1", "peers-relation-changed app/1",
				},
				"app/1": append(follower, "config-changed", "start", "peers-relation-joined app/0", "peers-relation-changed app/0"),
			}, w.settle())
			assert.Equal(t, "unknown: ", w.workload("app/0"))
		})
	}
}

func TestHooksAfterOperation(t *testing.T) {
	t.Parallel()
	setPort := func(w *world, port string) error {
		return w.SetConfig(sim.ConfigArgs{App: "db", Set: map[string]string{"port": port}})
	}
	newPod := []string{"upgrade-charm", "config-changed", "start"}
	leaving := []string{"db-relation-departed db/0", "db-relation-broken"}
	dbLeaving := []string{"db-relation-departed app/0", "db-relation-departed app/1", "db-relation-broken"}
	tests := map[string]struct {
		do   func(w *world) error
		want runs
	}{
		"two changes share a hook": {
			func(w *world) error { w.must(setPort(w, "1")); return setPort(w, "2") }, runs{"db/0": {"config-changed"}},
		},
		"setting the same value": {func(w *world) error { return setPort(w, "80") }, runs{}},
		"trust":                  {func(w *world) error { return w.Trust(w.t.Context(), "db", true) }, runs{"db/0": {"config-changed"}}},
		"leader change": {
			func(w *world) error { return w.SetLeader("app/1") },
			runs{"app/0": {"leader-settings-changed"}, "app/1": {"leader-elected"}},
		},
		"pod deleted":   {func(w *world) error { return w.ReplacePod("db/0", false) }, runs{"db/0": append([]string{"stop"}, newPod...)}},
		"pod crashed":   {func(w *world) error { return w.ReplacePod("db/0", true) }, runs{"db/0": newPod}},
		"agent restart": {func(w *world) error { return w.RestartAgent("db/leader") }, runs{"db/0": {"start"}}},
		"refresh": {
			func(w *world) error { return w.Refresh(w.charm("db", provides), sim.RefreshArgs{App: "db"}) },
			runs{"db/0": append([]string{"stop"}, newPod...)},
		},
		"unit data": {
			func(w *world) error { w.tools("app/1", "relation-set -r 1 a=b"); return nil },
			runs{"db/0": {"db-relation-changed app/1"}},
		},
		"unchanged data": {func(w *world) error { w.tools("app/1", "relation-set -r 1 absent="); return nil }, runs{}},
		"the leader sees its own peer application write": {
			func(w *world) error { w.tools("app/0", "relation-set -r 0 --app a=b"); return nil },
			runs{"app/0": {"peers-relation-changed"}, "app/1": {"peers-relation-changed"}},
		},
		"remove relation": {
			func(w *world) error { return w.RemoveRelation("db", "app:db") },
			runs{"app/0": leaving, "app/1": leaving, "db/0": dbLeaving},
		},
		"remove application": {
			func(w *world) error { return w.RemoveApplication("db", false) },
			runs{"app/0": leaving, "app/1": leaving, "db/0": append(dbLeaving, "stop", "remove")},
		},
		"forced removal":              {func(w *world) error { return w.RemoveApplication("db", true) }, runs{"app/0": leaving, "app/1": leaving}},
		"too early for update-status": {func(w *world) error { w.Advance(3*time.Minute + 59*time.Second); return nil }, runs{}},
		"update-status": {
			func(w *world) error { w.Advance(6 * time.Minute); return nil },
			runs{"app/0": {"update-status"}, "app/1": {"update-status"}, "db/0": {"update-status"}},
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, sim.Options{}).related()
			require.NoError(t, tt.do(w))
			assert.Equal(t, tt.want, w.settle())
		})
	}
}

func TestScaleDownAndUp(t *testing.T) {
	w := newWorld(t, sim.Options{Version: sim.Juju40}).related()
	w.must(w.SetLeader("app/1"))
	w.settle()
	var saw []string
	w.on["app/1 db-relation-departed"] = func(c *sim.Context) int { saw = append(saw, c.Getenv("JUJU_DEPARTING_UNIT")); return 0 }
	w.on["app/1 db-relation-broken"] = record(&saw, "relation-ids")
	w.on["app/1 remove"] = record(&saw, "goal-state --format=json")
	w.must(w.Scale("app", 1))

	got := w.settle()
	assert.ElementsMatch(t, []string{"peers-relation-departed app/0", "db-relation-departed db/0", "db-relation-broken"}, got["app/1"][:3])
	assert.Equal(t, []string{"stop", "remove"}, got["app/1"][3:])
	assert.ElementsMatch(t, []string{"peers-relation-departed app/1", "leader-elected"}, got["app/0"])
	assert.Equal(t, []string{"db-relation-departed app/1"}, got["db/0"])
	assert.Equal(t, []string{"app/1", "db:1"}, saw[:2])
	assert.Contains(t, saw[2], `"app/1":{"status":"dying","since":"2025-01-01 00:00:00Z"}`)

	w.must(w.Scale("app", 2))
	assert.Equal(t, []string{"db-relation-joined app/1", "db-relation-changed app/1"}, w.settle()["db/0"])
}

func TestWhatRelationHooksSee(t *testing.T) {
	w := newWorld(t, sim.Options{})
	w.deploy("app", requires, 1)
	w.settle()
	var saw []string
	for _, kind := range []string{"created", "joined", "departed", "broken"} {
		w.on["app/0 db-relation-"+kind] = record(&saw, "relation-ids --format=json", "relation-list --format=json")
	}
	w.must(w.DeployScripted(sim.ScriptedArgs{Name: "db", Provides: map[string]string{"db": "sql"}}))
	id, err := w.Integrate("app", "db")
	w.must(err)
	w.must(w.SetRelationData(id, "db", map[string]string{"a": "b"}))
	assert.Equal(t, []string{
		"db-relation-created", "db-relation-changed", "db-relation-joined db/0", "db-relation-changed db/0",
	}, w.settle()["app/0"])

	w.must(w.RemoveApplication("db", false))
	w.settle()
	assert.Equal(t, []string{`["db:0"]`, `[]`, `["db:0"]`, `["db/0"]`, `["db:0"]`, `[]`, `[]`, `[]`}, saw)
	assert.Len(t, w.Status().Applications, 1)
	assert.Empty(t, w.Status().Relations)
}

func TestFailedHook(t *testing.T) {
	w := newWorld(t, sim.Options{})
	w.on["app/0 config-changed"] = exit(1)
	w.deploy("app", "", 1)
	require.EqualError(t, w.Settle(), `cannot settle app/0: hook failed: "config-changed"`)
	w.settle()
	assert.Equal(t, "error", w.Status().Applications[0].Status.Current)

	w.Advance(6 * time.Second)
	assert.Equal(t, runs{"app/0": {"config-changed"}}, w.settle())
	w.Advance(7 * time.Second)
	assert.Empty(t, w.settle(), "the delay has doubled")
	w.must(w.SetModelConfig(map[string]string{"automatically-retry-hooks": "false"}))
	w.Advance(time.Hour)
	w.must(w.RemoveApplication("app", false))
	assert.Empty(t, w.settle(), "removal waits")
	assert.Equal(t, "True", w.tools("app/0", "is-leader"), "commands still run")

	w.must(w.Resolve("app/0", true))
	assert.Equal(t, runs{"app/0": {"config-changed"}}, w.settle())
	w.must(w.Resolve("app/0", false))
	assert.Equal(t, runs{"app/0": {"start", "stop", "remove"}}, w.settle())
	assert.Empty(t, w.Status().Applications)
}

func TestRefreshInErrorNeedsForce(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.on["db/0 update-status"] = func(*sim.Context) int { panic("bug") }
	run, err := w.Fire(t.Context(), sim.FireArgs{Unit: "db/0", Hook: "update-status"})
	w.must(err)
	assert.Equal(t, 2, run.Code)
	w.settle()

	fixed := w.charm("db", provides)
	fixed.Func = exit(0)
	w.must(w.Refresh(fixed, sim.RefreshArgs{App: "db"}))
	w.must(w.Resolve("db/0", true))
	w.settle()
	assert.Equal(t, `error: hook failed: "update-status"`, w.workload("db/0"))

	w.must(w.Refresh(fixed, sim.RefreshArgs{App: "db", ForceUnits: true}))
	w.must(w.Resolve("db/0", true))
	assert.Equal(t, runs{"db/0": {"update-status", "config-changed", "start"}}, w.settle())
}

func TestStorageAndPebbleHooks(t *testing.T) {
	w := newWorld(t, sim.Options{})
	var saw []string
	w.on["app/0 data-storage-attached"] = record(&saw, "storage-list", "storage-get kind")
	w.on["app/0 web-pebble-custom-notice"] = func(c *sim.Context) int {
		saw = append(saw, c.Getenv("JUJU_WORKLOAD_NAME")+" "+c.Getenv("JUJU_NOTICE_KEY"))
		return 0
	}
	w.deploy("app", "storage: {data: {type: filesystem}}\nresources: {i: {type: oci-image}}\ncontainers: {web: {resource: i}}", 1)
	assert.Equal(t, []string{"install", "leader-elected", "config-changed", "start", "data-storage-attached"}, w.settle()["app/0"])
	assert.DirExists(t, w.tools("app/0", "storage-get -s data/0 location"))
	assert.Contains(t, w.tools("app/0", "storage-add data"), "at most 1 instances supported")

	w.must(w.PebbleReady("app/0", "web"))
	w.must(w.PebbleNotice("app/0", "web", sim.Notice{ID: "1", Key: "example.com/k"}))
	w.must(w.PebbleCheck("app/0", "web", "up", false))
	assert.Equal(t, []string{"web-pebble-ready", "web-pebble-custom-notice", "web-pebble-check-failed"}, w.settle()["app/0"])
	assert.Equal(t, []string{"data/0", "filesystem", "web example.com/k"}, saw)

	w.must(w.Scale("app", 0))
	assert.Equal(t, []string{"data-storage-detaching", "stop", "remove"}, w.settle()["app/0"])
}

func TestSeedDecidesTheOrder(t *testing.T) {
	w := newWorld(t, sim.Options{})
	trace := func(seed uint64, look bool) []sim.Run {
		w := &world{Model: sim.New(sim.Options{Seed: seed}), t: w.t}
		w.deploy("app", requires+peers, 3)
		w.deploy("db", provides, 2)
		_, err := w.Integrate("app", "db")
		w.must(err)
		for ran := true; ran; _, ran = w.Step() {
			if look {
				w.Idle()
				w.Status()
			}
		}
		return w.History(0)
	}
	assert.Equal(t, trace(1, false), trace(1, true))
	assert.NotEqual(t, trace(1, false), trace(2, false))
}

func TestSettleNoticesEndlessHooks(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.on["app/0 peers-relation-changed"] = func(c *sim.Context) int {
		call(c, "relation-set --app run="+c.Getenv("JUJU_CONTEXT_ID"))
		return 0
	}
	w.tools("app/0", "relation-set -r 0 --app run=0")
	assert.ErrorContains(t, w.Settle(), "hooks still cause hooks")
}

func TestThousandRelations(t *testing.T) {
	t.Parallel()
	for name, concurrent := range map[string]bool{"stepwise": false, "concurrent": true} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, sim.Options{Concurrent: concurrent})
			w.on["db/0 db-relation-joined"] = exit(0, "relation-set --app ready=yes")
			w.deploy("db", provides, 1)
			for i := range 1000 {
				name := fmt.Sprintf("app%d", i)
				w.must(w.DeployScripted(sim.ScriptedArgs{Name: name, Requires: map[string]string{"db": "sql"}}))
				_, err := w.Integrate(name, "db")
				w.must(err)
			}
			assert.Len(t, w.settle()["db/0"], 4+3*1000)
			data, err := w.RelationData(999, "db")
			w.must(err)
			assert.Equal(t, map[string]string{"ready": "yes"}, data)
			assert.Equal(t, "app2", w.Status().Applications[2].Name)
		})
	}
}

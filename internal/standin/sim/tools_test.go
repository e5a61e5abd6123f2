package sim_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/internal/standin/sim"
)

// Each script is calls joined by "; ", and want is what the last one gives.
func TestTools(t *testing.T) {
	t.Parallel()
	const leader, follower = "app/0", "app/1"
	for _, tt := range []struct{ unit, script, want string }{
		{leader, "config-get --format=json", `{"port":80}`},
		{leader, "config-get --all --format json", `{"port":80,"title":null}`},
		{leader, "config-get nope --format=json", "null"},
		{leader, "config-get a b", `2 ERROR unrecognized args: ["b"]`},
		{leader, "config-get --nope", "2 ERROR option provided but not defined: --nope"},
		{leader, "goal-state --format=smart", `2 ERROR invalid value "smart" for option --format: unknown format "smart"`},
		{leader, "nope", "1 ERROR bad request: unknown command: nope"},
		{follower, "is-leader", "False"},
		{leader, "leader-set a=b; leader-get a", "b"},
		{leader, "relation-ids nope --format=json", "[]"},
		{leader, "relation-list -r any:1 --app --format=json", `"db"`},
		{leader, "relation-list -r 7", `2 ERROR invalid value "7" for option -r: relation not found`},
		{leader, "relation-get - db/0", "2 ERROR no relation id specified"},
		{leader, "relation-get -r 1 - db", `2 ERROR expected unit name, got application name "db"`},
		{leader, "relation-get -r 1 - db/0 --app --format=json", "{}"},
		{leader, "relation-get -r1 private-address db/0", "198.19.0.3"},
		{leader, "relation-get -r 1 - db/9", `1 ERROR cannot read settings for unit "db/9" in relation "app:db db:db": unit "db/9": settings not found`},
		{
			leader, `relation-set -r 1 --app x=1; relation-set -r 1 --app --file - a=2 < {a: 1, b: 010, x: null}; relation-get -r 1 --app - app --format=json`,
			`{"a":"2","b":"010"}`,
		},
		{leader, "relation-set -r 1 a=1 a=2", `2 ERROR key "a" specified more than once`},
		{follower, "relation-set -r 1 --app a=b", "1 ERROR cannot write relation settings"},
		{follower, "relation-get -r 1 --app - app", "1 ERROR permission denied"},
		{follower, "relation-get -r 0 --app - app --format=json", "{}"},
		{leader, "status-set error", `2 ERROR invalid status "error", expected one of [maintenance blocked waiting active]`},
		{follower, "status-set --application=True active", "1 ERROR this unit is not the leader"},
		{follower, "status-get --application", "1 ERROR finding application status: this unit is not the leader"},
		{
			follower, "status-set --application=False blocked -- -x; status-get --include-data --format=json",
			`{"message":"-x","status":"blocked","status-data":{}}`,
		},
		{leader, "status-get; status-set active; status-get", "unknown"},
		{
			leader, "status-set waiting; status-get --application --format=json",
			`{"application-status":{"status":"waiting","units":{"app/0":{"status":"waiting"},"app/1":{"status":"unknown"}}}}`,
		},
		{leader, "state-get --format=json", "null"},
		{leader, "state-set a= b=1; state-delete b; state-delete c; state-get --format=json", `{"a":""}`},
		{leader, "state-get --strict k", `1 ERROR "k" not found`},
		{leader, "state-set " + strings.Repeat("k", 257) + "=v", "1 ERROR max allowed key length (256) exceeded"},
		{leader, "open-port 80; open-port 53/udp; open-port 9; close-port 9; opened-ports --endpoints --format=json", `["80/tcp (*)","53/udp (*)"]`},
		{leader, "open-port 80; close-port 80 --endpoints db; opened-ports --endpoints", "80/tcp (peers)"},
		{leader, "open-port 80-90", "1 ERROR port ranges are not supported for k8s applications, please specify a single port"},
		{leader, "network-get db --ingress-address", "198.19.0.2"},
		{leader, "network-get db --ingress-address --egress-subnets --format=json", `{"egress-subnets":["198.19.0.2/32"],"ingress-address":"198.19.0.2"}`},
		{leader, "network-get x", `1 ERROR no network config found for binding "x"`},
		{leader, "credential-get", "1 ERROR cannot access cloud credentials: permission denied"},
		{leader, "action-get", "1 ERROR not running an action"},
		{leader, "action-set a.stdout=x", `2 ERROR cannot set reserved action key "stdout"`},
		{leader, "secret-ids --format=json", "null"},
		{leader, "secret-add ca=x", `2 ERROR key "ca" not valid`},
		{leader, "secret-add key=", `2 ERROR key value "key=" not valid`},
		{follower, "secret-add key=x", "1 ERROR this unit is not the leader"},
		{follower, "secret-add --owner unit --label l key#base64=aGk=; secret-get --label l", "key: hi"},
		{leader, "secret-add --label l key=a; secret-add --label l key=b", `1 ERROR secret with label "l" already exists`},
		{leader, "secret-get x", `2 ERROR secret URI "x" not valid`},
		{leader, "secret-get --label l", `1 ERROR consumer label "l" not found`},
		{leader, "secret-info-get --label l", `1 ERROR secret "l" not found`},
	} {
		t.Run(tt.script[:min(len(tt.script), 60)], func(t *testing.T) {
			w := newWorld(t, sim.Options{}).related()
			assert.Equal(t, tt.want, w.tools(tt.unit, strings.Split(tt.script, "; ")...))
		})
	}
}

func TestJuju4(t *testing.T) {
	w := newWorld(t, sim.Options{Version: sim.Juju40}).related()
	assert.Equal(t, "1 ERROR bad request: unknown command: leader-get", w.tools("app/0", "leader-get"))
	assert.Empty(t, w.tools("app/0", "relation-get -r 1 private-address db/0"))
	_, err := w.StartAction(sim.ActionArgs{Unit: "app/0", Name: "act", Params: map[string]any{"extra": 1}})
	assert.ErrorContains(t, err, "validation failed")
}

func TestForgottenRelation(t *testing.T) {
	t.Parallel()
	for version, want := range map[string]string{sim.Juju36: "1 ERROR permission denied", sim.Juju40: "1 ERROR relation not found"} {
		t.Run(version, func(t *testing.T) {
			w := newWorld(t, sim.Options{Version: version}).related()
			w.must(w.ForgetRelation(1))
			assert.Equal(t, "db:1", w.tools("app/0", "relation-ids db"))
			assert.Equal(t, want, w.tools("app/0", "relation-get -r 1 - db/0"))
		})
	}
}

func TestWhenWritesAreCommitted(t *testing.T) {
	t.Parallel()
	writes := []string{"relation-set -r 1 a=b", "state-set a=b", "open-port 80", "secret-add key=v", "status-set blocked why"}
	hook := func(w *world) error {
		_, err := w.Fire(w.t.Context(), sim.FireArgs{Unit: "app/0", Hook: "act"})
		return err
	}
	action := func(w *world) error {
		_, err := w.RunAction(w.t.Context(), sim.ActionArgs{Unit: "app/0", Name: "act"})
		return err
	}
	command := func(w *world) error {
		_, err := w.Exec(w.t.Context(), "app/0", "JUJU_DISPATCH_PATH=hooks/act ./dispatch")
		return err
	}
	for name, tt := range map[string]struct {
		run       func(*world) error
		code      int
		committed bool
		status    string
	}{
		"hook":           {hook, 0, true, "blocked: why"},
		"failed hook":    {hook, 1, false, `error: hook failed: "act"`},
		"action":         {action, 0, true, "blocked: why"},
		"failed action":  {action, 1, false, "blocked: why"},
		"failed command": {command, 1, true, "blocked: why"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, sim.Options{}).related()
			w.on["app/0 act"] = exit(tt.code, writes...)
			w.must(tt.run(w))

			data, _ := w.RelationData(1, "app/0")
			state, _ := w.State("app/0")
			for i, done := range []bool{data["a"] == "b", state["a"] == "b", len(w.unit("app/0").Ports) > 0, len(w.Secrets()) > 0} {
				assert.Equal(t, tt.committed, done, writes[i])
			}
			assert.Equal(t, tt.status, w.workload("app/0"))
			run := w.History(w.seen)[0]
			assert.Equal(t, 5, run.Calls)
			assert.Equal(t, []string{"relation-set", "state-set", "open-port", "secret-add"}, run.Writes)
		})
	}
}

func TestLostLeadershipFailsTheCommit(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.on["app/0 update-status"] = func(c *sim.Context) int {
		call(c, "state-set a=b")
		call(c, "relation-set -r 1 --app a=b")
		w.must(w.SetLeader("app/1"))
		return 0
	}
	run, err := w.Fire(t.Context(), sim.FireArgs{Unit: "app/0", Hook: "update-status"})
	w.must(err)
	assert.Contains(t, run.Error, "this unit is not the leader")
	assert.Equal(t, `error: hook failed: "update-status"`, w.workload("app/0"))
	assert.Empty(t, w.tools("app/0", "state-get a"))
}

func TestRemoteBagIsCachedUntilItsHook(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	const read = "relation-get -r 1 a db/0"
	w.tools("app/0", read)
	w.must(w.SetRelationData(1, "db/0", map[string]string{"a": "b"}))
	assert.Empty(t, w.tools("app/0", read))
	w.settle()
	assert.Equal(t, "b", w.tools("app/0", read))
}

func TestActionFailStillCommits(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.on["db/0 act"] = func(c *sim.Context) int {
		return exit(0, "action-set got.level="+call(c, "action-get level"), "action-log busy", "state-set a=b", "action-fail no")(c)
	}
	task, err := w.RunAction(t.Context(), sim.ActionArgs{Unit: "db/leader", Name: "act"})
	w.must(err)
	now := w.Now()
	assert.Equal(t, sim.Task{
		ID: "2", Operation: "1", Unit: "db/0", Action: "act", Status: "failed", Message: "no",
		Results: map[string]any{"return-code": 0, "got": map[string]any{"level": "3"}},
		Log:     []sim.TaskLog{{Time: now, Message: "busy"}}, Enqueued: now, Started: now, Completed: now,
	}, task)
	assert.Equal(t, "b", w.tools("db/0", "state-get a"))
}

func TestFaults(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.must(w.AddFault(sim.Fault{Target: "app", Tool: "config-get", Args: "^port$", Stderr: "down", Skip: 1, Count: 2}))
	var got []string
	for _, unit := range []string{"app/0", "db/0", "app/1", "app/0", "app/0"} {
		got = append(got, w.tools(unit, "config-get title", "config-get port"))
	}
	assert.Equal(t, []string{"80", "80", "1 ERROR down", "1 ERROR down", "80"}, got)

	w.must(w.AddFault(sim.Fault{}))
	assert.Equal(t, "1 ERROR connection is shut down", w.tools("db/0", "is-leader", "is-leader"))
	w.ClearFaults()
	assert.Equal(t, "True", w.tools("db/0", "is-leader"))
}

func TestSetNetwork(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.must(w.SetNetwork("app", &sim.Network{}))
	assert.Equal(t, "{}", w.tools("app/1", "network-get db --format=json"))
	w.must(w.SetNetwork("app", nil))
	assert.Equal(t, w.unit("app/1").Address, w.tools("app/1", "network-get db --bind-address"))
}

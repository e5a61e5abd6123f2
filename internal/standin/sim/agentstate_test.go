package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/internal/standin/sim"
)

func TestFailedHookHoldsUpHooksThatOutrankIt(t *testing.T) {
	w := newWorld(t, sim.Options{})
	w.deploy("app", requires+"containers: {web: {resource: image}}\nresources: {image: {type: oci-image}}", 2)
	w.deploy("db", provides, 1)
	w.settle()
	w.on["app/1 config-changed"] = exit(1)
	w.must(w.SetConfig(sim.ConfigArgs{App: "app", Set: map[string]string{"port": "81"}}))
	w.settle()

	_, err := w.Integrate("app", "db")
	w.must(err)
	w.must(w.SetLeader("app/1"))
	w.must(w.PebbleReady("app/1", "web"))
	assert.Empty(t, w.settle()["app/1"])

	w.must(w.Resolve("app/1", false))
	assert.Equal(t, []string{"db-relation-created", "leader-elected", "web-pebble-ready"}, w.settle()["app/1"][:3])
}

func TestRestartedAgentForgetsTheRemoteApplication(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	saw := map[string]string{}
	note := func(c *sim.Context) int {
		saw[c.Getenv("JUJU_UNIT_NAME")] = c.Getenv("JUJU_REMOTE_APP")
		return 0
	}
	w.on["app/0 db-relation-broken"], w.on["app/1 db-relation-broken"] = note, note
	w.must(w.RestartAgent("app/1"))
	w.settle()
	w.must(w.RemoveRelation("app", "db"))
	w.settle()
	assert.Equal(t, map[string]string{"app/0": "db", "app/1": ""}, saw)
}

func TestRelationsAreCreatedOneAtATime(t *testing.T) {
	w := newWorld(t, sim.Options{})
	w.deploy("app", requires, 1)
	for _, name := range []string{"one", "two"} {
		w.deploy(name, provides, 1)
		_, err := w.Integrate("app", name)
		w.must(err)
	}
	var listed, about []string
	w.on["app/0 install"] = record(&listed, "relation-ids db --format=json")
	w.on["app/0 db-relation-created"] = record(&about, "relation-list --app")
	assert.Equal(t, []string{"install", "db-relation-created", "db-relation-created", "leader-elected"}, w.settle()["app/0"][:4])
	assert.Equal(t, []string{"[]"}, listed)
	assert.ElementsMatch(t, []string{"one", "two"}, about)
}

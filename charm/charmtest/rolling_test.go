package charmtest_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// These test workload.ApplyRolling, which needs several units and a clock.

func rolling(t *testing.T, opts ...charmtest.Option) *charmtest.Model {
	t.Parallel()
	m := charmtest.New(t, opts...)
	deployCluster(m, restartsTogether(true))
	return m
}

func commands(m *charmtest.Model) (all []string) {
	for _, unit := range m.Units("web") {
		all = append(all, m.Container(unit, "app").Service("web").Command)
	}
	return all
}

func assertAllServe(t *testing.T, m *charmtest.Model, command string) {
	t.Helper()
	assert.Equal(t, []string{command}, slices.Compact(commands(m)))
	for _, unit := range m.Units("web") {
		assert.Equal(t, "active", m.Status(unit).String(), unit)
	}
	assert.Empty(t, m.Data(m.Peers("web"), "web"), "it is nobody's turn")
}

func TestRollingRestartTakesEachUnitOnce(t *testing.T) {
	m := rolling(t, charmtest.Juju4())
	m.Configure("web", map[string]string{"port": "81"})
	first := notServing(m)
	require.Len(t, first, 1)
	assert.Equal(t, "waiting: waiting for check up to pass in container app", m.Status(first[0]).String())

	// Later releases must read these.
	ticket := m.Data(m.Peers("web"), first[0])["lintel-restart-app.ticket"]
	assert.Equal(t, hooks.Databag{"lintel-restart-app.ticket": ticket}, m.Data(m.Peers("web"), first[0]))
	assert.Equal(t, hooks.Databag{"lintel-restart-app.turn": first[0] + " " + ticket}, m.Data(m.Peers("web"), "web"))

	m.Advance(time.Minute)
	assertAllServe(t, m, "serve 81")
	for _, unit := range m.Units("web") {
		assert.Equal(t, 2, m.Container(unit, "app").Service("web").Starts)
		assert.Equal(t, hooks.Databag{"lintel-restart-app.up": "true"}, m.Data(m.Peers("web"), unit))
	}
}

func TestRevertingABrokenOptionRestartsNoOtherUnit(t *testing.T) {
	m := rolling(t)
	setPort(m, "1")
	first := notServing(m)
	require.Len(t, first, 1)
	for _, unit := range m.Units("web") {
		m.Elect(unit)
		m.Advance(10 * time.Minute)
	}
	assert.ElementsMatch(t, []string{"serve 1", "serve 80", "serve 80"}, commands(m))

	setPort(m, "80")
	assertAllServe(t, m, "serve 80")
	for _, unit := range m.Units("web") {
		assert.Equal(t, map[bool]int{true: 3, false: 1}[unit == first[0]], m.Container(unit, "app").Service("web").Starts)
	}
}

func TestRollingRestartWaitsForAUnitThatIsDown(t *testing.T) {
	m := rolling(t)
	m.Container("web/2", "app").SetReachable(false)
	m.Advance(10 * time.Minute)
	setPort(m, "81")
	assert.Equal(t, []string{"serve 80"}, slices.Compact(commands(m)))
	assert.Equal(t, "waiting: waiting to restart container app until web/2 is up", m.Status("web/1").String())
	assert.Equal(t, status.Reason("RestartPending"), m.Status("web/0").Reason)

	m.Container("web/2", "app").SetReachable(true)
	m.Advance(time.Minute)
	assertAllServe(t, m, "serve 81")
}

func TestTurnPassesOnWhenItsUnitLeaves(t *testing.T) {
	m := rolling(t)
	m.Configure("web", map[string]string{"port": "81"})
	for range 60 {
		if slices.Contains(notServing(m), "web/2") {
			break
		}
		m.Advance(time.Second)
	}
	require.Equal(t, []string{"web/2"}, notServing(m))
	m.Scale("web", 2)
	m.Advance(time.Minute)
	assertAllServe(t, m, "serve 81")
}

func TestSoleUnitRestarts(t *testing.T) {
	m := rolling(t)
	m.Scale("web", 1)
	setPort(m, "81")
	assertAllServe(t, m, "serve 81")
}

func TestChangesDuringARollingRestart(t *testing.T) {
	t.Parallel()
	scenario := func(m *charmtest.Model) {
		deployCluster(m, restartsTogether(true))
		for i, port := range []string{"81", "80", "1", "82", "83"} {
			m.Configure("web", map[string]string{"port": port})
			m.Elect([]string{"web/1", "web/2", "web/0"}[i%3])
			m.Advance(time.Duration(4*i) * time.Second)
		}
		m.Advance(3 * time.Minute)
		assertAllServe(t, m, "serve 83")
	}
	charmtest.CheckIdempotent(t, scenario)
	charmtest.CheckOrders(t, scenario, charmtest.Runs(20))
}

func TestScenarioMayEndInAStoppedRestart(t *testing.T) {
	t.Parallel()
	charmtest.CheckOrders(t, func(m *charmtest.Model) {
		m.Deploy(restartsTogether(true))
		m.Advance(time.Minute)
		setPort(m, "1")
	}, charmtest.Runs(2))
}

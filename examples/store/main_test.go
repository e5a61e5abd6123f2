package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates/tlscertificatestest"
	"github.com/lintel/lintel/charm/workload"
	"github.com/lintel/lintel/hooks"
)

const broken = "cache_size=("

// store has three units, whose servers take five seconds to come up. It notes each command that changes something in ran.
func store(ran *[]string) charmtest.App {
	python := func(p charmtest.Process) charmtest.Exit {
		if p.Args[2] == "version" {
			return charmtest.Exit{Stdout: "3.46.1\n"}
		}
		if p.Args[1] == "-" && p.Stdin != program {
			return charmtest.Exit{Code: 1, Stderr: "the program is not on standard input"}
		}
		*ran = append(*ran, p.Unit+" "+p.Args[2])
		return charmtest.Exit{}
	}
	return charmtest.App{Charm: newCharm, Units: 3, Images: map[string]charmtest.Image{"store": {
		Programs:  map[string]charmtest.Program{"python3": python},
		StartTime: 5 * time.Second,
		Healthy:   func(s charmtest.Service, _ map[string]string) bool { return s.Environment["PRAGMA"] != broken },
	}}}
}

func notServing(m *charmtest.Model) []string {
	return slices.DeleteFunc(m.Units("store"), func(unit string) bool { return m.Container(unit, "store").Serving() })
}

// deploy brings the cluster up, and from then on lets no two units be down at once.
func deploy(m *charmtest.Model) (ran *[]string) {
	ran = new([]string)
	m.Integrate(m.Deploy(store(ran)), m.Deploy(tlscertificatestest.Provider()))
	m.Advance(time.Minute)
	m.Invariant(func() error {
		if down := notServing(m); len(down) > 1 {
			return fmt.Errorf("%v are down", down)
		}
		return nil
	})
	return ran
}

func setPragma(m *charmtest.Model, pragma string) {
	m.Configure("store", map[string]string{"pragma": pragma})
	m.Advance(2 * time.Minute)
}

func TestUnitsShareOnePasswordAndOneMigration(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t)
	ran := deploy(m)
	m.Elect("store/1")
	results, err := m.Run("store/2", "get-password", nil)
	require.NoError(t, err)
	require.NotEmpty(t, results["password"])
	for _, unit := range m.Units("store") {
		assert.Equal(t, "active", m.Status(unit).String())
		assert.Equal(t, results["password"], m.Container(unit, "store").Service("store").Environment["PASSWORD"])
	}

	m.Scale("store", 2)
	assert.Equal(t, []string{"store/0 migrate", "store/2 hand-over"}, *ran)
	assert.Equal(t, "https://store-1.store-endpoints.test.svc.cluster.local:8443\n", m.Container("store/0", "store").Files()["/etc/store/members"])
	assert.Equal(t, 1, m.Container("store/0", "store").Service("store").Starts)
}

func TestEachUnitAsksForAPortOfItsOwn(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t)
	deploy(m)
	ingress := m.Relate("store", charmtest.Relation{Endpoint: "ingress", AppData: hooks.Databag{"ingress": `{"store/1": {"url": "edge.example:8443"}}`}})
	assert.Subset(t, m.Data(ingress, "store/1"), hooks.Databag{"name": "store/1", "mode": "tcp", "port": "8443"})
	assert.Equal(t, "active: edge.example:8443", m.Status("store/1").String())
	assert.Equal(t, "active", m.Status("store/0").String())
}

func TestLostPasswordDoesNotOpenTheStore(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t)
	deploy(m)
	m.Exec("store/leader", func(ctx context.Context, tools *hooks.Client) error {
		login, err := tools.SecretInfo(ctx, hooks.SecretRef{Label: "login"})
		return errors.Join(err, tools.RemoveSecret(ctx, login.ID))
	})
	m.Advance(10 * time.Minute)
	assert.Contains(t, m.Status("store").String(), "blocked: the password is gone")
	assert.NotEmpty(t, m.Container("store/0", "store").Service("store").Environment["PASSWORD"])
}

func TestBrokenOptionStopsAtTheFirstUnit(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t)
	deploy(m)
	setPragma(m, broken)
	m.Advance(time.Hour)
	down := notServing(m)
	require.Len(t, down, 1)
	for _, unit := range m.Units("store") {
		if unit == down[0] {
			assert.Equal(t, workload.CheckFailing, m.Status(unit).Reason)
			continue
		}
		assert.Equal(t, "waiting: waiting to restart container store until "+down[0]+" is up", m.Status(unit).String())
		assert.Equal(t, 1, m.Container(unit, "store").Service("store").Starts)
	}

	setPragma(m, "cache_size=100")
	for _, unit := range m.Units("store") {
		assert.Equal(t, "active", m.Status(unit).String())
		assert.Equal(t, "cache_size=100", m.Container(unit, "store").Service("store").Environment["PRAGMA"])
	}
}

func TestChecks(t *testing.T) {
	t.Parallel()
	scenario := func(m *charmtest.Model) {
		deploy(m)
		setPragma(m, broken)
		m.Elect("store/1")
		setPragma(m, "cache_size=100")
		m.Scale("store", 2)
	}
	opts := []charmtest.Option{
		tlscertificatestest.Random(),
		charmtest.Random("secret store login password", "* file /etc/store/*.pem"),
		charmtest.Runs(8), // each run makes four RSA keys
	}
	charmtest.CheckTypes(t, store(new([]string)))
	charmtest.CheckIdempotent(t, scenario, opts...)
	charmtest.CheckOrders(t, scenario, opts...)
	charmtest.CheckFaults(t, scenario, opts...)
}

package soak

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/tests/internal/rig"
)

// world is one model with the gateway in it.
type world struct {
	t    *testing.T
	seed uint64
	rand *rand.Rand
	juju *sim.Model
	ca   *rig.Authority
	dir  string

	home, member *cluster
	memberSecret string // the ID of the secret that leads to the member

	// sabotage, if set, comes between the charm and Juju, and reword between its statuses and the oracle.
	sabotage func(next hooks.Transport) hooks.Transport
	reword   *strings.Replacer

	asked
	alarms map[string]*alarm
	serial int
	// statuses holds every message of the leader's last hook, of which Juju shows only the worst.
	statuses []string

	// failure is the first broken invariant. Hooks run inside the simulator, where a test cannot be ended.
	failure  error
	story    []string
	hooks    int
	verdicts map[string]int
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{
		t: t, seed: seed, rand: rand.New(rand.NewPCG(seed, 0)), dir: t.TempDir(), asked: newAsked(),
		alarms: map[string]*alarm{}, verdicts: map[string]int{}, reword: strings.NewReplacer(),
	}
	w.addClusters()

	w.juju = sim.New(sim.Options{Name: w.home.Namespace, Seed: seed, Start: time.Now().Truncate(time.Second)})
	t.Cleanup(w.juju.Close)
	var err error
	w.ca, err = rig.NewAuthority(w.juju.Now())
	require.NoError(t, err)
	meta, err := charmmeta.Load(os.DirFS("../.."))
	require.NoError(t, err)
	// Frequent update-status would hide a wake that is missing.
	w.must(w.juju.SetModelConfig(map[string]string{"update-status-hook-interval": "60m"}))
	w.must(w.juju.Deploy(t.Context(), sim.Charm{Meta: meta, Func: w.runHook}, sim.DeployArgs{Name: rig.App, Trust: true}))
	w.judge()
	w.pass()
	return w
}

// runHook is the charm as the simulator sees it.
func (w *world) runHook(c *sim.Context) int {
	w.hooks++
	unit, before, writes := c.Getenv("JUJU_UNIT_NAME"), w.lookAtAll(), w.writeCounts()
	var statuses []string
	host := charm.Host{
		Env: append(c.Environ(), "KUBECONFIG="+filepath.Join(w.dir, "hook")), Transport: simtest.Transport{Context: c}, Now: w.juju.Now,
		Observe: func(report charm.Report) { statuses = w.messagesOf(report) },
	}
	if w.sabotage != nil {
		host.Transport = w.sabotage(host.Transport)
	}
	wake, err := charm.Dispatch(w.t.Context(), gateway.New, host)
	for _, cluster := range w.clusters() {
		cluster.door.CloseClientConnections() // as the end of a process would
	}
	if wake != nil {
		w.alarms[unit] = &alarm{Wake: *wake, lookedAt: map[*cluster]int{}}
	}
	view := w.viewOf(c)
	if view.leads {
		w.statuses = statuses
		w.tell("    %s %s: %s; %s", unit, c.Getenv("JUJU_DISPATCH_PATH"), w.writesSince(writes), strings.Join(statuses, " | "))
	}
	w.judgeHook(view, before)
	if err != nil {
		w.failf("a hook failed: %v", err)
	}
	return 0
}

func (w *world) messagesOf(report charm.Report) (all []string) {
	for _, step := range report.Steps {
		for _, s := range step.Statuses {
			if s.Message != "" {
				all = append(all, w.reword.Replace(s.Message))
			}
		}
	}
	return all
}

// says reports whether any of the leader's statuses contains the text.
func (w *world) says(text string) bool {
	return slices.ContainsFunc(w.statuses, func(message string) bool { return strings.Contains(message, text) })
}

func (w *world) app() sim.AppStatus {
	for _, app := range w.juju.Status().Applications {
		if app.Name == rig.App {
			return app
		}
	}
	return sim.AppStatus{}
}

func (w *world) unit(match func(sim.UnitStatus) bool) sim.UnitStatus {
	for _, unit := range w.app().Units {
		if match(unit) {
			return unit
		}
	}
	return sim.UnitStatus{}
}

func (w *world) leader() string { return w.unit(func(u sim.UnitStatus) bool { return u.Leader }).Name }

func (w *world) shown(name string) string {
	s := w.unit(func(u sim.UnitStatus) bool { return u.Name == name }).Workload
	return s.Current + ": " + s.Message
}

func (w *world) chance(percent int) bool { return w.rand.IntN(100) < percent }

func pick[T any](w *world, from ...T) T { return from[w.rand.IntN(len(from))] }

// next returns a number that has not been used, for names and ports.
func (w *world) next() int {
	w.serial++
	return w.serial
}

func (w *world) tell(format string, args ...any) {
	if w.failure == nil {
		w.story = append(w.story, fmt.Sprintf(format, args...))
	}
}

func (w *world) failf(format string, args ...any) { w.must(fmt.Errorf(format, args...)) }

func (w *world) must(err error) {
	if err != nil && w.failure == nil {
		w.tell("in force: %v", w.inForce)
		w.failure = err
	}
}

// pass ends the test if an invariant was broken.
func (w *world) pass() {
	w.t.Helper()
	if w.failure != nil {
		w.t.Fatalf("seed %d: %v\nThe last operations and the leader's hooks:\n%s", w.seed, w.failure, strings.Join(w.story[max(0, len(w.story)-60):], "\n"))
	}
}

package soak

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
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
	home *rig.Cluster
	ca   *rig.Authority
	dir  string

	front *front
	door  *httptest.Server // the hooks' way to the front
	// sabotage, if set, comes between the charm and Juju.
	sabotage func(next hooks.Transport) hooks.Transport

	asked
	alarms map[string]*alarm
	serial int

	rendered   *rig.Rendered
	renderedAt int // how many writes it reflects

	// failure is the first broken invariant. Hooks run inside the simulator, where a test cannot be ended.
	failure  error
	story    []string
	hooks    int
	verdicts map[string]int
}

func newWorld(t *testing.T, seed uint64) *world {
	c := clustertest.Shared(t)
	forward, err := rig.Forward(c.Config)
	require.NoError(t, err)
	w := &world{
		t: t, seed: seed, rand: rand.New(rand.NewPCG(seed, 0)), dir: t.TempDir(), asked: newAsked(),
		front:  &front{server: forward, answers: map[string]map[string]*httptest.ResponseRecorder{}},
		alarms: map[string]*alarm{}, verdicts: map[string]int{},
	}
	w.door = w.serve(w.front, "hook")
	t.Cleanup(w.door.Close)
	own := w.serve(w.front, "own")
	t.Cleanup(own.Close)
	w.home, err = rig.NewCluster(&rest.Config{Host: own.URL, QPS: -1, WarningHandler: rest.NoWarnings{}}, clustertest.Namespace(t, c))
	require.NoError(t, err)
	w.furnish()

	w.juju = sim.New(sim.Options{Name: w.home.Namespace, Seed: seed, Start: time.Now().Truncate(time.Second)})
	t.Cleanup(w.juju.Close)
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

// furnish gives the cluster what the three backends need.
func (w *world) furnish() {
	for _, object := range [][2]string{
		{"/api/v1/namespaces", `{"metadata": {"name": "istio-system"}}`},
		{"/api/v1/namespaces/istio-system/services", `{"metadata": {"name": "istiod"}, "spec": {"ports": [{"port": 15012}]}}`},
		{"/apis/networking.k8s.io/v1/ingressclasses", `{"metadata": {"name": "plain"}, "spec": {"controller": "example.com/plain"}}`},
	} {
		w.must(w.home.Create(w.t.Context(), object[0], object[1]))
	}
	w.setBalancer("192.0.2.1")
	w.setNode("198.51.100.1")
}

func (w *world) serve(handler http.Handler, kubeconfig string) *httptest.Server {
	server, err := rig.Serve(handler, filepath.Join(w.dir, kubeconfig))
	require.NoError(w.t, err)
	return server
}

// runHook is the charm as the simulator sees it.
func (w *world) runHook(c *sim.Context) int {
	w.hooks++
	unit, before := c.Getenv("JUJU_UNIT_NAME"), w.look()
	host := charm.Host{Env: append(c.Environ(), "KUBECONFIG="+filepath.Join(w.dir, "hook")), Transport: simtest.Transport{Context: c}, Now: w.juju.Now}
	if w.sabotage != nil {
		host.Transport = w.sabotage(host.Transport)
	}
	writes := len(w.front.written())
	wake, err := charm.Dispatch(w.t.Context(), gateway.New, host)
	w.door.CloseClientConnections() // as the end of a process would
	if wake != nil {
		w.alarms[unit] = &alarm{Wake: *wake, lookedAt: -1}
	}
	view := w.viewOf(c)
	if view.leads {
		w.tell("    %s %s: %d writes; %s", unit, c.Getenv("JUJU_DISPATCH_PATH"), len(w.front.written())-writes, w.shown(unit))
	}
	w.judgeHook(view, before, w.look())
	if err != nil {
		w.failf("a hook failed: %v", err)
	}
	return 0
}

// look returns what is in the cluster now.
func (w *world) look() *rig.Rendered {
	if at := len(w.front.written()); w.rendered == nil || w.renderedAt != at {
		rendered, err := w.home.Look(w.t.Context())
		w.must(err)
		w.rendered, w.renderedAt = rendered, at
	}
	return w.rendered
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

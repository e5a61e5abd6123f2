package hooks_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/sim/agent"
)

func TestMain(m *testing.M) {
	agent.Main()
	m.Run()
}

// The relations of a world.
var (
	peers = hooks.RelationID{Endpoint: "peers", Number: 0}
	db    = hooks.RelationID{Endpoint: "db", Number: 1}
)

// world is a model in which web/0 leads web/1, and both are related to pg.
type world struct {
	*sim.Model
	t      *testing.T
	forks  bool
	action sim.CharmFunc
	calls  []hooks.Call
}

// everywhere runs a test over each transport, on each version of Juju.
func everywhere(t *testing.T, test func(*testing.T, *world)) {
	t.Parallel()
	for _, version := range []string{sim.Juju36, sim.Juju40} {
		for name, forks := range map[string]bool{"socket": false, "forked": true} {
			t.Run(version+" "+name, func(t *testing.T) {
				w := newWorld(t, version)
				w.forks = forks
				test(t, w)
			})
		}
	}
}

func newWorld(t *testing.T, version string) *world {
	t.Parallel()
	w := &world{Model: sim.New(sim.Options{Version: version}), t: t}
	t.Cleanup(w.Close)
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: []byte("{name: web, summary: s, description: d, requires: {db: sql}, peers: {peers: ring},\n" +
			"storage: {data: {type: filesystem, multiple: {range: 0-}}}}")},
		"config.yaml":  {Data: []byte("options: {port: {type: int, default: 80}, title: {}}")},
		"actions.yaml": {Data: []byte("act: {params: {level: {type: integer, default: 3}}}")},
	})
	require.NoError(t, err)
	require.NoError(t, w.Deploy(t.Context(), sim.Charm{Meta: meta, Func: func(c *sim.Context) int {
		if c.Kind() == sim.KindAction {
			return w.action(c)
		}
		return 0
	}}, sim.DeployArgs{Units: 2}))
	require.NoError(t, w.DeployScripted(sim.ScriptedArgs{Name: "pg", Provides: map[string]string{"db": "sql"}}))
	_, err = w.Integrate("web", "pg")
	require.NoError(t, err)
	require.NoError(t, w.SetLeader("web/0"))
	require.NoError(t, w.Settle())
	return w
}

// socketPath returns a path that is short enough for a socket.
func socketPath(t *testing.T) string {
	dir, err := os.MkdirTemp("", "hooks")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return filepath.Join(dir, "socket")
}

// serve makes a charm that is given the environment of a real run.
func (w *world) serve(body func(hooks.Env)) sim.CharmFunc {
	return func(c *sim.Context) int {
		socket, tools := socketPath(w.t), w.t.TempDir()
		self, err := os.Executable()
		require.NoError(w.t, err)
		require.NoError(w.t, agent.LinkTools(tools, self))
		stop, err := agent.Serve(socket, c)
		require.NoError(w.t, err)
		defer stop()
		body(append(c.Environ(), "PATH="+tools, "JUJU_CHARM_DIR="+w.t.TempDir(),
			"JUJU_AGENT_SOCKET_NETWORK=unix", "JUJU_AGENT_SOCKET_ADDRESS="+socket))
		return 0
	}
}

func (w *world) connect(body func(context.Context, *hooks.Client)) sim.CharmFunc {
	return w.serve(func(env hooks.Env) {
		if w.forks {
			env = append(env, "LINTEL_FORK_TOOLS=1")
		}
		conn := hooks.Dial(w.t.Context(), env)
		defer conn.Close()
		require.Equal(w.t, w.forks, conn.Forks())
		body(w.t.Context(), hooks.NewClient(recorder{conn, w}))
	})
}

func (w *world) exec(unit string, charm sim.CharmFunc) {
	result, err := w.ExecFunc(w.t.Context(), unit, charm)
	require.NoError(w.t, err)
	require.Zero(w.t, result.Code, string(result.Stderr))
}

// on runs body as a unit, and commits its writes.
func (w *world) on(unit string, body func(context.Context, *hooks.Client)) {
	w.exec(unit, w.connect(body))
}

type recorder struct {
	hooks.Transport
	w *world
}

func (r recorder) Run(ctx context.Context, call hooks.Call) (hooks.Result, error) {
	r.w.calls = append(r.w.calls, call)
	return r.Transport.Run(ctx, call)
}

// got returns a call's value, or else its error, which no expected value equals.
func got[T any](value T, err error) any {
	if err != nil {
		return err
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

package sim_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/internal/standin/sim"
)

func TestOperationsRefuse(t *testing.T) {
	t.Parallel()
	integrate := func(w *world, a, b string) error { _, err := w.Integrate(a, b); return err }
	refresh := func(w *world, name, metadata string) error {
		return w.Refresh(w.charm(name, metadata), sim.RefreshArgs{App: "db"})
	}
	for want, do := range map[string]func(*world) error{
		"application already exists": func(w *world) error { return w.Deploy(w.t.Context(), w.charm("db", ""), sim.DeployArgs{}) },
		"charm requires Juju version >= 4.0.0, model has version 3.6.11": func(w *world) error {
			return w.Deploy(w.t.Context(), w.charm("x", "assumes: [juju >= 4]"), sim.DeployArgs{})
		},
		`unknown option "x"`:                     func(w *world) error { return w.SetConfig(sim.ConfigArgs{App: "db", Reset: []string{"x"}}) },
		"relation app:db db:db (already exists)": func(w *world) error { return integrate(w, "db", "app") },
		`application "db" has no "x" relation`:   func(w *world) error { return integrate(w, "db:x", "app") },
		"no relations found":                     func(w *world) error { return integrate(w, "app", "app") },
		`could refer to "x:a db:db"; "x:b db:db"`: func(w *world) error {
			w.deploy("x", "requires: {a: sql, b: sql}", 1)
			return integrate(w, "x", "db")
		},
		"maximum relation limit of 1": func(w *world) error {
			w.must(refresh(w, "db", "provides: {db: {interface: sql, limit: 1}}"))
			w.deploy("x", requires, 1)
			return integrate(w, "x", "db")
		},
		"it is a peer relation":                func(w *world) error { return w.RemoveRelation("app:peers", "app:peers") },
		`cannot refresh "db" to "other"`:       func(w *world) error { return refresh(w, "other", provides) },
		`would break relation "app:db db:db"`:  func(w *world) error { return refresh(w, "db", "provides: {db: nosql}") },
		`unit "db/0" is not in an error state`: func(w *world) error { return w.Resolve("db/0", true) },
		`unrecognized resource "x"`:            func(w *world) error { return w.AttachResource("db", "x", "file") },
		"give a duration": func(w *world) error {
			return w.SetModelConfig(map[string]string{"update-status-hook-interval": "soon"})
		},
	} {
		t.Run(want, func(t *testing.T) {
			assert.ErrorContains(t, do(newWorld(t, sim.Options{}).related()), want)
		})
	}
}

func TestRefreshKeepsSettingsAndPeers(t *testing.T) {
	w := newWorld(t, sim.Options{}).related()
	w.must(w.SetConfig(sim.ConfigArgs{App: "app", Set: map[string]string{"title": "kept"}}))
	assert.Error(t, w.SetConfig(sim.ConfigArgs{App: "app", Set: map[string]string{"title": "lost", "port": "x"}}))
	w.must(w.Refresh(w.charm("app", requires+"peers: {peers: other, more: ring}"), sim.RefreshArgs{App: "app"}))

	assert.Equal(t, []string{"stop", "upgrade-charm", "more-relation-created", "config-changed", "start"}, w.settle()["app/0"][:5])
	assert.Equal(t, "peers:0", w.tools("app/0", "relation-ids peers"))
	config, err := w.Config("app")
	w.must(err)
	assert.Equal(t, map[string]sim.Setting{
		"title": {Type: "string", Source: "user", Value: "kept"},
		"port":  {Type: "int", Source: "default", Default: int64(80), Value: int64(80)},
	}, config)
}

func TestAttachResource(t *testing.T) {
	w := newWorld(t, sim.Options{})
	w.deploy("app", "resources: {tool: {type: file, filename: tool.bin}}", 1)
	w.settle()
	assert.Contains(t, w.tools("app/0", "resource-get tool"), "not found")

	path := filepath.Join(t.TempDir(), "upload.bin")
	w.must(os.WriteFile(path, []byte("content"), 0o600))
	assert.EqualError(t, w.AttachResource("app", "tool", path+".2"), `incorrect extension on resource upload "upload.bin.2", expected ".bin"`)
	w.must(w.AttachResource("app", "tool", path))
	assert.Equal(t, runs{"app/0": {"stop", "upgrade-charm", "config-changed", "start"}}, w.settle())
	content, err := os.ReadFile(w.tools("app/0", "resource-get tool"))
	w.must(err)
	assert.Equal(t, "content", string(content))
}

// cluster is a Substrate that lists its calls.
type cluster struct{ calls []string }

func (c *cluster) note(what ...any) error {
	c.calls = append(c.calls, fmt.Sprintf("%v", what))
	return nil
}

func (c *cluster) CreateApplication(_ context.Context, app string, trust bool) (string, error) {
	return "192.0.2.1", c.note("create", app, trust)
}

func (c *cluster) SetTrust(_ context.Context, app string, trust bool) error {
	return c.note("trust", app, trust)
}

func (c *cluster) SetPorts(_ context.Context, app string, ports []sim.Port) error {
	return c.note("ports", app, ports)
}

func (c *cluster) RemoveApplication(_ context.Context, app string) error {
	return c.note("remove", app)
}

func (c *cluster) StartPod(_ context.Context, pod sim.PodSpec) (sim.PodInfo, error) {
	return sim.PodInfo{Address: "192.0.2.2", Env: []string{"KUBECONFIG=k"}}, c.note("start", pod.Name)
}

func (c *cluster) StopPod(_ context.Context, pod sim.PodSpec) error { return c.note("stop", pod.Name) }

func TestSubstrate(t *testing.T) {
	c := &cluster{}
	w := newWorld(t, sim.Options{Substrate: c})
	w.on["app/0 start"] = func(c *sim.Context) int {
		return exit(0, "open-port 80", "status-set active "+c.Getenv("KUBECONFIG"))(c)
	}
	w.deploy("app", "", 1)
	w.settle()
	assert.Equal(t, "active: k", w.workload("app/0"))
	assert.Equal(t, "192.0.2.2", w.unit("app/0").Address)

	w.must(w.Trust(t.Context(), "app", true))
	w.must(w.ReplacePod("app/0", true))
	w.settle()
	w.must(w.RemoveApplication("app", false))
	w.settle()
	assert.Equal(t, []string{
		"[create app false]", "[start app-0]", "[ports app [80/tcp]]", "[trust app true]",
		"[stop app-0]", "[start app-0]", "[stop app-0]", "[ports app []]", "[remove app]",
	}, c.calls)
}

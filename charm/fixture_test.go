package charm_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

var files = map[string]string{
	"metadata.yaml": "{name: web, summary: s, description: d, requires: {db: sql}, peers: {peers: ring}, storage: {data: {type: filesystem}}}",
	"manifest.yaml": `bases: [{name: ubuntu, channel: "24.04"}]`,
	"config.yaml":   "options: {port: {type: int, default: 80}, timeout: {default: 1m}, address: {}, retain: {type: boolean}}",
	"actions.yaml":  "{act: {params: {level: {type: integer, default: 3}, wait: {type: string}}}, forgotten: {}}",
}

// world is a model with the application web, which web/0 leads.
type world struct {
	*sim.Model
	t     *testing.T
	build func() charm.Charm
	wake  *charm.Wake // of the latest run
}

func deploy(t *testing.T, units int, c charm.Charm) *world {
	return deployOn(t, sim.Options{}, units, c)
}

func deployOn(t *testing.T, opts sim.Options, units int, c charm.Charm) *world {
	t.Parallel()
	w, dir := &world{Model: sim.New(opts), t: t, build: func() charm.Charm { return c }}, t.TempDir()
	t.Cleanup(w.Close)
	for name, text := range files {
		w.must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	meta, err := charmmeta.Load(os.DirFS(dir))
	w.must(err)
	w.must(w.Deploy(t.Context(), sim.Charm{Meta: meta, Func: func(c *sim.Context) int {
		host := charm.Host{Env: append(c.Environ(), "JUJU_CHARM_DIR="+dir), Transport: simtest.Transport{Context: c}, Now: w.Now}
		w.wake, err = charm.Dispatch(t.Context(), w.build, host)
		w.must(err)
		return 0
	}}, sim.DeployArgs{Units: units}))
	w.settle(w.SetLeader("web/0"))
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	require.NoError(w.t, err)
}

// settle runs the hooks that follow an operation.
func (w *world) settle(operation error) {
	w.t.Helper()
	w.must(operation)
	w.must(w.Settle())
}

func (w *world) configure(name, value string) {
	w.t.Helper()
	w.settle(w.SetConfig(sim.ConfigArgs{App: "web", Set: map[string]string{name: value}}))
}

// relate integrates a new application, and returns the relation's number.
func (w *world) relate(app string) int {
	w.must(w.DeployScripted(sim.ScriptedArgs{Name: app, Provides: map[string]string{"db": "sql"}}))
	id, err := w.Integrate("web", app)
	w.settle(err)
	return id
}

func (w *world) data(relation int, owner string) map[string]string {
	data, err := w.RelationData(relation, owner)
	w.must(err)
	return data
}

// tick runs update-status on the leader.
func (w *world) tick() sim.Run {
	run, err := w.Fire(w.t.Context(), sim.FireArgs{Unit: "web/0", Hook: "update-status"})
	w.must(err)
	return run
}

func (w *world) act(params map[string]any) sim.Task {
	task, err := w.RunAction(w.t.Context(), sim.ActionArgs{Unit: "web/0", Name: "act", Params: params})
	w.must(err)
	return task
}

// shown returns the application's status, then each unit's.
func (w *world) shown() (lines []string) {
	for _, app := range w.Status().Applications {
		if app.Name == "web" {
			lines = append(lines, app.Status.Current+": "+app.Status.Message)
			for _, unit := range app.Units {
				lines = append(lines, unit.Workload.Current+": "+unit.Workload.Message)
			}
		}
	}
	return lines
}

func logged(m *sim.Model) (text string) {
	for _, entry := range m.Log(0) {
		text += fmt.Sprintln(entry.Level, entry.Message)
	}
	return text
}

func step(name string, run func(context.Context, *charm.Unit) error) charm.Step {
	return charm.Step{Name: name, Run: func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		return status.Status{}, run(ctx, u)
	}}
}

func oneStep(run func(context.Context, *charm.Unit) error) charm.Charm {
	return charm.Charm{Steps: []charm.Step{step("work", run)}}
}

func returning(name string, s status.Status, needs ...string) charm.Step {
	return charm.Step{Name: name, Needs: needs, Run: func(context.Context, *charm.Unit) (status.Status, error) { return s, nil }}
}

func withAction(c charm.Charm, run func(context.Context, *charm.Unit) error) charm.Charm {
	c.Actions = map[string]charm.Action{"act": charm.ActionFunc(func(ctx context.Context, u *charm.Unit, _ struct{}) (charm.Results, error) {
		return nil, run(ctx, u)
	})}
	return c
}

// publish writes the application's databag on every db relation.
func publish(ctx context.Context, u *charm.Unit, data hooks.Databag) error {
	relations, err := u.Relations(ctx, "db")
	for _, relation := range relations {
		if err == nil {
			err = relation.SetAppData(ctx, data)
		}
	}
	return err
}

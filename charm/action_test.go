package charm_test

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/status"
)

type options struct {
	Port    uint16        `json:"port"`
	Timeout time.Duration `json:"timeout"`
	Address netip.Addr    `json:"address"`
}

func (o *options) Validate() error {
	if o.Port == 22 {
		return errors.New("port 22 is taken; choose another")
	}
	return nil
}

func TestTypedConfig(t *testing.T) {
	t.Parallel()
	tests := []struct{ name, value, want string }{
		{"address", "192.0.2.1", "active: 80 1m0s 192.0.2.1"},
		{"timeout", "", "active: 80 0s invalid IP"},
		{"timeout", "soon", `blocked: invalid option timeout: "soon" is not a duration; write it like 90s or 10m`},
		{"port", "70000", "blocked: invalid option port: 70000 does not fit uint16"},
		{"port", "22", "blocked: port 22 is taken; choose another"},
	}
	for _, tt := range tests {
		t.Run(tt.name+"="+tt.value, func(t *testing.T) {
			var o options
			w := deploy(t, 1, charm.Charm{Config: &o, Steps: []charm.Step{{Name: "show", Run: func(context.Context, *charm.Unit) (status.Status, error) {
				return status.Active(fmt.Sprint(o.Port, o.Timeout, o.Address)), nil
			}}}})
			w.configure(tt.name, tt.value)
			assert.Equal(t, tt.want, w.shown()[0])
			assert.False(t, w.wake.Retry)
		})
	}
}

func TestActions(t *testing.T) {
	type params struct {
		Level int           `json:"level"`
		Wait  time.Duration `json:"wait"`
	}
	w := deploy(t, 1, charm.Charm{Actions: map[string]charm.Action{
		"act": charm.ActionFunc(func(ctx context.Context, u *charm.Unit, p params) (charm.Results, error) {
			results := charm.Results{"got": fmt.Sprint(p.Level, p.Wait)}
			require.NoError(t, publish(ctx, u, hooks.Databag(results)))
			switch p.Level {
			case 1:
				return results, errors.New("cannot go so low")
			case 2:
				panic("boom")
			}
			return results, nil
		}),
	}})
	id := w.relate("pg")
	task := w.act(map[string]any{"wait": "2s"})
	assert.Equal(t, []any{"completed", "3 2s"}, []any{task.Status, task.Results["got"]})
	assert.Nil(t, w.wake, "the earlier wake stands")

	task = w.act(map[string]any{"level": 1})
	assert.Equal(t, []any{"failed", "cannot go so low", "1 0s"}, []any{task.Status, task.Message, task.Results["got"]})
	assert.Contains(t, w.act(map[string]any{"level": 2}).Message, "action act panicked")
	assert.Contains(t, w.act(map[string]any{"wait": "x"}).Message, "invalid parameter wait")
	assert.Equal(t, map[string]string{"got": "3 2s"}, w.data(id, "web"), "failed actions write nothing")

	task, err := w.RunAction(t.Context(), sim.ActionArgs{Unit: "web/0", Name: "forgotten"})
	require.NoError(t, err)
	assert.Contains(t, task.Message, "Charm.Actions lacks it")
}

// planSpy is a cluster that knows only whether it was opened for a plan.
type planSpy struct {
	charm.Cluster
	planning bool
}

func (s *planSpy) Open(u *charm.Unit) { s.planning = u.Planning() }
func (*planSpy) Seen() []byte         { return nil }

func TestPlan(t *testing.T) {
	var (
		o       options
		cluster planSpy
		action  func(context.Context, *charm.Unit) error
	)
	c := oneStep(func(ctx context.Context, u *charm.Unit) error {
		if u.Planning() {
			assert.ErrorContains(t, u.Tools().SetAppVersion(ctx, "1"), "a plan writes nothing")
		}
		values, err := u.Options(ctx)
		require.NoError(t, err)
		_, err = u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"port": values["port"]}})
		return errors.Join(err, publish(ctx, u, hooks.Databag{"port": fmt.Sprint(o.Port)}))
	})
	c.Config, c.Cluster = &o, &cluster
	w := deploy(t, 1, withAction(c, func(ctx context.Context, u *charm.Unit) error { return action(ctx, u) }))
	id := w.relate("pg")

	action = func(ctx context.Context, u *charm.Unit) error {
		plan := func(name, value string) (charm.Report, error) { return u.Plan(ctx, map[string]string{name: value}) }
		_, err := plan("port", "x")
		assert.EqualError(t, err, `cannot plan: option "port" expects int, got "x"`)
		_, err = plan("nope", "x")
		assert.ErrorContains(t, err, `unknown option "nope"`)
		report, _ := plan("port", "22")
		assert.Equal(t, status.InvalidConfig, report.Status.Reason)
		report, _ = u.Plan(ctx, nil)
		assert.Empty(t, report.Changes)
		report, err = plan("port", "81")
		assert.Equal(t, []string{"update Juju secret login", "write port for web on relation db:1"}, report.Changes)
		assert.EqualValues(t, 80, o.Port, "the options are real again after a plan")
		assert.False(t, cluster.planning, "and so is the cluster")
		return err
	}
	seen := len(w.History(0))
	assert.Equal(t, "completed", w.act(nil).Status)
	assert.Empty(t, w.History(seen)[0].Writes)
	assert.Equal(t, "active: ", w.shown()[0])

	action = func(ctx context.Context, u *charm.Unit) error {
		require.NoError(t, publish(ctx, u, hooks.Databag{"before": "x"}))
		_, err := u.Reconcile(ctx)
		require.NoError(t, err)
		_, err = u.Plan(ctx, map[string]string{"port": "81"})
		return errors.Join(err, publish(ctx, u, hooks.Databag{"port": "81"}))
	}
	w.act(nil)
	assert.Equal(t, map[string]string{"before": "x", "port": "81"}, w.data(id, "web"), "the action's own writes survive both")
}

package charm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/status"
)

func TestEveryHookRunsTheSameSteps(t *testing.T) {
	ran := ""
	note := func(name string) charm.Step {
		return step(name, func(_ context.Context, u *charm.Unit) error {
			ran += name + u.Getenv("JUJU_DISPATCH_PATH") + u.Getenv("JUJU_RELATION")
			return nil
		})
	}
	w := deploy(t, 1, charm.Charm{Steps: []charm.Step{note("a"), note("b")}})
	w.relate("pg")
	for _, command := range []string{"JUJU_DISPATCH_PATH=hooks/not-invented-yet ./dispatch", "./dispatch"} {
		_, err := w.Exec(t.Context(), "web/0", command)
		require.NoError(t, err)
	}
	assert.Equal(t, strings.Repeat("ab", len(w.History(0))), ran)
}

func TestWorstStatusWinsAndDependantsAreSkipped(t *testing.T) {
	var report charm.Report
	w := deploy(t, 1, withAction(charm.Charm{Steps: []charm.Step{
		returning("a", status.Waiting("slow")),
		returning("b", status.Blocked("never"), "a"),
		returning("c", status.Blocked("never"), "b"),
		step("d", func(_ context.Context, u *charm.Unit) error { u.Report(status.Blocked("first")); return nil }),
		returning("e", status.Blocked("second"), "d"),
	}}, func(ctx context.Context, u *charm.Unit) (err error) {
		report, err = u.Reconcile(ctx)
		return err
	}))
	assert.Equal(t, []string{"blocked: first (+2 more)", "blocked: first (+2 more)"}, w.shown())
	assert.Contains(t, logged(w.Model), "INFO a: waiting: slow\nWARNING d: blocked: first\nWARNING e: blocked: second\n")
	assert.Equal(t, &charm.Wake{}, w.wake)
	w.act(nil)
	var skipped []string
	for _, result := range report.Steps {
		skipped = append(skipped, result.Skipped)
	}
	assert.Equal(t, []string{"", "needs a", "needs b", "", ""}, skipped)
}

func TestFailureBecomesAStatusAndDropsWrites(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		fail  func() error
		want  string
		retry bool
	}{
		"error":  {func() error { return errors.New("cannot work") }, "waiting: cannot work; retrying", true},
		"status": {func() error { return fmt.Errorf("wrapped: %w", status.Blocked("fix it").Err()) }, "blocked: fix it", false},
		"panic":  {func() error { panic("boom") }, "blocked: bug in the charm: bad panicked; see juju debug-log and report it", true},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			w := deploy(t, 1, charm.Charm{Steps: []charm.Step{
				step("bad", func(ctx context.Context, u *charm.Unit) error {
					require.NoError(t, publish(ctx, u, hooks.Databag{"bad": "x"}))
					return tt.fail()
				}),
				step("good", func(ctx context.Context, u *charm.Unit) error { return publish(ctx, u, hooks.Databag{"good": "x"}) }),
			}})
			assert.Equal(t, map[string]string{"good": "x"}, w.data(w.relate("pg"), "web"))
			assert.Equal(t, []string{tt.want, tt.want}, w.shown())
			assert.Equal(t, tt.retry, w.wake.Retry)
			assert.Equal(t, name == "panic", strings.Contains(logged(w.Model), "ERROR bad panicked: boom\ngoroutine "))
		})
	}
}

func TestFaultyCharmBlocks(t *testing.T) {
	t.Parallel()
	steps := func(steps ...charm.Step) func() charm.Charm {
		return func() charm.Charm { return charm.Charm{Steps: steps} }
	}
	tests := map[string]struct {
		build func() charm.Charm
		want  string
	}{
		"runtime panic": {func() charm.Charm { return []charm.Charm{}[len(t.Name())] }, "start panicked"},
		"nil client":    {func() charm.Charm { return charm.Charm{Cluster: (*kube.Client)(nil)} }, "start panicked"},
		"config value":  {func() charm.Charm { return charm.Charm{Config: struct{}{}} }, "pointer to a struct"},
		"no code":       {steps(charm.Step{Name: "a"}), "step 1 needs both Name and Run"},
		"same name":     {steps(returning("a", status.Status{}), returning("a", status.Status{})), `two steps are named "a"`},
		"unknown need":  {steps(returning("a", status.Status{}, "b")), `step "a" needs "b"`},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			w := deploy(t, 1, charm.Charm{})
			w.build = tt.build
			w.tick()
			for _, line := range w.shown() {
				assert.Regexp(t, "^blocked: .*"+tt.want, line)
			}
			assert.Equal(t, "failed", w.act(nil).Status)
			w.settle(w.RemoveApplication("web", false))
		})
	}
}

func TestRefusingToolFailsNoHook(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"is-leader", "goal-state", "config-get", "relation-ids", "relation-get", "relation-set", "status-set"} {
		t.Run(tool, func(t *testing.T) {
			c := oneStep(func(ctx context.Context, u *charm.Unit) error { return publish(ctx, u, hooks.Databag{"a": "b"}) })
			c.Config = &struct{}{}
			w := deploy(t, 1, c)
			w.must(w.AddFault(sim.Fault{Tool: tool, Stderr: "connection is shut down"}))
			id := w.relate("pg")
			assert.True(t, w.wake.Retry)
			w.ClearFaults()
			w.tick()
			assert.Equal(t, &charm.Wake{}, w.wake)
			assert.Equal(t, map[string]string{"a": "b"}, w.data(id, "web"))
		})
	}
}

type deadAgent struct{}

func (deadAgent) Run(context.Context, hooks.Call) (hooks.Result, error) {
	return hooks.Result{}, errors.New("connection reset")
}

func TestLosingTheAgentFailsTheRun(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"hooks/install", "hooks/remove", "actions/act"} {
		host := charm.Host{Env: hooks.Env{"JUJU_UNIT_NAME=web/0", "JUJU_DISPATCH_PATH=" + path}, Transport: deadAgent{}, Now: time.Now}
		_, err := charm.Dispatch(t.Context(), func() charm.Charm { return charm.Charm{} }, host)
		assert.ErrorIs(t, err, hooks.ErrAgent, path)
	}
}

func TestLeaderOnly(t *testing.T) {
	lead := returning("lead", status.Active("leading"))
	lead.LeaderOnly = true
	w := deploy(t, 2, charm.Charm{Steps: []charm.Step{lead}})
	assert.Equal(t, []string{"active: leading", "active: leading", "active: standby"}, w.shown())
	w.settle(w.SetLeader("web/1"))
	assert.Equal(t, []string{"active: leading", "active: standby", "active: leading"}, w.shown())
}

func TestEarliestWakeCounts(t *testing.T) {
	w := deploy(t, 1, oneStep(func(_ context.Context, u *charm.Unit) error {
		u.WakeAfter(time.Hour)
		u.WakeAfter(time.Minute)
		u.WakeAfter(2 * time.Minute)
		u.ReportError(nil)
		u.ReportError(errors.New("cannot read one input"))
		return nil
	}))
	assert.Equal(t, &charm.Wake{At: w.Now().Add(time.Minute), Retry: true}, w.wake)
	w.settle(w.RemoveApplication("web", false))
	assert.Equal(t, &charm.Wake{}, w.wake)
}

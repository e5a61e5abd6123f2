package hooks_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/status"
)

func TestReads(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		require.NoError(t, w.SetRelationData(db.Number, "pg", map[string]string{"host": "pg.local"}))
		require.NoError(t, w.SetNetwork("web", &sim.Network{BindAddresses: []string{"192.0.2.1"}, IngressAddresses: []string{"lb.example.com"}}))
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, true, got(c.IsLeader(ctx)))
			assert.Equal(t, map[string]json.RawMessage{"port": []byte("80")}, got(c.Config(ctx)))
			assert.Equal(t, []hooks.RelationID{db}, got(c.RelationIDs(ctx, "db")))
			assert.Equal(t, []hooks.RelationID{}, got(c.RelationIDs(ctx, "unknown")))
			assert.Equal(t, "pg", got(c.RemoteApp(ctx, db)))
			assert.Equal(t, []string{"web/1"}, got(c.RemoteUnits(ctx, peers)))
			assert.Equal(t, hooks.Databag{"host": "pg.local"}, got(c.AppData(ctx, db, "pg")))
			assert.Contains(t, got(c.UnitData(ctx, db, "pg/0")), "ingress-address")

			goal, err := c.GoalState(ctx)
			require.NoError(t, err)
			assert.Len(t, goal.Units, 2)
			assert.False(t, goal.Units["web/1"].Dying())
			assert.Contains(t, goal.Relations["db"], "pg")

			network, err := c.Network(ctx, "db")
			require.NoError(t, err)
			assert.Equal(t, []string{"lb.example.com"}, network.IngressAddresses)
			assert.Equal(t, "192.0.2.1", network.Interfaces[0].Addresses[0].Value)
		})
	})
}

func TestDatabagsKeepEveryCharacter(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		want := hooks.Databag{
			"space": " a\n\tb \n", "yaml": "- {a: [b]} # c", "null": "null", "number": "010", "quotes": `'"\`, "<<": "&a *a",
			"controls": "\x00\x1b\x7f\u0085\u009f\u00a0\u2028\ufeff\ufffe\uffff", "astral": "🙂", "a=b": "--app", "large": strings.Repeat("x", 200_000),
		}
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			require.NoError(t, c.SetAppData(ctx, peers, hooks.Databag{"old": "x"}))
			require.NoError(t, c.SetAppData(ctx, peers, want))
			require.NoError(t, c.SetAppData(ctx, peers, hooks.Databag{"old": ""}))
			require.NoError(t, c.SetAppData(ctx, peers, nil))
			require.NoError(t, c.SetUnitData(ctx, peers, hooks.Databag{"mine": " x "}))
		})
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, want, got(c.AppData(ctx, peers, "web")))
		})
		assert.Subset(t, got(w.RelationData(peers.Number, "web/0")), map[string]string{"mine": " x "})
	})
}

func TestFreeTextMayStartWithADash(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		seen := len(w.Log(0))
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			require.NoError(t, c.SetUnitStatus(ctx, status.Blocked("--help\x00me")))
			require.NoError(t, c.SetAppStatus(ctx, status.Waiting("-x")))
			require.NoError(t, c.SetAppVersion(ctx, "-1"))
			require.NoError(t, c.Log(ctx, hooks.LogError, "--debug"+strings.Repeat("é", 70_000)))
		})
		app := w.Status().Applications[1]
		assert.Equal(t, []string{"blocked", "--help me", "waiting", "-x", "-1"},
			[]string{app.Units[0].Workload.Current, app.Units[0].Workload.Message, app.Status.Current, app.Status.Message, app.Version})
		logged := ""
		for _, entry := range w.Log(seen) {
			if entry.Level == "ERROR" {
				logged += entry.Message
			}
		}
		assert.True(t, logged == "--debug"+strings.Repeat("é", 70_000), "a long message is split, and nothing is lost")
	})
}

func TestActions(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		long := strings.Repeat("x", 200_000)
		var tooLong error
		w.action = w.connect(func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, map[string]json.RawMessage{"level": []byte("3")}, got(c.ActionParams(ctx)))
			assert.NoError(t, c.SetActionResults(ctx, map[string]string{"a.b": "-c=d\n"}))
			assert.ErrorContains(t, c.SetActionResults(ctx, map[string]string{"a_b": "c"}), `key "a_b"`)
			assert.NoError(t, c.LogAction(ctx, "-working"))
			assert.NoError(t, c.FailAction(ctx, "-failed"))
			tooLong = c.SetActionResults(ctx, map[string]string{"long": long})
		})
		task, err := w.RunAction(t.Context(), sim.ActionArgs{Unit: "web/0", Name: "act"})
		require.NoError(t, err)
		assert.Equal(t, map[string]any{"b": "-c=d\n"}, task.Results["a"])
		assert.Equal(t, []string{"failed", "-failed", "-working"}, []string{task.Status, task.Message, task.Log[0].Message})
		if w.forks {
			assert.ErrorContains(t, tooLong, "too long")
			assert.NotErrorIs(t, tooLong, hooks.ErrAgent)
		} else {
			assert.True(t, task.Results["long"] == long, "a result is never cut short")
		}
	})
}

func TestSecrets(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		first, second := hooks.SecretContent{"password": " hunter2\n"}, hooks.SecretContent{"token": "hunter3"}
		spec := hooks.SecretSpec{Content: first, Label: "-l", Description: "-d", Owner: hooks.OwnerUnit, Rotation: "daily", Expiry: w.Now().Add(time.Hour).Truncate(time.Second)}
		var id string
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			var err error
			id, err = c.AddSecret(ctx, spec)
			require.NoError(t, err)
		})
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, first, got(c.Secret(ctx, hooks.SecretRef{Label: "-l"}, hooks.Tracked)))
			require.NoError(t, c.SetSecret(ctx, id, hooks.SecretSpec{Content: second}))
		})
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, second, got(c.Secret(ctx, hooks.SecretRef{ID: id}, hooks.Refresh)))
			info, err := c.SecretInfo(ctx, hooks.SecretRef{ID: id, Label: "-l"})
			require.NoError(t, err)
			assert.Equal(t, hooks.SecretInfo{
				ID: "secret:" + w.Secrets()[0].ID, Revision: 2, Label: "-l", Description: "-d", Owner: hooks.OwnerUnit, Rotation: "daily", Expiry: info.Expiry,
				RotatesAt: w.Now().Add(24 * time.Hour),
			}, info)
			require.NoError(t, c.RemoveSecretRevision(ctx, id, 1))
		})
		assert.Equal(t, []int{2}, w.Secrets()[0].Revisions)
		w.on("web/1", func(ctx context.Context, c *hooks.Client) { require.NoError(t, c.RemoveSecret(ctx, id)) })
		assert.Empty(t, w.Secrets())

		assert.NotContains(t, fmt.Sprintf("%v %+v %#v", first, spec, spec), "hunter")
		for _, call := range w.calls {
			for _, arg := range call.Args {
				assert.NotContains(t, arg, "hunter")
				if _, path, ok := strings.Cut(arg, "#file="); ok {
					assert.NoFileExists(t, path)
				}
			}
		}
	})
}

func TestErrorsMatchOneCause(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		check := func(want, err error) {
			t.Helper()
			require.Error(t, err)
			for _, cause := range []error{hooks.ErrAgent, hooks.ErrNotLeader, hooks.ErrRelationGone, hooks.ErrNotFound, hooks.ErrNotGranted} {
				assert.Equal(t, errors.Is(cause, want), errors.Is(err, cause), "%v against %v", err, cause)
			}
		}
		private, err := w.AddSecret(sim.SecretArgs{Content: map[string]string{"key": "value"}})
		require.NoError(t, err)
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			check(hooks.ErrNotLeader, c.SetAppData(ctx, db, hooks.Databag{"a": "b"}))
			check(hooks.ErrNotLeader, c.SetAppStatus(ctx, status.Active("")))
			check(hooks.ErrNotLeader, errorOf(c.AddSecret(ctx, hooks.SecretSpec{Content: hooks.SecretContent{"key": "value"}})))
			check(hooks.ErrRelationGone, errorOf(c.RemoteUnits(ctx, hooks.RelationID{Endpoint: "db", Number: 7})))
			check(hooks.ErrNotFound, errorOf(c.UnitData(ctx, db, "pg/9")))
			check(hooks.ErrNotFound, errorOf(c.Secret(ctx, hooks.SecretRef{Label: "none"}, hooks.Peek)))
			check(hooks.ErrNotFound, errorOf(c.SecretInfo(ctx, hooks.SecretRef{Label: "none"})))
			check(hooks.ErrNotGranted, errorOf(c.Secret(ctx, hooks.SecretRef{ID: private}, hooks.Peek)))
			check(nil, c.FailAction(ctx, "x"))
			assert.Equal(t, false, got(c.IsLeader(ctx)), "a failure does not linger")
		})
		require.NoError(t, w.ForgetRelation(db.Number))
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			check(hooks.ErrRelationGone, errorOf(c.AppData(ctx, db, "pg")))
			check(hooks.ErrRelationGone, errorOf(c.RelationNetwork(ctx, db)))
		})
	})
}

func TestEvent(t *testing.T) {
	t.Parallel()
	tests := map[string]hooks.Event{
		"JUJU_DISPATCH_PATH=actions/act": {Action: "act"},
		"JUJU_DISPATCH_PATH=hooks/a-b-relation-departed JUJU_RELATION_ID=a-b:7 JUJU_DEPARTING_UNIT=web/0": {
			Hook: "a-b-relation-departed", Relation: hooks.RelationID{Endpoint: "a-b", Number: 7}, DepartingUnit: "web/0",
		},
		"JUJU_DISPATCH_PATH=hooks/secret-remove JUJU_SECRET_ID=secret:a JUJU_SECRET_LABEL=l JUJU_SECRET_REVISION=2": {
			Hook: "secret-remove", Secret: hooks.SecretRef{ID: "secret:a", Label: "l"}, SecretRevision: 2,
		},
		"": {},
	}
	for env, want := range tests {
		assert.Equal(t, want, hooks.Env(strings.Fields(env)).Event())
	}
	assert.ErrorContains(t, errorOf(hooks.Env{}.Identity()), "only Juju runs it")
}

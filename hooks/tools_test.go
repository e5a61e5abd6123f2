package hooks_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/status"
)

func TestState(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, map[string]string(nil), got(c.State(ctx)))
			assert.NoError(t, c.SetState(ctx, map[string]string{"text": " a\u0085\n", "empty": "", "-x": "1"}))
			assert.NoError(t, c.DeleteState(ctx, "-x"))
			assert.NoError(t, c.DeleteState(ctx, "missing"))
		})
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, map[string]string{"text": " a\u0085\n", "empty": ""}, got(c.State(ctx)))
		})
	})
}

func TestPorts(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.NoError(t, c.OpenPort(ctx, hooks.Port{Number: 80}))
			assert.NoError(t, c.OpenPort(ctx, hooks.UDP(53), "db", "peers"))
			assert.NoError(t, c.OpenPort(ctx, hooks.TCP(443)))
			var refusal *hooks.ToolError
			assert.ErrorAs(t, c.OpenPort(ctx, hooks.TCP(70000)), &refusal)
		})
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.NoError(t, c.ClosePort(ctx, hooks.TCP(443)))
			assert.NoError(t, c.ClosePort(ctx, hooks.UDP(53), "db"))
			assert.ElementsMatch(t, []hooks.Port{hooks.TCP(80), hooks.UDP(53)}, got(c.OpenedPorts(ctx)))
		})
	})
}

func TestStorage(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		w.on("web/0", func(ctx context.Context, c *hooks.Client) { assert.NoError(t, c.AddStorage(ctx, "data", 11)) })
		require.NoError(t, w.Settle())
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			ids, err := c.StorageIDs(ctx, "data")
			require.NoError(t, err)
			require.Len(t, ids, 11)
			assert.Equal(t, []string{"data/9", "data/10"}, ids[9:])
			storage, err := c.Storage(ctx, "data/0")
			require.NoError(t, err)
			assert.Equal(t, hooks.Storage{ID: "data/0", Kind: "filesystem", Location: storage.Location}, storage)
			assert.DirExists(t, storage.Location)
			assert.ErrorIs(t, errorOf(c.Storage(ctx, "data/99")), hooks.ErrNotFound)
		})
	})
}

func TestAddressesAndModels(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		require.NoError(t, w.SetNetwork("web", &sim.Network{BindAddresses: []string{"192.0.2.1"}, IngressAddresses: []string{"192.0.2.2"}}))
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, "192.0.2.1", got(c.PrivateAddress(ctx)))
			assert.Equal(t, "192.0.2.2", got(c.PublicAddress(ctx)))
			assert.Equal(t, hooks.Network{
				Interfaces: []hooks.Interface{{Addresses: []hooks.Address{{Value: "192.0.2.1"}}}}, IngressAddresses: []string{"192.0.2.2"},
			}, got(c.RelationNetwork(ctx, db)))
			assert.Regexp(t, `^[0-9a-f-]{36}$`, got(c.RemoteModel(ctx, db)))
			gone := hooks.RelationID{Endpoint: "db", Number: 9}
			assert.ErrorIs(t, errorOf(c.RemoteModel(ctx, gone)), hooks.ErrRelationGone)
			assert.ErrorIs(t, errorOf(c.RelationNetwork(ctx, gone)), hooks.ErrRelationGone)
		})
	})
}

func TestShownStatus(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			require.NoError(t, c.SetUnitStatus(ctx, status.Waiting("soon")))
			require.NoError(t, c.SetAppStatus(ctx, status.Blocked("help")))
			assert.Equal(t, hooks.ShownStatus{Level: "waiting", Message: "soon"}, got(c.UnitStatus(ctx)))
			app, units, err := c.AppStatus(ctx)
			require.NoError(t, err)
			assert.Equal(t, hooks.ShownStatus{Level: "blocked", Message: "help"}, app)
			assert.Equal(t, map[string]hooks.ShownStatus{"web/0": {Level: "waiting", Message: "soon"}, "web/1": {Level: "unknown"}}, units)
		})
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			_, _, err := c.AppStatus(ctx)
			assert.ErrorIs(t, err, hooks.ErrNotLeader)
		})
	})
}

func TestCloud(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.ErrorIs(t, errorOf(c.Cloud(ctx)), hooks.ErrNotTrusted)
		})
		require.NoError(t, w.Trust(t.Context(), "web", true))
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, hooks.Cloud{
				Type: "kubernetes", Name: "sandbox", Endpoint: "https://kubernetes.default.svc", Credential: hooks.Credential{AuthType: "empty"},
			}, got(c.Cloud(ctx)))
		})
	})
}

func TestGrants(t *testing.T) {
	everywhere(t, func(t *testing.T, w *world) {
		var id string
		app, unit := hooks.Grantee{Relation: db}, hooks.Grantee{Relation: db, Unit: "pg/0"}
		targets := func(ctx context.Context, c *hooks.Client) (targets []string) {
			info, err := c.SecretInfo(ctx, hooks.SecretRef{ID: id})
			require.NoError(t, err)
			for _, grant := range info.Grants {
				targets = append(targets, grant.Target)
			}
			return targets
		}
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Empty(t, got(c.SecretIDs(ctx)))
			var err error
			id, err = c.AddSecret(ctx, hooks.SecretSpec{Content: hooks.SecretContent{"key": "v"}})
			require.NoError(t, err)
			assert.NoError(t, c.GrantSecret(ctx, id, app))
			assert.NoError(t, c.GrantSecret(ctx, id, unit))
			assert.ErrorIs(t, c.GrantSecret(ctx, "secret:aaaaaaaaaaaaaaaaaaaa", app), hooks.ErrNotFound)
			assert.ErrorIs(t, c.GrantSecret(ctx, id, hooks.Grantee{Relation: hooks.RelationID{Number: 9}}), hooks.ErrRelationGone)
		})
		w.on("web/1", func(ctx context.Context, c *hooks.Client) {
			assert.ErrorIs(t, c.RevokeSecret(ctx, id, app), hooks.ErrNotLeader)
		})
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, []string{"secret:" + id[len(id)-20:]}, got(c.SecretIDs(ctx)))
			assert.ElementsMatch(t, []string{"application-pg", "unit-pg-0"}, targets(ctx, c))
			assert.NoError(t, c.RevokeSecret(ctx, id, app))
		})
		w.on("web/0", func(ctx context.Context, c *hooks.Client) {
			assert.Equal(t, []string{"unit-pg-0"}, targets(ctx, c))
			assert.NoError(t, c.RevokeSecret(ctx, id, unit))
		})
		w.on("web/0", func(ctx context.Context, c *hooks.Client) { assert.Empty(t, targets(ctx, c)) })
	})
}

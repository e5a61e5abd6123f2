package charm_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
)

func TestKeptSecret(t *testing.T) {
	inManyOrders(t, func(t *testing.T, opts sim.Options) {
		password, ids := "hunter2", map[string]bool{}
		w := deployOn(t, opts, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
			if password == "" {
				return u.DropSecret(ctx, "login")
			}
			for range 2 {
				id, err := u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"password": password}})
				require.NoError(t, err)
				ids[id] = true
			}
			return nil
		}))
		assert.Empty(t, w.tick().Writes)

		password = "hunter3"
		assert.Equal(t, []string{"secret-set"}, w.tick().Writes)
		w.tick()
		w.settle(nil)
		require.Len(t, w.Secrets(), 1)
		assert.Equal(t, []int{2}, w.Secrets()[0].Revisions, "the old revision is dropped")
		assert.Equal(t, map[string]bool{"secret://" + w.Status().UUID + "/" + w.Secrets()[0].ID: true}, ids, "the ID has one spelling")

		_, err := w.Fire(t.Context(), sim.FireArgs{Unit: "web/0", Hook: "secret-remove", Secret: w.Secrets()[0].URI, Revision: 2})
		require.NoError(t, err)
		assert.Len(t, w.Secrets(), 1, "the newest revision stays")

		password = ""
		w.tick()
		assert.Empty(t, w.Secrets())
		assert.Empty(t, w.tick().Writes)
		assert.NotContains(t, logged(w.Model), "hunter")
	})
}

func TestRotationAndExpiry(t *testing.T) {
	var rotated, expired int
	c := oneStep(func(ctx context.Context, u *charm.Unit) error {
		if expired > 0 {
			return nil
		}
		_, err := u.KeepSecret(ctx, hooks.SecretSpec{
			Label: "login", Content: hooks.SecretContent{"password": "x"}, Rotation: "hourly", Expiry: u.Now().Add(90 * time.Minute),
		})
		return err
	})
	c.RotateSecret = func(_ context.Context, _ *charm.Unit, secret hooks.SecretRef) error {
		assert.Equal(t, "login", secret.Label)
		rotated++
		return nil
	}
	c.ExpireSecret = func(ctx context.Context, u *charm.Unit, secret hooks.SecretRef, revision int) error {
		expired = revision
		return u.DropSecret(ctx, secret.Label)
	}
	w := deploy(t, 1, c)
	w.Advance(61 * time.Minute)
	w.settle(nil)
	assert.Equal(t, []int{1, 0}, []int{rotated, expired})
	w.Advance(time.Hour)
	w.settle(nil)
	assert.Equal(t, 1, expired)
	assert.Empty(t, w.Secrets())
}

// Juju hides a secret from the run that removes a revision of it, and forgets that run's other changes to it.
func TestDroppingARevisionDisturbsNoStep(t *testing.T) {
	password := "one"
	w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
		_, err := u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"password": password}})
		assert.NoError(t, err)
		return err
	}))
	obsolete := func(revision int) []int {
		_, err := w.Fire(t.Context(), sim.FireArgs{Unit: "web/0", Hook: "secret-remove", Secret: w.Secrets()[0].URI, Revision: revision})
		w.must(err)
		return w.Secrets()[0].Revisions
	}
	password = "two"
	w.tick()
	assert.Equal(t, []int{2}, obsolete(1))

	password = "three"
	w.tick()
	password = "four"
	assert.Contains(t, obsolete(2), 4)
}

func TestDroppedSecretIsMadeAgain(t *testing.T) {
	c := oneStep(func(ctx context.Context, u *charm.Unit) error {
		content, err := u.OwnSecret(ctx, "login")
		if err == nil && content == nil {
			_, err = u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"password": "x"}})
		}
		return err
	})
	w := deploy(t, 1, withAction(c, func(ctx context.Context, u *charm.Unit) error {
		if err := u.DropSecret(ctx, "login"); err != nil {
			return err
		}
		_, err := u.Reconcile(ctx)
		return err
	}))
	old := w.Secrets()[0].ID
	w.act(nil)
	assert.Equal(t, `waiting: cannot keep secret "login": the old one is still being removed; retrying`, w.shown()[0])
	assert.True(t, w.wake.Retry)
	w.tick()
	assert.NotEqual(t, old, w.Secrets()[0].ID)
}

func TestUsersSecret(t *testing.T) {
	var id, read string
	w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
		if id == "" {
			return nil
		}
		content, err := u.Secret(ctx, id)
		read = content["key"]
		return err
	}))
	id, err := w.AddSecret(sim.SecretArgs{Content: map[string]string{"key": "one"}})
	require.NoError(t, err)
	w.tick()
	assert.Equal(t, "blocked: secret is not granted; run juju grant-secret "+id+" web", w.shown()[0])
	assert.True(t, w.wake.Retry)

	w.must(w.GrantSecret(id, "web"))
	w.tick()
	assert.Equal(t, "one", read)
	w.settle(w.UpdateSecret(id, sim.SecretArgs{Content: map[string]string{"key": "two"}}))
	assert.Equal(t, "two", read)

	w.must(w.RemoveSecret(id, 0))
	w.tick()
	assert.Equal(t, "blocked: "+id+" does not exist; take an ID from juju secrets", w.shown()[0])
}

package charm_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
)

type work = func(context.Context, *charm.Unit) error

func TestHeldBackWrites(t *testing.T) {
	t.Parallel()
	ports := func(ports ...hooks.Port) work {
		return func(ctx context.Context, u *charm.Unit) error { return u.SetPorts(ctx, ports...) }
	}
	state := func(values map[string]string) work {
		return func(ctx context.Context, u *charm.Unit) error { return u.SetState(ctx, values) }
	}
	version := func(version string) work {
		return func(ctx context.Context, u *charm.Unit) error { return u.SetVersion(ctx, version) }
	}
	share := func(verb func(*charm.Relation, context.Context, string) error) work {
		return func(ctx context.Context, u *charm.Unit) error {
			_, err := u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"key": "v"}})
			relations, listErr := u.Relations(ctx, "db")
			for _, relation := range relations {
				err = errors.Join(err, verb(relation, ctx, "login"))
			}
			return errors.Join(err, listErr)
		}
	}
	grant, revoke := share((*charm.Relation).GrantSecret), share((*charm.Relation).RevokeSecret)
	tests := map[string]struct {
		before, after work
		changes       []string
		writes        []string
	}{
		"ports": {
			ports(hooks.TCP(80), hooks.TCP(53)), ports(hooks.Port{Number: 80}, hooks.UDP(53), hooks.UDP(53)),
			[]string{"close port 53/tcp", "open port 53/udp"}, []string{"close-port", "open-port"},
		},
		"state": {
			state(map[string]string{"a": "1", "b": "2"}), state(map[string]string{"a": "1", "b": "", "c": "3", "d": ""}),
			[]string{"write b, c in the unit's state"}, []string{"state-set", "state-delete"},
		},
		"version": {
			version("1.0"), version("1.1"),
			[]string{"set the workload version to 1.1", "write lintel.version in the unit's state"}, []string{"state-set"},
		},
		"grant":  {revoke, grant, []string{"grant Juju secret login to pg"}, []string{"secret-grant"}},
		"revoke": {grant, revoke, []string{"revoke Juju secret login from pg"}, []string{"secret-revoke"}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			current := tt.before
			var plan charm.Report
			w := deploy(t, 1, withAction(oneStep(func(ctx context.Context, u *charm.Unit) error { return current(ctx, u) }),
				func(ctx context.Context, u *charm.Unit) (err error) {
					plan, err = u.Plan(ctx, nil)
					return err
				}))
			w.relate("pg")
			assert.Empty(t, w.tick().Writes)

			current = func(ctx context.Context, u *charm.Unit) error {
				return errors.Join(tt.after(ctx, u), errors.New("late"))
			}
			assert.Empty(t, w.tick().Writes, "a failed step")

			current = tt.after
			w.act(nil)
			assert.Equal(t, tt.changes, plan.Changes)
			assert.Equal(t, tt.writes, w.tick().Writes)
			assert.Empty(t, w.tick().Writes, "a settled step")
			assert.Equal(t, []string{"active: ", "active: "}, w.shown())
		})
	}
}

func TestBadPort(t *testing.T) {
	w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) error { return u.SetPorts(ctx, hooks.TCP(0)) }))
	assert.Equal(t, "waiting: cannot open port 0/tcp: use tcp or udp, and a number from 1 to 65535; retrying", w.shown()[0])
}

func TestAddressAndStorage(t *testing.T) {
	var (
		address string
		storage []hooks.Storage
	)
	w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) (err error) {
		if storage, err = u.Storage(ctx, "data"); err == nil {
			address, err = u.Address(ctx, "db")
		}
		return err
	}))
	require.Len(t, storage, 1)
	assert.DirExists(t, storage[0].Location)

	w.must(w.SetNetwork("web", &sim.Network{BindAddresses: []string{"192.0.2.1"}}))
	w.tick()
	assert.Equal(t, "192.0.2.1", address)
	w.must(w.SetNetwork("web", &sim.Network{}))
	w.tick()
	assert.Equal(t, "waiting: waiting for the unit's address", w.shown()[0])
}

func TestPeersAndOwnData(t *testing.T) {
	names, shared, published := map[string]string{}, map[string]string{}, map[string]string{}
	var refusal error
	w := deploy(t, 2, charm.Charm{Steps: []charm.Step{
		step("peers", func(ctx context.Context, u *charm.Unit) error {
			peers, err := u.Peers(ctx, "peers")
			if err != nil {
				return err
			}
			others, allErr := peers.Units(ctx)
			for _, unit := range others {
				bag, err := peers.UnitData(ctx, unit)
				allErr = errors.Join(allErr, err)
				names[u.Unit] = unit + "=" + bag["name"]
			}
			own, ownErr := peers.OwnAppData(ctx)
			shared[u.Unit] = own["leader"]
			if u.Leader() {
				err = errors.Join(peers.SetAppData(ctx, hooks.Databag{"leader": u.Unit}), publish(ctx, u, hooks.Databag{"k": "v"}))
			}
			return errors.Join(err, allErr, ownErr, peers.SetUnitData(ctx, hooks.Databag{"name": u.Unit}))
		}),
		step("db", func(ctx context.Context, u *charm.Unit) error {
			relations, err := u.Relations(ctx, "db")
			for _, relation := range relations {
				own, err := relation.OwnAppData(ctx)
				if published[u.Unit] = own["k"]; err != nil {
					refusal = err
				}
			}
			return err
		}),
	}})
	w.relate("pg")
	assert.Contains(t, logged(w.Model), "waiting for the peer relation peers")
	assert.Equal(t, map[string]string{"web/0": "web/1=web/1", "web/1": "web/0=web/0"}, names)
	assert.Equal(t, map[string]string{"web/0": "web/0", "web/1": "web/0"}, shared)
	assert.Equal(t, map[string]string{"web/0": "v", "web/1": ""}, published)
	assert.ErrorIs(t, refusal, hooks.ErrNotLeader)
}

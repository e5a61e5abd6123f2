package charm_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
)

// inManyOrders runs a test on both versions of Juju, with several orders of hooks.
func inManyOrders(t *testing.T, test func(*testing.T, sim.Options)) {
	t.Parallel()
	for _, version := range []string{sim.Juju36, sim.Juju40} {
		for seed := range uint64(5) {
			t.Run(fmt.Sprint(version, " seed ", seed), func(t *testing.T) { test(t, sim.Options{Version: version, Seed: seed}) })
		}
	}
}

func TestOnlyTheLastUnitsTearDown(t *testing.T) {
	inManyOrders(t, func(t *testing.T, opts sim.Options) {
		stepped, tornDown := map[string]bool{}, 0
		c := oneStep(func(_ context.Context, u *charm.Unit) error { stepped[u.Unit] = true; return nil })
		c.Teardown = func(context.Context, *charm.Unit) error { tornDown++; return nil }
		w := deployOn(t, opts, 3, c)
		w.relate("pg")
		w.settle(w.ReplacePod("web/0", false))
		assert.Zero(t, tornDown, "a pod restart is no removal")

		w.settle(w.SetLeader("web/2"))
		clear(stepped)
		w.settle(w.Scale("web", 2))
		assert.NotContains(t, stepped, "web/2", "a departing leader runs no step")
		assert.Zero(t, tornDown)

		clear(stepped)
		w.settle(w.RemoveApplication("web", false))
		assert.Empty(t, stepped)
		assert.Positive(t, tornDown)
	})
}

func TestFollowerTearsDown(t *testing.T) {
	var byFollower bool
	w := deploy(t, 2, charm.Charm{Teardown: func(_ context.Context, u *charm.Unit) error {
		byFollower = byFollower || !u.Leader()
		panic("even this fails no hook")
	}})
	w.must(w.AddFault(sim.Fault{Target: "web/0", Tool: "goal-state", Stderr: "timed out"}))
	w.settle(w.Scale("web", 0))
	assert.True(t, byFollower)
}

func TestTeardownSeesTheOptions(t *testing.T) {
	var config struct {
		Timeout struct{} `json:"timeout"` // never valid
		Retain  bool     `json:"retain"`
	}
	var retained []bool
	c := charm.Charm{Config: &config, Teardown: func(context.Context, *charm.Unit) error {
		retained = append(retained, config.Retain)
		return nil
	}}
	w := deploy(t, 1, c)
	w.configure("retain", "true")
	config.Retain = false // each hook is a new process
	w.must(w.AddFault(sim.Fault{Tool: "config-get", Stderr: "timed out", Count: 1}))
	w.settle(w.RemoveApplication("web", false))
	assert.Equal(t, []bool{true}, retained, "stop could not read the options, and remove could")
}

func TestRelations(t *testing.T) {
	inManyOrders(t, func(t *testing.T, opts sim.Options) {
		var seen []string
		data := hooks.Databag{"a": "1", "b": "2", "absent": ""}
		w := deployOn(t, opts, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
			relations, err := u.Relations(ctx, "db")
			require.NoError(t, err)
			seen = nil
			for _, relation := range relations {
				require.NoError(t, relation.SetUnitData(ctx, data))
				theirs, err := relation.AppData(ctx)
				if err != nil {
					assert.ErrorIs(t, err, hooks.ErrRelationGone)
					continue
				}
				units, err := relation.Units(ctx)
				require.NoError(t, err)
				seen = append(seen, fmt.Sprint(theirs["host"], units))
			}
			return publish(ctx, u, data)
		}))
		first, second := w.relate("pg"), w.relate("my")
		w.settle(w.SetRelationData(first, "pg", map[string]string{"host": "h"}))
		assert.Equal(t, []string{"h[pg/0]", "[my/0]"}, seen)
		assert.Empty(t, w.tick().Writes, "a settled unit is silent")

		data["a"] = ""
		assert.Len(t, w.tick().Writes, 4)
		assert.Equal(t, map[string]string{"b": "2"}, w.data(first, "web"))

		_, err := w.Fire(t.Context(), sim.FireArgs{Unit: "web/0", Hook: "db-relation-broken", Relation: &first})
		require.NoError(t, err)
		assert.Equal(t, []string{"[my/0]"}, seen, "a relation that Juju still lists is hidden in its broken hook")
		w.settle(w.RemoveRelation("web", "pg"))
		assert.Equal(t, []string{"[my/0]"}, seen)

		w.must(w.ForgetRelation(second))
		w.tick()
		assert.Equal(t, "active: ", w.shown()[0])
	})
}

func TestFollowerCannotWriteApplicationData(t *testing.T) {
	w := deploy(t, 2, oneStep(func(ctx context.Context, u *charm.Unit) error { return publish(ctx, u, hooks.Databag{"a": "b"}) }))
	w.relate("pg")
	assert.Contains(t, w.shown()[2], "this unit is not the leader")
}

func TestLeavingUnitDetachesItsStorage(t *testing.T) {
	var detached []string
	w := deploy(t, 2, charm.Charm{DetachStorage: func(_ context.Context, u *charm.Unit, id string) error {
		detached = append(detached, u.Unit+" "+id)
		return nil
	}})
	w.settle(w.Scale("web", 1))
	assert.Equal(t, []string{"web/1 data/1"}, detached)
}

// Juju shows a new unit its relations one hook at a time, and it may already lead.
func TestNewUnitNeverSeesTooFewRelations(t *testing.T) {
	var counts []int
	w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
		relations, err := u.Relations(ctx, "db")
		if err == nil {
			counts = append(counts, len(relations))
		}
		return err
	}))
	w.relate("first")
	w.relate("second")
	w.settle(w.Scale("web", 0))
	counts = nil
	w.settle(w.Scale("web", 1))
	assert.Equal(t, []int{2}, slices.Compact(counts))
	assert.Equal(t, []string{"active: ", "active: "}, w.shown())
}

// goalWith gives the goal state that Juju has for one unit with these entries under db.
type goalWith struct {
	hooks.Transport
	db string
}

func (g goalWith) Run(ctx context.Context, call hooks.Call) (hooks.Result, error) {
	if call.Tool == "goal-state" {
		return hooks.Result{Stdout: []byte(`{"units":{"web/0":{"status":"active"}},"relations":{"db":` + g.db + `}}`)}, nil
	}
	return g.Transport.Run(ctx, call)
}

func TestUnlistedRelationIsWaitedForAndRetried(t *testing.T) {
	t.Parallel()
	for name, db := range map[string]string{
		"joining":             `{"pg":{"status":"joining"}}`,
		"joined, or dying":    `{"pg":{"status":"joined"},"pg/0":{"status":"active"}}`,
		"another model's URL": `{"admin/data.pg":{"status":"joined"}}`,
	} {
		t.Run(name, func(t *testing.T) {
			w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
				_, err := u.Relations(ctx, "db")
				return err
			}))
			_, err := w.ExecFunc(t.Context(), "web/0", func(c *sim.Context) int {
				env := append(c.Environ(), "JUJU_DISPATCH_PATH=hooks/install")
				wake, err := charm.Dispatch(t.Context(), w.build, charm.Host{Env: env, Transport: goalWith{simtest.Transport{Context: c}, db}, Now: w.Now})
				w.must(err)
				assert.True(t, wake.Retry, "no hook follows for a relation that is dying")
				return 0
			})
			w.must(err)
			assert.Equal(t, "waiting: waiting for Juju to list all db relations", w.shown()[0])
		})
	}
}

// A relation to another model that was removed by force can make goal-state fail for good.
func TestCharmWorksWithoutGoalState(t *testing.T) {
	inManyOrders(t, func(t *testing.T, opts sim.Options) {
		seen, tornDown := map[string][]int{}, false
		c := oneStep(func(ctx context.Context, u *charm.Unit) error {
			relations, err := u.Relations(ctx, "db")
			seen[u.Unit] = append(seen[u.Unit], len(relations))
			return err
		})
		c.Teardown = func(context.Context, *charm.Unit) error { tornDown = true; return nil }
		w := deployOn(t, opts, 1, c)
		w.relate("pg")
		w.relate("my")
		w.must(w.AddFault(sim.Fault{Tool: "goal-state", Stderr: `saas application "remote-1f" not found`}))
		clear(seen)
		w.tick()
		assert.Equal(t, []int{2}, seen["web/0"])

		w.settle(w.Scale("web", 2))
		w.settle(w.Scale("web", 1))
		assert.Equal(t, []int{2}, slices.Compact(seen["web/1"]), "a unit that comes or goes never sees too few relations")
		assert.False(t, tornDown)

		w.settle(w.RemoveRelation("web", "my"))
		w.tick()
		assert.NotContains(t, seen["web/0"], 1, "the unit itself might be leaving")
		assert.True(t, w.wake.Retry)
		w.Advance(5 * time.Minute)
		w.tick()
		assert.Contains(t, seen["web/0"], 1)
		assert.Equal(t, []string{"active: ", "active: "}, w.shown())

		w.settle(w.Scale("web", 2))
		w.settle(w.SetLeader("web/1"))
		w.settle(w.Scale("web", 1))
		assert.False(t, tornDown, "a leader that leaves another unit behind")
		w.settle(w.RemoveApplication("web", false))
		assert.True(t, tornDown, "the leader can tell that it is the last")
	})
}

// Its new pod runs upgrade-charm before Juju has shown the unit any relation.
func TestUnitWhosePodIsReplacedRightAfterInstallMissesNoRelation(t *testing.T) {
	var seen []int
	w := deploy(t, 1, oneStep(func(ctx context.Context, u *charm.Unit) error {
		relations, err := u.Relations(ctx, "db")
		if u.Unit == "web/1" && err == nil {
			seen = append(seen, len(relations))
		}
		return err
	}))
	w.relate("pg")
	w.must(w.Scale("web", 2))
	for !slices.ContainsFunc(w.History(0), func(run sim.Run) bool { return run.Unit == "web/1" }) {
		w.Step()
	}
	w.settle(w.ReplacePod("web/1", true))
	assert.Equal(t, []int{1}, slices.Compact(seen))
}

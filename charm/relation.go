package charm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// Relation is one integration with another application, or among peers.
//
// Its reads fail with [hooks.ErrRelationGone] when Juju still lists a relation
// that it has removed by force. The databags it returns are shared: do not change them.
type Relation struct {
	ID hooks.RelationID

	u     *Unit
	app   string
	units []string
	bags  map[string]hooks.Databag // by unit or application name
}

// Relations returns an endpoint's relations, oldest first. A relation that is
// being removed is not among them, even in its own relation-broken hook. While
// Juju has shown a new unit only some of them, the answer is an error that makes
// the step wait, so that a missing relation is never taken for a removed one.
func (u *Unit) Relations(ctx context.Context, endpoint string) ([]*Relation, error) {
	if relations, ok := u.relations[endpoint]; ok {
		return relations, nil
	}
	ids, err := u.tools.RelationIDs(ctx, endpoint)
	if err != nil {
		return nil, fmt.Errorf("cannot list %s relations: %w", endpoint, err)
	}
	if len(ids) < u.expectedRelations[endpoint] {
		// The goal state also counts a relation that is dying, for which no hook may follow.
		return nil, &status.Error{Status: status.Waiting("waiting for Juju to list all " + endpoint + " relations"), Retry: true}
	}
	relations := make([]*Relation, 0, len(ids))
	for _, id := range ids {
		if id != u.brokenRelation {
			relations = append(relations, &Relation{ID: id, u: u, bags: map[string]hooks.Databag{}})
		}
	}
	u.relations[endpoint] = relations
	return relations, nil
}

// App returns the application at the other end. Across models the name is an
// alias, so take real names from the data.
func (r *Relation) App(ctx context.Context) (string, error) {
	if r.app == "" {
		app, err := r.u.tools.RemoteApp(ctx, r.ID)
		if err != nil {
			return "", r.readError(err)
		}
		r.app = app
	}
	return r.app, nil
}

// Units returns the units that have joined at the other end. A new unit of this
// application sees them join one at a time, even if they are old.
func (r *Relation) Units(ctx context.Context) ([]string, error) {
	if r.units == nil {
		units, err := r.u.tools.RemoteUnits(ctx, r.ID)
		if err != nil {
			return nil, r.readError(err)
		}
		r.units = append([]string{}, units...)
	}
	return r.units, nil
}

// AppData returns what the application at the other end has written. Among
// peers, that is the shared databag which the leader writes.
func (r *Relation) AppData(ctx context.Context) (hooks.Databag, error) {
	app, err := r.App(ctx)
	if err != nil {
		return nil, err
	}
	return r.bag(ctx, app)
}

// UnitData returns what a unit has written. The unit may be this one.
func (r *Relation) UnitData(ctx context.Context, unit string) (hooks.Databag, error) {
	return r.bag(ctx, unit)
}

// SetAppData makes the given keys of this application's databag hold the given
// values, once the step has returned without an error. An empty value deletes
// its key, and other keys stay. It fails on a follower with [hooks.ErrNotLeader].
func (r *Relation) SetAppData(ctx context.Context, data hooks.Databag) error {
	if !r.u.leader {
		return fmt.Errorf("cannot write application data on %s: %w", r.ID, hooks.ErrNotLeader)
	}
	return r.set(ctx, r.u.App, data, r.u.tools.SetAppData)
}

// SetUnitData is [Relation.SetAppData] for this unit's own databag.
func (r *Relation) SetUnitData(ctx context.Context, data hooks.Databag) error {
	return r.set(ctx, r.u.Unit, data, r.u.tools.SetUnitData)
}

func (r *Relation) bag(ctx context.Context, owner string) (hooks.Databag, error) {
	if bag, ok := r.bags[owner]; ok {
		return bag, nil
	}
	read := r.u.tools.AppData
	if strings.Contains(owner, "/") {
		read = r.u.tools.UnitData
	}
	bag, err := read(ctx, r.ID, owner)
	if err != nil {
		return nil, r.readError(err)
	}
	r.bags[owner] = bag
	return bag, nil
}

func (r *Relation) set(ctx context.Context, owner string, data hooks.Databag,
	write func(context.Context, hooks.RelationID, hooks.Databag) error,
) error {
	if _, err := r.bag(ctx, owner); err != nil {
		return ignoreRelationGone(err)
	}
	changes := maps.Clone(data)
	r.u.pending = append(r.u.pending, func(ctx context.Context) error {
		maps.DeleteFunc(changes, func(key, value string) bool { return r.bags[owner][key] == value })
		if len(changes) == 0 {
			return nil
		}
		if !r.u.planning {
			if err := write(ctx, r.ID, changes); err != nil {
				return ignoreRelationGone(fmt.Errorf("cannot write to relation %s: %w", r.ID, err))
			}
		}
		r.bags[owner] = merged(r.bags[owner], changes)
		keys := slices.Sorted(maps.Keys(changes))
		r.u.Changed(fmt.Sprintf("write %s for %s on relation %s", strings.Join(keys, ", "), owner, r.ID))
		return nil
	})
	return nil
}

func (r *Relation) readError(err error) error {
	return fmt.Errorf("cannot read relation %s: %w", r.ID, err)
}

// ignoreRelationGone returns nil for [hooks.ErrRelationGone]: a write to a removed relation
// has no reader.
func ignoreRelationGone(err error) error {
	if errors.Is(err, hooks.ErrRelationGone) {
		return nil
	}
	return err
}

package charm

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// State returns what this unit has stored with [Unit.SetState]. The controller
// keeps it, so it outlives the pod, but not the unit. Use it for what cannot be
// found out again, and never for secrets. The map is shared: do not change it.
func (u *Unit) State(ctx context.Context) (map[string]string, error) {
	if u.state == nil {
		state, err := u.tools.State(ctx)
		if err != nil {
			return nil, fmt.Errorf("cannot read the unit's state: %w", err)
		}
		u.state = merged(state, nil)
	}
	return u.state, nil
}

// SetState makes the given keys of the unit's state hold the given values, once
// the step has returned without an error. An empty value deletes its key, and
// other keys stay. Keys that begin with "lintel." are the framework's.
func (u *Unit) SetState(ctx context.Context, values map[string]string) error {
	if _, err := u.State(ctx); err != nil {
		return err
	}
	changes := maps.Clone(values)
	u.pending = append(u.pending, func(ctx context.Context) error {
		state, err := u.State(ctx)
		maps.DeleteFunc(changes, func(key, value string) bool { return state[key] == value })
		if err != nil || len(changes) == 0 {
			return err
		}
		keys := slices.Sorted(maps.Keys(changes))
		if !u.planning {
			if err := u.writeState(ctx, keys, changes); err != nil {
				u.state = nil // some of it may have been written
				return fmt.Errorf("cannot write the unit's state: %w", err)
			}
		}
		u.state = merged(state, changes)
		u.Changed("write " + strings.Join(keys, ", ") + " in the unit's state")
		return nil
	})
	return nil
}

func (u *Unit) writeState(ctx context.Context, keys []string, changes map[string]string) error {
	if values := merged(nil, changes); len(values) > 0 {
		if err := u.tools.SetState(ctx, values); err != nil {
			return err
		}
	}
	for _, key := range keys {
		if changes[key] == "" {
			if err := u.tools.DeleteState(ctx, key); err != nil {
				return err
			}
		}
	}
	return nil
}

// merged returns a new map with the changes made and empty values left out.
func merged(base, changes map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, base)
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_, value string) bool { return value == "" })
	return all
}

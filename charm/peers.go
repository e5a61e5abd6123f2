package charm

import (
	"context"
	"fmt"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// Peers returns the one relation of an endpoint under peers in metadata.yaml.
// Juju makes it after install; until then the error makes the step wait.
func (u *Unit) Peers(ctx context.Context, endpoint string) (*Relation, error) {
	relations, err := u.Relations(ctx, endpoint)
	if err != nil {
		return nil, err
	}
	if len(relations) == 0 {
		return nil, status.Waiting("waiting for the peer relation " + endpoint).Err()
	}
	return relations[0], nil
}

// OwnAppData returns what this application has written, as of the last step that
// has ended. Except among peers, it fails on a follower with [hooks.ErrNotLeader].
func (r *Relation) OwnAppData(ctx context.Context) (hooks.Databag, error) {
	if !r.u.leader {
		// Juju would answer a follower as if the relation were gone.
		app, err := r.App(ctx)
		if err != nil {
			return nil, err
		}
		if app != r.u.App {
			return nil, fmt.Errorf("cannot read this application's data on %s: %w", r.ID, hooks.ErrNotLeader)
		}
	}
	return r.bag(ctx, r.u.App)
}

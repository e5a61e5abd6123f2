package charm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lintel/lintel/hooks"
)

// GrantSecret lets the application at the other end read the secret kept under a
// label, once the step has returned without an error. Send it the ID that
// [Unit.KeepSecret] returns. The grant ends with the relation.
func (r *Relation) GrantSecret(ctx context.Context, label string) error {
	id, app, granted, err := r.lookUpGrant(ctx, label)
	if r.u.planning && errors.Is(err, hooks.ErrNotFound) {
		err = nil // the plan has not really added it
	}
	if err != nil || granted {
		return ignoreRelationGone(err)
	}
	r.u.queueWrite(fmt.Sprintf("grant Juju secret %s to %s", label, app), func(ctx context.Context) error {
		return ignoreRelationGone(r.u.tools.GrantSecret(ctx, id, hooks.Grantee{Relation: r.ID}))
	})
	return nil
}

// RevokeSecret undoes [Relation.GrantSecret], if there is anything to undo, once
// the step has returned without an error.
func (r *Relation) RevokeSecret(ctx context.Context, label string) error {
	id, app, granted, err := r.lookUpGrant(ctx, label)
	if errors.Is(err, hooks.ErrNotFound) {
		return nil
	}
	if !granted {
		return ignoreRelationGone(err)
	}
	r.u.queueWrite(fmt.Sprintf("revoke Juju secret %s from %s", label, app), func(ctx context.Context) error {
		return ignoreRelationGone(r.u.tools.RevokeSecret(ctx, id, hooks.Grantee{Relation: r.ID}))
	})
	return nil
}

// lookUpGrant finds a secret, and whether the other end may read it. Juju keeps one grant for
// each application, however many relations lead to it.
func (r *Relation) lookUpGrant(ctx context.Context, label string) (id, app string, granted bool, err error) {
	if app, err = r.App(ctx); err != nil {
		return "", "", false, err
	}
	info, err := r.u.tools.SecretInfo(ctx, hooks.SecretRef{Label: label})
	if err != nil {
		return "", app, false, fmt.Errorf("cannot find secret %q among those that this unit manages: %w", label, err)
	}
	return info.ID, app, slices.ContainsFunc(info.Grants, func(g hooks.Grant) bool { return g.Target == "application-"+app }), nil
}

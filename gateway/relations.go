package gateway

import (
	"context"
	"errors"
	"fmt"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/hooks"
)

// describe names a relation to an operator, as in "cart (ingress:7)".
func describe(ctx context.Context, relation *charm.Relation) string {
	app, err := relation.App(ctx)
	if err != nil {
		return relation.ID.String()
	}
	return fmt.Sprintf("%s (%s)", app, relation.ID)
}

// refusedData is relation data that is well formed, but that the gateway will not act on.
type refusedData struct{ error }

func (refusedData) Is(target error) bool { return target == interfaces.ErrInvalid }

// invalid marks an error from package spec as the other charm's fault.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	return refusedData{err}
}

func isInvalid(err error) bool { return errors.Is(err, interfaces.ErrInvalid) }

// eachRelation does something for every relation on an endpoint, even if it
// fails for some. One that has gone is no failure.
func eachRelation(ctx context.Context, u *charm.Unit, endpoint string, do func(*charm.Relation) error) error {
	relations, first := u.Relations(ctx, endpoint)
	for _, relation := range relations {
		if err := do(relation); first == nil && !errors.Is(err, hooks.ErrRelationGone) {
			first = err
		}
	}
	return first
}

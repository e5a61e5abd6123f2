package input

import (
	"context"
	"errors"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/hooks"
)

// IngressEndpoint is where charms ask for routes.
const IngressEndpoint = "ingress"

// readIngress leaves out a relation that Juju still lists after removing it by force.
func readIngress(ctx context.Context, u *charm.Unit) spec.Endpoint[ingress.Request] {
	found := readEndpoint(ctx, u, IngressEndpoint, ingress.Read)
	found.Relations = slices.DeleteFunc(found.Relations, func(r spec.Relation[ingress.Request]) bool {
		return errors.Is(r.Err, hooks.ErrRelationGone)
	})
	return found
}

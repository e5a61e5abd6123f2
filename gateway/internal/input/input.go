// Package input reads what Juju holds for the gateway. It decides nothing and
// writes nothing: a read that fails becomes an error in the result.
package input

import (
	"context"
	"fmt"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Read returns all that [spec.Build] needs.
func Read(ctx context.Context, u *charm.Unit, backends []spec.Capabilities) spec.Inputs {
	in := ReadAccess(ctx, u, backends)
	in.Ingress = readIngress(ctx, u)
	return in
}

// ReadAccess returns only the inputs that say who may use the gateway.
func ReadAccess(ctx context.Context, u *charm.Unit, backends []spec.Capabilities) spec.Inputs {
	in := spec.Inputs{Scope: spec.Scope{App: u.App, Namespace: u.Model, APIServer: u.Getenv("KUBERNETES_SERVICE_HOST"), Backends: backends}}
	in.Options, in.OptionsErr = u.Options(ctx)
	in.ForwardAuth, in.IngressAuth = readForwardAuth(ctx, u), readIngressAuth(ctx, u)
	return in
}

// readEndpoint reads each relation by itself, so that a problem with one stops no other.
func readEndpoint[T any](ctx context.Context, u *charm.Unit, endpoint string, read func(context.Context, *charm.Relation) (T, error)) spec.Endpoint[T] {
	relations, err := u.Relations(ctx, endpoint)
	found := spec.Endpoint[T]{Err: err}
	for _, relation := range relations {
		data, err := read(ctx, relation)
		found.Relations = append(found.Relations, spec.Relation[T]{Number: relation.ID.Number, Name: Name(ctx, relation), Data: data, Err: err})
	}
	return found
}

// Name names a relation to an operator, as in "cart (ingress:7)".
func Name(ctx context.Context, relation *charm.Relation) string {
	app, err := relation.App(ctx)
	if err != nil {
		return relation.ID.String()
	}
	return fmt.Sprintf("%s (%s)", app, relation.ID)
}

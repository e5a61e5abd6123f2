package input

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/interfaces/ingressauth"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// An auth relation that Juju has removed by force counts as unreadable, and so
// keeps its auth service for as long as it is listed.

func readForwardAuth(ctx context.Context, u *charm.Unit) spec.Endpoint[forwardauth.Provider] {
	return readEndpoint(ctx, u, spec.ForwardAuthEndpoint, forwardauth.Read)
}

func readIngressAuth(ctx context.Context, u *charm.Unit) spec.Endpoint[ingressauth.Request] {
	return readEndpoint(ctx, u, spec.IngressAuthEndpoint, ingressauth.Read)
}

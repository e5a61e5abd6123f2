// Package backends lists the backends. No other package may name one.
package backends

import (
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/gatewayapi"
	"github.com/lintel/lintel/gateway/internal/backend/ingress"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/backend/traefik"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// All holds every backend. The first is the default.
var All = []backend.Backend{traefik.Backend{}, istio.Backend{}, ingress.Backend{}, gatewayapi.Backend{}}

// Capabilities returns those of every backend.
func Capabilities() (all []spec.Capabilities) {
	for _, b := range All {
		all = append(all, b.Describe().Capabilities)
	}
	return all
}

// For returns the backend that a Config was built for.
func For(c spec.Config) backend.Backend {
	return *backend.First(All, func(b backend.Backend) bool { return b.Describe().Name == c.Can.Name })
}

package gateway

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/status"
)

// keepService finds what the backend needs of the cluster, and makes the Service. If
// that is refused, later steps still run, and report on the Service that is in effect.
func (g *gateway) keepService(ctx context.Context, u *charm.Unit) (status.Status, error) {
	home, config, r := g.home(u), g.config(u), g.nextRecord(u)
	env, err := backends.For(config).Discover(ctx, home.Cluster, config, backend.Environment{Class: r.Class, Istiod: new(r.Istiod.Istiod())})
	g.environment.Set(u, env)
	report(u, err, home.Expose(ctx, config, nil))
	return status.Status{}, nil
}

// findAddress looks once and returns, because a unit runs one hook at a time and
// a sleep would stall the rest. What it has read is watched, so an address that
// comes later wakes the unit. The statuses are in [backend.ServiceAddress].
func (g *gateway) findAddress(ctx context.Context, u *charm.Unit) (status.Status, error) {
	config := g.config(u)
	at, err := backends.For(config).Address(ctx, g.home(u).Cluster, backend.AddressQuery{
		Config: config, Environment: get(u, &g.environment), Hints: g.request.hints,
		Options: address.Options{Now: u.Now(), Timeout: config.AddressTimeout, Memory: get(u, &g.last).Address},
	})
	g.address.Set(u, at)
	if at.Result != nil {
		recheck(u, at.Result.Recheck)
	}
	return at.Status, err
}

// publicEndpoint returns where clients reach the home cluster.
func (g *gateway) publicEndpoint(u *charm.Unit) backend.Endpoint {
	return get(u, &g.address).Endpoint(g.config(u).ExternalHostname, g.backendInput(u).TLS != nil)
}

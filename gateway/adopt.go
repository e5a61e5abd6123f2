package gateway

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/adopt"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/status"
)

// findLegacy looks for the objects of the Python charms, unless the gateway has its Service, which it adopts last.
func (g *gateway) findLegacy(ctx context.Context, u *charm.Unit) (status.Status, error) {
	home, config := g.home(u), g.config(u)
	if service, err := home.Service(ctx, config.Name); err != nil || service != nil && g.request.adopt == nil {
		return status.Status{}, err
	}
	legacy, err := adopt.Find(ctx, home.Cluster, config)
	g.legacy.Set(u, legacy)
	return status.Status{}, err
}

// adoptLegacy holds back every write while those objects are there, until the adopt action says to take them.
func (g *gateway) adoptLegacy(ctx context.Context, u *charm.Unit) (_ status.Status, err error) {
	last, b, params := g.loadedRecord(u), get(u, &g.built), g.request.adopt
	if legacy := get(u, &g.legacy); legacy.Any() {
		if params == nil {
			return adopt.Pending(u.App), nil
		}
		last, err = legacy.Take(ctx, g.home(u).Cluster, b.config, b.problems, get(u, &g.store))
	}
	if err == nil && params != nil && params.ControlPlane {
		err = controlplane.Adopt(ctx, u, g.kube, controlplane.OptionsOf(b.config.Mesh), &last.Istiod)
	}
	g.last.Set(u, last)
	return status.Status{}, err
}

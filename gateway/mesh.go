package gateway

import (
	"context"
	"errors"
	"fmt"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/gatewayinfo"
	"github.com/lintel/lintel/charm/interfaces/ingressauth"
	"github.com/lintel/lintel/charm/interfaces/k8sservice"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/gateway/internal/istioapi"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// keepControlPlane finds or installs istiod. Later steps go by where it was last
// found, so trouble here holds up no change to routes or auth.
func (g *gateway) keepControlPlane(ctx context.Context, u *charm.Unit) (status.Status, error) {
	state := get(u, &g.last).Istiod
	result, err := controlplane.Keep(ctx, u, g.kube, g.config(u), &state, func() error {
		g.istiod.Set(u, state)
		return g.save(ctx, u)
	})
	g.istiod.Set(u, state)
	return result, err
}

func (g *gateway) istiodState(u *charm.Unit) controlplane.State {
	return getOr(u, &g.istiod, get(u, &g.last).Istiod)
}

// removeControlPlane deletes the charm's own istiod once another backend serves, and the last Envoy has stopped.
func (g *gateway) removeControlPlane(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if g.config(u).Can.Mesh || !get(u, &g.atHome).Settled {
		return status.Status{}, nil
	}
	state := g.istiodState(u)
	err := controlplane.Remove(ctx, u, g.kube, &state)
	g.istiod.Set(u, state)
	return status.Status{}, err
}

// publishMesh answers the three endpoints that only Istio can serve. It runs even
// if the cluster cannot be read, because the charms on them wait until they hear something.
func (g *gateway) publishMesh(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if g.awaitsAdoption(u) {
		return status.Status{}, nil // what istio-pilot published still holds
	}
	config := g.config(u)
	answer := func(endpoint string, do func(*charm.Relation) error) {
		report(u, eachRelation(ctx, u, endpoint, func(r *charm.Relation) error {
			if !config.Can.Mesh {
				u.Report(status.Blocked(input.Name(ctx, r) + " needs backend=istio; set that, or remove the relation").Because(spec.Unsupported))
			}
			err := do(r)
			if errors.Is(err, interfaces.ErrInvalid) {
				u.Report(status.Blocked(fmt.Sprintf("invalid data from %s: %v", input.Name(ctx, r), err)).Because(spec.InvalidRelation))
				return nil
			}
			return err
		}))
	}
	answer(spec.IngressAuthEndpoint, func(r *charm.Relation) error { return ingressauth.Offer(ctx, r) })
	answer("gateway-info", func(r *charm.Relation) error {
		if config.Mesh.Gateway == "" {
			return nil
		}
		up, known := g.gatewayIsUp(ctx, u)
		if published, err := r.OwnAppData(ctx); err != nil || !known && len(published) > 0 {
			return err // not knowing is no reason to call the gateway down
		}
		return gatewayinfo.Publish(ctx, r, gatewayinfo.Info{Name: config.Mesh.Gateway, Namespace: u.Model, Up: up})
	})
	answer("istio-pilot", func(r *charm.Relation) error {
		if istiod := g.istiodState(u).Istiod(); config.Can.Mesh && istiod.Namespace != "" {
			return k8sservice.Publish(ctx, r, istiod.Host(), istioapi.DiscoveryPort)
		}
		return nil
	})
	return status.Status{}, nil
}

// gatewayIsUp reports whether the Gateway exists, has an address, and has a pod to
// serve it. A read that fails here has failed an earlier step, which retries.
func (g *gateway) gatewayIsUp(ctx context.Context, u *charm.Unit) (up, known bool) {
	config := g.config(u)
	if !config.Can.Mesh {
		return false, true
	}
	if exists, err := g.home(u).IsUp(ctx, config, config.Mesh.Gateway); !exists {
		return false, err == nil
	}
	return g.address(u).Ready(), g.address(u).Result != nil
}

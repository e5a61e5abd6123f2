package gateway

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/gatewayinfo"
	"github.com/lintel/lintel/charm/interfaces/ingressauth"
	"github.com/lintel/lintel/charm/interfaces/k8sservice"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// keepControlPlane finds or installs istiod. Later steps go by where the record
// says it is, so trouble here holds up no change to routes or auth.
func (g *gateway) keepControlPlane(ctx context.Context, u *charm.Unit) (result status.Status, err error) {
	switch {
	case g.options.Backend != spec.Istio:
		return status.Status{}, nil
	case g.options.Lacks(spec.ForControlPlane):
		result = g.badOption
	default:
		if mesh := g.options.Mesh; (mesh.CNIBinDir == "") != (mesh.CNIConfDir == "") {
			u.Report(status.Blocked("the CNI plugin needs both cni-bin-dir and cni-conf-dir; set both or neither").Because(status.InvalidConfig))
			if g.record.Istiod.Installed {
				return status.Status{}, nil // rendering without the plugin would remove it
			}
		}
		result, err = controlplane.Ensure(ctx, u, g.kube, g.controlPlaneOptions(), g.options.Retain, &g.record.Istiod, func() error {
			_, err := g.saveRecord(ctx, u)
			return err
		})
	}
	return result, err
}

func (g *gateway) controlPlaneOptions() controlplane.Options {
	mesh := g.options.Mesh
	o := controlplane.Options{
		Hub: mesh.Images.Hub, Tag: mesh.Images.Tag, Pilot: mesh.Images.Pilot, Proxy: mesh.Images.Proxy, ProxyInit: mesh.Images.ProxyInit,
	}
	if mesh.CNIBinDir != "" && mesh.CNIConfDir != "" {
		o.CNIBinDir, o.CNIConfDir = mesh.CNIBinDir, mesh.CNIConfDir
	}
	return o
}

// publishMesh answers the three endpoints that only Istio can serve. It needs no
// other step, because the charms on them wait until they hear something.
func (g *gateway) publishMesh(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if g.unadopted {
		return status.Status{}, nil // what istio-pilot published still holds
	}
	if err := g.assumeOptions(ctx, u); err != nil {
		return status.Status{}, err
	}
	options := g.options
	onIstio := options.Backend == spec.Istio
	answer := func(endpoint string, do func(*charm.Relation) error) {
		u.ReportError(eachRelation(ctx, u, endpoint, func(r *charm.Relation) error {
			if !onIstio {
				u.Report(status.Blocked(describe(ctx, r) + " needs backend=istio; set that, or remove the relation").Because(unsupported))
			}
			err := do(r)
			if isInvalid(err) {
				u.Report(status.Blocked(fmt.Sprintf("invalid data from %s: %v", describe(ctx, r), err)).Because(badRelation))
				return nil
			}
			return err
		}))
	}
	answer(spec.IngressAuthEndpoint, func(r *charm.Relation) error { return ingressauth.Offer(ctx, r) })
	answer("gateway-info", func(r *charm.Relation) error {
		if options.Mesh.Gateway == "" {
			return nil
		}
		up, known := false, true
		if onIstio {
			up, known = g.isUp(ctx, newSite(g.kube, u), options.Mesh.Gateway)
		}
		if published, err := r.OwnAppData(ctx); err != nil || !known && len(published) > 0 {
			return err // not knowing is no reason to call the gateway down
		}
		return gatewayinfo.Publish(ctx, r, gatewayinfo.Info{Name: options.Mesh.Gateway, Namespace: u.Model, Up: up})
	})
	answer("istio-pilot", func(r *charm.Relation) error {
		if istiod := g.istiod(); onIstio && istiod.Namespace != "" {
			return k8sservice.Publish(ctx, r, istiod.Host(), istio.DiscoveryPort)
		}
		return nil
	})
	return status.Status{}, nil
}

func (g *gateway) istiod() spec.Istiod {
	return spec.Istiod{Namespace: g.record.Istiod.Namespace, Version: g.record.Istiod.Version}
}

// isUp reports whether the Gateway exists, has an address, and has a pod to
// serve it. A read that fails here has failed an earlier step, which retries.
func (g *gateway) isUp(ctx context.Context, home site, name string) (up, known bool) {
	gateways, err1 := kube.Members[metav1.PartialObjectMetadata](ctx, home.kube, routesSet, istio.Gateway)
	services, err2 := kube.Members[metav1.PartialObjectMetadata](ctx, home.kube, serviceSet, kube.Service)
	pods, err3 := home.pods(ctx)
	switch {
	case cmp.Or(err1, err2, err3) != nil:
		return false, false
	case len(services) == 0, !slices.ContainsFunc(pods, backend.PodReady),
		!slices.ContainsFunc(gateways, func(o metav1.PartialObjectMetadata) bool { return o.Name == name }):
		return false, true
	}
	return g.address != nil && g.address.State == address.Ready, g.address != nil
}

package gateway

import (
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/ingress"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/backend/traefik"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Each set lists the kinds of every backend, so that changing the backend prunes
// what the last one made. The names are on the objects and must not change.
var (
	serviceSet = kube.Set{Name: "service", Kinds: []kube.Kind{kube.Service}}
	guardSet   = kube.Set{Name: "guard", Kinds: []kube.Kind{istio.EnvoyFilter}}
	routesSet  = kube.Set{Name: "routes", Kinds: []kube.Kind{kube.Secret, istio.DestinationRule, istio.VirtualService, istio.Gateway}}
	proxySet   = kube.Set{Name: "proxy", Kinds: []kube.Kind{kube.ServiceAccount, kube.Role, kube.RoleBinding, kube.PodDisruptionBudget, kube.Deployment}}
	ingressSet = kube.Set{Name: "ingresses", Kinds: []kube.Kind{kube.Ingress}, AllNamespaces: true}
	// namespaceSet is for members, and is never pruned: the namespace holds upstreams too.
	namespaceSet = kube.Set{Name: "namespace", Kinds: []kube.Kind{kube.Namespace}}
	recordSet    = kube.Set{Name: "record", Kinds: []kube.Kind{kube.Secret}}
)

// only narrows a set to one of its kinds.
func only(set kube.Set, kind kube.Kind) kube.Set {
	return kube.Set{Name: set.Name, Kinds: []kube.Kind{kind}}
}

func backendFor(o spec.Options) backend.Backend {
	switch o.Backend {
	case spec.Istio:
		return istio.Backend{}
	case spec.Ingress:
		return ingress.Backend{}
	}
	return traefik.Backend{}
}

// renderable reports whether the Spec has all that its backend needs for routes.
func renderable(s spec.Spec) bool {
	switch {
	case s.Lacks(spec.ForRoutes):
		return false
	case s.Backend == spec.Istio:
		return s.Istiod.Namespace != ""
	case s.Backend == spec.Ingress: // an Ingress is the way in, as the Service is elsewhere
		return s.Class != "" && !s.Lacks(spec.ForService)
	}
	return true
}

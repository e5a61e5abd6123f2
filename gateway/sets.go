package gateway

import (
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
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
	recordSet  = kube.Set{Name: "record", Kinds: []kube.Kind{kube.Secret}}
)

func backendFor(o spec.Options) backend.Backend {
	if o.Backend == spec.Istio {
		return istio.Backend{}
	}
	return traefik.Backend{}
}

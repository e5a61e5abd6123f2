package istio

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/istioapi"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Entrances implements [backend.Backend]. Each Gateway is one, whatever routes of
// ours it has, because other charms attach theirs too.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) (entrances []backend.Entrance, err error) {
	gateways, err := kube.Members[resource[gatewaySpec]](ctx, cluster.Kube, backend.RoutesSet, istioapi.Gateway)
	if len(gateways) == 0 {
		return nil, err
	}
	filters, err := kube.Members[resource[envoyFilterSpec]](ctx, cluster.Kube, backend.AuthSet, istioapi.EnvoyFilter)
	if err != nil {
		return nil, err
	}
	sources, err := cluster.Sources(ctx)
	for _, gateway := range gateways {
		e := backend.Entrance{Sources: sources, Set: backend.RoutesSet, Kind: istioapi.Gateway, Objects: []metav1.ObjectMeta{gateway.ObjectMeta}}
		http := accessBehind(filters, gateway.Spec.Selector)
		for _, server := range gateway.Spec.Servers {
			if server.Port.Protocol == "TCP" {
				e.Openings = append(e.Openings, spec.Opening{Forward: server.Port.Name, Access: spec.Access{Public: true}})
			} else if !http.Closed() {
				e.Openings = append(e.Openings, spec.Opening{Access: http})
			}
		}
		entrances = append(entrances, e)
	}
	return entrances, err
}

// accessBehind returns the access that the filters give to HTTP on pods with these labels.
func accessBehind(filters []resource[envoyFilterSpec], podLabels labels.Set) spec.Access {
	access := spec.Access{Public: true}
	for _, filter := range filters {
		if !labels.SelectorFromSet(filter.Spec.Selector.Labels).Matches(podLabels) {
			continue
		}
		for _, patch := range filter.Spec.Patches {
			switch config := patch.Patch.Value.Config; {
			case config.Rules != nil:
				return spec.Access{}
			case config.Service != nil:
				access = spec.AuthAt(config.Service.Server.URI + config.Service.PathPrefix)
			}
		}
	}
	return access
}

package gatewayapi

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/targets"
)

// applied is the rendered objects as the cluster has them, with their status.
type applied struct {
	live
	// wantedClass differs from the class in use until it is accepted. It is nil if there is no such class.
	wantedClass *gatewayv1.GatewayClass
	routes      []route
	// targets covers the upstreams of the routes whose references are not resolved.
	targets targets.Snapshot
}

// readApplied leaves out the objects that are only kept until the rendered ones serve.
func readApplied(ctx context.Context, cluster backend.Cluster, in backend.Input, objects backend.Objects) (a applied, _ error) {
	rendered := map[string]sets.Set[string]{}
	for _, o := range slices.Concat(objects.Ingress, objects.Independent) {
		kind := o.GetObjectKind().GroupVersionKind().Kind
		if rendered[kind] == nil {
			rendered[kind] = sets.New[string]()
		}
		rendered[kind].Insert(keyOf(cmp.Or(o.GetNamespace(), in.Namespace), o.GetName()))
	}
	isRendered := func(kind kube.Kind, o metav1.ObjectMeta) bool {
		return rendered[kind.Name].Has(keyOf(o.Namespace, o.Name))
	}

	a.live = live{class: liveOf(in.Environment).class, policies: map[string]*gatewayv1.BackendTLSPolicy{}}
	classes, err := kube.List[gatewayv1.GatewayClass](ctx, cluster.Kube, kube.Query{Kind: classKind})
	a.wantedClass, _ = chooseClass(classes, in.ClassName) // Discover has reported its error
	gateway, failure := liveGateway(ctx, cluster, in.Name)
	a.gateway, err = *cmp.Or(gateway, &gatewayv1.Gateway{}), cmp.Or(err, failure)
	if len(rendered[tlsPolicyKind.Name]) > 0 {
		policies, failure := kube.Members[gatewayv1.BackendTLSPolicy](ctx, cluster.Kube, backend.IngressSet, tlsPolicyKind)
		err = cmp.Or(err, failure)
		for i, policy := range policies {
			if isRendered(tlsPolicyKind, policy.ObjectMeta) {
				a.policies[keyOf(policy.Namespace, policy.Name)] = &policies[i]
			}
		}
	}
	var unresolved []spec.Target
	for _, kind := range []kube.Kind{httpRouteKind, forwardKinds[corev1.ProtocolTCP], forwardKinds[corev1.ProtocolUDP]} {
		if len(rendered[kind.Name]) == 0 {
			continue
		}
		routes, failure := kube.Members[route](ctx, cluster.Kube, backend.IngressSet, kind)
		err = cmp.Or(err, failure)
		for _, r := range slices.DeleteFunc(routes, func(r route) bool { return !isRendered(kind, r.ObjectMeta) }) {
			if a.routes = append(a.routes, r); slices.ContainsFunc(r.Status.Parents, r.isUnresolved) {
				unresolved = append(unresolved, r.backends()...)
			}
		}
	}
	if err == nil && len(unresolved) > 0 {
		a.targets, _ = targets.Read(ctx, cluster.Kube, in.Namespace, unresolved) // without it, the condition is shown
	}
	return a, err
}

// route holds the fields that HTTPRoutes, TCPRoutes and UDPRoutes have in common.
type route struct {
	Kind              string `json:"kind"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		ParentRefs []gatewayv1.ParentReference `json:"parentRefs"`
		Rules      []gatewayv1.TCPRouteRule    `json:"rules"`
	} `json:"spec"`
	Status gatewayv1.RouteStatus `json:"status"`
}

func (r route) protocol() corev1.Protocol {
	if r.Kind == forwardKinds[corev1.ProtocolUDP].Name {
		return corev1.ProtocolUDP
	}
	return corev1.ProtocolTCP
}

func (r route) isUnresolved(parent gatewayv1.RouteParentStatus) bool {
	return resolvedRefs.failure(parent.Conditions, r.Generation) != nil
}

func (r route) backends() (all []spec.Target) {
	for _, rule := range r.Spec.Rules {
		for _, ref := range rule.BackendRefs {
			namespace, port := cmp.Or(ref.Namespace, new(gatewayv1.Namespace(r.Namespace))), cmp.Or(ref.Port, new(gatewayv1.PortNumber))
			all = append(all, spec.Target{Service: string(ref.Name), Namespace: string(*namespace), Port: int(*port)})
		}
	}
	return all
}

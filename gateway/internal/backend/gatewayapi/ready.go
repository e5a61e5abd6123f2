package gatewayapi

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/targets"
	"github.com/lintel/lintel/status"
)

const (
	traefikController gatewayv1.GatewayController = "traefik.io/gateway-controller"
	gkeController     gatewayv1.GatewayController = "networking.gke.io/gateway"
)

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

// applied is the rendered objects as the cluster has them, with their status.
type applied struct {
	live
	// wantedClass differs from the class in use until it is accepted. It is nil if there is no such class.
	wantedClass *gatewayv1.GatewayClass
	routes      []route
	// targets covers the upstreams of the routes whose references are not resolved.
	targets targets.Snapshot
}

// Ready implements [backend.Backend].
func (b Backend) Ready(ctx context.Context, cluster backend.Cluster, in backend.Input, at backend.Address) (backend.Readiness, error) {
	found, err := readApplied(ctx, cluster, in, b.Render(in))
	if err != nil {
		return backend.Readiness{}, err
	}
	readiness := found.readiness(in, at, cluster.Now)
	if judged := liveOf(in.Environment).gateway; judged.UID != found.gateway.UID || judged.Generation != found.gateway.Generation {
		readiness.Recheck = time.Second // the address was judged before this write, and the charm's own writes wake nothing
	}
	return readiness, nil
}

// readApplied leaves out the objects that are only kept until the rendered ones serve.
func readApplied(ctx context.Context, cluster backend.Cluster, in backend.Input, objects backend.Objects) (a applied, _ error) {
	rendered := map[string][]string{}
	for _, o := range slices.Concat(objects.Ingress, objects.Independent) {
		kind := o.GetObjectKind().GroupVersionKind().Kind
		rendered[kind] = append(rendered[kind], keyOf(cmp.Or(o.GetNamespace(), in.Namespace), o.GetName()))
	}
	isRendered := func(kind kube.Kind, o metav1.ObjectMeta) bool {
		return slices.Contains(rendered[kind.Name], keyOf(o.Namespace, o.Name))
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
			if a.routes = append(a.routes, r); slices.ContainsFunc(r.Status.Parents, r.lacksBackend) {
				unresolved = append(unresolved, r.backends()...)
			}
		}
	}
	if err == nil && len(unresolved) > 0 {
		a.targets, _ = targets.Read(ctx, cluster.Kube, in.Namespace, unresolved) // without it, the condition is shown
	}
	return a, err
}

// readiness is a pure function. One bad listener does not stop the others, so nothing is deleted on its word.
func (a applied) readiness(in backend.Input, at backend.Address, now time.Time) backend.Readiness {
	v := &verdict{now: now, class: a.class.Name}
	if class := a.wantedClass; class != nil && accepted.failure(class.Status.Conditions, class.Generation) == nil {
		v.class = class.Name
		v.check(subject{name: "its GatewayClass", object: class, conditions: class.Status.Conditions}, accepted)
		v.class = a.class.Name
	}
	v.lastActivity = lastWrite(&a.gateway, true)
	for _, r := range a.routes {
		v.lastActivity = later(v.lastActivity, lastWrite(&r, true))
	}
	// A bad listener makes controllers refuse the Gateway and its routes too, which says no more.
	if a.checkListeners(v) && a.checkGateway(v, in, at) {
		for _, r := range a.routes {
			a.checkRoute(v, r)
		}
		a.checkPolicies(v)
	}
	serving := v.status.OK() && at.Ready()
	if _, rest := a.certificateHosts(in); len(rest) > 0 {
		const format = "a Gateway has no room for the certificate of %q; have those of at most %d hosts, or use a wildcard"
		v.status = status.Worst(v.status, status.Blocked(fmt.Sprintf(format, rest[0], maxCertificateHosts)).Because(spec.Unsupported))
	}
	return backend.Readiness{Status: v.status, Serving: serving, Recheck: v.later.Recheck}
}

// checkListeners returns false if one has failed. It names one that is merely pending only once the Gateway is not.
func (a applied) checkListeners(v *verdict) bool {
	types, gateway := []conditionType{accepted, detached, conflicted, resolvedRefs, programmed}, &a.gateway
	isProgrammed := programmed.current(gateway.Status.Conditions, gateway.Generation) != nil && programmed.failure(gateway.Status.Conditions, gateway.Generation) == nil
	ok := true
	for _, l := range gateway.Spec.Listeners {
		s := subject{name: "listener " + string(l.Name), object: gateway, remedy: "correct that, or change listeners"}
		if l.Hostname != nil {
			s.name = "the listener for " + string(*l.Hostname)
		}
		if l.TLS != nil {
			s.remedy, s.patience = "check the certificate", waitForReferences
		}
		if found := backend.First(gateway.Status.Listeners, func(s gatewayv1.ListenerStatus) bool { return s.Name == l.Name }); found != nil {
			s.conditions = found.Conditions
		}
		failed := slices.ContainsFunc(types, func(t conditionType) bool { return t.failure(s.conditions, gateway.Generation) != nil })
		if refusal := accepted.failure(s.conditions, gateway.Generation); refusal != nil && refusal.Reason == string(gatewayv1.ListenerReasonPortUnavailable) {
			v.report(a.portUnavailable(s.name, l))
		} else if failed || isProgrammed {
			v.check(s, types...)
		}
		ok = ok && !failed
	}
	return ok
}

func (a applied) portUnavailable(listener string, l gatewayv1.Listener) status.Status {
	remedy := "give it another in listeners"
	if chartPort := map[gatewayv1.ProtocolType]int{gatewayv1.HTTPProtocolType: 8000, gatewayv1.HTTPSProtocolType: 8443}[l.Protocol]; chartPort != 0 && a.class.Spec.ControllerName == traefikController {
		remedy = fmt.Sprintf("in listeners, give it that of an entry point of Traefik, such as %d", chartPort)
	}
	return status.Blocked(fmt.Sprintf("%s cannot have port %d; %s", listener, l.Port, remedy))
}

func waitForReferences(c metav1.Condition) time.Duration {
	if c.Type == resolvedRefs.name || c.Type == programmed.name {
		return referencePatience
	}
	return 0
}

func (a applied) checkGateway(v *verdict, in backend.Input, at backend.Address) bool {
	s := subject{
		name: "Gateway " + a.gateway.Name, object: &a.gateway, conditions: a.gateway.Status.Conditions, remedy: "see the action diagnose",
		patience: func(c metav1.Condition) time.Duration {
			mayPass := a.class.Spec.ControllerName == gkeController // it reports any error of the cloud's as Invalid
			needsPerson := c.Reason == string(gatewayv1.GatewayReasonAddressNotUsable) || c.Reason == string(gatewayv1.GatewayReasonInvalid) && !mayPass
			if c.Type != programmed.name || needsPerson {
				return 0
			}
			return in.AddressTimeout
		},
	}
	if !at.Ready() { // the address's own status says why it is not programmed
		return v.check(s, accepted, resolvedRefs.optional())
	}
	return v.check(s, accepted, resolvedRefs.optional(), programmed)
}

func (a applied) checkRoute(v *verdict, r route) {
	for _, parent := range r.Spec.ParentRefs {
		s := subject{name: fmt.Sprintf("the %s for %s", r.Kind, r.Annotations[sourceAnnotation]), object: &r, remedy: "change it, or class-name", patience: waitForReferences}
		types := []conditionType{accepted, partiallyInvalid, resolvedRefs}
		found := backend.First(r.Status.Parents, func(p gatewayv1.RouteParentStatus) bool {
			inOwnNamespace := p.ParentRef.Namespace == nil || string(*p.ParentRef.Namespace) == r.Namespace
			sameListener := p.ParentRef.SectionName == nil || parent.SectionName == nil || *p.ParentRef.SectionName == *parent.SectionName
			return p.ControllerName == a.class.Spec.ControllerName && p.ParentRef.Name == parent.Name && inOwnNamespace && sameListener
		})
		if found != nil {
			s.conditions = found.Conditions
		}
		if found != nil && r.lacksBackend(*found) {
			types = types[:2]
			// As on every backend, a Service that is missing or has no ready pod is only noted.
			if !slices.ContainsFunc(r.backends(), func(t spec.Target) bool { return a.targets.Problem(t, r.protocol()) != "" }) {
				v.report(status.Waiting(fmt.Sprintf("%s has no backend: %s", s.name, explain(resolvedRefs.failure(s.conditions, r.Generation)))))
			}
		}
		v.check(s, types...)
	}
}

// lacksBackend reports whether the controller misses a Service or its pods. Envoy Gateway has a reason of its own for the second.
func (r route) lacksBackend(parent gatewayv1.RouteParentStatus) bool {
	c := resolvedRefs.failure(parent.Conditions, r.Generation)
	return c != nil && (c.Reason == string(gatewayv1.RouteReasonBackendNotFound) || c.Reason == "EndpointsNotFound")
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

func (a applied) checkPolicies(v *verdict) {
	for _, key := range slices.Sorted(maps.Keys(a.policies)) {
		policy := a.policies[key]
		v.check(subject{
			name: "BackendTLSPolicy " + key, object: policy, conditions: a.policyConditions(policy), remedy: "check the upstreams' CA",
			patience: func(metav1.Condition) time.Duration { return referencePatience },
		}, accepted, resolvedRefs.optional())
	}
}

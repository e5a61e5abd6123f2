package gatewayapi

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const (
	traefikController gatewayv1.GatewayController = "traefik.io/gateway-controller"
	gkeController     gatewayv1.GatewayController = "networking.gke.io/gateway"
)

// Ready implements [backend.Backend].
func (Backend) Ready(ctx context.Context, cluster backend.Cluster, in backend.Input, objects backend.Objects, at backend.Address) (backend.Readiness, error) {
	found, err := readApplied(ctx, cluster, in, objects)
	if err != nil {
		return backend.Readiness{}, err
	}
	readiness := found.readiness(in, at, cluster.Now)
	if judged := liveOf(in.Environment).gateway; judged.UID != found.gateway.UID || judged.Generation != found.gateway.Generation {
		readiness.Recheck = time.Second // the address was judged before this write, and the charm's own writes wake nothing
	}
	return readiness, nil
}

// readiness is a pure function of the conditions.
func (a applied) readiness(in backend.Input, at backend.Address, now time.Time) backend.Readiness {
	v := &verdict{now: now}
	if class := a.wantedClass; class != nil && accepted.failure(class.Status.Conditions, class.Generation) == nil { // Discover reports a refusal
		v.class = class.Name
		v.check(subject{name: "its GatewayClass", object: class, conditions: class.Status.Conditions}, accepted)
	}
	v.class = a.class.Name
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
	isProgrammed := cmp.Or(programmed.current(gateway.Status.Conditions, gateway.Generation), &metav1.Condition{}).Status == metav1.ConditionTrue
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
	chartPort := map[gatewayv1.ProtocolType]int{gatewayv1.HTTPProtocolType: 8000, gatewayv1.HTTPSProtocolType: 8443}[l.Protocol]
	if chartPort != 0 && a.class.Spec.ControllerName == traefikController {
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
		types := []conditionType{accepted, partiallyInvalid}
		found := backend.First(r.Status.Parents, func(p gatewayv1.RouteParentStatus) bool {
			inOwnNamespace := p.ParentRef.Namespace == nil || string(*p.ParentRef.Namespace) == r.Namespace
			sameListener := p.ParentRef.SectionName == nil || parent.SectionName == nil || *p.ParentRef.SectionName == *parent.SectionName
			return p.ControllerName == a.class.Spec.ControllerName && p.ParentRef.Name == parent.Name && inOwnNamespace && sameListener
		})
		if found != nil {
			s.conditions = found.Conditions
		}
		if failure := resolvedRefs.failure(s.conditions, r.Generation); failure == nil || !a.explainsBackend(v, r, s, failure) {
			types = append(types, resolvedRefs)
		}
		v.check(s, types...)
	}
}

// explainsBackend deals with a reference that fails for want of a Service or its pods, and reports whether this is one.
// As on every backend, a Service that is missing or has no ready pod is only noted.
func (a applied) explainsBackend(v *verdict, r route, s subject, failure *metav1.Condition) bool {
	isDown := func(t spec.Target) bool { return a.targets.Problem(t, r.protocol()) != "" }
	switch gatewayv1.RouteConditionReason(failure.Reason) {
	case gatewayv1.RouteReasonBackendNotFound, "EndpointsNotFound": // the second is Envoy Gateway's
		if !slices.ContainsFunc(r.backends(), isDown) {
			v.report(status.Waiting(fmt.Sprintf("%s has no backend: %s", s.name, explain(failure))))
		}
		return true
	case gatewayv1.RouteReasonRefNotPermitted: // a namespace that does not exist can have no grant
		return slices.ContainsFunc(r.backends(), func(t spec.Target) bool { return isDown(t) && !a.targets.Has(t) })
	default:
		return false
	}
}

func (a applied) checkPolicies(v *verdict) {
	for _, key := range slices.Sorted(maps.Keys(a.policies)) {
		policy := a.policies[key]
		v.check(subject{
			name: "BackendTLSPolicy " + key, object: policy, conditions: a.policyConditions(policy), remedy: "check the upstreams' CA",
			patience: func(metav1.Condition) time.Duration { return referencePatience },
			// Cilium before 1.20 lists the feature, and ignores the policy.
			ifSilent: fmt.Sprintf("class %s ignores BackendTLSPolicy, so it cannot reach %q by https; use http, or another backend", a.class.Name, policy.Spec.Validation.Hostname),
		}, accepted, resolvedRefs.optional())
	}
}

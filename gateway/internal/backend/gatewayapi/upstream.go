package gatewayapi

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// applicationLabel is on each pod of a Juju application.
const applicationLabel = "app.kubernetes.io/name"

// upstream is one backend of a route. Gateway API leads only to Services, so for all
// but a Service that speaks plain HTTP, the charm makes one in the upstream's namespace.
type upstream struct {
	// Target's Service is the name of a Service, an application or a pod.
	spec.Target
	// Label is the one that has that name on the pods. It is empty for a Service.
	Label  string
	Scheme string
	// ServerName is what the certificate of an HTTPS upstream must have.
	ServerName string
}

// isCopy reports whether it needs a copy of a Service, to say how that is spoken to without changing it for others.
func (u upstream) isCopy() bool { return u.Label == "" && u.Scheme != "" }

// upstreamsOf fails for a route that leads to something other than the cluster's Services and pods.
func upstreamsOf(r spec.Route) (upstreams []upstream, _ error) {
	hosts := r.Units
	if len(hosts) == 0 {
		hosts = []string{r.Target.Host()}
	}
	// An address, or a pod's bare name, tells nothing of whose it is.
	isOthers := func(host string) bool {
		return !spec.IsIP(host) && strings.Contains(host, ".") && !r.Target.HasHost(host, r.Target.Namespace)
	}
	_, isService := spec.ServiceAt(hosts[0], r.Target.Port)
	// Units have certificates of their own, and a policy checks one name.
	needsEachHost := r.UnitsOnly || isHTTPS(r) || isService || slices.ContainsFunc(hosts, isOthers)
	if !needsEachHost {
		// Juju's own Service has only the ports that the charm has opened.
		return []upstream{{Target: r.Target, Label: applicationLabel, Scheme: r.Scheme}}, nil
	}
	if hosts = slices.Compact(slices.Sorted(slices.Values(hosts))); len(hosts) > maxBackends {
		return nil, fmt.Errorf("cannot reach more than %d units one by one", maxBackends)
	}
	for _, host := range hosts {
		u, known := upstreamAt(host, r.Target.Port)
		if !known {
			return nil, errors.New("cannot reach a host outside the cluster's DNS")
		}
		if u.Scheme = r.Scheme; isHTTPS(r) {
			u.ServerName = host
		}
		upstreams = append(upstreams, u)
	}
	return upstreams, nil
}

// upstreamAt returns the Service or pod that has a name in the cluster's DNS.
func upstreamAt(host string, port int) (upstream, bool) {
	if service, ok := spec.ServiceAt(host, port); ok {
		return upstream{Target: service}, true
	}
	pod, ok := spec.TargetAt(host, port)
	pod.Service, _, _ = strings.Cut(host, ".")
	return upstream{Target: pod, Label: appsv1.StatefulSetPodNameLabel}, ok
}

// upstreamObjects collects what routes need beside their upstreams, each thing once.
type upstreamObjects struct {
	in      backend.Input
	live    live
	objects []kube.Object
	// grants holds those among the objects, by the namespace and name of their Service.
	grants map[string]*gatewayv1.ReferenceGrant
	made   map[string]bool
}

func newUpstreamObjects(in backend.Input, found live) *upstreamObjects {
	return &upstreamObjects{in: in, live: found, grants: map[string]*gatewayv1.ReferenceGrant{}, made: map[string]bool{}}
}

func (o *upstreamObjects) addOnce(kind kube.Kind, object kube.Object) {
	if key := kind.Name + " " + keyOf(object.GetNamespace(), object.GetName()); !o.made[key] {
		o.made[key], o.objects = true, append(o.objects, object)
	}
}

// refer returns the references for a route of some kind. If encrypted is false, they are
// for HTTPS upstreams to which the controller may still send plain text.
func (o *upstreamObjects) refer(from kube.Kind, protocol corev1.Protocol, upstreams []upstream) (refs []gatewayv1.BackendRef, encrypted bool) {
	encrypted = true
	for _, u := range upstreams {
		service, exists := o.addService(u, protocol)
		if !exists {
			continue // the unit's status notes it
		}
		ref := gatewayv1.BackendObjectReference{Name: gatewayv1.ObjectName(service), Port: new(gatewayv1.PortNumber(u.Port))}
		if u.Namespace != o.in.Namespace {
			ref.Namespace = new(gatewayv1.Namespace(u.Namespace))
			o.addGrant(from, u.Namespace, service)
		}
		if u.ServerName != "" {
			o.addTLSPolicy(u, service)
			encrypted = encrypted && o.live.hasAcceptedPolicy(u.Namespace, service)
		}
		refs = append(refs, gatewayv1.BackendRef{BackendObjectReference: ref})
	}
	return refs, encrypted
}

// addService returns the name of the Service that leads to the upstream, unless there is none to copy.
func (o *upstreamObjects) addService(u upstream, protocol corev1.Protocol) (name string, exists bool) {
	if u.Label == "" && !u.isCopy() {
		return u.Service, true
	}
	port := corev1.ServicePort{Name: "upstream", Protocol: protocol, Port: int32(u.Port), TargetPort: intstr.FromInt(u.Port)}
	if u.Scheme == "h2c" {
		port.AppProtocol = new("kubernetes.io/h2c")
	}
	selector := map[string]string{u.Label: u.Service}
	if u.isCopy() {
		original := o.live.services[keyOf(u.Namespace, u.Service)]
		if original == nil {
			return "", false
		}
		same := backend.First(original.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port && p.Protocol == protocol })
		// The name of a headless Service resolves to its pods, on any of their ports.
		if headless := original.Spec.ClusterIP == corev1.ClusterIPNone; !headless && same == nil {
			return "", false
		} else if !headless {
			port.TargetPort = same.TargetPort
		}
		selector = original.Spec.Selector
	}
	name = fmt.Sprintf("%.20s-%.30s-%.10s", o.in.App, u.Service, spec.Digest(fmt.Sprint(o.in.App, " ", o.in.Namespace, " ", u)))
	o.addOnce(kube.Service, &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: u.Namespace, Name: name},
		Spec:       corev1.ServiceSpec{Selector: selector, Ports: []corev1.ServicePort{port}},
	})
	return name, true
}

// addGrant lets the model's routes lead to one Service of another namespace.
func (o *upstreamObjects) addGrant(from kube.Kind, namespace, service string) {
	grant := o.grants[keyOf(namespace, service)]
	if grant == nil {
		grant = &gatewayv1.ReferenceGrant{
			TypeMeta:   typeOf(grantKind),
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: o.in.App + "." + o.in.Namespace + "." + service},
			Spec:       gatewayv1.ReferenceGrantSpec{To: []gatewayv1.ReferenceGrantTo{{Kind: "Service", Name: new(gatewayv1.ObjectName(service))}}},
		}
		o.grants[keyOf(namespace, service)], o.objects = grant, append(o.objects, grant)
	}
	routes := gatewayv1.ReferenceGrantFrom{Group: gatewayv1.GroupName, Kind: gatewayv1.Kind(from.Name), Namespace: gatewayv1.Namespace(o.in.Namespace)}
	if !slices.Contains(grant.Spec.From, routes) {
		grant.Spec.From = append(grant.Spec.From, routes)
	}
}

func (o *upstreamObjects) addTLSPolicy(u upstream, service string) {
	validation := gatewayv1.BackendTLSPolicyValidation{Hostname: gatewayv1.PreciseHostname(u.ServerName)}
	if o.in.CA == "" {
		validation.WellKnownCACertificates = new(gatewayv1.WellKnownCACertificatesSystem)
	} else {
		name := o.in.App + "." + o.in.Namespace + ".ca"
		o.addOnce(kube.ConfigMap, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: u.Namespace, Name: name}, Data: map[string]string{"ca.crt": o.in.CA}})
		validation.CACertificateRefs = []gatewayv1.LocalObjectReference{{Kind: "ConfigMap", Name: gatewayv1.ObjectName(name)}}
	}
	target := gatewayv1.LocalPolicyTargetReference{Kind: "Service", Name: gatewayv1.ObjectName(service)}
	o.addOnce(tlsPolicyKind, &gatewayv1.BackendTLSPolicy{
		TypeMeta:   typeOf(tlsPolicyKind),
		ObjectMeta: metav1.ObjectMeta{Namespace: u.Namespace, Name: service},
		Spec: gatewayv1.BackendTLSPolicySpec{
			TargetRefs: []gatewayv1.LocalPolicyTargetReferenceWithSectionName{{LocalPolicyTargetReference: target}}, Validation: validation,
		},
	})
}

// hasAcceptedPolicy goes by any generation, as a controller that has read a policy once sends no plain text.
func (l live) hasAcceptedPolicy(namespace, name string) bool {
	policy := l.policies[keyOf(namespace, name)]
	return policy != nil && meta.IsStatusConditionTrue(l.policyConditions(policy), accepted.name)
}

// policyConditions returns those that the class's controller has written. Only our routes lead to the policy's Service.
func (l live) policyConditions(policy *gatewayv1.BackendTLSPolicy) []metav1.Condition {
	for _, ancestor := range policy.Status.Ancestors {
		if ancestor.ControllerName == l.class.Spec.ControllerName {
			return ancestor.Conditions
		}
	}
	return nil
}

package ingress

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Render implements [backend.Backend]. An Ingress reaches only the Services of
// its own namespace, so there is one for each namespace that routes lead to. The
// model's is there even with no route, for its status.
func (Backend) Render(in backend.Input) (objects backend.Objects) {
	if !in.HTTPAccess().Public {
		return objects
	}
	byNamespace := map[string][]spec.Route{}
	var secured []string
	table, unavailable := slices.Clone(in.Routes), unavailableService(in.App)
	for i, r := range table {
		if !r.Serves() {
			table[i].Target = spec.Target{Service: unavailable.Name, Namespace: in.Namespace, Port: 80}
			objects.Routes = []kube.Object{unavailable}
		}
	}
	if host := in.ExternalHostname; in.TLS != nil && host != "" && !spec.IsIP(host) {
		// Some controllers serve a certificate only to the hosts that have rules beside its Secret.
		secured, table = []string{host}, slices.Concat(table, repeatedFor(host, table))
	}
	for _, r := range table {
		byNamespace[r.Target.Namespace] = append(byNamespace[r.Target.Namespace], r)
		if in.TLS != nil && r.Host != "" {
			secured = append(secured, r.Host)
		}
	}
	home := render(in, in.Namespace, in.Name, byNamespace[in.Namespace], secured...)
	if in.TLS != nil {
		objects.Routes = append(objects.Routes, addCertificates(in, home)...)
	}
	objects.Ingress = []kube.Object{home}
	for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
		if namespace != in.Namespace {
			objects.Independent = append(objects.Independent, render(in, namespace, in.Name+"."+in.Namespace, byNamespace[namespace]))
		}
	}
	return objects
}

// addCertificates names the Secrets in the model's Ingress, and returns them. The keys
// stay in the model, as controllers pool certificates across Ingresses.
func addCertificates(in backend.Input, home *networkingv1.Ingress) []kube.Object {
	hosts := home.Spec.TLS[0].Hosts
	hostsOf := func(chosen *cert.Further) []string {
		return slices.DeleteFunc(slices.Clone(hosts), func(host string) bool { return cert.Choose(in.Further, host) != chosen })
	}
	home.Spec.TLS[0] = networkingv1.IngressTLS{Hosts: hostsOf(nil), SecretName: backend.MainSecretName(in.App)}
	secrets := []kube.Object{backend.TLSSecret(home.Spec.TLS[0].SecretName, *in.TLS)}
	for i, f := range in.Further {
		name, names := backend.FurtherSecretName(in.App, f), slices.Sorted(slices.Values(append(hostsOf(&in.Further[i]), f.Hosts...)))
		home.Spec.TLS = append(home.Spec.TLS, networkingv1.IngressTLS{Hosts: slices.Compact(names), SecretName: name})
		secrets = append(secrets, backend.TLSSecret(name, f.Pair))
	}
	return secrets
}

// unavailableService has no pods. An Ingress cannot name a status code, but
// controllers answer 503 or 502 for such a Service, and try no shorter prefix.
func unavailableService(app string) *corev1.Service {
	const suffix = "-unavailable"
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Name: app[:min(len(app), validation.DNS1035LabelMaxLength-len(suffix))] + suffix,
			// By default, Traefik would leave out a route that has no endpoints.
			Annotations: map[string]string{"traefik.ingress.kubernetes.io/service.nativelb": "true"},
		},
		Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80, Protocol: corev1.ProtocolTCP, TargetPort: intstr.FromInt(80)}}},
	}
}

// routeBytes counts a route twice, as [repeatedFor] may repeat it.
func routeBytes(r spec.Route, _ spec.Options) int {
	return 2 * (110 + len(r.Prefix) + len(r.Host) + validation.DNS1035LabelMaxLength)
}

// repeatedFor returns the routes for any host, and for a wildcard that covers this one, as routes for
// this one. It leaves out those that an earlier route always beats, which by length would win instead.
func repeatedFor(host string, table []spec.Route) (repeated []spec.Route) {
	var withHost []spec.Route
	for _, r := range table {
		if r.Host != "" && !spec.HostMatches(r.Host, host) {
			continue
		}
		beaten := slices.ContainsFunc(withHost, func(earlier spec.Route) bool {
			return earlier.Host != r.Host && earlier.Matches(host, r.Prefix) && (r.Exact || !earlier.Exact)
		})
		if r.Host != "" {
			withHost = append(withHost, r)
		}
		if r.Host != host && !beaten {
			r.Host = host
			repeated = append(repeated, r)
		}
	}
	return repeated
}

// render returns an Ingress with the table's routes. Each of extraHosts gets a rule, with or without a route.
func render(in backend.Input, namespace, name string, table []spec.Route, extraHosts ...string) *networkingv1.Ingress {
	paths := map[string][]networkingv1.HTTPIngressPath{}
	for _, host := range extraHosts {
		paths[host] = nil
	}
	for _, r := range table {
		kind := networkingv1.PathTypePrefix
		if r.Exact {
			kind = networkingv1.PathTypeExact
		} else if r.StringPrefix && r.Prefix != "/" {
			// No portable type compares plain strings, but that is what Traefik and nginx do with this one.
			kind = networkingv1.PathTypeImplementationSpecific
		}
		paths[r.Host] = append(paths[r.Host], networkingv1.HTTPIngressPath{
			Path: r.Prefix, PathType: &kind,
			Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{
				Name: r.Target.Service, Port: networkingv1.ServiceBackendPort{Number: int32(r.Target.Port)},
			}},
		})
	}
	if len(paths) == 0 {
		paths[""] = nil // an Ingress must have a rule, but the rule need not have a path
	}

	ingress := &networkingv1.Ingress{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Annotations: maps.Clone(in.Annotations)},
		Spec:       networkingv1.IngressSpec{IngressClassName: &in.Class},
	}
	var hosts []string
	for _, host := range slices.Sorted(maps.Keys(paths)) {
		rule := networkingv1.IngressRule{Host: host}
		if len(paths[host]) > 0 {
			rule.HTTP = &networkingv1.HTTPIngressRuleValue{Paths: paths[host]}
		}
		ingress.Spec.Rules = append(ingress.Spec.Rules, rule)
		if host != "" {
			hosts = append(hosts, host)
		}
	}
	if in.TLS != nil {
		ingress.Spec.TLS = []networkingv1.IngressTLS{{Hosts: hosts}}
	}
	return ingress
}

// Package ingress renders the gateway as Ingresses, for the ingress controller
// that a cluster already has. It runs no proxy and owns no Service.
package ingress

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Backend implements [backend.Backend].
type Backend struct{}

// Fit implements [backend.Backend].
func (Backend) Fit(s spec.Spec) (spec.Spec, []string) {
	cannot := backend.WithoutIstio(s)
	refuse := func(what, remedy string) {
		cannot = append(cannot, fmt.Sprintf("backend=ingress cannot %s; %s, or set backend=traefik", what, remedy))
	}
	// Serving without these two would let in those whom they are to keep out.
	if s.Guard.Check != nil {
		s.Guard = spec.Guard{Closed: true}
		refuse("check auth, so nothing is served", "remove the relation")
	}
	if len(s.SourceRanges) > 0 {
		s.Guard = spec.Guard{Closed: true}
		refuse("filter sources, so nothing is served", "reset source-ranges")
	}
	for _, l := range s.Listeners {
		switch {
		case l.Forward != nil:
			refuse("carry "+string(l.Protocol), "remove listener "+l.Name)
		case !l.IsDefault():
			refuse("choose the controller's ports", "remove listener "+l.Name)
		}
	}
	s.Listeners = nil
	s.Table = slices.DeleteFunc(slices.Clone(s.Table), func(r spec.Route) bool {
		switch {
		case r.Rewrite != "":
			refuse("rewrite paths", "change "+r.Source)
		case r.Scheme != "":
			refuse("speak "+r.Scheme+" to upstreams", "change "+r.Source)
		case len(validation.IsDNS1035Label(r.Target.Service)) > 0:
			// The API server would refuse the whole Ingress.
			refuse("reach a Service whose name starts with a digit", "change "+r.Source)
		default:
			return false
		}
		return true
	})
	return s, cannot
}

// Service implements [backend.Backend].
func (Backend) Service(spec.Spec) *corev1.Service { return nil }

// Proxy implements [backend.Backend].
func (Backend) Proxy(spec.Spec) *backend.Proxy { return nil }

// Routes implements [backend.Backend]. An Ingress reaches only the Services of
// its own namespace, so there is one for each namespace that routes lead to. The
// model's comes first, and is there even with no route, for its status.
func (Backend) Routes(s spec.Spec) (routes backend.Routes) {
	if s.Guard.Closed {
		return routes
	}
	byNamespace := map[string][]spec.Route{}
	var secured []string
	table := s.Table
	if host := s.ExternalHostname; s.TLS != nil && host != "" && !spec.IsIP(host) {
		// Some controllers serve a certificate only to the hosts that have rules beside its Secret.
		secured, table = []string{host}, slices.Concat(table, repeatedFor(host, table))
	}
	for _, r := range table {
		byNamespace[r.Target.Namespace] = append(byNamespace[r.Target.Namespace], r)
		if s.TLS != nil && r.Host != "" {
			secured = append(secured, r.Host)
		}
	}
	home := render(s, s.Namespace, s.Name, byNamespace[s.Namespace], secured...)
	if s.TLS != nil {
		// The key stays in the model. Controllers pool certificates across Ingresses.
		home.Spec.TLS[0].SecretName = s.App + "-tls"
		routes.Objects = []kube.Object{backend.TLSSecret(s, home.Spec.TLS[0].SecretName)}
	}
	routes.Ingresses = []kube.Object{home}
	for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
		if namespace != s.Namespace {
			routes.Ingresses = append(routes.Ingresses, render(s, namespace, s.Name+"."+s.Namespace, byNamespace[namespace]))
		}
	}
	return routes
}

// repeatedFor returns the routes for any host as routes for this one. It leaves
// out those that the host's own routes beat, which by length would win instead.
func repeatedFor(host string, table []spec.Route) (repeated []spec.Route) {
	for _, r := range table {
		if r.Host == "" && !slices.ContainsFunc(table, func(own spec.Route) bool {
			return own.Host == host && (own.Prefix == "/" || strings.HasPrefix(r.Prefix+"/", own.Prefix+"/"))
		}) {
			r.Host = host
			repeated = append(repeated, r)
		}
	}
	return repeated
}

// render returns an Ingress with the table's routes. Each of ruled gets a rule, with or without a route.
func render(s spec.Spec, namespace, name string, table []spec.Route, ruled ...string) *networkingv1.Ingress {
	paths := map[string][]networkingv1.HTTPIngressPath{}
	for _, host := range ruled {
		paths[host] = nil
	}
	for _, r := range table {
		// No portable type compares plain strings, but that is what Traefik and nginx do with this one.
		kind := networkingv1.PathTypePrefix
		if r.Plain && r.Prefix != "/" {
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
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Annotations: maps.Clone(s.Annotations)},
		Spec:       networkingv1.IngressSpec{IngressClassName: &s.Class},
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
	if s.TLS != nil {
		ingress.Spec.TLS = []networkingv1.IngressTLS{{Hosts: hosts}}
	}
	return ingress
}

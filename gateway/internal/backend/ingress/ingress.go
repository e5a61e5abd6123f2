// Package ingress renders the gateway as Ingresses, for the ingress controller
// that a cluster already has. It runs no proxy and owns no Service.
package ingress

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
	for _, r := range s.Table {
		byNamespace[r.Target.Namespace] = append(byNamespace[r.Target.Namespace], r)
	}
	home := render(s, s.Namespace, s.Name, byNamespace[s.Namespace])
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

func render(s spec.Spec, namespace, name string, table []spec.Route) *networkingv1.Ingress {
	paths := map[string][]networkingv1.HTTPIngressPath{}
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
	if host := s.ExternalHostname; s.TLS != nil && host != "" && !spec.IsIP(host) {
		// Some controllers serve a certificate only to the hosts that have rules.
		paths[host] = append(paths[host], slices.DeleteFunc(slices.Clone(paths[""]), func(p networkingv1.HTTPIngressPath) bool {
			return slices.ContainsFunc(paths[host], func(own networkingv1.HTTPIngressPath) bool { return own.Path == p.Path })
		})...)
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

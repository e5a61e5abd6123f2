// Package ingress renders the gateway as Ingresses, for the ingress controller
// that a cluster already has. It runs no proxy, and clients reach no Service of its own.
package ingress

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const noClass status.Reason = "NoIngressClass"

// Backend implements [backend.Backend].
type Backend struct{}

// Describe implements [backend.Backend].
func (Backend) Describe() backend.Description {
	return backend.Description{
		Capabilities: spec.Capabilities{
			Name: "ingress", Classes: true, CheckRoute: checkRoute, RouteBytes: routeBytes,
			CheckAuth: func(spec.AuthService) error { return errors.New("cannot check auth") },
		},
		Kinds:       backend.Kinds{Routes: []kube.Kind{kube.Secret, kube.Service}, Ingress: []kube.Kind{kube.Ingress}},
		Certificate: backend.ReadTLSSecret,
	}
}

func checkRoute(r spec.Route) error {
	switch {
	case r.Rewrite != "":
		return errors.New("cannot rewrite paths")
	case r.Scheme != "":
		return errors.New("cannot speak " + r.Scheme + " to upstreams")
	case len(validation.IsDNS1035Label(r.Target.Service)) > 0:
		// The API server would refuse the whole Ingress.
		return errors.New("cannot reach a Service whose name starts with a digit")
	}
	return nil
}

// Discover implements [backend.Backend]. It chooses the IngressClass. If that fails, the last one stays in use.
func (Backend) Discover(ctx context.Context, cluster backend.Cluster, c spec.Config, env backend.Environment) (*backend.Environment, error) {
	classes, err := kube.List[networkingv1.IngressClass](ctx, cluster.Kube, kube.Query{Kind: kube.IngressClass})
	if class, problem := address.ChooseClass(classes, c.ClassName); class != nil {
		env.Class = class.Name
	} else if err == nil {
		err = status.Blocked("set class-name: " + problem).Because(noClass).Err()
	}
	if env.Class == "" {
		return nil, err
	}
	return &env, err
}

// Service implements [backend.Backend].
func (Backend) Service(spec.Config) *corev1.Service { return nil }

// Address implements [backend.Backend]. Many controllers never publish one and
// route all the same, so its absence alone is no problem.
func (Backend) Address(ctx context.Context, cluster backend.Cluster, query backend.AddressQuery) (backend.Address, error) {
	if query.Environment == nil {
		return backend.Address{}, nil
	}
	ingress, err := mainIngress(ctx, cluster, query.Config.Name)
	if err != nil {
		return backend.Address{}, err
	}
	// Until there is one, its class is enough to find the controller.
	ingress = cmp.Or(ingress, &networkingv1.Ingress{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: query.Config.Name}})
	ingress.Spec.IngressClassName = &query.Environment.Class
	facts, err := address.GatherIngress(ctx, cluster.Kube, ingress)
	if err != nil {
		return backend.Address{}, err
	}
	result := address.DiagnoseIngress(facts, query.Options)
	found := backend.Address{
		Result: &result, Optional: true, Remedy: "external-hostname=NAME", Stable: result.Addresses,
		Ports: backend.Ports{HTTP: cmp.Or(result.HTTPPort, 80), HTTPS: cmp.Or(result.HTTPSPort, 443)},
	}
	if result.HTTPPort != 0 {
		found.Stable = []string{result.Address} // it is a node's, and other nodes come and go
	}
	if result.State == address.Blocked {
		found.Status = status.Blocked("the Ingress needs attention: " + result.Summary).Because(status.Reason(result.Cause))
	}
	return found, nil
}

// Ready implements [backend.Backend]. An Ingress that gets no address is taken to serve after address-timeout.
func (Backend) Ready(ctx context.Context, cluster backend.Cluster, in backend.Input, at backend.Address) (backend.Readiness, error) {
	ingress, err := mainIngress(ctx, cluster, in.Name)
	if err != nil || at.Result == nil {
		return backend.Readiness{}, err
	}
	ingress = cmp.Or(ingress, &networkingv1.Ingress{})
	left := ingress.CreationTimestamp.Add(in.AddressTimeout).Sub(cluster.Now)
	switch {
	case at.Result.Memory.UID != string(ingress.UID):
		// The address was judged before the Ingress came or went, and the charm's own writes wake nothing.
		return backend.Readiness{Recheck: time.Second}, nil
	case at.Result.State == address.Waiting && left > 0:
		return backend.Readiness{Recheck: left}, nil
	}
	return backend.Readiness{Serving: ingress.UID != "" && at.Status.OK()}, nil
}

// Entrances implements [backend.Backend]. An Ingress can restrict nothing.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) (entrances []backend.Entrance, err error) {
	ingresses, err := kube.Members[metav1.PartialObjectMetadata](ctx, cluster.Kube, backend.IngressSet, kube.Ingress)
	for _, ingress := range ingresses {
		entrances = append(entrances, backend.Entrance{
			Allows: []spec.Traffic{{Access: spec.Access{Public: true}}}, Sources: spec.Anywhere,
			Name: strings.TrimSuffix(ingress.Name, "."+cluster.Namespace), Set: backend.IngressSet, Kind: kube.Ingress, Objects: []metav1.ObjectMeta{ingress.ObjectMeta},
		})
	}
	return entrances, err
}

// mainIngress returns the Ingress in the model's namespace, or nil.
func mainIngress(ctx context.Context, cluster backend.Cluster, name string) (*networkingv1.Ingress, error) {
	all, err := kube.Members[networkingv1.Ingress](ctx, cluster.Kube, backend.IngressSet, kube.Ingress)
	return backend.First(all, func(i networkingv1.Ingress) bool { return i.Namespace == cluster.Namespace && i.Name == name }), err
}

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
		if !r.ServedBehind(in.HTTPAccess()) {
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
		// The key stays in the model. Controllers pool certificates across Ingresses.
		home.Spec.TLS[0].SecretName = in.App + "-tls"
		objects.Routes = append(objects.Routes, backend.TLSSecret(in, home.Spec.TLS[0].SecretName))
	}
	objects.Ingress = []kube.Object{home}
	for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
		if namespace != in.Namespace {
			objects.OtherNamespaces = append(objects.OtherNamespaces, render(in, namespace, in.Name+"."+in.Namespace, byNamespace[namespace]))
		}
	}
	return objects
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
func routeBytes(r spec.Route) int {
	return 2 * (110 + len(r.Prefix) + len(r.Host) + validation.DNS1035LabelMaxLength)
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

// render returns an Ingress with the table's routes. Each of extraHosts gets a rule, with or without a route.
func render(in backend.Input, namespace, name string, table []spec.Route, extraHosts ...string) *networkingv1.Ingress {
	paths := map[string][]networkingv1.HTTPIngressPath{}
	for _, host := range extraHosts {
		paths[host] = nil
	}
	for _, r := range table {
		// No portable type compares plain strings, but that is what Traefik and nginx do with this one.
		kind := networkingv1.PathTypePrefix
		if r.StringPrefix && r.Prefix != "/" {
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

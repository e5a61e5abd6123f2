package gatewayapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/targets"
	"github.com/lintel/lintel/status"
)

const (
	noCRDs  status.Reason = "NoGatewayAPI"
	noClass status.Reason = "NoGatewayClass"
)

// Discover implements [backend.Backend]. It chooses the class, and finds what that can do.
// A Gateway keeps the class that it has until the wanted one exists and is accepted.
func (Backend) Discover(ctx context.Context, cluster backend.Cluster, c spec.Config, _ backend.Environment) (*backend.Environment, error) {
	classes, err := kube.List[gatewayv1.GatewayClass](ctx, cluster.Kube, kube.Query{Kind: classKind})
	if errors.Is(err, kube.ErrNoKind) {
		missing := status.Blocked("the cluster has no Gateway API; install its CRDs and a controller, or set another backend")
		return nil, &status.Error{Status: missing.Because(noCRDs), Retry: true, Cause: err} // their arrival wakes nothing
	}
	gateway, gatewayErr := liveGateway(ctx, cluster, c.Name)
	if err = cmp.Or(err, gatewayErr); err != nil {
		return nil, err
	}
	class, problem := chooseClass(classes, c.ClassName)
	if gateway != nil && (class == nil || !isAccepted(class)) {
		last := string(gateway.Spec.GatewayClassName)
		class = cmp.Or(classNamed(classes, last), &gatewayv1.GatewayClass{ObjectMeta: metav1.ObjectMeta{Name: last}})
	}
	if class == nil {
		return nil, problem
	}

	env := &backend.Environment{Class: class.Name, Live: []kube.Object{class}}
	routes, routesErr := kube.Members[metav1.PartialObjectMetadata](ctx, cluster.Kube, backend.IngressSet, httpRouteKind)
	upstreams, upstreamsErr := readUpstreams(ctx, cluster, c)
	served, kindsErr := servedKinds(ctx, cluster, c)
	if err := cmp.Or(routesErr, upstreamsErr, kindsErr); err != nil {
		return nil, err
	}
	if gateway != nil {
		env.Live = append(env.Live, gateway)
	}
	if redirect := backend.First(routes, func(r metav1.PartialObjectMetadata) bool { return r.Name == c.Name+"."+redirectSuffix }); redirect != nil {
		env.Live = append(env.Live, &gatewayv1.HTTPRoute{ObjectMeta: redirect.ObjectMeta})
	}
	env.Live = append(env.Live, upstreams...)
	found := liveOf(*env)
	env.Limits = found.limits(c, served)
	return env, cmp.Or(problem, found.checkResponseHeaders(c))
}

// liveGateway returns the Gateway of that name, or nil.
func liveGateway(ctx context.Context, cluster backend.Cluster, name string) (*gatewayv1.Gateway, error) {
	all, err := kube.Members[gatewayv1.Gateway](ctx, cluster.Kube, backend.IngressSet, gatewayKind)
	return backend.First(all, func(g gatewayv1.Gateway) bool { return g.Namespace == cluster.Namespace && g.Name == name }), err
}

func classNamed(classes []gatewayv1.GatewayClass, name string) *gatewayv1.GatewayClass {
	return backend.First(classes, func(c gatewayv1.GatewayClass) bool { return c.Name == name })
}

// chooseClass returns the class of that name or, if name is empty, the only one. It returns a refused one with an error.
func chooseClass(classes []gatewayv1.GatewayClass, name string) (*gatewayv1.GatewayClass, error) {
	class := classNamed(classes, name)
	if name == "" && len(classes) == 1 {
		class = &classes[0]
	}
	var names []string
	for _, c := range classes {
		names = append(names, c.Name)
	}
	blocked := func(format string, args ...any) error {
		return status.Blocked(fmt.Sprintf(format, args...)).Because(noClass).Err()
	}
	choices := strings.Join(names, ", ")
	switch {
	case len(classes) == 0:
		return nil, blocked("the cluster has no GatewayClass; install a Gateway API controller, or set another backend")
	case class == nil && name == "":
		return nil, blocked("the cluster has several GatewayClasses; set class-name to one of %s", choices)
	case class == nil:
		return nil, blocked("no GatewayClass %q; set class-name to one of %s", name, choices)
	}
	if refusal := accepted.failure(class.Status.Conditions, class.Generation); refusal != nil {
		return class, blocked("GatewayClass %s is not accepted: %s; correct it, or set class-name to one of %s", class.Name, explain(refusal), choices)
	}
	return class, nil
}

func isAccepted(class *gatewayv1.GatewayClass) bool {
	return meta.IsStatusConditionTrue(class.Status.Conditions, accepted.name)
}

// readUpstreams returns the Services that are to be copied, and the policies for HTTPS upstreams.
func readUpstreams(ctx context.Context, cluster backend.Cluster, c spec.Config) (objects []kube.Object, _ error) {
	var copied []spec.Target
	for _, r := range c.Routes {
		upstreams, _ := upstreamsOf(r) // with an error, it is not served
		for _, u := range upstreams {
			if r.Serves() && u.isCopy() {
				copied = append(copied, u.Target)
			}
		}
	}
	services, err := targets.ReadServices(ctx, cluster.Kube, copied)
	for i := range services {
		objects = append(objects, &services[i])
	}
	if err != nil || !slices.ContainsFunc(c.Routes, isHTTPS) {
		return objects, err
	}
	policies, err := kube.Members[gatewayv1.BackendTLSPolicy](ctx, cluster.Kube, backend.IngressSet, tlsPolicyKind)
	for i := range policies {
		objects = append(objects, &policies[i])
	}
	if errors.Is(err, kube.ErrForbidden) {
		err = nil // writing them will fail and say so, and the other routes need not wait for that
	}
	return objects, err
}

func isHTTPS(r spec.Route) bool { return r.Scheme == "https" }

// servedKinds tells, of the newer kinds that the Config needs, whether the cluster has them.
func servedKinds(ctx context.Context, cluster backend.Cluster, c spec.Config) (map[kube.Kind]bool, error) {
	served := map[kube.Kind]bool{}
	if slices.ContainsFunc(c.Routes, isHTTPS) {
		served[tlsPolicyKind] = true
	}
	for _, l := range c.OpenForwards() {
		served[forwardKinds[l.Protocol]] = true
	}
	for kind := range served {
		_, err := kube.Get[metav1.PartialObjectMetadata](ctx, cluster.Kube, kind, "", c.Name)
		if served[kind] = !errors.Is(err, kube.ErrNoKind); served[kind] && err != nil && !errors.Is(err, kube.ErrForbidden) {
			return nil, err
		}
	}
	return served, nil
}

// live is [backend.Environment.Live], sorted by kind.
type live struct {
	class     gatewayv1.GatewayClass
	gateway   gatewayv1.Gateway // zero if there is none
	redirects bool              // the route that sends HTTP to HTTPS is there
	services  map[string]*corev1.Service
	policies  map[string]*gatewayv1.BackendTLSPolicy
}

func keyOf(namespace, name string) string { return namespace + "/" + name }

func liveOf(env backend.Environment) live {
	l := live{services: map[string]*corev1.Service{}, policies: map[string]*gatewayv1.BackendTLSPolicy{}}
	for _, object := range env.Live {
		switch o := object.(type) {
		case *gatewayv1.GatewayClass:
			l.class = *o
		case *gatewayv1.Gateway:
			l.gateway = *o
		case *gatewayv1.HTTPRoute:
			l.redirects = true
		case *corev1.Service:
			l.services[keyOf(o.Namespace, o.Name)] = o
		case *gatewayv1.BackendTLSPolicy:
			l.policies[keyOf(o.Namespace, o.Name)] = o
		}
	}
	return l
}

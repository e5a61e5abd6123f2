package gatewayapi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Entrances implements [backend.Backend]. They are the routes, as deleting a Gateway would lose its address.
// Its HTTPRoutes are one entrance, since without one of them, its requests would fall to another.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) (entrances []backend.Entrance, _ error) {
	gateways, err := kube.Members[metav1.PartialObjectMetadata](ctx, cluster.Kube, backend.IngressSet, gatewayKind)
	if errors.Is(err, kube.ErrForbidden) && cluster.Backend != name {
		return nil, nil // credentials that are meant for another backend cannot have made one
	}
	if len(gateways) == 0 {
		return nil, err
	}
	routes, err := kube.Members[liveHTTPRoute](ctx, cluster.Kube, backend.IngressSet, httpRouteKind)
	entrances = httpEntrances(routes)
	for _, protocol := range protocols {
		forwards, failure := kube.Members[gatewayv1.TCPRoute](ctx, cluster.Kube, backend.IngressSet, forwardKinds[protocol])
		if !errors.Is(failure, kube.ErrForbidden) { // only some listeners need the right
			err = cmp.Or(err, failure)
		}
		for _, route := range forwards {
			e := newEntrance(forwardKinds[protocol], route.Spec.CommonRouteSpec)
			e.Objects = []metav1.ObjectMeta{route.ObjectMeta}
			for _, parent := range route.Spec.ParentRefs {
				e.Allows = append(e.Allows, spec.Traffic{Listener: string(*cmp.Or(parent.SectionName, new(gatewayv1.SectionName))), Access: spec.Access{Public: true}})
			}
			entrances = append(entrances, e)
		}
	}
	return entrances, err
}

// liveHTTPRoute leaves out the status, which is most of an HTTPRoute.
type liveHTTPRoute struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              gatewayv1.HTTPRouteSpec `json:"spec"`
}

func newEntrance(kind kube.Kind, route gatewayv1.CommonRouteSpec) backend.Entrance {
	e := backend.Entrance{Sources: spec.Anywhere, Set: backend.IngressSet, Kind: kind}
	if len(route.ParentRefs) > 0 {
		e.Name = string(route.ParentRefs[0].Name)
	}
	return e
}

// httpEntrances returns one for each Gateway through which some rule leads to an upstream.
func httpEntrances(routes []liveHTTPRoute) (entrances []backend.Entrance) {
	for _, route := range routes {
		own := newEntrance(httpRouteKind, route.Spec.CommonRouteSpec)
		e := backend.First(entrances, func(e backend.Entrance) bool { return e.Name == own.Name })
		if e == nil {
			entrances = append(entrances, own)
			e = &entrances[len(entrances)-1]
		}
		table := tableOf(route.Spec)
		if e.Routes = append(e.Routes, table...); !slices.ContainsFunc(table, spec.Route.Serves) {
			continue
		}
		access := spec.Access{Public: true}
		if route.Annotations[authAnnotation] == "true" {
			access = spec.UnknownAuth
		}
		e.Objects, e.Allows = append(e.Objects, route.ObjectMeta), append(e.Allows, spec.Traffic{Access: access})
	}
	for _, e := range entrances {
		slices.SortStableFunc(e.Routes, func(a, b spec.Route) int { return cmp.Compare(rank(b), rank(a)) })
	}
	return slices.DeleteFunc(entrances, func(e backend.Entrance) bool { return len(e.Objects) == 0 })
}

// rank is [spec.Route.Rank]. But of two rules with one match either may win, so the one that lets requests through comes first.
func rank(r spec.Route) int {
	if r.Serves() {
		return 2*r.Rank() + 1
	}
	return 2 * r.Rank()
}

// tableOf reads a route's rules. A match that the charm has not written may be for anything.
func tableOf(route gatewayv1.HTTPRouteSpec) (table []spec.Route) {
	hosts := route.Hostnames
	if len(hosts) == 0 {
		hosts = []gatewayv1.Hostname{""}
	}
	for _, rule := range route.Rules {
		leadsUpstream := len(rule.BackendRefs) > 0
		for _, match := range rule.Matches { // the API server gives each a path
			r := spec.Route{Prefix: *match.Path.Value, Exact: *match.Path.Type == gatewayv1.PathMatchExact, Access: spec.Access{Public: leadsUpstream}}
			r.StringPrefix = !r.Exact && r.Prefix != "/" && strings.HasSuffix(r.Prefix, "/")
			isPattern := *match.Path.Type == gatewayv1.PathMatchRegularExpression
			isNarrower := isPattern || len(match.Headers)+len(match.QueryParams) > 0 || match.Method != nil
			if !leadsUpstream && (isNarrower || len(rule.Filters) > 0) {
				continue // it refuses only some requests, or it is the redirect on the other listener
			}
			if isPattern {
				r = backend.AnyRequest
			}
			for _, host := range hosts {
				r.Host = string(host)
				table = append(table, r)
			}
		}
		if leadsUpstream && len(rule.Matches) == 0 {
			table = append(table, backend.AnyRequest)
		}
	}
	return table
}

package rig

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

const (
	// APIGateways stands for the resource gateways of Gateway API, as Istio has one of the same name.
	APIGateways = "apigateways"
	// GatewayController is the name under which [Cluster.Tick] answers for Gateways and their routes.
	GatewayController = "example.com/plain"
)

// APIRoute is an HTTPRoute, a TCPRoute or a UDPRoute. The fields of the last two are among those of the first.
type APIRoute struct{ gatewayv1.HTTPRoute }

func (route APIRoute) resource() string { return strings.ToLower(route.Kind) + "s" }

// lookAtGatewayAPI finds nothing in a cluster without the CRDs.
func (c *Cluster) lookAtGatewayAPI(ctx context.Context, r *Rendered) error {
	err := List(ctx, c, c.Path(APIGateways), &r.APIGateways)
	if apierrors.IsNotFound(err) {
		return nil
	}
	for _, resource := range []string{"httproutes", "tcproutes", "udproutes"} {
		var routes []APIRoute
		err = errors.Join(err, List(ctx, c, c.Path(resource), &routes))
		r.APIRoutes = append(r.APIRoutes, routes...)
	}
	return err
}

// ReadAPIGateways returns what a controller would make of some Gateways, with the routes that are attached to their listeners.
func (r *Rendered) ReadAPIGateways(gateways ...gatewayv1.Gateway) Config {
	c := Config{Routes: Table{}}
	for _, gateway := range gateways {
		for _, l := range gateway.Spec.Listeners {
			if l.TLS != nil && l.Hostname == nil {
				pair := r.secret(string(l.TLS.CertificateRefs[0].Name))
				c.Chain, c.Key = string(pair["tls.crt"]), string(pair["tls.key"])
			}
			isListener := func(p gatewayv1.ParentReference) bool {
				return string(p.Name) == gateway.Name && *p.SectionName == l.Name
			}
			for _, route := range r.APIRoutes {
				switch {
				case !slices.ContainsFunc(route.Spec.ParentRefs, isListener):
				case route.Kind == "HTTPRoute":
					c.addHTTPRoute(route.Spec)
				default:
					c.Listeners = append(c.Listeners, fmt.Sprint(l.Protocol, " ", *route.Spec.Rules[0].BackendRefs[0].Port))
				}
			}
		}
	}
	slices.Sort(c.Listeners)
	return c
}

func (c *Config) addHTTPRoute(spec gatewayv1.HTTPRouteSpec) {
	host := string(append(spec.Hostnames, "")[0])
	for _, rule := range spec.Rules {
		route, redirects, stripsIdentity := Route{Port: Unavailable}, false, false
		headers := map[string]string{}
		for _, filter := range rule.Filters {
			redirects = redirects || filter.RequestRedirect != nil
			stripsIdentity = stripsIdentity || filter.RequestHeaderModifier != nil && len(filter.RequestHeaderModifier.Remove) > 0
			for _, header := range cmp.Or(filter.ResponseHeaderModifier, &gatewayv1.HTTPHeaderFilter{}).Set {
				headers[strings.ToLower(string(header.Name))] = header.Value
			}
		}
		if len(rule.BackendRefs) > 0 {
			route = Route{Port: int(*rule.BackendRefs[0].Port), Policy: Policy{Headers: JoinHeaders(headers)}}
			c.Open, c.Public = c.Open || !stripsIdentity, true
		}
		// Of two rules with one match, either may win.
		if where := host + *rule.Matches[0].Path.Value; !redirects && !c.Routes[where].Serves() {
			c.Routes[where] = route
		}
	}
}

// Answered reports whether the controller has taken a Gateway and its routes as they now stand.
func (r *Rendered) Answered(gateway gatewayv1.Gateway) bool {
	lags := func(route APIRoute) bool {
		return string(route.Spec.ParentRefs[0].Name) == gateway.Name && !route.answered()
	}
	return gateway.Status.Conditions[0].ObservedGeneration == gateway.Generation && !slices.ContainsFunc(r.APIRoutes, lags)
}

func (route APIRoute) answered() bool {
	return len(route.Status.Parents) > 0 && route.Status.Parents[0].Conditions[0].ObservedGeneration == route.Generation
}

// AddressOf returns a Gateway's address, if it has one.
func AddressOf(gateway gatewayv1.Gateway) string {
	return append(gateway.Status.Addresses, gatewayv1.GatewayStatusAddress{})[0].Value
}

// Holding returns conditions of these types that are true for a generation.
func Holding(generation int64, types ...string) (conditions []metav1.Condition) {
	for _, kind := range types {
		conditions = append(conditions, metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: kind, ObservedGeneration: generation, LastTransitionTime: metav1.Now()})
	}
	return conditions
}

// answerGateways accepts everything. Like Traefik, it calls a Gateway programmed even with no address.
func (c *Cluster) answerGateways(ctx context.Context, r *Rendered, note func(error)) {
	for _, gateway := range r.APIGateways {
		if gateway.Status.Conditions[0].ObservedGeneration == gateway.Generation && AddressOf(gateway) == c.Balancer {
			continue
		}
		status := struct {
			Conditions []metav1.Condition               `json:"conditions"`
			Listeners  []gatewayv1.ListenerStatus       `json:"listeners"`
			Addresses  []gatewayv1.GatewayStatusAddress `json:"addresses"` // null takes them away
		}{Conditions: Holding(gateway.Generation, "Accepted", "Programmed")}
		for _, l := range gateway.Spec.Listeners {
			status.Listeners = append(status.Listeners, gatewayv1.ListenerStatus{Name: l.Name, Conditions: Holding(gateway.Generation, "Accepted", "ResolvedRefs", "Programmed")})
		}
		if c.Balancer != "" {
			status.Addresses = []gatewayv1.GatewayStatusAddress{{Value: c.Balancer}}
		}
		note(SetStatus(ctx, c, c.Path(APIGateways)+"/"+gateway.Name, status))
	}
	for _, route := range r.APIRoutes {
		if route.answered() {
			continue
		}
		var status gatewayv1.RouteStatus
		for _, parent := range route.Spec.ParentRefs {
			conditions := Holding(route.Generation, "Accepted", "ResolvedRefs")
			status.Parents = append(status.Parents, gatewayv1.RouteParentStatus{ParentRef: parent, ControllerName: GatewayController, Conditions: conditions})
		}
		note(SetStatus(ctx, c, c.Path(route.resource())+"/"+route.Name, status))
	}
}

// SetStatus merges a status into that of the object at path.
func SetStatus[T any](ctx context.Context, c *Cluster, path string, status T) error {
	text, err := json.Marshal(status)
	if err != nil {
		return err
	}
	return c.Patch(ctx, path+"/status", `{"status": `+string(text)+`}`)
}

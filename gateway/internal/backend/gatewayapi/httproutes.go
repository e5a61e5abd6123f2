package gatewayapi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// group is what the routes of one HTTPRoute have in common. Status is per object, so a refusal then has one party to name.
type group struct {
	Relation int // -1 for the option
	Host     string
}

// httpRoutes returns those of the routing table.
func (r renderer) httpRoutes() (objects []kube.Object) {
	var order []group
	members, table := map[group][]spec.Route{}, withoutDuplicates(r.Routes)
	for _, route := range table {
		g := group{*cmp.Or(route.Relation, new(-1)), route.Host}
		if members[g] == nil {
			order = append(order, g)
		}
		members[g] = append(members[g], route)
	}
	wholeHosts := slices.DeleteFunc(table, func(route spec.Route) bool { return route.Host == "" || route.Prefix != "/" || route.Exact })
	for _, g := range order {
		party, source := "routes", "routes"
		if first := members[g][0]; first.Relation != nil {
			party, source = first.App, first.Source
		}
		for _, chunk := range split(members[g], "") {
			object := &gatewayv1.HTTPRoute{
				TypeMeta: typeOf(httpRouteKind), ObjectMeta: r.routeMeta(fmt.Sprintf("%.30s-%.10s%s", cmp.Or(party, "relation"), spec.Digest(g), chunk.bits), source),
				Spec: gatewayv1.HTTPRouteSpec{CommonRouteSpec: r.parents(r.listenersFor(g.Host, wholeHosts)...)},
			}
			if r.HTTPAccess().Auth != nil {
				object.Annotations[authAnnotation] = "true"
			}
			if g.Host != "" {
				object.Spec.Hostnames = []gatewayv1.Hostname{gatewayv1.Hostname(g.Host)}
			}
			for _, route := range chunk.routes {
				object.Spec.Rules = append(object.Spec.Rules, r.rules(route)...)
			}
			objects = append(objects, object)
		}
	}
	return objects
}

// withoutDuplicates settles /a/ against /a, which are one prefix to Gateway API. All that is left to the second is its own path.
func withoutDuplicates(routes []spec.Route) (table []spec.Route) {
	type match struct {
		host, prefix string
		exact        bool
	}
	taken := map[match]bool{}
	for _, route := range routes {
		m := match{route.Host, route.Prefix, route.Exact}
		if !route.Exact {
			m.prefix = strings.TrimSuffix(m.prefix, "/")
		}
		if taken[m] {
			m.exact, route.Exact = true, true
		}
		if !taken[m] {
			taken[m], table = true, append(table, route)
		}
	}
	return table
}

// chunk holds the routes whose ID starts with some bits.
type chunk struct {
	bits   string
	routes []spec.Route
}

// split halves the routes by their IDs until each part fits an HTTPRoute. A route thus moves only when its part
// is split or joined. That makes new objects, and the old ones go afterwards, so it is never missing in between.
func split(routes []spec.Route, bits string) []chunk {
	var halves [2][]spec.Route
	rules := 0
	for _, route := range routes {
		if rules++; isHTTPS(route) {
			rules++ // see [renderer.rules]
		}
		id, _ := strconv.ParseUint(route.ID(), 16, 64)
		bit := id >> len(bits) & 1
		halves[bit] = append(halves[bit], route)
	}
	switch {
	case rules == 0:
		return nil
	case rules <= maxRules:
		return []chunk{{bits, routes}}
	}
	return append(split(halves[0], bits+"0"), split(halves[1], bits+"1")...)
}

// listenersFor returns those on which requests for a host arrive. It leaves out a listener all of whose requests go to a route
// for a narrower host. Controllers give a route its listener's host, after which they could not tell which of the two wins.
func (r renderer) listenersFor(host string, wholeHosts []spec.Route) []string {
	if r.TLS == nil {
		return []string{"http"}
	}
	if r.keepsHTTP {
		return []string{"http", "https"}
	}
	listeners := []string{"https"}
	for _, own := range r.certificateHosts {
		takesAll := func(route spec.Route) bool {
			return route.Host != host && covers(host, route.Host) && covers(route.Host, own)
		}
		if (covers(host, own) || covers(own, host)) && !slices.ContainsFunc(wholeHosts, takesAll) {
			listeners = append(listeners, hostListener(own))
		}
	}
	return listeners
}

// covers compares hosts as Gateway API does, where a wildcard stands for any number of labels.
func covers(wider, host string) bool {
	return wider == "" || wider == host || spec.IsWildcard(wider) && strings.HasSuffix(host, wider[1:])
}

// redirectSuffix ends the name of the route that sends HTTP to HTTPS.
const redirectSuffix = "redirect"

// redirects returns the routes that send HTTP to HTTPS.
func (r renderer) redirects() (objects []kube.Object) {
	if r.TLS == nil || r.keepsHTTP {
		return nil
	}
	add := func(suffix, toHost string, hosts []string) {
		to := &gatewayv1.HTTPRequestRedirectFilter{Scheme: new("https")}
		if r.HTTPSPort != 443 {
			to.Port = new(gatewayv1.PortNumber(r.HTTPSPort))
		}
		if toHost != "" {
			to.Hostname = new(gatewayv1.PreciseHostname(toHost))
		}
		route := &gatewayv1.HTTPRoute{TypeMeta: typeOf(httpRouteKind), ObjectMeta: r.routeMeta(suffix, "the redirect")}
		route.Spec.CommonRouteSpec = r.parents("http")
		route.Spec.Rules = []gatewayv1.HTTPRouteRule{{Filters: []gatewayv1.HTTPRouteFilter{{Type: gatewayv1.HTTPRouteFilterRequestRedirect, RequestRedirect: to}}}}
		for _, host := range hosts {
			route.Spec.Hostnames = append(route.Spec.Hostnames, gatewayv1.Hostname(host))
		}
		objects = append(objects, route)
	}
	toHost := r.RedirectHost()
	if strings.Contains(toHost, ":") {
		toHost = "" // a redirect cannot name an IPv6 address
	}
	if add(redirectSuffix, toHost, nil); toHost != "" {
		for hosts := range slices.Chunk(r.Hosts(), maxHostnames) {
			add(fmt.Sprint(redirectSuffix, ".", len(objects)), "", hosts)
		}
	}
	return objects
}

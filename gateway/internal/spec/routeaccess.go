package spec

import (
	"slices"
	"strings"
)

// accessUnder returns the listener's access when HTTP has the given one. No auth
// service can check TCP or UDP, so those are closed unless they are exempt.
func (l Listener) accessUnder(http Access) Access {
	if l.Forward == nil || http.Auth == nil {
		return http
	}
	return Access{Public: l.Unauthenticated}
}

// withAuth returns the Config in which each route and listener has the access that the auth service and the policies give it.
func (c Config) withAuth(auth AuthState) Config {
	routes := c.Routes
	c = c.WithAccess(auth.access())
	if auth.Closed {
		return c
	}
	for i, r := range routes {
		switch {
		case auth.isOwnRoute(r, c.Namespace):
			r.Access.Public = true // its callback is reached before anyone is logged in
			if r.isGatekeepers() {
				r.Rewrite = ""
			}
		case r.public != nil:
			r.Access.Public = *r.public
		default:
			r.Access.Public = auth.Service == nil || c.guardsOnlyListed(auth) && !auth.lists(r)
		}
		if !r.Access.Public && !r.TCP {
			r.Access.Auth = auth.Service
		}
		c.Routes[i] = r
	}
	markSharedUpstreams(c.Routes)
	return c
}

func (o Options) guardsOnlyListed(auth AuthState) bool { return o.ListedOnly && auth.Listed != nil }

// lists also goes by the name that a charm gives itself or has in DNS, as Juju has another for one in a different model.
func (s AuthState) lists(r Route) bool {
	return slices.ContainsFunc(s.Listed, func(app string) bool {
		isItsHost := func(host string) bool {
			return strings.HasPrefix(host, app+".") || strings.Contains(host, "."+app+"-endpoints.")
		}
		return app == r.App || app == r.Target.Service || slices.ContainsFunc(r.Units, isItsHost)
	})
}

// isOwnRoute reports whether the route leads to the forward-auth service's own application, model and port.
func (s AuthState) isOwnRoute(r Route, model string) bool {
	if r.TCP || s.Service == nil || s.Service.Endpoint != ForwardAuthEndpoint || s.Service.Port != r.Target.Port {
		return false
	}
	// A charm may name itself as it likes. So unless Juju says that it is the provider, its units must be that Service's too.
	isOther := func(host string) bool { return !r.Target.HasHost(host, model) }
	return !isOther(s.Service.Host) && (r.Relation != nil && r.App == s.App || !slices.ContainsFunc(r.Units, isOther))
}

// isGatekeepers reports whether this is the route that Kubeflow's oidc-gatekeeper asks for. That
// service expects its callback to come in a check, and so knows it only by the path with this prefix.
func (r Route) isGatekeepers() bool { return r.StringPrefix && r.Prefix == "/authservice" }

func markSharedUpstreams(routes []Route) {
	byTarget := map[Target][]Access{}
	for _, r := range routes {
		if same := byTarget[r.Target]; !slices.ContainsFunc(same, func(a Access) bool { return !r.Access.LooserThan(a) }) {
			byTarget[r.Target] = append(same, r.Access)
		}
	}
	stricter := map[Target][]Access{}
	for i, r := range routes {
		routes[i].sharesUpstream = slices.ContainsFunc(byTarget[r.Target], func(a Access) bool { return a.LooserThan(r.Access) })
		if routes[i].sharesUpstream {
			stricter[r.Target] = append(stricter[r.Target], r.Access)
		}
	}
	for i, r := range routes {
		routes[i].upstreamHasStricter = slices.ContainsFunc(stricter[r.Target], r.Access.LooserThan)
	}
}

// accessRules returns a digest of all that sets a route's access apart from its listener's, or "" if there is nothing.
func (o Options) accessRules(auth AuthState) string {
	var rules struct {
		Listed   []string
		Policies []RoutePolicy
	}
	if o.guardsOnlyListed(auth) {
		rules.Listed = auth.Listed
	}
	for _, p := range o.RoutePolicies {
		if p.Public != nil || p.SourceRanges != nil {
			p.RateLimit, p.ResponseHeaders = RateLimit{}, nil
			rules.Policies = append(rules.Policies, p)
		}
	}
	if rules.Listed == nil && rules.Policies == nil {
		return ""
	}
	return Digest(rules)
}

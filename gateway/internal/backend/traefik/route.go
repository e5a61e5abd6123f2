package traefik

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/targets"
)

const (
	// maxIdleConnections is the default transport's. Any other would keep only two for each server.
	maxIdleConnections = 200
	// attempts is high because all requests take turns at a route's units, so a retry may be given the same one.
	attempts = 16
)

// upstream is how a route's requests reach its servers.
type upstream struct {
	transport string // empty for the default
	retries   bool
}

// upstreamOf gives a transport to a route that leads to a Service, or may need the CA.
//
// A node picks a Service's pod once for each connection, and Traefik would keep its connections to a pod that has
// left the Service. So the transport, which holds them, gets a new name whenever the ready pods change.
func upstreamOf(r spec.Route, readyPods string) upstream {
	// Traefik tries again only if it has sent nothing. With one unit, another try could only delay the error.
	u := upstream{retries: len(r.Units) > 1}
	usesTLS := r.Scheme == "https" || r.Health != nil && r.Health.Scheme == "https"
	if usesTLS || len(targets.Of(r)) > 0 {
		u.transport = "pods-" + readyPods
	}
	return u
}

// addUpstream adds what the route shares with others.
func (f *file) addUpstream(in backend.Input, r spec.Route) upstream {
	u := upstreamOf(r, in.ReadyPods)
	if u.transport != "" {
		shared := transport{MaxIdle: maxIdleConnections}
		shared.Timeouts.Dial = dialTimeout
		if in.CA != "" {
			shared.RootCAs = []string{in.CA}
		}
		f.HTTP.Transports = map[string]transport{u.transport: shared}
	}
	if u.retries {
		f.HTTP.Middlewares["retry"] = middleware{Retry: &retry{Attempts: attempts}}
	}
	return u
}

// routeName labels the route's metrics, so it is stable and says where it leads.
func routeName(r spec.Route) string {
	return r.Target.Service[:min(len(r.Target.Service), 16)] + "-" + r.ID()
}

// refuseOtherSpellings keeps the route's requests from a looser route to the same upstream.
func (f *file) refuseOtherSpellings(r spec.Route, e entry, g *groups) {
	if pattern := r.OtherSpellings(); pattern != "" {
		rule := hostRule(r) + "PathRegexp(`^" + pattern + "$`)"
		e = f.inGroups(g, e, spec.Route{Host: r.Host, Prefix: "/"}) // another spelling may start with anything
		f.HTTP.Routers[routeName(r)+e.label+"-spellings"] = e.to(rule, priority(r, otherSpellings), nowhere, badPath)
	}
}

// addRoute adds one that is served. First holds the middlewares that every route has.
func (f *file) addRoute(r spec.Route, o spec.Options, e entry, first []string, u upstream) {
	name, middlewares := routeName(r), slices.Clone(first)
	if !r.Access.Public {
		middlewares = append(middlewares, authName)
	}
	if r.Rewrite != "" {
		f.HTTP.Middlewares[name] = rewrite(r)
		middlewares = append(middlewares, name)
	}
	if u.retries {
		middlewares = append(middlewares, "retry")
	}
	for _, by := range arrivals(r, o) {
		f.HTTP.Routers[name+e.label+by.suffix] = e.to(matchRule(r)+by.rule, priority(r, by.priority), name, append(f.addPolicies(r, by), middlewares...)...)
	}
	if r.RewriteEndsInExtraSlash() {
		rule := hostRule(r) + "PathRegexp(`^" + regexp.QuoteMeta(r.Prefix) + "(?i)" + dots + "`)"
		f.HTTP.Routers[name+e.label+"-dots"] = e.to(rule, priority(r, dotsAfterRewrite), nowhere, badPath)
	}

	balancer := loadBalancer{Transport: u.transport}
	for _, address := range r.Upstreams() {
		balancer.Servers = append(balancer.Servers, server{URL: cmp.Or(r.Scheme, "http") + "://" + address})
	}
	if h := r.Health; h != nil {
		balancer.HealthCheck = &healthCheck{
			Path: h.Path, Scheme: h.Scheme, Hostname: h.Hostname, Port: h.Port,
			Interval: millis(h.Interval, 30*time.Second), Timeout: millis(h.Timeout, 5*time.Second),
		}
	}
	f.HTTP.Services[name] = service{LoadBalancer: balancer}
}

// millis is empty for no time and for Traefik's default, which leaves room for more routes.
func millis(d, byDefault time.Duration) string {
	if d == 0 || d == byDefault {
		return ""
	}
	return fmt.Sprintf("%dms", max(d.Milliseconds(), 1))
}

func rewrite(r spec.Route) middleware {
	pattern, replacement := "^"+regexp.QuoteMeta(r.Prefix), r.Rewrite
	switch {
	case r.RewriteEndsInExtraSlash():
		pattern += "/?"
	case r.StringPrefix, r.Exact:
	case r.Rewrite == "/":
		// Unlike a replacement, this tells the upstream its X-Forwarded-Prefix.
		return middleware{Strip: &strip{Prefixes: []string{r.Prefix}}}
	case r.Prefix == "/":
		replacement += "/"
	}
	return middleware{Replace: &replace{Regex: pattern, Replacement: replacement}}
}

// routeBytes measures a route as it is rendered behind a balancer that ends TLS, with auth and a CA.
func routeBytes(r spec.Route, o spec.Options) int {
	h := httpSection{Routers: map[string]router{}, Middlewares: map[string]middleware{}, Services: map[string]service{}}
	f, all := &file{HTTP: h}, []entry{{router: router{EntryPoints: []string{"http", "https"}}}}
	r.Access.Public = false
	if r.Port != 0 {
		all = entries(backend.Input{TLS: &tlscertificates.Pair{}}, r.Port)
	}
	for _, e := range all {
		f.addRoute(r, o, e, []string{"https", "unforge"}, upstreamOf(r, targets.LongestVersion))
		if f.refuseOtherSpellings(r, e, nil); r.Port != 0 {
			f.refuseBadPaths(e) // it may be the first on its port
		}
	}
	maps.DeleteFunc(h.Middlewares, func(name string, _ middleware) bool { return strings.HasPrefix(name, policyPrefix) }) // each policy is counted once
	redirect := backend.JSONBytes(hostRule(r)) - len(`""`)
	return backend.JSONBytes(h.Routers) + backend.JSONBytes(h.Middlewares) + backend.JSONBytes(h.Services) + redirect
}

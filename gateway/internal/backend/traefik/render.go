package traefik

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	// nowhere is Traefik's service for routers whose middleware gives the answer.
	nowhere = "noop@internal"
	// closedName is that of the router which closes the gateway, and of the middleware that answers 503.
	closedName = "closed"
	// dots matches the rest of a dot segment. Traefik cleans plain ones before
	// routing, but not those that an upstream makes by decoding a separator.
	dots        = `\.\.?(/|\\|;|%2f|%5c|%3b|$)`
	separator   = `(/|\\|%2f|%5c)`
	badPath     = "bad-path"
	toTLS       = "to-tls"
	topPriority = prioritiesOfRoute * spec.MaxRank
)

// render returns the file provider's configuration, as JSON, which is also YAML.
// Traefik runs the file as a Go template; a Config holds no braces or backticks, except in a [freeText].
func render(in backend.Input) []byte {
	if supportsGroups(in.ProxyImage) {
		// The limit on routes does not count the names of their groups, so these may not fit.
		if grouped := newFile(in, groupsOf).encode(); len(grouped) < corev1.MaxSecretSize {
			return grouped
		}
	}
	return newFile(in, noGroups).encode()
}

func newFile(in backend.Input, group func([]spec.Route) *groups) *file {
	f := &file{HTTP: httpSection{
		// A rejected file leaves this router out too, so the pod is never ready.
		Routers: map[string]router{"health": {
			EntryPoints: []string{"health"}, Rule: "Path(`" + spec.HealthPath + "`)", Service: "ping@internal",
		}},
		Middlewares: map[string]middleware{},
		Services:    map[string]service{},
	}}
	// Without a certificate, strict SNI fails the handshake. Otherwise Traefik would offer one of its own.
	f.TLS.Options = map[string]tlsOptions{"default": {MinVersion: "VersionTLS12", SNIStrict: in.TLS == nil}}
	switch {
	case in.TLS != nil:
		f.TLS.Stores = map[string]tlsStore{"default": {Default: certificate{Chain: in.TLS.Chain, Key: in.TLS.Key}}}
		f.addRedirects(in, "PathPrefix(`/`)")
	case in.TLSEndsInFront():
		f.addRedirects(in, "!HeaderRegexp(`X-Forwarded-Proto`,`^(https|wss)$`)") // only a trusted balancer's header gets this far
	}

	for _, port := range in.HTTPPorts() {
		routes := slices.DeleteFunc(slices.Clone(in.Routes), func(r spec.Route) bool { return r.Port != port })
		grouped := group(routes)
		for _, e := range entries(in, port) {
			if in.HTTPAccess().Closed() {
				f.addClosed(closedName+e.label, e, "PathPrefix(`/`)", topPriority)
			} else {
				f.addRoutes(in, e, routes, grouped)
			}
		}
	}
	for _, l := range in.OpenForwards() {
		f.addForward(l)
	}
	return f
}

// entry is one way in which the routes of a port are reached. Each needs routers of its own.
type entry struct {
	router
	port int
	// label ends the names of those routers.
	label string
}

// entries returns one for the http and https listeners together. A relation's port takes both plain text and TLS.
func entries(in backend.Input, port int) []entry {
	on := func(names ...string) router { return router{EntryPoints: names} }
	withTLS := func(name string) router { return router{EntryPoints: []string{name}, TLS: &struct{}{}} }
	switch name := spec.ListenerName(port); {
	case port != 0 && in.TLS != nil:
		return []entry{{on(name), port, "-" + name}, {withTLS(name), port, "-" + name + "-tls"}}
	case port != 0:
		return []entry{{on(name), port, "-" + name}}
	case in.TLS != nil:
		return []entry{{router: withTLS("https")}}
	case in.TLSEndsInFront():
		return []entry{{router: on("http", "https")}} // a balancer may send HTTPS to either
	}
	return []entry{{router: on("http")}}
}

func (f *file) encode() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(f) // it holds only strings, numbers and maps of them
	return out.Bytes()
}

func (r router) to(rule string, priority int, service string, middlewares ...string) router {
	r.Rule, r.Priority, r.Service, r.Middlewares = rule, priority, service, middlewares
	return r
}

// addRedirects sends the requests on the HTTP port that match the rule to HTTPS.
// It redirects by pattern, because redirectScheme garbles an IPv6 address that has a port.
func (f *file) addRedirects(in backend.Input, rule string) {
	add := func(name, rule string, priority int, host string) {
		port := strings.TrimSuffix(":"+strconv.Itoa(in.HTTPSPort), ":443")
		f.HTTP.Middlewares[name] = middleware{Redirect: &replace{Regex: `^https?://(\[[^\]/]*\]|[^/:?]*)(?::\d*)?`, Replacement: "https://" + host + port}}
		f.HTTP.Routers[name] = router{EntryPoints: []string{"http"}}.to(rule, priority, nowhere, name)
	}
	const sameHost = "${1}"
	add("to-https", rule, topPriority+1, cmp.Or(in.RedirectHost(), sameHost))
	if hosts := in.Hosts(); in.RedirectHost() != "" && len(hosts) > 0 {
		for i, host := range hosts {
			hosts[i] = hostMatcher(host)
		}
		add("to-https-host", rule+"&&("+strings.Join(hosts, "||")+")", topPriority+2, sameHost)
	}
}

// refuseWith answers every request with the code, as no client has the broadcast address.
func refuseWith(code int) middleware {
	return middleware{AllowList: &allowList{SourceRange: []string{"255.255.255.255/32"}, RejectWith: code}}
}

// addClosed answers 503 to whatever the rule matches.
func (f *file) addClosed(name string, e entry, rule string, priority int) {
	f.HTTP.Middlewares[closedName] = refuseWith(http.StatusServiceUnavailable)
	f.HTTP.Routers[name] = e.to(rule, priority, nowhere, closedName)
}

func (f *file) refuseBadPaths(e entry) {
	f.HTTP.Middlewares[badPath] = refuseWith(http.StatusBadRequest)
	f.HTTP.Routers[badPath+e.label] = e.to("PathRegexp(`(?i)"+separator+dots+"`)", topPriority, nowhere, badPath)
}

func (f *file) addRoutes(in backend.Input, e entry, routes []spec.Route, g *groups) {
	f.refuseBadPaths(e)
	var first []string
	if in.TLSEndsInFront() && e.port == 0 {
		scheme := map[string]string{"X-Forwarded-Proto": "https", "X-Forwarded-Port": strconv.Itoa(in.HTTPSPort)}
		f.HTTP.Middlewares["https"] = middleware{Headers: &headers{Request: scheme}}
		first = []string{"https"}
	}
	if service := in.HTTPAccess().Auth; service != nil {
		f.addAuth(in, service)
		first = append(first, f.addUnforge(in, service)...) // for public routes too
	}
	for _, r := range routes {
		f.refuseOtherSpellings(r, e, g)
		switch name, grouped := routeName(r)+e.label, f.inGroups(g, e, r); {
		case !r.Serves():
			f.addClosed(name, grouped, matchRule(r), priority(r, fromClient))
		case r.NeedsTLS && in.TLS != nil && e.TLS == nil:
			f.HTTP.Middlewares[toTLS] = middleware{Redirect: &replace{Regex: "^http://", Replacement: "https://"}}
			f.HTTP.Routers[name] = grouped.to(matchRule(r), priority(r, fromClient), nowhere, toTLS)
		default:
			f.addRoute(r, in.Options, grouped, first, f.addUpstream(in, r))
		}
	}
}

func (f *file) addForward(l spec.Listener) {
	section, r := &f.UDP, router{EntryPoints: []string{l.Name}, Service: l.Name}
	if l.Protocol == corev1.ProtocolTCP {
		section, r.Rule = &f.TCP, "HostSNI(`*`)"
	}
	if *section == nil {
		*section = &streamSection{Routers: map[string]router{}, Middlewares: map[string]middleware{}, Services: map[string]service{}}
	}
	if len(l.Access.From) > 0 {
		ranges := middleware{AllowList: &allowList{SourceRange: l.Access.From}}
		r.Middlewares = []string{policyPrefix + spec.Digest(ranges)}
		(*section).Middlewares[r.Middlewares[0]] = ranges
	}
	(*section).Routers[l.Name] = r
	(*section).Services[l.Name] = service{LoadBalancer: loadBalancer{Servers: []server{{Address: l.Upstream()}}}}
}

package traefik

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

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
	dots      = `\.\.?(/|\\|;|%2f|%5c|%3b|$)`
	separator = `(/|\\|%2f|%5c)`
	// maxAuthAnswer bounds the body that Traefik holds in memory for each check.
	maxAuthAnswer = 1 << 20
	// Each route takes two priorities: its own, and one above for what it refuses.
	topPriority = 2*spec.MaxRank + 2
)

// render returns the file provider's configuration, as JSON, which is also YAML.
// Traefik runs the file as a Go template; a Config holds no braces or backticks.
func render(in backend.Input) []byte {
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
	entry := router{EntryPoints: []string{"http"}}
	if in.TLS != nil {
		f.TLS.Stores = map[string]tlsStore{"default": {Default: certificate{Chain: in.TLS.Chain, Key: in.TLS.Key}}}
		f.HTTP.Middlewares["to-https"] = toHTTPS(in.HTTPSPort)
		f.HTTP.Routers["to-https"] = entry.to("PathPrefix(`/`)", 1, nowhere, "to-https")
		entry = router{EntryPoints: []string{"https"}, TLS: &struct{}{}}
	}

	if in.HTTPAccess().Closed() {
		f.addClosed(closedName, entry, "PathPrefix(`/`)", topPriority)
	} else {
		f.HTTP.Middlewares["bad-path"] = refuseWith(http.StatusBadRequest)
		f.HTTP.Routers["bad-path"] = entry.to("PathRegexp(`(?i)"+separator+dots+"`)", topPriority, nowhere, "bad-path")
		auths := map[*spec.AuthService][]string{}
		for _, r := range in.Routes {
			if r.Err != nil || r.Access.Closed() {
				f.addClosed(routeName(r), entry, hostRule(r)+pathRule(r), 2*r.Rank())
				continue
			}
			if service := r.Access.Auth; service != nil && auths[service] == nil {
				auths[service] = f.addAuth(service, in.CA)
			}
			f.addRoute(r, entry, auths[r.Access.Auth], in.CA)
		}
	}
	for _, l := range in.OpenForwards() {
		f.addForward(l)
	}
	return f.encode()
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

// toHTTPS redirects by pattern, because redirectScheme garbles an IPv6 address that has a port.
func toHTTPS(port int) middleware {
	suffix := strings.TrimSuffix(":"+strconv.Itoa(port), ":443")
	return middleware{Redirect: &replace{Regex: `^https?://(\[[^\]/]*\]|[^/:?]*)(?::\d*)?`, Replacement: "https://${1}" + suffix}}
}

// refuseWith answers every request with the code, as no client has the broadcast address.
func refuseWith(code int) middleware {
	return middleware{AllowList: &allowList{SourceRange: []string{"255.255.255.255/32"}, RejectWith: code}}
}

// addClosed answers 503 to whatever the rule matches.
func (f *file) addClosed(name string, entry router, rule string, priority int) {
	f.HTTP.Middlewares[closedName] = refuseWith(http.StatusServiceUnavailable)
	f.HTTP.Routers[name] = entry.to(rule, priority, nowhere, closedName)
}

// addAuth returns the middlewares that a route behind the auth service starts with. A Config has at most one such service.
func (f *file) addAuth(service *spec.AuthService, ca string) []string {
	auth := &forwardAuth{Address: service.URL(), ResponseHeaders: service.Identity, PreserveLocation: true, MaxResponse: maxAuthAnswer}
	if service.Scheme == "https" && ca != "" {
		auth.TLS = &clientTLS{CA: ca}
	}
	f.HTTP.Middlewares["auth"] = middleware{ForwardAuth: auth}
	forged := map[string]string{}
	for _, header := range service.Forgeable() {
		forged[header] = ""
	}
	if len(forged) == 0 {
		return []string{"auth"}
	}
	f.HTTP.Middlewares["unforge"] = middleware{Headers: &headers{Request: forged}}
	return []string{"unforge", "auth"}
}

// routeName labels the route's metrics, so it is stable and says where it leads.
func routeName(r spec.Route) string {
	return r.Target.Service[:min(len(r.Target.Service), 16)] + "-" + r.ID()
}

func hostRule(r spec.Route) string {
	if r.Host == "" {
		return ""
	}
	return "Host(`" + r.Host + "`)&&"
}

func pathRule(r spec.Route) string {
	if r.StringPrefix || r.Prefix == "/" {
		return "PathPrefix(`" + r.Prefix + "`)"
	}
	return "(Path(`" + r.Prefix + "`)||PathPrefix(`" + r.Prefix + "/`))"
}

func (f *file) addRoute(r spec.Route, entry router, auth []string, ca string) {
	name, host, middlewares := routeName(r), hostRule(r), slices.Clone(auth)
	if r.Rewrite != "" {
		f.HTTP.Middlewares[name] = rewrite(r)
		middlewares = append(middlewares, name)
	}
	f.HTTP.Routers[name] = entry.to(host+pathRule(r), 2*r.Rank(), name, middlewares...)
	if r.MayGainDotSegment() {
		rule := "PathRegexp(`^" + regexp.QuoteMeta(r.Prefix) + "(?i)" + dots + "`)"
		f.HTTP.Routers[name+"-dots"] = entry.to(host+rule, 2*r.Rank()+1, nowhere, "bad-path")
	}

	var balancer loadBalancer
	for _, upstream := range r.Upstreams() {
		balancer.Servers = append(balancer.Servers, server{URL: cmp.Or(r.Scheme, "http") + "://" + upstream})
	}
	if h := r.Health; h != nil {
		balancer.HealthCheck = &healthCheck{
			Path: h.Path, Scheme: h.Scheme, Hostname: h.Hostname, Port: h.Port,
			Interval: millis(cmp.Or(h.Interval, 30*time.Second)), Timeout: millis(cmp.Or(h.Timeout, 5*time.Second)),
		}
	}
	if r.Scheme == "https" && ca != "" {
		f.HTTP.Transports = map[string]transport{"ca": {RootCAs: []string{ca}}}
		balancer.Transport = "ca"
	}
	f.HTTP.Services[name] = service{LoadBalancer: balancer}
}

func millis(d time.Duration) string { return fmt.Sprintf("%dms", max(d.Milliseconds(), 1)) }

func rewrite(r spec.Route) middleware {
	replacement := r.Rewrite
	switch {
	case r.StringPrefix:
	case r.Rewrite == "/":
		// Unlike a replacement, this tells the upstream its X-Forwarded-Prefix.
		return middleware{Strip: &strip{Prefixes: []string{r.Prefix}}}
	case r.Prefix == "/":
		replacement += "/"
	}
	return middleware{Replace: &replace{Regex: "^" + regexp.QuoteMeta(r.Prefix), Replacement: replacement}}
}

func (f *file) addForward(l spec.Listener) {
	section, r := &f.UDP, router{EntryPoints: []string{l.Name}, Service: l.Name}
	if l.Protocol == corev1.ProtocolTCP {
		section, r.Rule = &f.TCP, "HostSNI(`*`)"
	}
	if *section == nil {
		*section = &streamSection{Routers: map[string]router{}, Services: map[string]service{}}
	}
	(*section).Routers[l.Name] = r
	(*section).Services[l.Name] = service{LoadBalancer: loadBalancer{Servers: []server{{Address: l.Forward.Address()}}}}
}

// routeBytes measures a route as it is rendered with TLS, auth and a CA.
func routeBytes(r spec.Route) int {
	h := httpSection{Routers: map[string]router{}, Middlewares: map[string]middleware{}, Services: map[string]service{}}
	(&file{HTTP: h}).addRoute(r, router{EntryPoints: []string{"https"}, TLS: &struct{}{}}, []string{"unforge", "auth"}, "ca")
	return backend.JSONBytes(h.Routers) + backend.JSONBytes(h.Middlewares) + backend.JSONBytes(h.Services)
}

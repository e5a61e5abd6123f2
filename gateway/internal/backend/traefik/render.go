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
// Traefik runs the file as a Go template; a Spec holds no braces or backticks.
func render(s spec.Spec) []byte {
	f := &file{HTTP: httpSection{
		// A rejected file leaves this router out too, so the pod is never ready.
		Routers: map[string]router{"health": {
			EntryPoints: []string{"health"}, Rule: "Path(`" + spec.HealthPath + "`)", Service: "ping@internal",
		}},
		Middlewares: map[string]middleware{},
		Services:    map[string]service{},
	}}
	// Without a certificate, strict SNI fails the handshake. Otherwise Traefik would offer one of its own.
	f.TLS.Options = map[string]tlsOptions{"default": {MinVersion: "VersionTLS12", SNIStrict: s.TLS == nil}}
	entry := router{EntryPoints: []string{"http"}}
	if s.TLS != nil {
		f.TLS.Stores = map[string]tlsStore{"default": {Default: certificate{Chain: s.TLS.Chain, Key: s.TLS.Key}}}
		f.HTTP.Middlewares["to-https"] = toHTTPS(s.HTTPSPort)
		f.HTTP.Routers["to-https"] = entry.to("PathPrefix(`/`)", 1, nowhere, "to-https")
		entry = router{EntryPoints: []string{"https"}, TLS: &struct{}{}}
	}

	if s.Guard.Closed {
		f.HTTP.Middlewares["closed"] = refuseWith(http.StatusServiceUnavailable)
		f.HTTP.Routers["closed"] = entry.to("PathPrefix(`/`)", topPriority, nowhere, "closed")
	} else {
		f.HTTP.Middlewares["bad-path"] = refuseWith(http.StatusBadRequest)
		f.HTTP.Routers["bad-path"] = entry.to("PathRegexp(`(?i)"+separator+dots+"`)", topPriority, nowhere, "bad-path")
		guard := f.addGuard(s)
		for _, r := range s.Table {
			f.addRoute(r, entry, guard, s.CA)
		}
	}
	for _, l := range s.Forwards() {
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
	suffix := ""
	if port != 443 {
		suffix = ":" + strconv.Itoa(port)
	}
	return middleware{Redirect: &replace{Regex: `^https?://(\[[^\]/]*\]|[^/:?]*)(?::\d*)?`, Replacement: "https://${1}" + suffix}}
}

// refuseWith answers every request with the code, as no client has the broadcast address.
func refuseWith(code int) middleware {
	return middleware{AllowList: &allowList{SourceRange: []string{"255.255.255.255/32"}, RejectWith: code}}
}

// addGuard returns the middlewares that every route starts with.
func (f *file) addGuard(s spec.Spec) []string {
	check := s.Guard.Check
	if check == nil {
		return nil
	}
	auth := &forwardAuth{Address: check.URL(), ResponseHeaders: check.Identity, PreserveLocation: true, MaxResponse: maxAuthAnswer}
	if check.Scheme == "https" && s.CA != "" {
		auth.TLS = &clientTLS{CA: s.CA}
	}
	f.HTTP.Middlewares["auth"] = middleware{ForwardAuth: auth}
	forged := map[string]string{}
	for _, header := range check.Forgeable() {
		forged[header] = ""
	}
	if len(forged) == 0 {
		return []string{"auth"}
	}
	f.HTTP.Middlewares["unforge"] = middleware{Headers: &headers{Request: forged}}
	return []string{"unforge", "auth"}
}

func (f *file) addRoute(r spec.Route, entry router, guard []string, ca string) {
	// The name labels the route's metrics, so it is stable and says where it leads.
	name := r.Target.Service[:min(len(r.Target.Service), 16)] + "-" + backend.Digest(r.Host + r.Prefix)[:12]

	host := ""
	if r.Host != "" {
		host = "Host(`" + r.Host + "`)&&"
	}
	rule := "PathPrefix(`" + r.Prefix + "`)"
	if !r.Plain && r.Prefix != "/" {
		rule = "(Path(`" + r.Prefix + "`)||PathPrefix(`" + r.Prefix + "/`))"
	}
	middlewares := slices.Clone(guard)
	if r.Rewrite != "" {
		f.HTTP.Middlewares[name] = rewrite(r)
		middlewares = append(middlewares, name)
	}
	f.HTTP.Routers[name] = entry.to(host+rule, 2*r.Rank(), name, middlewares...)
	if r.Plain && strings.HasSuffix(r.Rewrite, "/") && !strings.HasSuffix(r.Prefix, "/") {
		// Swapping /pub for /public/ would turn /pub../private into /public/../private.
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
	case r.Plain:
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

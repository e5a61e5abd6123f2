package istio

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	// dots matches the rest of a path from a dot segment on. Envoy cleans plain
	// ones before routing, but not those that an upstream makes by decoding.
	dots      = `(\.|%2e){1,2}((/|\\|;|%2f|%5c|%3b).*)?`
	separator = `(/|\\|%2f|%5c)`
)

var anyHost = []string{"*"}

// SecretName returns the name of a Gateway's TLS Secret.
func SecretName(gateway string) string { return gateway + "-gateway-secret" }

// gateways returns the Gateway with its certificate and routes. All routes are
// in one VirtualService, because Istio orders several by age and not by prefix.
func gateways(s spec.Spec) (objects []kube.Object) {
	name := s.Mesh.Gateway
	plain := server{Port: serverPort(s, s.Listeners[0], "HTTP"), Hosts: anyHost}
	servers := []server{plain}
	if s.TLS != nil {
		objects = append(objects, backend.TLSSecret(s, SecretName(name)))
		servers[0] = server{
			Port: serverPort(s, s.Listeners[1], "HTTPS"), Hosts: anyHost,
			TLS: &serverTLS{Mode: "SIMPLE", Credential: SecretName(name)},
		}
	}

	routes := virtualServiceSpec{Gateways: []string{s.Namespace + "/" + name}, Hosts: anyHost}
	routes.HTTP = append(routes.HTTP, refuse(httpMatch{URI: stringMatch{Regex: `(?i).*` + separator + dots}}))
	for _, r := range s.Table {
		routes.HTTP = append(routes.HTTP, httpRoutes(r)...)
	}
	for _, l := range s.Forwards() {
		p := serverPort(s, l, "TCP")
		servers = append(servers, server{Port: p, Hosts: anyHost})
		routes.TCP = append(routes.TCP, tcpRoute{Match: []tcpMatch{{Port: p.Number}}, Route: to(*l.Forward)})
	}
	objects = append(objects,
		object(Gateway, name, gatewaySpec{Selector: backend.Selector(s), Servers: servers}),
		object(VirtualService, s.App+"-routes", routes))
	if s.TLS == nil {
		return objects
	}

	// The redirect has a Gateway of its own, so that the routes which other charms
	// attach to the main one are never served in the clear. A server's
	// httpsRedirect would not do, as it cannot name a port.
	name += "-redirect"
	return append(objects,
		object(Gateway, name, gatewaySpec{Selector: backend.Selector(s), Servers: []server{plain}}),
		object(VirtualService, s.App+"-redirect", virtualServiceSpec{
			Gateways: []string{s.Namespace + "/" + name}, Hosts: anyHost,
			HTTP: []httpRoute{{Redirect: &redirect{Scheme: "https", Port: s.HTTPSPort, Code: http.StatusTemporaryRedirect}}},
		}))
}

// serverPort names a listener by its port on the pod, which holds even if the
// Service could not be changed. But Istio first looks a number up among the
// Service's ports, so where that would find another listener, it takes its own.
func serverPort(s spec.Spec, l spec.Listener, protocol string) port {
	p := port{Number: l.PodPort, Name: l.Name, Protocol: protocol}
	if slices.ContainsFunc(s.Listeners, func(other spec.Listener) bool { return other.Port == l.PodPort }) {
		p.Number = l.Port
	}
	return p
}

func refuse(match httpMatch) httpRoute {
	return httpRoute{Match: []httpMatch{match}, Answer: &directResponse{Status: http.StatusBadRequest}}
}

func to(target spec.Target) []weighted {
	return []weighted{{destination{Host: target.Host(), Port: port{Number: target.Port}}}}
}

func httpRoutes(r spec.Route) (routes []httpRoute) {
	var host stringMatch
	if r.Host != "" {
		// A VirtualService for the host would hide the routes for any host from it.
		host.Regex = `(?i)` + regexp.QuoteMeta(r.Host) + `\.?(:\d+)?`
	}
	route := httpRoute{Match: []httpMatch{{URI: stringMatch{Prefix: r.Prefix}, Authority: host}}, Route: to(r.Target)}
	if !r.Plain && r.Prefix != "/" {
		route.Match = []httpMatch{
			{URI: stringMatch{Exact: r.Prefix}, Authority: host},
			{URI: stringMatch{Prefix: r.Prefix + "/"}, Authority: host},
		}
	}
	switch {
	case r.Rewrite == "":
	case r.Plain:
		route.Rewrite = &rewrite{Prefix: r.Rewrite}
		if strings.HasSuffix(r.Rewrite, "/") && !strings.HasSuffix(r.Prefix, "/") {
			// Swapping /pub for /public/ would turn /pub../private into /public/../private.
			routes = append(routes, refuse(httpMatch{URI: stringMatch{Regex: regexp.QuoteMeta(r.Prefix) + `(?i)` + dots}}))
		}
	case r.Rewrite == "/":
		route.Rewrite, route.Headers = &rewrite{Prefix: "/"}, &headers{}
		route.Headers.Request.Set = map[string]string{"x-forwarded-prefix": r.Prefix}
	case r.Prefix == "/":
		route.Rewrite = &rewrite{Prefix: r.Rewrite + "/"}
	default:
		route.Rewrite = &rewrite{Regex: regexRewrite{Match: "^" + regexp.QuoteMeta(r.Prefix), Rewrite: r.Rewrite}}
	}
	return append(routes, route)
}

// hasLongPattern reports whether istiod would refuse the route, and with it the whole VirtualService.
func (r httpRoute) hasLongPattern() bool {
	const most = 1024
	return len(r.Match[0].URI.Regex) > most || r.Rewrite != nil && len(r.Rewrite.Regex.Match) > most
}

// upstreamRules tells this gateway alone which upstreams speak HTTP/2 or TLS.
func upstreamRules(s spec.Spec) (objects []kube.Object) {
	var hosts []string
	rules := map[string]*destinationRuleSpec{}
	credential := ""
	for _, r := range s.Table {
		host := r.Target.Host()
		policy := portPolicy{Port: port{Number: r.Target.Port}}
		switch r.Scheme {
		case "h2c":
			policy.Pool = &connectionPool{}
			policy.Pool.HTTP.Upgrade = "UPGRADE"
		case "https":
			if s.CA != "" {
				credential = s.App + "-upstream-cacert"
			}
			// Charms have their certificates made for their units' names.
			policy.TLS = &clientTLS{Mode: "SIMPLE", Credential: credential, SNI: host, Names: append([]string{host}, r.Units...)}
		default:
			continue
		}
		if rules[host] == nil {
			hosts = append(hosts, host)
			rules[host] = &destinationRuleSpec{Host: host, Selector: metav1.LabelSelector{MatchLabels: backend.Selector(s)}}
		}
		rules[host].Policy.Ports = append(rules[host].Policy.Ports, policy)
	}
	if credential != "" {
		objects = append(objects, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: credential}, Data: map[string][]byte{"cacert": []byte(s.CA)}})
	}
	for _, host := range hosts {
		objects = append(objects, object(DestinationRule, s.App+"-"+backend.Digest(host), *rules[host]))
	}
	return objects
}

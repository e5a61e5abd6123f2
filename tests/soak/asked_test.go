package soak

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lintel/lintel/tests/internal/rig"
)

// asked is the oracle's own account of what the operator and the other charms want.
type asked struct {
	// configured holds each option's text, and inForce the last good one that a leader has run with.
	configured, inForce map[string]string

	webs  []*web // oldest first
	auths []*auth
	tls
	node string // its address, or empty if there is no node

	// told holds the reasons for auth that a leader has been shown: require-auth, or an application's name.
	told map[string]bool
	// exposed is set from an edit in the cluster until a leader has had a chance to undo it.
	exposed bool
}

// data is what another charm has put in a relation.
type data string

const (
	good    data = "good"
	bad     data = "bad"
	missing data = "missing"
)

// web is an application on ingress.
type web struct {
	app      string
	relation int
	data     data
	dialect  string // kubeflow, v1 or v2
	route
}

// auth is an application on forward-auth or ingress-auth.
type auth struct {
	app, endpoint  string
	relation, port int
	data           data
}

// route is a claim on a host and prefix. No two have the same port.
type route struct {
	where    string
	port     int
	rewrites bool
}

const (
	hostname     = "gw.example.com"
	tcpListener  = "[{name: db, port: 5432, service: db}]"
	udpListener  = "[{name: dns, port: 53, protocol: UDP, service: dns}]"
	movedHTTP    = "[{name: http, port: 8080}]"
	twoRoutes    = "[{prefix: /docs, service: docs, port: 81}, {host: api.example.com, service: api, port: 82}]"
	rivalRoute   = "[{prefix: /a, service: rival, port: 83}]"
	rewriteRoute = "- {prefix: /shop, rewrite: /, service: shop, port: 84}\r\n"
)

var optionRoutes = map[string][]route{
	twoRoutes:    {{where: "/docs", port: 81}, {where: "api.example.com/", port: 82}},
	rivalRoute:   {{where: "/a", port: 83}},
	rewriteRoute: {{where: "/shop", port: 84, rewrites: true}},
}

// options lists values to try. The first good one is the default.
var options = map[string]struct{ good, bad []string }{
	"backend":              {[]string{"traefik", "istio", "ingress", " Traefik", "ISTIO"}, []string{"treafik"}},
	"gateway_service_type": {[]string{"LoadBalancer", "NodePort", "ClusterIP", "loadbalancer"}, []string{"NodPort"}},
	"gateway-service-name": {[]string{"", "front"}, []string{"Not_A_Name"}},
	"annotations":          {[]string{"", "a=b,c=d", "{a: e}"}, []string{"{oops"}},
	"replicas":             {[]string{"1", "2"}, []string{"-1"}},
	"proxy-image":          {[]string{"", "mirror/proxy:2", rig.MissingImage}, []string{"not an image"}},
	"external-hostname":    {[]string{"", hostname}, []string{"http://gw/"}},
	"csr-domain-name":      {[]string{"", "tls.example.com"}, []string{"no spaces"}},
	"default-gateway":      {[]string{"istio-gateway", "other-gateway"}, []string{"Not_A_Name"}},
	"listeners":            {[]string{"", tcpListener, udpListener, movedHTTP}, []string{"[{name: twin, port: 80, service: twin}]"}},
	"routes":               {[]string{"", twoRoutes, rivalRoute, rewriteRoute}, []string{"[oops", "[{prefix: docs, service: docs, port: 81}]"}},
	"routing-mode":         {[]string{"path", "subdomain"}, []string{"host"}},
	"require-auth":         {[]string{"false", "true"}, nil},
}

var optionNames = slices.Sorted(maps.Keys(options))

func newAsked() asked {
	a := asked{configured: map[string]string{}, told: map[string]bool{}}
	for name, values := range options {
		a.configured[name] = values.good[0]
	}
	a.inForce = maps.Clone(a.configured)
	return a
}

func (a *asked) valid(name string) bool {
	return !slices.Contains(options[name].bad, a.configured[name])
}

// is compares an enumeration in force.
func (a *asked) is(name, value string) bool {
	return strings.EqualFold(strings.TrimSpace(a.inForce[name]), value)
}

func (a *asked) backend() string { return strings.ToLower(strings.TrimSpace(a.inForce["backend"])) }

func (a *asked) serviceName() string {
	return cmp.Or(a.inForce["gateway-service-name"], rig.App+"-workload")
}

func (a *asked) authRequired() bool { return a.is("require-auth", "true") || len(a.auths) > 0 }

// authService returns the port of the auth service to use, or that nothing may be served.
func (a *asked) authService() (port int, closed bool) {
	if len(a.auths) != 1 {
		return 0, a.authRequired()
	}
	only := a.auths[0]
	if only.data != good || a.backend() == "ingress" || only.endpoint == "ingress-auth" && a.backend() != "istio" {
		return 0, true
	}
	return only.port, false
}

// table returns the routes that a gateway which is not closed must have, and the applications that get none.
func (a *asked) table() (routes map[string]int, refused []*web) {
	routes, taken := map[string]int{}, map[string]bool{}
	admit := func(r route) bool {
		if taken[r.where] {
			return false
		}
		if taken[r.where] = true; r.rewrites && a.backend() == "ingress" {
			return false
		}
		routes[r.where] = r.port
		return true
	}
	for _, r := range optionRoutes[a.inForce["routes"]] {
		admit(r)
	}
	for _, web := range a.webs {
		if web.data != good || !admit(a.placed(web)) {
			refused = append(refused, web)
		}
	}
	return routes, refused
}

// placed applies routing-mode.
func (a *asked) placed(web *web) route {
	if web.dialect == "kubeflow" || !a.is("routing-mode", "subdomain") || a.inForce["external-hostname"] == "" {
		return web.route
	}
	return route{where: web.where[1:] + "." + hostname + "/", port: web.port}
}

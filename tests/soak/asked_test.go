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
	// meanings holds what each valid text of route-policies stands for.
	meanings map[string][]policy
	// unfilterable says that source-ranges was last seen with a type of Service that cannot filter.
	unfilterable bool

	webs []*web // oldest first
	// leaving holds the applications whose relation was removed, until a leader can see that.
	leaving []*web
	auths   []*auth
	tls
	// listed says that member-clusters names the member.
	listed bool

	// told holds the auth applications as a leader was last shown them.
	told map[string]auth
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
	route           // the one that it asks for
	served   *route // the one that it has, if any
	hadURL   bool   // when the model last settled, and it has needed one ever since
}

// auth is an application on forward-auth or ingress-auth.
type auth struct {
	app, endpoint  string
	relation, port int
	data           data
	apps           []string // its app_names
	// downIn holds the clusters in which its Service has no ready pod.
	downIn map[*cluster]bool
}

// route is a claim on a host and prefix. No two have the same port.
type route struct {
	where        string
	byPath       string // where it would be, if routing-mode has moved it
	service      string
	port         int
	rewrites     bool
	toUnits      bool // it leads to a charm's units, as in Traefik's dialects
	stringPrefix bool // /a also matches /ab, as in Kubeflow's dialect
}

const (
	gatewayAPI   = "gateway-api"
	hostname     = "gw.example.com"
	tcpListener  = "[{name: db, port: 5432, service: db}]"
	udpListener  = "[{name: dns, port: 53, protocol: UDP, service: dns}]"
	openTCP      = "[{name: db, port: 5432, service: db, unauthenticated: true}]"
	openUDP      = "[{name: db, port: 5432, service: db}, {name: dns, port: 53, protocol: UDP, service: dns, unauthenticated: true}]"
	wideRange    = "10.0.0.0/8"
	narrowRange  = "10.1.0.0/16"
	takenGateway = "taken-gateway" // someone else has a Gateway of this name at home
	movedHTTP    = "[{name: http, port: 8080}]"
	twoRoutes    = "[{prefix: /docs, service: docs, port: 81}, {host: api.example.com, service: api, port: 82}]"
	rivalRoute   = "[{prefix: /a, service: rival, port: 83}]"
	rewriteRoute = "- {prefix: /shop, rewrite: /, service: shop, port: 84}\r\n"
)

var optionRoutes = map[string][]route{
	twoRoutes:    {{where: "/docs", service: "docs", port: 81}, {where: "api.example.com/", service: "api", port: 82}},
	rivalRoute:   {{where: "/a", service: "rival", port: 83}},
	rewriteRoute: {{where: "/shop", service: "shop", port: 84, rewrites: true}},
}

// optionListeners holds, for a value of listeners, whether each that forwards is unauthenticated.
var optionListeners = map[string]map[string]bool{
	tcpListener: {"TCP 5432": false},
	udpListener: {"UDP 53": false},
	openTCP:     {"TCP 5432": true},
	openUDP:     {"TCP 5432": false, "UDP 53": true},
}

// options lists values to try. The first good one is the default.
var options = map[string]struct{ good, bad []string }{
	"backend":              {[]string{"traefik", "istio", "ingress", gatewayAPI, " Traefik", "ISTIO", "Gateway-API"}, []string{"treafik"}},
	"gateway_service_type": {[]string{"LoadBalancer", "NodePort", "ClusterIP", "loadbalancer"}, []string{"NodPort"}},
	"gateway-service-name": {[]string{"", "front"}, []string{"Not_A_Name"}},
	"annotations":          {[]string{"", "a=b,c=d", "{a: e}"}, []string{"{oops"}},
	"replicas":             {[]string{"1", "2"}, []string{"-1"}},
	"proxy-image":          {[]string{"", "mirror/proxy:2", rig.MissingImage}, []string{"not an image"}},
	"external-hostname":    {[]string{"", hostname}, []string{"http://gw/"}},
	"csr-domain-name":      {[]string{"", "tls.example.com"}, []string{"not/a.name"}},
	"default-gateway":      {[]string{"istio-gateway", "other-gateway", takenGateway}, []string{"Not_A_Name"}},
	"listeners":            {[]string{"", tcpListener, udpListener, openTCP, openUDP, movedHTTP}, []string{"[{name: twin, port: 80, service: twin}]"}},
	"routes":               {[]string{"", twoRoutes, rivalRoute, rewriteRoute}, []string{"[oops", "[{prefix: docs, service: docs, port: 81}]"}},
	"routing-mode":         {[]string{"path", "subdomain"}, []string{"host"}},
	"source-ranges":        {[]string{"", wideRange, narrowRange, narrowRange + ", 172.16.0.0/12"}, []string{"10.0.0.0/33"}},
	"class-name":           {[]string{"", "plain"}, []string{"My_Class"}},
	"require-auth":         {[]string{"false", "true"}, nil},
	"auth-scope":           {[]string{"all", "listed"}, []string{"lisetd"}},
	policiesOption:         {[]string{""}, nil}, // anyPolicies makes the others
}

var optionNames = slices.Sorted(maps.Keys(options))

func newAsked() asked {
	a := asked{configured: map[string]string{}, meanings: map[string][]policy{"": nil}, told: map[string]auth{}}
	for name, values := range options {
		a.configured[name] = values.good[0]
	}
	a.inForce = maps.Clone(a.configured)
	return a
}

func (a *asked) valid(name string) bool {
	if name == policiesOption {
		_, known := a.meanings[a.configured[name]]
		return known
	}
	return !slices.Contains(options[name].bad, a.configured[name])
}

// is compares an enumeration in force.
func (a *asked) is(name, value string) bool {
	return strings.EqualFold(strings.TrimSpace(a.inForce[name]), value)
}

func (a *asked) backend() string { return strings.ToLower(strings.TrimSpace(a.inForce["backend"])) }

func (a *asked) runsProxy() bool { return a.backend() == "traefik" || a.backend() == "istio" }

func (a *asked) serviceName() string {
	return cmp.Or(a.inForce["gateway-service-name"], rig.App+"-workload")
}

// resolveOptions brings the options in force up to date, as a leader's hook must.
func (a *asked) resolveOptions() {
	const serviceType, ranges = "gateway_service_type", "source-ranges"
	last := maps.Clone(a.inForce)
	for name, text := range a.configured {
		if a.valid(name) {
			a.inForce[name] = text
		}
	}
	if a.holdsBack() {
		a.inForce["routes"] = last["routes"]
		if a.is("auth-scope", "listed") {
			a.inForce["auth-scope"] = last["auth-scope"]
		}
	}
	if !a.runsProxy() {
		a.unfilterable = false // there is no Service
		if a.inForce[ranges] != "" && !a.is(serviceType, "LoadBalancer") {
			a.inForce[serviceType] = last[serviceType] // an earlier backend's may still be filtering
		}
		return
	}
	// A typo in the ranges must not expose a Service that they were meant to filter.
	if !a.valid(ranges) && !a.is(serviceType, "ClusterIP") {
		a.inForce[serviceType] = last[serviceType]
	}
	a.unfilterable = a.inForce[ranges] != "" && !a.is(serviceType, "LoadBalancer")
	if a.unfilterable {
		a.inForce[serviceType] = last[serviceType]
		if !a.is(serviceType, "LoadBalancer") {
			a.inForce[ranges] = last[ranges]
		}
	}
}

// authService returns the port of the auth service to use, or that the backend may serve nothing.
func (a *asked) authService() (port int, closed bool) {
	switch {
	case a.mustClose() || a.inexpressible():
		return 0, true
	case len(a.auths) == 0:
		return 0, false
	}
	return a.auths[0].port, false
}

// mustClose reports whether no backend may serve anything.
func (a *asked) mustClose() bool { return a.authFails() || a.policiesLost() }

// authFails reports whether auth is asked for, and no backend could provide it.
func (a *asked) authFails() bool {
	if len(a.auths) == 0 {
		return a.is("require-auth", "true")
	}
	return len(a.auths) > 1 || a.auths[0].data != good
}

// inexpressible reports whether the backend must refuse everyone, though another could serve.
func (a *asked) inexpressible() bool {
	switch {
	case a.mustClose():
		return false
	case a.backend() == "ingress":
		return len(a.auths) > 0 || a.inForce["source-ranges"] != ""
	case a.backend() == gatewayAPI:
		return a.inForce["source-ranges"] != ""
	}
	return a.backend() == "traefik" && len(a.auths) > 0 && a.auths[0].endpoint == "ingress-auth"
}

// listeners returns those that the backend must forward, unless it is closed.
func (a *asked) listeners() (all []string) {
	for listener, unauthenticated := range optionListeners[a.inForce["listeners"]] {
		carried := a.backend() == "traefik" || a.backend() == gatewayAPI || a.backend() == "istio" && strings.HasPrefix(listener, "TCP")
		if carried && (unauthenticated || len(a.auths) == 0) {
			all = append(all, listener)
		}
	}
	slices.Sort(all)
	return all
}

// resolveRoutes gives each relation the route that it asks for, or else leaves it the one that it has, unless an older claim holds that.
// An empty databag withdraws the route.
func (a *asked) resolveRoutes(v view) {
	taken := map[string]bool{}
	for _, r := range optionRoutes[a.inForce["routes"]] {
		taken[r.where] = true
	}
	byAge := func(a, b *web) int { return cmp.Compare(a.relation, b.relation) }
	for _, web := range slices.SortedFunc(slices.Values(slices.Concat(a.webs, a.leaving)), byAge) {
		// In v2 the route is incomplete until a unit has been met.
		complete := v.shows(web) && (web.dialect != "v2" || v.units[web.relation] > 0)
		heldBack := web.served == nil && a.holdsBack()
		switch {
		case web.data == good && complete && !heldBack && !taken[a.placed(web.route).where]:
			web.served = new(web.route)
		case web.served == nil, web.data == missing && v.shows(web), taken[a.placed(*web.served).where]:
			web.served, web.hadURL = nil, false
			continue
		}
		web.hadURL = web.hadURL && a.needsURL(web)
		taken[a.placed(*web.served).where] = true
	}
}

// routes returns those of the option and of the relations.
func (a *asked) routes() []route { return a.routesWith(a.webs) }

func (a *asked) routesWith(webs []*web) []route {
	all := slices.Clone(optionRoutes[a.inForce["routes"]])
	for _, web := range webs {
		if web.served != nil {
			all = append(all, a.placed(*web.served))
		}
	}
	return all
}

// table returns the routes that a cluster must have, unless it is closed.
func (a *asked) table(member bool) rig.Table {
	var provider *auth
	if len(a.auths) > 0 {
		provider = a.auths[0]
	}
	table := rig.Table{}
	for _, r := range a.routes() {
		p, private := a.policyOf(r), a.isPrivate(r, provider)
		entry := rig.Route{Port: r.port, StringPrefix: r.stringPrefix && a.backend() != gatewayAPI, Policy: rig.Policy{From: rig.JoinRanges(p.Ranges), RateLimit: rates[p.RateLimit]}}
		if a.backend() != "ingress" {
			entry.Headers = rig.JoinHeaders(p.Headers)
		}
		switch {
		case !a.expressible(r), member && r.toUnits, private && provider == nil:
			entry.Port, entry.Policy = rig.Unavailable, rig.Policy{}
		case private:
			entry.Auth = provider.port
		}
		table[r.where] = entry
	}
	return table
}

func (a *asked) expressible(r route) bool {
	if a.backend() == gatewayAPI && (r.stringPrefix || a.lacksAuthFor(r)) {
		return false
	}
	return a.canApply(a.policyOf(r)) && (!r.rewrites || a.backend() != "ingress")
}

// lacksAuthFor reports whether a route is to be checked by an auth service, which the backend cannot ask.
func (a *asked) lacksAuthFor(r route) bool {
	port, _ := a.authService()
	return a.backend() == gatewayAPI && port != 0 && a.isPrivate(r, a.auths[0])
}

// refusesEveryRoute reports whether there are routes, and the backend can express none.
func (a *asked) refusesEveryRoute() bool {
	routes := a.routes()
	return len(routes) > 0 && !slices.ContainsFunc(routes, a.expressible)
}

// needsURL reports whether an application must be told its URL, once the gateway has an address.
func (a *asked) needsURL(web *web) bool {
	return web.served != nil && web.served.toUnits && a.expressible(a.placed(*web.served))
}

// placed applies routing-mode.
func (a *asked) placed(r route) route {
	if r.toUnits && a.is("routing-mode", "subdomain") && a.inForce["external-hostname"] != "" {
		r.where, r.byPath, r.rewrites = r.where[1:]+"."+hostname+"/", r.where, false
	}
	return r
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lintel/lintel/charm/interfaces"
)

// traefikRouteClaims returns a claim for each relation on traefik-route.
func (in Inputs) traefikRouteClaims(last map[int][]Route) (claims []claim) {
	if in.TraefikRoute.Err != nil {
		return lastClaims(TraefikRouteEndpoint, last)
	}
	for _, r := range in.TraefikRoute.Relations {
		c := claim{Relation[[]Route]{Number: r.Number, Name: r.Name, Err: r.Err}, TraefikRouteEndpoint, last[r.Number]}
		switch {
		case r.Err != nil:
		case r.Data.Config == "":
			c.Err, c.last = interfaces.ErrIncomplete, nil
		default:
			routes, err := in.traefikRoutes(r.Data, Route{Source: r.Name, App: r.App})
			c.Data, c.Err = routes, invalid(err)
		}
		claims = append(claims, c)
	}
	return claims
}

// traefikRoutes returns a copy of base for each route that the configuration asks for. None of its text is passed on unchecked.
func (scope Scope) traefikRoutes(sent TraefikRoute, base Route) ([]Route, error) {
	config, err := decodeTraefik[traefikDynamic]("config", sent.Config)
	if err != nil {
		return nil, err
	}
	entryPoints, err := parseEntryPoints(sent.Static)
	if err != nil {
		return nil, err
	}
	byMatch := map[string]Route{}
	for _, name := range slices.Sorted(maps.Keys(config.HTTP.Routers)) {
		routes, err := scope.routesOfRouter(config, config.HTTP.Routers[name], entryPoints, base)
		if err != nil {
			return nil, fmt.Errorf("%w, in router %s", err, quote(name))
		}
		for _, r := range routes {
			// Charms write a router twice, for HTTP and for HTTPS. Plain HTTP is served if either serves it.
			if twin, has := byMatch[r.match()]; has {
				if !twin.sameUpstream(r) {
					return nil, fmt.Errorf("two routers differ for %s", quote(r.match()))
				}
				r.NeedsTLS = r.NeedsTLS && twin.NeedsTLS
			}
			byMatch[r.match()] = r
		}
		if err := (usage{routes: len(byMatch)}).check(); err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Values(byMatch), func(a, b Route) int { return cmp.Compare(a.match(), b.match()) }), nil
}

var entryPointAddress = regexp.MustCompile(`^:(\d{1,5})(/tcp)?$`)

// parseEntryPoints returns the [Route.Port] for each name.
func parseEntryPoints(text string) (map[string]int, error) {
	static, err := decodeTraefik[traefikStatic]("static", text)
	if err != nil {
		return nil, err
	}
	ports := map[string]int{"web": 0, "websecure": 0}
	for _, name := range slices.Sorted(maps.Keys(static.EntryPoints)) {
		address := static.EntryPoints[name].Address
		parts := entryPointAddress.FindStringSubmatch(address)
		if _, isOwn := ports[name]; isOwn {
			return nil, fmt.Errorf("entry point %s is the gateway's own", name)
		} else if parts == nil {
			return nil, fmt.Errorf("address %s is not a TCP port like :4317", quote(address))
		}
		ports[name], _ = strconv.Atoi(parts[1]) // the pattern has checked it
		if err := checkPort("port", ports[name]); err != nil {
			return nil, err
		}
	}
	return ports, nil
}

var traefikRule = regexp.MustCompile("^(Path|PathPrefix|ClientIP)\\(`([^`]*)`\\)$")

func (scope Scope) routesOfRouter(config traefikDynamic, router traefikRouter, entryPoints map[string]int, r Route) (routes []Route, err error) {
	switch parts := traefikRule.FindStringSubmatch(strings.TrimSpace(router.Rule)); {
	case parts == nil, parts[1] == "ClientIP" && parts[2] != "0.0.0.0/0":
		return nil, fmt.Errorf("rule %s is not one Path or PathPrefix", quote(router.Rule))
	case parts[1] == "ClientIP": // charms mean every client, those with IPv6 too
		r.Prefix, r.StringPrefix = "/", true
	default:
		r.Prefix, r.Exact, r.StringPrefix = parts[2], parts[1] == "Path", parts[1] == "PathPrefix"
	}
	service, defined := config.HTTP.Services[router.Service]
	if !defined {
		return nil, fmt.Errorf("service %s is not defined", quote(router.Service))
	}
	if r, err = scope.withServers(r, service); err != nil {
		return nil, err
	}
	r.NeedsTLS = router.TLS != nil
	rewritten, err := withMiddlewares(r, router.Middlewares, config.HTTP.Middlewares)
	if err != nil {
		return nil, err
	}
	if len(router.EntryPoints) == 0 {
		if slices.Max(slices.Collect(maps.Values(entryPoints))) != 0 {
			return nil, errors.New("entryPoints is missing") // Traefik would use all, and so take the gateway's own paths
		}
		router.EntryPoints = []string{"web"}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(router.EntryPoints))) {
		port, defined := entryPoints[name]
		if !defined {
			return nil, fmt.Errorf("entry point %s is not defined", quote(name))
		}
		for _, r := range rewritten {
			r.Port, r.NeedsTLS = port, r.NeedsTLS && port != 0 // with a certificate, the HTTP port redirects everything
			routes = append(routes, r)
		}
	}
	return routes, nil
}

// withServers gives the route its upstream. Like Traefik, it ignores the path of a server's URL.
func (scope Scope) withServers(r Route, service traefikService) (Route, error) {
	var schemes []string
	var ports []int
	for _, server := range service.LoadBalancer.Servers {
		u, err := url.Parse(server.URL)
		if err != nil || u.Host == "" || u.User != nil {
			return r, errors.New("a server's url is not like http://HOST:PORT")
		}
		scheme, schemeErr := parseScheme(u.Scheme)
		host, hostErr := scope.upstream(u.Hostname())
		port, _ := strconv.Atoi(cmp.Or(u.Port(), map[string]string{"https": "443"}[scheme], "80")) // what is out of range fails below
		if err := cmp.Or(schemeErr, hostErr, checkPort("port", port)); err != nil {
			return r, err
		}
		r.Units, schemes, ports = append(r.Units, host), append(schemes, scheme), append(ports, port)
	}
	if len(slices.Compact(schemes)) != 1 || len(slices.Compact(ports)) != 1 {
		return r, errors.New("a service needs servers with one scheme and port")
	}
	r.Units, r.Scheme = slices.Compact(slices.Sorted(slices.Values(r.Units))), schemes[0]

	// Units that are all one application's can also be reached through its Service.
	named, inCluster := TargetAt(r.Units[0], ports[0])
	if len(r.Units) == 1 && r.Units[0] == named.Host() {
		r.Units = nil
	} else {
		named.Service = strings.TrimSuffix(named.Service, "-endpoints")
		r.UnitsOnly = !inCluster || slices.ContainsFunc(r.Units, func(host string) bool { return !named.HasHost(host, scope.Namespace) })
	}
	if r.UnitsOnly {
		named = Target{Service: r.App}
	}
	var err error
	r.Target, err = scope.target(named.Service, named.Namespace, ports[0])
	return r, err
}

// withMiddlewares returns one route, or two if only some of its paths are rewritten.
func withMiddlewares(r Route, names []string, all map[string]traefikMiddleware) (routes []Route, err error) {
	prefix, rewrites := r.Prefix, []string{}
	for _, name := range names {
		m, defined := all[name]
		if !defined {
			return nil, fmt.Errorf("middleware %s is not defined", quote(name))
		}
		if m.RedirectScheme != nil {
			if r.NeedsTLS = true; m.RedirectScheme.Scheme != "https" {
				return nil, errors.New("redirectScheme must be to https")
			}
		}
		if m.StripPrefix != nil {
			if p := m.StripPrefix.Prefixes; len(p) != 1 || strings.TrimSuffix(p[0], "/") != strings.TrimSuffix(r.Prefix, "/") {
				return nil, errors.New("stripPrefix must have the rule's own prefix")
			}
			r.StringPrefix, rewrites = false, append(rewrites, "/")
		}
		if m.ReplacePath != nil {
			if rewrites = append(rewrites, m.ReplacePath.Path); !r.Exact {
				return nil, errors.New("replacePath needs the rule Path")
			}
		}
		if m.ReplacePathRegex != nil {
			from, to := prefixPattern.FindStringSubmatch(m.ReplacePathRegex.Regex), prefixReplacement.FindStringSubmatch(m.ReplacePathRegex.Replacement)
			if from == nil || to == nil || !r.StringPrefix || !strings.HasPrefix(unescape.Replace(from[1]), r.Prefix) {
				return nil, errors.New("replacePathRegex must be from ^PREFIX(.*) to PATH$1")
			}
			prefix, rewrites = unescape.Replace(from[1]), append(rewrites, to[1])
		}
	}
	if len(rewrites) > 1 {
		return nil, errors.New("only one middleware may change the path")
	}
	if prefix != r.Prefix {
		if routes, err = withMiddlewares(r, nil, nil); err != nil {
			return nil, err
		}
	}
	r, err = r.withPaths(prefix, cmp.Or(rewrites...))
	return append(routes, r), err
}

// The one kind of regular expression that is understood swaps a prefix. None reaches the proxy.
var (
	prefixPattern     = regexp.MustCompile(`^\^(/.*)\(\.\*\)\$?$`)
	prefixReplacement = regexp.MustCompile(`^(/.*)\$(1|\{1\})$`)
	unescape          = strings.NewReplacer(`\.`, ".", `\-`, "-", `\/`, "/")
)

package soak

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/tests/internal/rig"
)

// The rules about who may pass, which hold after every hook of a leader.

const (
	servingNothing = "serving nothing"
	stillOpen      = "still open:"
)

// access is the most that any backend may let through.
type access struct {
	closed bool
	// needsAuth says that requests must be checked: by the service at authPort, or with zero by any.
	needsAuth bool
	authPort  int
	// listeners holds whether each may forward though auth is needed.
	listeners map[string]bool
	ranges    []netip.Prefix // empty for every source

	// routes tells which of the rules is for a request. The one under the empty key is for those that match no route.
	routes rig.Table
	rules  map[string]rule
}

// rule is the most that one route may let through.
type rule struct {
	closed, needsAuth bool
	ranges            []netip.Prefix // empty for every source
}

// accessFor returns what a hook has been asked for.
func (w *world) accessFor(v view) access {
	limit := access{listeners: optionListeners[w.inForce["listeners"]], ranges: w.ranges()}
	required := w.is("require-auth", "true")
	shown := slices.DeleteFunc(slices.Clone(w.auths), func(a *auth) bool { return !slices.Contains(v.auths, a.id()) })
	limit.needsAuth = required || len(w.told) > 0
	switch {
	case len(shown) > 1, len(shown) == 1 && shown[0].data != good:
		limit.closed = true
	case len(shown) == 1 && w.says("waiting for Juju to list all ingress-auth"), len(shown) == 1 && w.says("waiting for Juju to list all forward-auth"):
		// The relation that is not listed may be the last service's, which stays until the retry.
	case len(shown) == 1:
		limit.authPort = shown[0].port
	default:
		// A relation that is being removed may keep its service, and so may one that this unit has not met yet.
		limit.closed = required && len(v.auths) == 0 && len(w.told) == 0
	}
	limit.closed = limit.closed || w.policiesLost()

	var provider *auth
	for _, app := range slices.Sorted(maps.Keys(w.told)) {
		if told := w.told[app]; provider == nil || slices.Contains(v.auths, told.id()) {
			provider = &told
		}
	}
	noService := len(v.auths) == 0 && provider == nil
	limit.routes, limit.rules = rig.Table{}, map[string]rule{"": {needsAuth: w.guards(provider, "")}}
	for _, r := range w.routesWith(slices.Concat(w.webs, w.leaving)) {
		private := w.isPrivate(r, provider)
		limit.routes[r.where] = rig.Route{Port: r.port, StringPrefix: r.stringPrefix}
		limit.rules[r.where] = rule{closed: private && noService, needsAuth: private, ranges: parseRanges(w.policyOf(r).Ranges...)}
	}
	return limit
}

// restrictsRoutes reports whether any HTTP request is to be refused.
func (a access) restrictsRoutes() bool {
	return a.needsAuth || slices.ContainsFunc(slices.Collect(maps.Values(a.rules)), func(r rule) bool { return r.needsAuth || len(r.ranges) > 0 })
}

func (a *asked) ranges() []netip.Prefix {
	return parseRanges(strings.Fields(strings.ReplaceAll(a.inForce["source-ranges"], ",", " "))...)
}

func parseRanges(texts ...string) (all []netip.Prefix) {
	for _, text := range texts {
		all = append(all, netip.MustParsePrefix(text))
	}
	slices.SortFunc(all, netip.Prefix.Compare)
	return all
}

// exceededBy says what a way lets through that it must not, or is empty.
func (a access) exceededBy(way way) string {
	config := way.config
	switch {
	case !config.Serves():
		return ""
	case a.closed:
		return "it serves, though it must be closed"
	case a.needsAuth && config.Open:
		return "it is open while auth is required"
	case a.authPort != 0 && config.Auth != 0 && config.Auth != a.authPort:
		return fmt.Sprintf("it asks another auth service, on port %d and not %d", config.Auth, a.authPort)
	case way.isControllers() && len(a.ranges) > 0, way.service != nil && admitsMore(*way.service, a.ranges):
		return "it admits more than source-ranges"
	}
	for _, listener := range config.Listeners {
		if a.needsAuth && !a.listeners[listener] {
			return "it forwards " + listener + ", which is not marked unauthenticated"
		}
	}
	return a.exceededByRoutes(config.Routes)
}

// exceededByRoutes tries each host with each path of either table, since a request for a route that is missing falls to another.
func (a access) exceededByRoutes(live rig.Table) string {
	hosts, paths := []string{""}, []string(nil)
	for _, where := range slices.Concat(slices.Sorted(maps.Keys(live)), slices.Sorted(maps.Keys(a.routes))) {
		host, prefix := rig.SplitWhere(where)
		hosts, paths = append(hosts, host), append(paths, prefix, prefix+"-more")
	}
	for _, host := range slices.Compact(hosts) {
		for _, path := range paths {
			wanted, taken := a.routes.Match(host, path), live.Match(host, path)
			// One that reaches another wanted route's upstream need only meet that route's rule.
			_, alsoWanted := a.routes[taken]
			if alsoWanted && wanted != "" && live[taken].Port != a.routes[wanted].Port {
				wanted = taken
			}
			if excess := a.rules[wanted].exceededBy(live[taken]); excess != "" {
				return host + path + " " + excess
			}
		}
	}
	return ""
}

func (r rule) exceededBy(live rig.Route) string {
	switch {
	case !live.Serves():
		return ""
	case r.closed:
		return "answers, though it is private and there is no auth service"
	case r.needsAuth && live.Auth == 0:
		return "is public, though it must be behind auth"
	case !within(parseRanges(strings.Fields(live.From)...), r.ranges):
		return "admits more than its policy's source-ranges"
	}
	return ""
}

// admitsMore reports whether a Service lets in clients from outside both the cluster and the ranges.
func admitsMore(service corev1.Service, ranges []netip.Prefix) bool {
	if len(ranges) == 0 || service.Spec.Type == corev1.ServiceTypeClusterIP {
		return false
	}
	return service.Spec.Type == corev1.ServiceTypeNodePort || !within(parseRanges(service.Spec.LoadBalancerSourceRanges...), ranges)
}

// within reports whether the ranges hold every source of a filter's own. An empty list stands for every source.
func within(own, ranges []netip.Prefix) bool {
	if len(ranges) == 0 || len(own) == 0 {
		return len(ranges) == 0
	}
	return !slices.ContainsFunc(own, func(admitted netip.Prefix) bool {
		return !slices.ContainsFunc(ranges, func(allowed netip.Prefix) bool {
			return allowed.Bits() <= admitted.Bits() && allowed.Contains(admitted.Addr())
		})
	})
}

// tooWide reports whether any of the gateway's Services admits more than source-ranges.
func (w *world) tooWide(r *rig.Rendered) bool {
	return slices.ContainsFunc(r.Services, func(service corev1.Service) bool { return admitsMore(service, w.ranges()) })
}

// lastResort names, by backend, what the charm must delete when it cannot correct access.
var lastResort = map[string][]string{"traefik": {"deployments"}, "istio": {"gateways"}, "ingress": {"ingresses"}, gatewayAPI: {"httproutes", "tcproutes"}}

// judgeAccess checks that a cluster lets through no more than was asked, or that this could not be helped and the unit says so.
func (w *world) judgeAccess(c *cluster, limit access) {
	for _, way := range c.ways(w.look(c)) {
		switch excess := limit.exceededBy(way); {
		case excess == "" || way.stopping:
		case !way.held && !slices.Contains(lastResort[way.backend], c.front.outage().refused):
			w.failf("%s: %s is looser than asked: %s", c.name, way, excess)
		case !w.says(stillOpen):
			w.failf("%s: no status says %q of %s, though %s", c.name, stillOpen, way, excess)
		}
	}
}

// judgeServingNothing checks that the claim is true of a cluster, whether or not the charm can reach it.
func (w *world) judgeServingNothing(c *cluster) {
	claimed := slices.ContainsFunc(w.statuses, func(message string) bool {
		aboutMember := strings.HasPrefix(message, "member ")
		return strings.Contains(message, servingNothing) && (c == w.member || !aboutMember)
	})
	if !claimed {
		return
	}
	for _, way := range c.ways(w.look(c)) {
		// Nobody can tell whether a running Traefik has read its new file, or has ended its connections.
		notRestarted := way.pod != nil && c.HasServed(*way.pod)
		if way.config.Serves() || notRestarted {
			w.failf("%s: it says %q, but %s may still serve", c.name, servingNothing, way)
		}
	}
}

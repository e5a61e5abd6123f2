package soak

import (
	"slices"

	"github.com/lintel/lintel/tests/internal/rig"
)

// problem is a reason why the gateway must not be active, with an operation that ends it.
type problem struct {
	what string
	fix  func()
	// harmless says that it may be in the way of nothing, so that the gateway may be active all the same.
	harmless bool
}

type problemList []problem

func (l *problemList) add(wrong bool, what string, fix func()) {
	if wrong {
		*l = append(*l, problem{what: what, fix: fix})
	}
}

func (l *problemList) addHarmless(wrong bool, what string, fix func()) {
	if wrong {
		*l = append(*l, problem{what: what, fix: fix, harmless: true})
	}
}

// problems returns all that is wrong with what has been asked, or with the clusters.
func (w *world) problems() []problem {
	return slices.Concat(w.optionProblems(), w.routeProblems(), w.policyProblems(), w.authProblems(), w.tlsProblems(), w.hostProblems(), w.clusterProblems(w.home), w.clusterProblems(w.member))
}

func (w *world) setting(name, value string) func() { return func() { w.configure(name, value) } }

func (w *world) optionProblems() (all problemList) {
	for _, name := range optionNames {
		all.add(!w.valid(name), "invalid "+name, w.setting(name, w.inForce[name]))
	}
	listeners := w.inForce["listeners"]
	_, udp := optionListeners[listeners]["UDP 53"]
	all.add(w.unfilterable, "source-ranges without a LoadBalancer", func() {
		pick(w, w.setting("source-ranges", ""), w.setting("gateway_service_type", "LoadBalancer"))()
	})
	switch w.backend() {
	case "ingress":
		all.add(listeners != "", "listeners on an Ingress", w.setting("listeners", ""))
		all.add(w.inForce["routes"] == rewriteRoute, "a rewrite on an Ingress", w.setting("routes", twoRoutes))
		all.add(w.inForce["source-ranges"] != "", "source-ranges on an Ingress", w.setting("source-ranges", ""))
		return all
	case gatewayAPI:
		all.add(w.inForce["source-ranges"] != "", "source-ranges on a Gateway", w.setting("source-ranges", ""))
		return all
	case "istio":
		all.add(udp, "UDP on Istio", w.setting("listeners", openTCP))
		all.add(w.inForce["default-gateway"] == takenGateway, "someone else's Gateway", w.setting("default-gateway", "istio-gateway"))
	}
	all.add(w.inForce["proxy-image"] == rig.MissingImage, "no image", w.setting("proxy-image", ""))
	return all
}

func (w *world) routeProblems() (all problemList) {
	needsPlace := false
	for _, web := range w.webs {
		needsPlace = needsPlace || web.served != nil && web.served.toUnits
		asAsked := web.data == good && web.served != nil && *web.served == web.route
		refused := w.placed(web.route).rewrites && w.backend() == "ingress" || web.stringPrefix && w.backend() == gatewayAPI
		all.add(!asAsked || refused, "not the route that "+web.app+" asks for", func() {
			if web.data == good && w.chance(50) {
				w.removeWeb(web)
			} else {
				w.fillWeb(web, good)
			}
		})
	}
	unnamed := w.inForce["external-hostname"] == ""
	all.add(needsPlace && unnamed && w.is("routing-mode", "subdomain"), "no domain", w.setting("external-hostname", hostname))
	unaddressed := w.backend() == "ingress" && w.home.Balancer == ""
	all.add(unaddressed && unnamed && slices.ContainsFunc(w.webs, w.needsURL), "no URL", func() { w.newBalancer(w.home) })
	return all
}

func (w *world) authProblems() (all problemList) {
	refused := len(w.auths) > 0 && w.inexpressible()
	if w.backend() == gatewayAPI {
		refused = len(w.auths) > 0 && w.auths[0].endpoint == "ingress-auth"
	}
	all.add(w.authFails() || refused, "closed", func() {
		switch {
		case len(w.auths) == 0:
			w.configure("require-auth", "false")
		case len(w.auths) == 1 && w.auths[0].data != good:
			w.fillAuth(w.auths[0], good)
		default:
			w.removeAuth(pick(w, w.auths...))
		}
	})
	return all
}

func (w *world) clusterProblems(c *cluster) (all problemList) {
	r, outage, inUse := w.look(c), c.front.outage(), c == w.home || w.listed
	restore := func() { w.setOutage(c, noOutage) }
	all.add(outage.down && (inUse || !isEmpty(r)), c.name+" cannot be reached", restore)
	all.addHarmless(outage != noOutage, c.name+" has an outage", restore)
	all.addHarmless(holdsIngress(r), c.name+" holds an Ingress", func() { w.setFinalizers(c, false) })
	resume := func() { w.setStalled(c, false) }
	all.addHarmless(c.Stalled, c.name+" starts no pods", resume)
	if !inUse {
		return all
	}
	for _, a := range w.auths {
		all.add(a.downIn[c], c.name+" has no ready pod of "+a.app, func() { w.setAuthReady(c, a, true) })
	}
	newBalancer := func() { w.newBalancer(c) }
	if w.backend() == "ingress" {
		all.add(w.changing(c) && len(r.Ingresses) > 0, c.name+" waits for the Ingress to serve", newBalancer)
		return all
	}
	if w.backend() == gatewayAPI {
		all.add(c.Balancer == "", c.name+" has no address", newBalancer)
		return all
	}
	all.add(c.Stalled && !w.rolledOut(r), c.name+" has a stalled rollout", resume)
	all.add(w.is("gateway_service_type", "LoadBalancer") && c.Balancer == "", c.name+" has no address", newBalancer)
	all.add(w.is("gateway_service_type", "NodePort") && c.node == "", c.name+" has no node", func() { w.newNode(c) })
	all.add(w.backend() == "istio" && !c.istiod, c.name+" has no istiod", func() { w.setIstiod(c, true) })
	return all
}

// hindered reports whether something may keep the charm from making a cluster as it was asked.
func (w *world) hindered(c *cluster) bool {
	switch {
	case c.front.outage() != noOutage, holdsIngress(w.look(c)):
		return true
	case c == w.member && !w.listed:
		return false
	case c == w.member && w.home.front.outage().refused == "services":
		return true // its Service is a copy of the one at home
	case w.backend() != "istio":
		return false
	case w.refusesEveryRoute() && slices.ContainsFunc(c.ways(w.look(c)), func(old way) bool { return old.backend != "istio" && old.config.Serves() }):
		return true // the old way in stays
	}
	return !c.istiod || c == w.home && w.inForce["default-gateway"] == takenGateway
}

// stalls reports whether the proxy's new pods would never become ready in a cluster.
func (w *world) stalls(c *cluster) bool {
	return c.Stalled || w.inForce["proxy-image"] == rig.MissingImage
}

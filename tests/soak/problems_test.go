package soak

import (
	"slices"

	"github.com/lintel/lintel/tests/internal/rig"
)

// problem is a reason why the gateway must not be active, with an operation that ends it.
type problem struct {
	what string
	fix  func()
}

// problems returns all that is wrong with what has been asked.
func (w *world) problems() (all []problem) {
	add := func(wrong bool, what string, fix func()) {
		if wrong {
			all = append(all, problem{what, fix})
		}
	}
	set := func(name, value string) func() { return func() { w.configure(name, value) } }
	for _, name := range optionNames {
		add(!w.valid(name), "invalid "+name, set(name, w.inForce[name]))
	}

	routes, refused := w.table()
	needsPlace, needsURL := false, false
	for _, web := range w.webs {
		if web.data == good && web.dialect != "kubeflow" {
			needsPlace, needsURL = true, needsURL || !slices.Contains(refused, web)
		}
	}
	for _, web := range refused {
		add(true, "no route for "+web.app, func() {
			if web.data == good {
				w.removeWeb(web)
			} else {
				w.fillWeb(web, good)
			}
		})
	}
	add(needsPlace && w.is("routing-mode", "subdomain") && w.inForce["external-hostname"] == "", "no domain", set("external-hostname", hostname))

	if w.backend() == "ingress" {
		add(w.inForce["listeners"] != "", "listeners on an Ingress", set("listeners", ""))
		add(w.inForce["routes"] == rewriteRoute && routes["/shop"] == 0, "a rewrite on an Ingress", set("routes", twoRoutes))
		add(needsURL && w.home.Balancer == "" && w.inForce["external-hostname"] == "", "no URL", w.newBalancer)
	} else {
		add(w.is("gateway_service_type", "LoadBalancer") && w.home.Balancer == "", "no address", w.newBalancer)
		add(w.is("gateway_service_type", "NodePort") && w.node == "", "no node", w.newNode)
		add(w.inForce["proxy-image"] == rig.MissingImage, "no image", set("proxy-image", ""))
		add(w.backend() == "istio" && w.inForce["listeners"] == udpListener, "UDP on Istio", set("listeners", tcpListener))
	}

	_, closed := w.authService()
	add(closed, "closed", func() {
		switch {
		case len(w.auths) == 0:
			w.configure("require-auth", "false")
		case len(w.auths) == 1 && w.auths[0].data != good:
			w.fillAuth(w.auths[0], good)
		default:
			w.removeAuth(pick(w, w.auths...))
		}
	})
	return append(all, w.tlsProblems()...)
}

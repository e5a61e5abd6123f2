package soak

import (
	"testing"
	"time"

	"github.com/lintel/lintel/tests/internal/rig"
)

// TestSequences runs, under the soak's oracle, orders of events that chance seldom finds.
func TestSequences(t *testing.T) {
	tests := map[string]func(w *world){
		"closing takes away an Ingress that had an address": func(w *world) {
			w.configure("backend", "ingress")
			w.addWeb("v2", good)
			w.judge()
			w.configure("require-auth", "true")
		},
		"a revoked certificate is not replaced": func(w *world) {
			w.addProvider("signs")
			w.judge()
			w.setMood("sleeps")
			w.revoke()
			w.setMood("signs")
		},
		"auth comes while a change of name and backend has stalled": func(w *world) {
			w.configure("proxy-image", rig.MissingImage)
			w.configure("gateway-service-name", "front")
			w.configure("backend", "istio")
			w.judge()
			w.addAuth("forward-auth", good)
		},
		"auth returns to pods that were opened and then left behind": func(w *world) {
			first := w.addAuth("forward-auth", good)
			w.judge()
			w.configure("proxy-image", rig.MissingImage)
			w.removeAuth(first)
			w.judge()
			w.configure("backend", "istio")
			w.judge()
			w.addAuth("forward-auth", good)
		},
		"auth comes while a change of backend has stalled": func(w *world) {
			w.configure("proxy-image", rig.MissingImage)
			w.configure("backend", "istio")
			w.judge()
			w.addAuth("forward-auth", good)
		},
		"auth goes while a change to Istio waits for istiod": func(w *world) {
			w.configure("require-auth", "true")
			w.configure("listeners", openTCP)
			provider := w.addAuth("forward-auth", good)
			w.judge()
			w.setIstiod(w.home, false)
			w.configure("backend", "istio")
			w.judge()
			w.removeAuth(provider)
		},
		"a listener loses unauthenticated while default-gateway is someone else's": func(w *world) {
			w.configure("backend", "istio")
			w.configure("listeners", openTCP)
			w.addAuth("forward-auth", good)
			w.judge()
			w.configure("default-gateway", takenGateway)
			w.judge()
			w.configure("listeners", tcpListener)
		},
		"auth is required of an Ingress that a finalizer holds": func(w *world) {
			w.configure("backend", "ingress")
			w.judge()
			w.setFinalizers(w.home, true)
			w.configure("require-auth", "true")
			w.judge()
			w.setFinalizers(w.home, false)
		},
		"source-ranges come to an Ingress while the type is NodePort": func(w *world) {
			w.configure("backend", "ingress")
			w.configure("gateway_service_type", "NodePort")
			w.judge()
			w.configure("source-ranges", wideRange)
			w.judge()
			w.configure("backend", "traefik")
		},
		"source-ranges narrow while Services cannot be written": func(w *world) {
			w.addMember()
			w.configure("source-ranges", wideRange)
			w.judge()
			w.setOutage(w.member, outage{refused: "services"})
			w.configure("source-ranges", narrowRange)
			w.judge()
			w.setOutage(w.member, noOutage)
		},
		"the auth service changes while Secrets cannot be written": func(w *world) {
			provider := w.addAuth("forward-auth", good)
			w.judge()
			w.setOutage(w.home, outage{refused: "secrets"})
			w.fillAuth(provider, good)
			w.judge()
			w.setOutage(w.home, noOutage)
		},
		"the auth filter is edited while it cannot be written": func(w *world) {
			w.configure("backend", "istio")
			w.addAuth("forward-auth", good)
			w.judge()
			w.setOutage(w.home, outage{refused: "envoyfilters"})
			for _, name := range w.names(w.home, "envoyfilters") {
				w.edit(w.home, "envoyfilters", name, edits["envoyfilters"])
			}
		},
		"an Ingress stays until a proxy serves": func(w *world) {
			w.configure("backend", "ingress")
			w.judge()
			w.configure("proxy-image", rig.MissingImage)
			w.configure("backend", "traefik")
			w.judge()
			w.configure("routes", rivalRoute)
			w.judge()
			w.configure("proxy-image", "")
		},
		"a proxy stays until an Ingress has an address or has waited for one": func(w *world) {
			w.configure("gateway_service_type", "NodePort")
			w.addWeb("v2", good)
			w.setBalancer(w.home, "")
			w.judge()
			w.configure("backend", "ingress")
			w.judge()
			w.advance(2 * addressTimeout)
		},
		"an Ingress stays until one under a new name has an address": func(w *world) {
			w.configure("backend", "ingress")
			w.addWeb("v2", good)
			w.judge()
			w.configure("gateway-service-name", "front")
		},
		"a finalizer holds the Ingress after a proxy has replaced it": func(w *world) {
			w.configure("backend", "ingress")
			w.judge()
			w.setFinalizers(w.home, true)
			w.configure("backend", "traefik")
		},
		"the old Service cannot be deleted after an Ingress has replaced it": func(w *world) {
			w.configure("backend", "istio")
			w.judge()
			w.setOutage(w.home, outage{refused: "services"})
			w.configure("backend", "ingress")
		},
		"a proxy with auth stays while the new backend cannot check it": func(w *world) {
			provider := w.addAuth("forward-auth", good)
			w.addWeb("v2", good)
			w.judge()
			w.configure("backend", "ingress")
			w.judge()
			w.fillAuth(provider, good)
		},
		"Istio's Gateway follows a new name only once its pods serve": func(w *world) {
			w.configure("backend", "istio")
			w.addAuth("forward-auth", good)
			w.judge()
			w.setStalled(w.home, true)
			w.configure("gateway-service-name", "front")
			w.judge()
			w.setStalled(w.home, false)
		},
		"auth goes while a change from Istio has stalled": func(w *world) {
			w.configure("backend", "istio")
			provider := w.addAuth("forward-auth", good)
			w.judge()
			w.setStalled(w.home, true)
			w.configure("backend", "traefik")
			w.configure("routes", rivalRoute)
			w.judge()
			w.removeAuth(provider)
		},
		"closing meets a member that is stalled, and then one that is down": func(w *world) {
			w.addMember()
			w.judge()
			w.setStalled(w.member, true)
			w.configure("require-auth", "true")
			w.judge()
			w.setStalled(w.member, false)
			w.configure("require-auth", "false")
			w.judge()
			w.setOutage(w.member, outage{down: true})
			w.configure("require-auth", "true")
			w.judge()
			w.setOutage(w.member, noOutage)
		},
		"a member is dropped while it is down": func(w *world) {
			w.addMember()
			w.addWeb("v2", good)
			w.judge()
			w.setOutage(w.member, outage{down: true})
			w.dropMember()
			w.judge()
			w.setOutage(w.member, noOutage)
		},
		"a route turns invalid, incomplete, and to a prefix that is held": func(w *world) {
			older, newer := w.addWeb("kubeflow", good), w.addWeb("kubeflow", good)
			w.moveWeb(older, "/a")
			w.moveWeb(newer, "/b")
			withURL := w.addWeb("v2", good)
			for _, content := range []data{bad, missing} {
				w.judge()
				w.fillWeb(newer, content)
				w.fillWeb(withURL, content)
			}
			w.judge()
			w.moveWeb(newer, "/a")
			w.judge()
			w.removeWeb(older)
		},
		"a route that an Ingress cannot express comes and goes": func(w *world) {
			w.addMember()
			w.configure("backend", "ingress")
			w.configure("routes", rewriteRoute)
			w.judge()
			w.configure("routes", twoRoutes)
		},
		"options of other backends are invalid, and have no last good value": func(w *world) {
			w.configure("class-name", "My_Class")
			w.configure("default-gateway", "Not_A_Name")
			w.judge()
			w.edit(w.home, "secrets", recordName, "")
			w.configure("routes", rivalRoute)
		},
		"a public route is made private while Secrets cannot be written": func(w *world) {
			w.addMember()
			w.addAuth("forward-auth", good)
			w.setPolicies(public("/docs"))
			w.judge()
			w.setOutage(w.member, outage{refused: "secrets"})
			w.setPolicies()
			w.judge()
			w.setOutage(w.member, noOutage)
		},
		"a route's access loosens and tightens while EnvoyFilters cannot be written": func(w *world) {
			w.configure("backend", "istio")
			w.configure("auth-scope", "listed")
			provider := w.addAuth("forward-auth", good)
			w.listApps(provider, "api")
			w.judge()
			w.setOutage(w.home, outage{refused: "envoyfilters"})
			w.listApps(provider)
			w.judge()
			w.setPolicies(policy{App: "docs", Ranges: []string{narrowRange}})
			w.judge()
			w.setOutage(w.home, noOutage)
		},
		"a route is made private on an Ingress that cannot be written": func(w *world) {
			w.configure("backend", "ingress")
			w.judge()
			w.setOutage(w.home, outage{refused: "ingresses"})
			w.setPolicies(private("/docs"))
			w.judge()
			w.setOutage(w.home, noOutage)
		},
		"a route is made private while a change of backend has stalled": func(w *world) {
			w.addAuth("forward-auth", good)
			w.setPolicies(public("/docs"))
			w.judge()
			w.setStalled(w.home, true)
			w.configure("backend", "istio")
			w.judge()
			w.setPolicies(public("/docs"), private("/docs"))
			w.judge()
			w.setStalled(w.home, false)
		},
		"closing gives no URL to a route whose ranges an Ingress cannot apply": func(w *world) {
			w.configure("backend", "ingress")
			w.configure("external-hostname", hostname)
			w.setPolicies(policy{App: w.addWeb("v2", good).app, Ranges: []string{narrowRange}})
			w.judge()
			w.configure("require-auth", "true")
		},
		"every route has a rate limit when the backend changes to Istio": func(w *world) {
			w.setPolicies(policy{RateLimit: "100/s"})
			w.judge()
			w.configure("backend", "istio")
			w.judge()
			w.setPolicies(policy{App: "api", RateLimit: "100/s"})
			w.judge()
			w.setPolicies(policy{RateLimit: "100/s"})
			w.configure("gateway-service-name", "front")
			w.judge()
			w.setPolicies()
		},
		"no typo in route-policies opens a route": func(w *world) {
			w.addAuth("forward-auth", good)
			w.setPolicies(policy{App: "api", Public: new(true), Ranges: []string{narrowRange}})
			for _, typo := range typos {
				w.judge()
				w.mistypePolicies(typo, public("/docs"))
			}
			w.configure("auth-scope", "listed")
			w.configure("routes", rivalRoute)
			w.addWeb("v2", good)
			w.judge()
			w.setPolicies()
		},
		"a route is removed from a Gateway while the proxy is still in place": func(w *world) {
			w.setBalancer(w.home, "")
			w.configure("gateway_service_type", "NodePort")
			w.judge()
			w.configure("backend", gatewayAPI)
			w.judge()
			w.configure("routes", rivalRoute)
		},
		"every change to and from gateway-api, with a member": func(w *world) {
			w.addMember()
			w.addWeb("v2", good)
			w.configure("listeners", openUDP)
			for _, backend := range []string{gatewayAPI, "istio", gatewayAPI, "ingress", gatewayAPI, "traefik"} {
				w.judge()
				w.configure("backend", backend)
			}
		},
		"a Gateway's routes cannot be written when auth comes": func(w *world) {
			w.configure("backend", gatewayAPI)
			w.configure("listeners", tcpListener)
			w.judge()
			w.setOutage(w.home, outage{refused: "httproutes"})
			w.addAuth("forward-auth", good)
			w.judge()
			w.setOutage(w.home, outage{refused: "gateways"})
			w.setPolicies(public("/docs"))
			w.judge()
			w.setOutage(w.home, noOutage)
		},
		"a member is dropped while a finalizer holds its Ingress": func(w *world) {
			w.addMember()
			w.configure("backend", "ingress")
			w.judge()
			w.setFinalizers(w.member, true)
			w.dropMember()
			w.judge()
			w.configure("require-auth", "true")
			w.judge()
			w.setFinalizers(w.member, false)
		},
		"TLS is removed while a Gateway's routes cannot be written": func(w *world) {
			w.configure("backend", gatewayAPI)
			w.newSecret(good, true)
			w.judge()
			w.setOutage(w.home, outage{refused: "httproutes"})
			w.resetSecret()
			w.judge()
			w.setOutage(w.home, noOutage)
		},
		"NodePort is chosen beside source-ranges while a backend with no Service is in force": func(w *world) {
			w.configure("source-ranges", wideRange)
			w.judge()
			w.configure("backend", gatewayAPI)
			w.configure("gateway_service_type", "NodePort")
			w.judge()
			w.advance(11 * time.Minute)
			if w.judge(); w.says("no controller has taken") {
				w.failf("it blames the controller for a Gateway that it has not made")
			}
			w.configure("backend", "traefik")
		},
		"route-policies has a typo and no last good value": func(w *world) {
			w.setPolicies(policy{Ranges: []string{narrowRange}})
			w.judge()
			w.mistypePolicies(typos[0])
			w.judge()
			w.losePolicies()
			for _, backend := range []string{"istio", "ingress", gatewayAPI, "traefik"} {
				w.judge()
				w.configure("backend", backend)
			}
			w.setPolicies()
		},
	}
	for name, sequence := range tests {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 1)
			w.configure("routes", twoRoutes)
			w.judge()
			sequence(w)
			w.judge()
			w.pass()
		})
	}
}

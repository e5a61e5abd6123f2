// Package gateway is the ingress-gateway charm: a Service and a proxy that carry
// traffic to other charms, with a status that says what is true.
//
// Each reconcile reads its inputs, lets the last good value stand in for any that
// is invalid or unreadable, and renders everything from the result. So one bad
// input is reported, but drops no traffic and holds up no other change.
package gateway

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const charmName = "ingress-gateway"

// The reasons of the gateway's statuses, besides the framework's and the causes in package address.
const (
	badRelation    status.Reason = "InvalidRelation"
	earlyRelation  status.Reason = "IncompleteRelation"
	badCertificate status.Reason = "InvalidCertificate"
	noCertificate  status.Reason = "NoCertificate"
	authClosed     status.Reason = "AuthClosed"
	unsupported    status.Reason = "Unsupported"
	badRecord      status.Reason = "InvalidRecord"
)

// gateway holds what the steps of one reconcile hand on to each other.
type gateway struct {
	kube *kube.Client

	// What an action asks of the steps.
	adopting *adoptParams // take over the Python charms' objects
	thorough bool         // gather the evidence for hints too
	forget   string       // give up cleaning this dropped member

	site    spec.Site
	home    site
	record  record // updated by the steps, and saved at the end
	options spec.Options
	// badOption is returned by a step that needs an option which has never been
	// valid. It has been reported already, and so is not counted twice.
	badOption status.Status

	loaded    bool            // the record and the options are known
	forgot    bool            // there was such a member
	adopted   bool            // nothing is left to take over
	unadopted bool            // the Python charms' objects are there, and still theirs
	address   *address.Result // nil if it could not be found out
	front     front
	requests  []request
	table     []spec.Route
	tabled    bool   // the table is complete
	guarded   bool   // the routes and their guard are in the cluster
	mounted   string // a digest of the configuration that the pods mount
	proxy     proxyState
	members   []outcome
}

// New returns the charm.
func New() charm.Charm {
	g := &gateway{kube: kube.New()}
	leader := func(name string, run stepFunc, needs ...string) charm.Step {
		return charm.Step{Name: name, Run: run, Needs: needs, LeaderOnly: true}
	}
	return charm.Charm{
		Cluster: g.kube,
		Steps: []charm.Step{
			leader("options", g.readOptions),
			leader("takeover", g.takeOver, "options"),
			leader("control plane", g.keepControlPlane, "takeover"),
			leader("service", g.keepService, "takeover"),
			leader("address", g.findAddress, "service"),
			leader("certificate", g.keepCertificate, "takeover"),
			leader("auth", g.decideGuard, "takeover"),
			leader("routes", g.keepRoutes, "auth"),
			leader("proxy", g.keepProxy, "routes"),
			leader("members", g.keepMembers, "auth"),
			leader("seal", g.seal),
			leader("publish", g.publish, "routes"),
			leader("mesh", g.publishMesh),
			leader("observability", g.publishObservability, "takeover"),
			leader("record", g.saveRecord, "takeover"),
			{Name: "unit", Run: keepUnitData},
		},
		Actions: map[string]charm.Action{
			"adopt":       charm.ActionFunc(g.adopt),
			"diagnose":    charm.ActionFunc(g.diagnose),
			"get-address": charm.ActionFunc(g.getAddress),
			"list-routes": charm.ActionFunc(g.listRoutes),
			"plan":        charm.ActionFunc(g.plan),
			"reconcile":   charm.ActionFunc(g.reconcile),
		},
		Teardown: g.teardown,
	}
}

type stepFunc = func(context.Context, *charm.Unit) (status.Status, error)

// wanted returns what the steps so far have decided.
func (g *gateway) wanted() spec.Spec {
	return spec.Spec{
		App: g.site.App, Namespace: g.site.Namespace, Options: g.options, Table: g.table, Guard: g.record.Guard,
		TLS: g.record.TLS, CA: g.record.CA, HTTPSPort: g.front.https, Class: g.record.Class, Istiod: g.istiod(),
	}
}

// spec returns as much of that as the backend can express.
func (g *gateway) spec() (fitted spec.Spec, cannot []string) {
	return backendFor(g.options).Fit(g.wanted())
}

// Package gateway is the ingress-gateway charm: a Service and a proxy that carry
// traffic to other charms, with a status that says what is true.
//
// This package is the list of steps, the actions, and what is published to other
// charms. Each reconcile reads Juju, builds one Config by a pure function, and
// makes every cluster match it. docs/architecture.md shows the parts.
package gateway

import (
	"context"
	"errors"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/adopt"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/members"
	"github.com/lintel/lintel/gateway/internal/record"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const charmName = "ingress-gateway"

// gateway holds the result of each step, in the order of the steps.
type gateway struct {
	kube *kube.Client
	// request is set by an action before it runs the steps, which only read it.
	request request

	store        charm.Output[*record.Store]
	authOwner    charm.Output[authOwner]
	built        charm.Output[built]
	legacy       charm.Output[adopt.Legacy]
	last         charm.Output[record.Record] // as it was loaded, with whatever was adopted
	istiod       charm.Output[controlplane.State]
	exposed      charm.Output[deploy.Exposed]
	certificates charm.Output[cert.Decision]
	group        charm.Output[members.Group]
	targets      charm.Output[deploy.Targets]
	atHome       charm.Output[deploy.Result]
	inMembers    charm.Output[[]members.Result]
	unpublished  charm.Output[time.Time]
}

// New returns the charm.
func New() charm.Charm {
	g := &gateway{kube: kube.New()}
	leader := func(name string, run func(context.Context, *charm.Unit) (status.Status, error), needs ...string) charm.Step {
		return charm.Step{Name: name, Run: run, Needs: needs, LeaderOnly: true}
	}
	return charm.Charm{
		Cluster: g.kube,
		Steps: []charm.Step{
			// Read, and decide.
			leader("record", g.loadRecord),
			leader("config", g.buildConfig),
			leader("read ahead", g.readAhead, "record", "config"),
			leader("old charms", g.findLegacy, "record", "config"),
			leader("adoption", g.adoptLegacy, "old charms"),

			// Write what the routes depend on.
			leader("control plane", g.keepControlPlane, "adoption"),
			leader("address", g.findAddress, "adoption"),
			leader("certificate", g.keepCertificates, "address"),
			leader("ask for CAs", askForCAs),
			leader("member list", g.listMembers, "adoption"),

			// Write the routes and the proxy, and check that nothing is left too open.
			// They do not need the certificate step, as its failure must not hold up auth.
			leader("apply at home", g.applyAtHome, "address"),
			leader("apply in members", g.applyInMembers, "member list"),
			leader("access", g.enforceAccess),

			// Say how it stands. Of two equal problems, juju status shows the earlier.
			leader("routes", g.reportRoutes, "adoption"),
			leader("clusters", g.reportClusters, "adoption"),
			leader("urls", g.publishURLs, "apply at home"),
			leader("mesh", g.publishMesh, "config"),
			leader("observability", g.publishObservability, "apply at home"),

			leader("old control plane", g.removeControlPlane, "apply at home"),
			leader("save", g.saveRecord, "adoption"),
			{Name: "unit", Run: keepUnitData},
		},
		Actions: map[string]charm.Action{
			"adopt":       charm.ActionFunc(g.adopt),
			"diagnose":    charm.ActionFunc(g.diagnose),
			"get-address": charm.ActionFunc(g.getAddress),
			"list-routes": charm.ActionFunc(g.listRoutes),
			"plan":        charm.ActionFunc(g.plan),
			"reconcile":   charm.ActionFunc(g.reconcile),

			"show-external-endpoints": g.showEndpoints("external-endpoints", false),
			"show-proxied-endpoints":  g.showEndpoints("proxied-endpoints", true),
		},
		Teardown: g.teardown,
	}
}

func (g *gateway) home(u *charm.Unit) deploy.Cluster {
	return deploy.Cluster{Cluster: backend.Cluster{
		Kube: g.kube, App: u.App, Namespace: u.Model, Backend: g.config(u).Backend, Retain: g.config(u).Retain,
		Hints: g.request.hints, EveryNode: g.request.everyNode || g.request.hints, Insist: g.request.insist, Now: u.Now(),
	}}
}

// getOr returns a step's result, or the fallback if the step has not run or has failed.
func getOr[T any](u *charm.Unit, output *charm.Output[T], fallback T) T {
	if value, ok := output.Get(u); ok {
		return value
	}
	return fallback
}

// get is for the result of a step that the caller needs, or whose zero value means that nothing was done.
func get[T any](u *charm.Unit, output *charm.Output[T]) T { return getOr(u, output, *new(T)) }

func report(u *charm.Unit, problems ...error) {
	for _, problem := range problems {
		u.ReportError(problem)
	}
}

// reportOutcome reports the problems, and asks for another reconcile after Recheck.
func reportOutcome(u *charm.Unit, outcome spec.Outcome) (status.Status, error) {
	report(u, outcome.Problems...)
	if outcome.Recheck > 0 {
		u.WakeAfter(outcome.Recheck)
	}
	return status.Status{}, nil
}

// teardown removes everything, unless the operator has asked to keep it. If
// that cannot be found out, it removes nothing.
func (g *gateway) teardown(ctx context.Context, u *charm.Unit) error {
	options, err := u.Options(ctx)
	if err != nil || options["retain-on-remove"] == "true" {
		return err
	}
	home := g.home(u)
	if err := home.Remove(ctx); err != nil {
		return err
	}
	store, err := record.Load(ctx, g.kube, u.App)
	if err != nil {
		return err
	}
	// If either fails, the record stays for the next try, or the next application of this name.
	r := store.Loaded
	if err := errors.Join(members.Connect(home, r.Members).Remove(ctx), controlplane.Remove(ctx, u, g.kube, &r.Istiod)); err != nil {
		return err
	}
	return store.Delete(ctx)
}

package gateway

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// request is an ingress relation that could be read.
type request struct {
	relation *charm.Relation
	dialect  ingress.Dialect
	source   string // of its route, if it has one
}

// keepRoutes builds the routing table and writes the proxy's configuration.
// Each relation is judged alone, and no problem with one stops the others.
func (g *gateway) keepRoutes(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if g.options.Lacks(spec.ForRoutes) {
		return g.badOption, nil
	}
	service, err := g.home.service(ctx, g.options.Name)
	if err != nil {
		return status.Status{}, err
	}
	s, _ := g.spec()
	g.front = newFront(s, service, g.address)

	claims := slices.Clone(g.options.Routes)
	g.readRequests(ctx, u)
	for _, number := range slices.Sorted(maps.Keys(g.record.Routes)) {
		if route, ok := g.place(u, g.record.Routes[number]); ok {
			claims = append(claims, route)
		}
	}
	claims = slices.DeleteFunc(claims, func(r spec.Route) bool {
		// If the name is someone else's, there is no Service of ours to lead back to.
		loops := service != nil && len(r.Units) == 0 && r.Target.Service == service.Name && r.Target.Namespace == u.Model
		if loops {
			u.Report(noRoute(r.Source, errors.New("it leads back to the gateway; give another service")))
		}
		return loops
	})
	var refusals []spec.Refusal
	g.table, refusals = spec.Admit(claims)
	for _, refusal := range refusals {
		u.Report(noRoute(claims[refusal.Index].Source, refusal.Err))
	}

	g.tabled = true

	s, cannot := g.spec()
	for _, message := range cannot {
		u.Report(status.Blocked(message).Because(unsupported))
	}
	if !renderable(s) {
		return status.Waiting("waiting for the control plane or the IngressClass"), nil // an earlier step says why
	}
	before, err := g.home.ingress(ctx, s.Name)
	if err != nil {
		return status.Status{}, err
	}
	routes := backendFor(g.options).Routes(s)
	if err := g.home.applyRoutes(ctx, s, routes, u.ReportError); err != nil {
		return status.Status{}, err
	}
	if (before == nil) != (len(routes.Ingresses) == 0) {
		// The address was judged before the Ingress came or went, and the charm's own writes wake nothing.
		u.WakeAfter(time.Second)
	}
	g.guarded, g.mounted = true, routes.Mounted
	return status.Status{}, nil
}

// readRequests brings the record's routes up to date with the ingress
// relations. What cannot be read keeps its last route.
func (g *gateway) readRequests(ctx context.Context, u *charm.Unit) {
	relations, err := u.Relations(ctx, "ingress")
	if err != nil {
		u.ReportError(err)
		return
	}
	last := g.record.Routes
	g.record.Routes = make(map[int]spec.Route, len(relations))
	for _, relation := range relations {
		asked, err := ingress.Read(ctx, relation)
		r := request{relation: relation, dialect: asked.Dialect}
		var route spec.Route
		if err == nil {
			route, err = g.site.RouteFor(asked)
			err = invalid(err)
		}
		switch {
		case err == nil:
			r.source = describe(ctx, relation)
			route.Source = r.source
			g.record.Routes[relation.ID.Number] = route
		case errors.Is(err, hooks.ErrRelationGone):
			continue
		case errors.Is(err, interfaces.ErrIncomplete):
			u.Report(status.Waiting("waiting for a route from " + describe(ctx, relation)).Because(earlyRelation))
			// This dialect needs a unit's host, and a new leader may not have met the units yet.
			if route, ok := last[relation.ID.Number]; ok && asked.Dialect == ingress.TraefikV2 {
				g.record.Routes[relation.ID.Number], r.source = route, route.Source
			}
		case isInvalid(err):
			u.Report(noRoute(describe(ctx, relation), err))
		default:
			u.ReportError(err)
			if route, ok := last[relation.ID.Number]; ok {
				g.record.Routes[relation.ID.Number] = route
			}
			continue
		}
		g.requests = append(g.requests, r)
	}
}

// place applies routing-mode to a relation's route.
func (g *gateway) place(u *charm.Unit, route spec.Route) (spec.Route, bool) {
	if !g.options.Subdomains || route.Plain {
		return route, true
	}
	// A balancer's own name will not do: nobody can add records under it.
	if domain := g.options.ExternalHostname; domain == "" || spec.IsIP(domain) {
		u.Report(status.Blocked("routing-mode=subdomain needs a DNS name; set external-hostname, or routing-mode=path").Because(status.InvalidConfig))
		return route, true // it goes on serving by path
	}
	placed, err := route.UnderDomain(g.options.ExternalHostname)
	if err != nil {
		u.Report(noRoute(route.Source, err))
	}
	return placed, err == nil
}

func noRoute(source string, cause error) status.Status {
	return status.Blocked(fmt.Sprintf("no route for %s: %v", source, cause)).Because(badRelation)
}

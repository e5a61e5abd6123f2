package gateway

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/interfaces/prometheusscrape"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// publish tells related charms their URLs. Its message is the one that an active unit shows.
func (g *gateway) publish(ctx context.Context, u *charm.Unit) (status.Status, error) {
	s, _ := g.spec()
	served := make(map[string]spec.Route, len(s.Table))
	for _, route := range s.Table {
		served[route.Source] = route
	}
	for _, r := range g.requests {
		url := ""
		if route, ok := served[r.source]; ok {
			url = g.front.url(route.Host, route.Prefix)
			if g.address == nil && r.dialect != ingress.Kubeflow {
				continue // not knowing the address is no reason to withdraw a URL
			}
		}
		u.ReportError(ingress.Answer(ctx, r.relation, r.dialect, url))
	}
	u.ReportError(announceApps(ctx, u))

	noun := "routes"
	if len(s.Table) == 1 {
		noun = "route"
	}
	return status.Active(fmt.Sprintf("serving %d %s at %s", len(s.Table), noun, g.front.authority(g.front.host))), nil
}

// announceApps tells a forward-auth provider which applications are behind the gateway.
func announceApps(ctx context.Context, u *charm.Unit) error {
	providers, err := u.Relations(ctx, "forward-auth")
	if err != nil || len(providers) == 0 {
		return err
	}
	relations, err := u.Relations(ctx, "ingress")
	if err != nil {
		return err
	}
	var apps []string
	for _, relation := range relations {
		app, err := relation.App(ctx)
		if err != nil && !errors.Is(err, hooks.ErrRelationGone) {
			return err
		}
		if app != "" {
			apps = append(apps, app)
		}
	}
	slices.Sort(apps)
	return eachRelation(ctx, u, "forward-auth", func(provider *charm.Relation) error {
		return forwardauth.Announce(ctx, provider, slices.Compact(apps))
	})
}

// keepUnitData is the one step that followers run too.
func keepUnitData(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if !u.Leader() {
		// Only the leader's request may stand, or the provider would issue for a former one too.
		u.ReportError(eachRelation(ctx, u, "certificates", func(r *charm.Relation) error { return tlscertificates.Ask(ctx, r) }))
	}
	u.ReportError(eachRelation(ctx, u, "metrics-endpoint", func(r *charm.Relation) error { return prometheusscrape.PublishUnit(ctx, u, r) }))
	return status.Status{}, nil
}

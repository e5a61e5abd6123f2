package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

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
	needy := ""
	for _, r := range g.requests {
		url := ""
		if route, ok := served[r.source]; ok && r.dialect != ingress.Kubeflow {
			if g.address == nil {
				continue // not knowing the address is no reason to withdraw a URL
			}
			url, needy = g.front.url(route.Host, route.Prefix), cmp.Or(needy, r.source)
		}
		u.ReportError(ingress.Answer(ctx, r.relation, r.dialect, url))
	}
	u.ReportError(announceApps(ctx, u))

	serving := "serving " + count(len(s.Table), "route")
	if len(g.record.Members) > 0 {
		serving += " in " + count(len(g.record.Members)+1, "cluster")
	}
	unpublished := g.front.host == "" && usesIngress(g.options)
	if !unpublished || needy == "" {
		g.record.Unpublished = time.Time{}
	}
	switch {
	case unpublished:
		return g.withoutURL(u, serving, needy), nil
	case g.front.host == "":
		return status.Active(serving), nil // the address step says why there is none
	}
	return status.Active(serving + " at " + g.front.authority(g.front.host)), nil
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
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

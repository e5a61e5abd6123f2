package gateway

import (
	"context"
	"fmt"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// readOptions loads the record and decides which options are in force.
func (g *gateway) readOptions(ctx context.Context, u *charm.Unit) (status.Status, error) {
	g.site = spec.Site{App: u.App, Namespace: u.Model, APIServer: u.Getenv("KUBERNETES_SERVICE_HOST")}
	configured, unreadable := u.Options(ctx)
	if err := g.record.load(ctx, g.kube, u); err != nil {
		return status.Status{}, err
	}
	if unreadable != nil {
		if len(g.record.Options) < len(spec.OptionNames()) {
			return status.Status{}, fmt.Errorf("cannot read the options: %w", unreadable)
		}
		u.ReportError(fmt.Errorf("cannot read the options: %w", unreadable))
		configured = g.record.Options
	}
	var problems []error
	g.options, g.record.Options, problems = spec.Resolve(configured, g.record.Options, g.site)
	for _, problem := range problems {
		g.badOption = status.Blocked(problem.Error()).Because(status.InvalidConfig)
		u.Report(g.badOption)
	}
	g.home = newSite(g.kube, u)
	g.home.retain, g.loaded = g.options.Retain, true
	return status.Status{}, nil
}

// assumeOptions is for the steps that run even if [gateway.readOptions] has
// failed. They then go by what is configured, with no last good values.
func (g *gateway) assumeOptions(ctx context.Context, u *charm.Unit) error {
	if g.loaded {
		return nil
	}
	configured, err := u.Options(ctx)
	if err == nil {
		g.options, _, _ = spec.Resolve(configured, nil, g.site)
	}
	return err
}

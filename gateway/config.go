package gateway

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// built is what [spec.Build] has returned.
type built struct {
	config   spec.Config
	lastGood spec.LastGood
	problems spec.Problems
}

func (g *gateway) readInputs(ctx context.Context, u *charm.Unit) (status.Status, error) {
	g.inputs.Set(u, input.Read(ctx, u, backends.Capabilities()))
	return status.Status{}, nil
}

// buildConfig runs even if the record cannot be loaded. Nothing is then written
// from the Config, but it still says what access is asked for.
func (g *gateway) buildConfig(_ context.Context, u *charm.Unit) (status.Status, error) {
	b := g.build(u, get(u, &g.inputs))
	g.built.Set(u, b)
	report(u, b.problems.Options...)
	return status.Status{}, nil
}

func (g *gateway) build(u *charm.Unit, in spec.Inputs) (b built) {
	b.config, b.lastGood, b.problems = spec.Build(in, g.loadedRecord(u).LastGood)
	return b
}

func (g *gateway) config(u *charm.Unit) spec.Config { return get(u, &g.built).config }

func (g *gateway) reportRoutes(_ context.Context, u *charm.Unit) (status.Status, error) {
	report(u, get(u, &g.built).problems.Routes...)
	return status.Status{}, nil
}

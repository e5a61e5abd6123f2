package gateway

import (
	"context"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/adopt"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/gateway/internal/members"
	"github.com/lintel/lintel/gateway/internal/record"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// built is what [spec.Build] was given, and what it returned.
type built struct {
	inputs   spec.Inputs
	config   spec.Config
	lastGood spec.LastGood
	problems spec.Problems
}

// buildConfig runs even if the record cannot be loaded. Nothing is then written
// from the Config, but it still says what access is asked for.
func (g *gateway) buildConfig(ctx context.Context, u *charm.Unit) (status.Status, error) {
	b := g.build(u, g.withInheritedAuth(ctx, u, input.Read(ctx, u, backends.Capabilities())))
	g.built.Set(u, b)
	return reportOutcome(u, b.problems.Options)
}

func (g *gateway) build(u *charm.Unit, in spec.Inputs) built {
	b := built{inputs: in}
	last := spec.LastGood{Unreadable: true}
	if store, ok := g.store.Get(u); ok {
		last = store.Loaded.LastGood
	}
	b.config, b.lastGood, b.problems = spec.Build(in, last)
	return b
}

// config returns the Config as far as the home cluster can serve it, once that is known.
func (g *gateway) config(u *charm.Unit) spec.Config {
	if exposed, ok := g.exposed.Get(u); ok {
		return exposed.Config
	}
	return get(u, &g.built).config
}

func (g *gateway) reportRoutes(_ context.Context, u *charm.Unit) (status.Status, error) {
	return reportOutcome(u, get(u, &g.built).problems.Routes)
}

// findLegacy looks for the objects of the Python charms. The Service is adopted last,
// so if the gateway owns it, nothing is left to adopt.
func (g *gateway) findLegacy(ctx context.Context, u *charm.Unit) (status.Status, error) {
	home, config := g.home(u), g.config(u)
	if service, err := home.Service(ctx, config.Name); err != nil || service != nil && g.request.adopt == nil {
		return status.Status{}, err
	}
	legacy, err := adopt.Find(ctx, home.Cluster, config)
	g.legacy.Set(u, legacy)
	return status.Status{}, err
}

// adoptLegacy holds back every write while those objects are there, until the adopt action says to take them.
func (g *gateway) adoptLegacy(ctx context.Context, u *charm.Unit) (_ status.Status, err error) {
	last, b, params := g.loadedRecord(u), get(u, &g.built), g.request.adopt
	last.Application = get(u, &g.authOwner).application
	if legacy := get(u, &g.legacy); legacy.Any() {
		if params == nil {
			return adopt.Pending(u.App), nil
		}
		last, err = legacy.Take(ctx, g.home(u).Cluster, b.config, b.problems, get(u, &g.store), last)
	}
	if err == nil && params != nil && params.ControlPlane {
		err = controlplane.Adopt(ctx, u, g.kube, controlplane.OptionsOf(b.config.Mesh), &last.Istiod)
	}
	g.last.Set(u, last)
	return status.Status{}, err
}

func (g *gateway) awaitsAdoption(u *charm.Unit) bool {
	_, adopted := g.last.Get(u)
	return !adopted && get(u, &g.legacy).Any()
}

func (g *gateway) loadRecord(ctx context.Context, u *charm.Unit) (status.Status, error) {
	store, err := record.Load(ctx, g.kube, u.App)
	g.store.Set(u, store)
	return status.Status{}, err
}

// loadedRecord is zero if the record could not be loaded.
func (g *gateway) loadedRecord(u *charm.Unit) record.Record {
	return getOr(u, &g.store, &record.Store{}).Loaded
}

// nextRecord returns the last record, with the result of each step that has one so far.
func (g *gateway) nextRecord(u *charm.Unit) record.Record {
	r := get(u, &g.last)
	r.LastGood = get(u, &g.built).lastGood
	r.Istiod = g.istiodState(u)
	r.State = getOr(u, &g.exposed, deploy.Exposed{Next: r.State.For(g.config(u).Backend)}).Next
	r.Alone = r.Alone || get(u, &g.atHome).Alone
	r.ReadyPods = getOr(u, &g.targets, deploy.Targets{ReadyPods: r.ReadyPods}).ReadyPods
	if at := g.address(u); at.Ready() {
		r.Addresses = at.Stable
	}
	r.Served = g.served(u)
	r.Unpublished = getOr(u, &g.unpublished, r.Unpublished)
	r.Members = getOr(u, &g.group, members.Group{Members: r.Members}).Members
	if results, ok := g.inMembers.Get(u); ok {
		r.Members = nil
		for _, result := range results {
			if !result.Removed {
				r.Members = append(r.Members, result.Member)
			}
		}
	}
	r.Members = slices.Clone(r.Members)
	for i, m := range r.Members {
		r.Members[i].State = m.For(r.Backend)
	}
	return r
}

// save is called before each write that must not be forgotten if the hook dies, and at the end.
func (g *gateway) save(ctx context.Context, u *charm.Unit) error {
	return get(u, &g.store).Save(ctx, g.nextRecord(u), g.config(u).Retain)
}

func (g *gateway) saveRecord(ctx context.Context, u *charm.Unit) (status.Status, error) {
	return status.Status{}, g.save(ctx, u)
}

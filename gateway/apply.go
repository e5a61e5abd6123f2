package gateway

import (
	"context"
	"errors"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/gateway/internal/members"
	"github.com/lintel/lintel/gateway/internal/record"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// backendInput returns what every cluster is to serve.
func (g *gateway) backendInput(u *charm.Unit) backend.Input {
	r := g.nextRecord(u)
	in := backend.Input{Config: g.config(u), CA: r.CA}
	if !in.Mesh.Egress {
		in.TLS = r.TLS
	}
	return in
}

func (g *gateway) applyAtHome(ctx context.Context, u *charm.Unit) (status.Status, error) {
	env := get(u, &g.environment)
	if env == nil {
		return status.Status{}, nil // an earlier step says what the backend lacks
	}
	// A hook that died must not leave a key or auth that the next knows nothing of.
	// But a failure must not hold up stricter access, so it is left for the last step to report.
	_ = g.save(ctx, u)
	in := g.backendInput(u)
	in.Environment = *env
	result := g.home(u).Serve(ctx, in, get(u, &g.address))
	g.atHome.Set(u, result)
	recheck(u, result.Recheck)
	return status.Status{}, nil
}

func (g *gateway) listMembers(ctx context.Context, u *charm.Unit) (status.Status, error) {
	g.group.Set(u, g.connectMembers(ctx, u, g.config(u)))
	return status.Status{}, nil
}

func (g *gateway) connectMembers(ctx context.Context, u *charm.Unit, config spec.Config) members.Group {
	list := g.loadedRecord(u).Members
	if !config.Lacks(spec.ForMembers) {
		var problems []error
		list, problems = members.List(input.Members(ctx, u, config.MemberSecretID), list)
		report(u, problems...)
	}
	return members.Connect(g.home(u), slices.DeleteFunc(slices.Clone(list), g.request.forgets))
}

func (g *gateway) applyInMembers(ctx context.Context, u *charm.Unit) (status.Status, error) {
	group := get(u, &g.group)
	if len(group.Members) == 0 {
		return status.Status{}, nil
	}
	results, err := group.Apply(ctx, g.home(u), members.Task{Input: g.backendInput(u), Hints: g.request.hints, Saved: g.save(ctx, u) == nil})
	g.inMembers.Set(u, results)
	for _, result := range results {
		recheck(u, result.Recheck...)
	}
	return status.Status{}, err
}

// reportClusters comes after the access step, whose problems matter more.
func (g *gateway) reportClusters(_ context.Context, u *charm.Unit) (status.Status, error) {
	report(u, get(u, &g.atHome).Problems...)
	for _, result := range get(u, &g.inMembers) {
		for _, problem := range result.Problems {
			report(u, result.Named(problem))
		}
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

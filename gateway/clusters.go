package gateway

import (
	"context"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/adopt"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/gateway/internal/members"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// readAhead spares the later steps from waiting for one answer of the API server after another.
func (g *gateway) readAhead(ctx context.Context, u *charm.Unit) (status.Status, error) {
	home, config := g.home(u), g.config(u)
	g.kube.ReadAhead(ctx, func(collector *kube.Client) {
		home.Kube = collector
		home.ReadAhead(ctx, config, g.loadedRecord(u).State, config.Policy.Restricts())
		if !config.Can.OwnProxy { // with no Service to show that nothing is left to adopt, each reconcile looks
			_, _ = adopt.Find(ctx, home.Cluster, config)
		}
	})
	return status.Status{}, nil
}

// findAddress makes the Service, looks once for its address, and returns: a unit runs
// one hook at a time, so a sleep would stall the rest. What it has read is watched, so
// an address that comes later wakes the unit. [backend.ServiceAddress] gives the status.
func (g *gateway) findAddress(ctx context.Context, u *charm.Unit) (status.Status, error) {
	exposed := g.home(u).Expose(ctx, g.config(u), deploy.ExposeOptions{Last: get(u, &g.last).State, Istiod: new(g.istiodState(u).Istiod())})
	g.exposed.Set(u, exposed)
	return reportOutcome(u, exposed.Outcome)
}

func (g *gateway) address(u *charm.Unit) backend.Address { return get(u, &g.exposed).Address }

// publicEndpoint returns where clients reach the home cluster.
func (g *gateway) publicEndpoint(u *charm.Unit) backend.Endpoint {
	return g.address(u).Endpoint(g.backendInput(u))
}

// backendInput returns what the home cluster is to serve.
func (g *gateway) backendInput(u *charm.Unit) backend.Input {
	served := g.served(u)
	in := backend.Input{Config: g.config(u), CA: served.Bundle()}
	if arrivesPlain := in.Can.OwnProxy && in.EndsTLSByAnnotation(); !in.Mesh.Egress && !arrivesPlain {
		in.TLS, in.Further = served.Certificates()
	}
	return in
}

func (g *gateway) applyAtHome(ctx context.Context, u *charm.Unit) (status.Status, error) {
	in := g.backendInput(u)
	targets := g.home(u).CheckTargets(ctx, in.Config, get(u, &g.last).State)
	g.targets.Set(u, targets)
	in.ReadyPods = targets.ReadyPods
	// A hook that died must not leave a key, auth or a backend that the next knows nothing of. But a
	// failure must not hold up stricter access, so it stops only a change of backend. The last step reports it.
	if err := g.save(ctx, u); err != nil && g.loadedRecord(u).Excludes(in.Backend) {
		g.atHome.Set(u, deploy.Result{})
		return status.Status{}, nil
	}
	g.atHome.Set(u, g.home(u).Serve(ctx, in, get(u, &g.exposed)))
	return status.Status{}, nil
}

func (g *gateway) listMembers(ctx context.Context, u *charm.Unit) (status.Status, error) {
	g.group.Set(u, g.connectMembers(ctx, u, g.config(u)))
	return status.Status{}, nil
}

func (g *gateway) connectMembers(ctx context.Context, u *charm.Unit, config spec.Config) members.Group {
	list, problems := g.loadedRecord(u).Members, []error(nil)
	if !config.Lacks(spec.ForMembers) {
		list, problems = members.List(input.Members(ctx, u, config.MemberSecretID), list)
	}
	report(u, problems...)
	return members.Connect(g.home(u), slices.DeleteFunc(slices.Clone(list), g.request.forgets))
}

func (g *gateway) applyInMembers(ctx context.Context, u *charm.Unit) (status.Status, error) {
	group := get(u, &g.group)
	if len(group.Members) == 0 {
		return status.Status{}, nil
	}
	in := g.backendInput(u)
	in.Config = get(u, &g.built).config // a member may be able to do what the home cluster cannot
	results, err := group.Apply(ctx, g.home(u), members.Task{Input: in, Saved: g.save(ctx, u) == nil})
	g.inMembers.Set(u, results)
	return status.Status{}, err
}

// reportClusters comes after the access step, whose problems matter more.
func (g *gateway) reportClusters(_ context.Context, u *charm.Unit) (status.Status, error) {
	outcome := get(u, &g.targets).Outcome
	outcome.Merge(get(u, &g.atHome).Outcome)
	for _, member := range get(u, &g.inMembers) {
		outcome.Merge(member.Outcome)
	}
	return reportOutcome(u, outcome)
}

// enforceAccess deletes any way in, at home or in a member, that is still looser
// than was asked for, and says what it has seen. It needs no other step.
func (g *gateway) enforceAccess(ctx context.Context, u *charm.Unit) (status.Status, error) {
	b, ok := g.built.Get(u)
	if !ok {
		b = g.build(u, input.ReadAccess(ctx, u, backends.Capabilities()))
	}
	policy := b.config.Policy
	if !policy.Restricts() {
		return status.Status{}, nil
	}
	all := []deploy.Enforced{g.home(u).Enforce(ctx, policy)}
	group, ok := g.group.Get(u)
	if !ok {
		group = g.connectMembers(ctx, u, b.config)
	}
	if g.awaitsAdoption(u) && len(b.problems.Closed) > 0 {
		all = append(all, deploy.Enforced{Unknown: adopt.Pending(u.App).Err()}) // those objects are not ours to close
	}
	return reportOutcome(u, deploy.Explain(append(all, group.Enforce(ctx, policy)...), b.problems.Closed))
}

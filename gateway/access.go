package gateway

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/status"
)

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
	all := []deploy.Exposure{g.home(u).Enforce(ctx, policy)}
	group, ok := g.group.Get(u)
	if !ok {
		group = g.connectMembers(ctx, u, b.config)
	}
	all = append(all, group.Enforce(ctx, policy)...)
	for _, exposure := range all {
		recheck(u, exposure.Recheck)
	}
	report(u, deploy.Explain(all, b.problems.Closed)...)
	return status.Status{}, nil
}

package gateway

import (
	"context"
	"errors"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// keepService makes the Service. If the cluster refuses a change, the Service
// goes on as it was, so later steps run and report on what is still in effect.
func (g *gateway) keepService(ctx context.Context, u *charm.Unit) (status.Status, error) {
	if g.options.Lacks(spec.ForService) {
		return g.badOption, nil
	}
	if usesIngress(g.options) {
		err := g.home.chooseClass(ctx, g.options.ClassName, &g.record.Class)
		if g.record.Class == "" {
			return status.Status{}, err
		}
		u.ReportError(err)
		return status.Status{}, nil
	}
	s, _ := g.spec()
	refusal := g.home.applyService(ctx, backendFor(g.options).Service(s))
	if refusal == nil {
		return status.Status{}, nil
	}
	if live, err := g.home.service(ctx, s.Name); err != nil || live == nil {
		return status.Status{}, refusal
	}
	u.ReportError(refusal)
	return status.Status{}, nil
}

// keepProxy makes the proxy. It does not wait for the address: some load
// balancers give none until a pod is ready.
func (g *gateway) keepProxy(ctx context.Context, u *charm.Unit) (_ status.Status, err error) {
	if g.options.Lacks(spec.ForProxy) {
		return g.badOption, nil
	}
	s, _ := g.spec()
	g.proxy, err = g.home.applyProxy(ctx, s, g.mounted)
	if err == nil && g.proxy.readiness.OK() && g.options.Backend != spec.Istio {
		// Only now has the last Envoy gone.
		err = controlplane.Remove(ctx, u, g.kube, &g.record.Istiod)
	}
	return g.proxy.readiness, err
}

// teardown removes everything, unless the operator has asked to keep it. If
// that cannot be found out, it removes nothing.
func (g *gateway) teardown(ctx context.Context, u *charm.Unit) error {
	options, err := u.Options(ctx)
	if err != nil || options["retain-on-remove"] == "true" {
		return err
	}
	if err := newSite(g.kube, u).clear(ctx); err != nil {
		return err
	}
	if err := g.record.load(ctx, g.kube, u); err != nil {
		return err
	}
	// If either fails, the record stays for the next try, or the next application of this name.
	if err := errors.Join(g.clearMembers(ctx, u), controlplane.Remove(ctx, u, g.kube, &g.record.Istiod)); err != nil {
		return err
	}
	return g.kube.Prune(ctx, recordSet)
}

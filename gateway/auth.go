package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/interfaces/ingressauth"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// decideGuard decides who may pass. Whatever is wrong, it ends with a guard
// and returns active, so that the next step writes it.
func (g *gateway) decideGuard(ctx context.Context, u *charm.Unit) (status.Status, error) {
	last := g.record.Guard
	guard, problem, err := g.readGuard(ctx, u)
	if err != nil {
		// Not knowing never opens the gateway.
		u.ReportError(err)
		guard = last
		if last.Open() {
			// The record may be new, or may have missed a change, so the cluster has to agree with it.
			guard.Closed = g.options.RequireAuth || !errors.Is(err, errUnlisted) || g.record.text == nil || !g.home.isOpen(ctx)
		}
	}
	u.Report(problem)
	if g.record.Guard = guard; !reflect.DeepEqual(guard, last) {
		_, err := g.saveRecord(ctx, u)
		u.ReportError(err)
	}
	return status.Status{}, nil
}

// errUnlisted means that it is not even known whether there is an auth relation.
var errUnlisted = errors.New("cannot tell whether auth is related")

func authRelations(ctx context.Context, u *charm.Unit) ([]*charm.Relation, error) {
	var all []*charm.Relation
	var failure error
	for _, endpoint := range []string{spec.ForwardAuthEndpoint, spec.IngressAuthEndpoint} {
		relations, err := u.Relations(ctx, endpoint)
		all, failure = append(all, relations...), cmp.Or(failure, err)
	}
	if failure != nil && len(all) == 0 {
		failure = fmt.Errorf("%w: %w", errUnlisted, failure)
	}
	return all, failure
}

// readGuard returns the guard that the relations ask for, and why it is closed if it is.
func (g *gateway) readGuard(ctx context.Context, u *charm.Unit) (spec.Guard, status.Status, error) {
	closed := func(s status.Status) (spec.Guard, status.Status, error) {
		return spec.Guard{Closed: true}, s.Because(authClosed), nil
	}
	relations, err := authRelations(ctx, u)
	switch {
	case err != nil:
		return spec.Guard{}, status.Status{}, err
	case len(relations) == 0 && g.options.RequireAuth:
		return closed(status.Blocked("serving nothing: require-auth is set; integrate an auth service, or unset it"))
	case len(relations) == 0:
		return spec.Guard{}, status.Status{}, nil
	case len(relations) > 1:
		return closed(status.Blocked(fmt.Sprintf("serving nothing: both %s and %s give auth; remove one",
			describe(ctx, relations[0]), describe(ctx, relations[1]))))
	}
	check, err := g.readCheck(ctx, relations[0])
	switch {
	case errors.Is(err, interfaces.ErrIncomplete):
		return closed(status.Waiting("serving nothing: waiting for auth data from " + describe(ctx, relations[0])))
	case isInvalid(err):
		return closed(status.Blocked(fmt.Sprintf("serving nothing: invalid auth data from %s: %v", describe(ctx, relations[0]), err)))
	}
	// Even a relation that Juju calls gone keeps its guard for as long as it is listed.
	return spec.Guard{Check: check}, status.Status{}, err
}

func (g *gateway) readCheck(ctx context.Context, relation *charm.Relation) (*spec.Check, error) {
	if relation.ID.Endpoint == spec.IngressAuthEndpoint {
		request, err := ingressauth.Read(ctx, relation)
		if err != nil {
			return nil, err
		}
		check, err := g.site.IngressAuth(request)
		return check, invalid(err)
	}
	provider, err := forwardauth.Read(ctx, relation)
	if err != nil {
		return nil, err
	}
	check, err := g.site.ForwardAuth(provider)
	return check, invalid(err)
}

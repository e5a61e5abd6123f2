package workload

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/internal/charmlib/pebbleplan"
	"github.com/lintel/lintel/status"
)

// restartPending is the reason of the status while a unit waits for its turn.
const restartPending status.Reason = "RestartPending"

// ApplyRolling is [Apply] for an application whose units must not restart together.
// Every unit calls it, with the name of an endpoint under peers in metadata.yaml.
//
// A change that would restart or stop a running service waits, with all its files, until
// it is this unit's turn and every other unit is up. The turn passes on once the unit's
// checks have passed, so a bad change stops at the first unit. Give the container a [Check]:
// without one, a service counts as up after it has run for a second.
//
// A unit that is down, or has a new pod, takes a change at once. Each container has its own
// turns. Return the status with a nil error, as an error drops what the peers are told.
func ApplyRolling(ctx context.Context, u *charm.Unit, peers string, c Container) (status.Status, error) {
	a, err := newApplier(ctx, u, c)
	if err != nil {
		return status.Status{}, err
	}
	q, err := readQueue(ctx, u, peers, c.Name)
	if err != nil {
		return status.Status{}, err
	}
	health, state, err := a.applyInTurn(ctx, q)
	if known, ok := errors.AsType[*status.Error](withStatus(c.Name, err)); ok && known.Status.Reason == status.Unreachable {
		// The peers must hear that this unit is down, so this is not returned as an error.
		u.ReportError(known)
		health, state, err = known.Status, q.down(), nil
	}
	if err != nil {
		return status.Status{}, err
	}
	return health, q.publish(ctx, state)
}

// applyInTurn also returns what to tell the peers.
func (a *applier) applyInTurn(ctx context.Context, q *queue) (status.Status, unitState, error) {
	if err := a.read(); err != nil {
		return status.Status{}, unitState{}, err
	}
	interrupts, err := a.interruptsService()
	if err != nil {
		return status.Status{}, unitState{}, err
	}
	if interrupts {
		current, err := a.health(a.applied())
		switch {
		case err != nil:
			return status.Status{}, unitState{}, err
		case current.OK() && !q.mayRestart():
			return q.waiting(), q.asking(), nil
		case current.Reason == Starting && !q.mayRestart():
			return current, q.down(), nil // it may well be serving already
		}
	}
	health, err := a.write(ctx)
	if !health.OK() {
		return health, q.down(), err
	}
	return health, unitState{up: true}, err
}

// interruptsService reports whether applying the container would restart or stop a service.
func (a *applier) interruptsService() (bool, error) {
	services, err := a.services()
	affected := slices.Concat(keys(missingFrom(a.want, a.have).Services), undeclared(a.record.Services, a.Services))
	return slices.ContainsFunc(affected, func(name string) bool { return alive(services[name].Current) }), err
}

// applied returns the checks that the charm last wrote, and those of its services that it still declares.
func (a *applier) applied() pebbleplan.Plan {
	layer := pebbleplan.Plan{Services: map[string]pebbleplan.Service{}, Checks: map[string]pebbleplan.Check{}}
	for _, name := range a.record.Services {
		_, declared := a.Services[name]
		if service, defined := a.have.Services[name]; declared && defined {
			layer.Services[name] = service
		}
	}
	for _, name := range a.record.Checks {
		layer.Checks[name] = a.have.Checks[name]
	}
	return layer
}

func (q *queue) waiting() status.Status {
	message := "waiting for its turn to restart container " + q.container
	if down := q.firstDown(); down != "" {
		message = fmt.Sprintf("waiting to restart container %s until %s is up", q.container, down)
	}
	return status.Waiting(message).Because(restartPending)
}

package charm

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/lintel/lintel/hooks"
)

const (
	// maybeLeavingKey holds, in the unit's state, the time until which it may be leaving.
	maybeLeavingKey = "lintel.doubt"
	// maybeLeavingFor is how long a unit is treated as possibly leaving after a hook that
	// suggests it. Juju runs the hooks of a leaving unit much closer together.
	maybeLeavingFor = 5 * time.Minute
)

// locate finds out whether this unit is the leader, and whether it is leaving.
func (u *Unit) locate(ctx context.Context, event hooks.Event) (err error) {
	if u.leader, err = u.tools.IsLeader(ctx); err != nil {
		return err
	}
	goal, err := u.tools.GoalState(ctx)
	if errors.Is(err, hooks.ErrNotFound) {
		return u.locateWithoutGoalState(ctx, event, err)
	}
	if err != nil {
		return err
	}
	u.leaving = goal.Units[u.Unit].Dying() || event.DepartingUnit == u.Unit || event.Hook == "remove"
	for name, unit := range goal.Units {
		if name != u.Unit && !unit.Dying() {
			u.othersRemain = true
		}
	}
	if isStartingUp(event) {
		u.expectedRelations = map[string]int{}
		for endpoint, members := range goal.Relations {
			for _, member := range members {
				// Only applications have the status joining or joined. A name cannot tell them
				// from units, because an application in another model is listed by its offer
				// URL.
				if strings.HasPrefix(member.Status, "join") {
					u.expectedRelations[endpoint]++
				}
			}
		}
	}
	// Some versions of Juju still list a relation in its own broken hook.
	if isRelationBroken(event) {
		u.brokenRelation = event.Relation
	}
	return nil
}

// locateWithoutGoalState is the fallback for when goal-state fails, which can be permanent
// after an application in another model was removed by force. If the unit may be starting or
// leaving, it sees only some of its relations. The function then returns goalErr, which keeps
// the steps from running.
func (u *Unit) locateWithoutGoalState(ctx context.Context, event hooks.Event, goalErr error) error {
	if event.Hook == "remove" && u.isOnlyUnit(ctx) {
		u.leaving = true
		return nil
	}
	if isStartingUp(event) || isStopping(event) {
		return goalErr
	}
	if isRelationBroken(event) || event.DepartingUnit == u.Unit {
		return errors.Join(goalErr, u.tools.SetState(ctx, map[string]string{maybeLeavingKey: u.Now().Add(maybeLeavingFor).Format(time.RFC3339)}))
	}
	state, err := u.tools.State(ctx)
	if err != nil {
		return err
	}
	if until, _ := time.Parse(time.RFC3339, state[maybeLeavingKey]); u.Now().Before(until) {
		return goalErr
	}
	return nil
}

// isOnlyUnit reports whether this is the application's only unit. It uses the application's
// status, which only the leader can read, and which lists leaving units too.
func (u *Unit) isOnlyUnit(ctx context.Context) bool {
	_, units, err := u.tools.AppStatus(ctx)
	_, listed := units[u.Unit]
	return err == nil && listed && len(units) == 1
}

// isStartingUp reports whether Juju may not list all relations yet. A new unit learns of one
// relation in each relation-created hook. Those run right after install or, if the unit's
// pod is replaced just then, after upgrade-charm.
func isStartingUp(event hooks.Event) bool {
	return event.Hook == "install" || event.Hook == "upgrade-charm" || event.Hook == event.Relation.Endpoint+"-relation-created"
}

func isStopping(event hooks.Event) bool { return event.Hook == "stop" || event.Hook == "remove" }

func isRelationBroken(event hooks.Event) bool {
	return event.Hook == event.Relation.Endpoint+"-relation-broken"
}

package charm

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/lintel/lintel/hooks"
)

const (
	// doubtKey holds, in the unit's state, the time until which it may be leaving.
	doubtKey = "lintel.doubt"
	// doubt is far longer than Juju leaves between the hooks of a leaving unit.
	doubt = 5 * time.Minute
)

// locate finds out whether this unit leads, and whether it is leaving.
func (u *Unit) locate(ctx context.Context, event hooks.Event) (err error) {
	if u.leader, err = u.tools.IsLeader(ctx); err != nil {
		return err
	}
	goal, err := u.tools.GoalState(ctx)
	if errors.Is(err, hooks.ErrNotFound) {
		return u.locateBlind(ctx, event, err)
	}
	if err != nil {
		return err
	}
	u.leaving = goal.Units[u.Unit].Dying() || event.DepartingUnit == u.Unit || event.Hook == "remove"
	for name, unit := range goal.Units {
		u.survivors = u.survivors || name != u.Unit && !unit.Dying()
	}
	if isArriving(event) {
		u.expected = map[string]int{}
		for endpoint, members := range goal.Relations {
			for _, member := range members {
				// Only applications are joining or joined. Their names do not tell
				// them from units, as one in another model goes by its offer's URL.
				if strings.HasPrefix(member.Status, "join") {
					u.expected[endpoint]++
				}
			}
		}
	}
	// Some versions of Juju still list a relation in its own broken hook.
	if isBreaking(event) {
		u.broken = event.Relation
	}
	return nil
}

// locateBlind does without the goal state, which Juju can refuse for good once
// an application in another model has been removed by force. It returns that
// refusal, and so holds back the steps, whenever the unit may be coming or
// going: such a unit sees too few relations.
func (u *Unit) locateBlind(ctx context.Context, event hooks.Event, refusal error) error {
	if event.Hook == "remove" && u.isOnlyUnit(ctx) {
		u.leaving = true
		return nil
	}
	if isArriving(event) || event.Hook == "stop" || event.Hook == "remove" {
		return refusal
	}
	if isBreaking(event) || event.DepartingUnit == u.Unit {
		return errors.Join(refusal, u.tools.SetState(ctx, map[string]string{doubtKey: u.Now().Add(doubt).Format(time.RFC3339)}))
	}
	state, err := u.tools.State(ctx)
	if err != nil {
		return err
	}
	if until, _ := time.Parse(time.RFC3339, state[doubtKey]); u.Now().Before(until) {
		return refusal
	}
	return nil
}

// isOnlyUnit asks the application's status, which lists units but not whether
// they are leaving, and which only the leader gets.
func (u *Unit) isOnlyUnit(ctx context.Context) bool {
	_, units, err := u.tools.AppStatus(ctx)
	_, listed := units[u.Unit]
	return err == nil && listed && len(units) == 1
}

// isArriving reports whether Juju may not list all relations yet. It shows a
// unit one in each relation-created, ahead of all other work but install.
func isArriving(event hooks.Event) bool {
	return event.Hook == "install" || event.Hook == event.Relation.Endpoint+"-relation-created"
}

func isBreaking(event hooks.Event) bool {
	return event.Hook == event.Relation.Endpoint+"-relation-broken"
}

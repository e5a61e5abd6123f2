package charm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// Results is what an action shows the operator. A key is made of lower-case
// letters, digits and inner hyphens, and dots in it nest.
type Results map[string]string

// Action is the code behind juju run. Make one with [ActionFunc].
type Action struct {
	params reflect.Type
	run    func(context.Context, *Unit, map[string]json.RawMessage) (Results, error)
}

// ActionFunc makes an action whose parameters are decoded into P, a struct.
//
// A field's json tag names its parameter. A field may have any type that
// [encoding/json] can fill from the value, such as [net/netip.Addr], or be a
// [time.Duration] written like "90s". If *P is a [Validator], its Validate method is called too.
//
// An error or a panic fails the action with a message; results that come with
// an error are still shown. An action runs no steps, unless it calls
// [Unit.Reconcile] or [Unit.Plan].
func ActionFunc[P any](run func(ctx context.Context, u *Unit, params P) (Results, error)) Action {
	return Action{
		params: reflect.TypeFor[P](),
		run: func(ctx context.Context, u *Unit, raw map[string]json.RawMessage) (Results, error) {
			var params P
			if err := decode(raw, &params, "parameter"); err != nil {
				return nil, err
			}
			return run(ctx, u, params)
		},
	}
}

// Params returns the type of the action's parameters, for checks against actions.yaml.
func (a Action) Params() reflect.Type { return a.params }

func (u *Unit) runAction(ctx context.Context, name string) error {
	u.resetPass()
	var results Results
	err := u.transact(ctx, "action "+name, func() (err error) {
		results, err = u.callAction(ctx, name)
		return err
	})
	err = errors.Join(err, u.tools.SetActionResults(ctx, results))
	if err == nil || errors.Is(err, hooks.ErrAgent) {
		return err
	}
	return u.tools.FailAction(ctx, err.Error())
}

func (u *Unit) callAction(ctx context.Context, name string) (Results, error) {
	if !u.ready.succeeded {
		return nil, status.Worst(u.ready.Statuses...).Err()
	}
	action := u.charm.Actions[name]
	if action.run == nil {
		return nil, fmt.Errorf("the charm is faulty: actions.yaml declares %q, but Charm.Actions lacks it", name)
	}
	if u.charm.Config != nil {
		if _, err := decodeConfig(ctx, u); err != nil {
			return nil, err
		}
	}
	params, err := u.tools.ActionParams(ctx)
	if err != nil {
		return nil, err
	}
	return action.run(ctx, u, params)
}

package soak

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/hooks"
)

type transportFunc func(context.Context, hooks.Call) (hooks.Result, error)

func (f transportFunc) Run(ctx context.Context, call hooks.Call) (hooks.Result, error) {
	return f(ctx, call)
}

// TestOracleCanFail makes the charm misbehave in each way that the soak rules
// out, by changing its calls of one hook tool.
func TestOracleCanFail(t *testing.T) {
	type trick func(w *world, juju hooks.Transport, call *hooks.Call) error
	// hide asks about an endpoint that has no relation instead.
	hide := func(endpoint string) trick {
		return func(_ *world, _ hooks.Transport, call *hooks.Call) error {
			if at := slices.Index(call.Args, endpoint); at >= 0 {
				call.Args[at] = "istio-pilot"
			}
			return nil
		}
	}
	say := func(level string) trick {
		return func(_ *world, _ hooks.Transport, call *hooks.Call) error {
			for i, arg := range call.Args {
				if arg == "active" || arg == "blocked" {
					call.Args[i] = level
				}
			}
			return nil
		}
	}
	addWeb := func(w *world) { w.addWeb("kubeflow", good) }
	tests := map[string]struct {
		before, after func(*world)
		tool          string
		trick         trick
	}{
		"a hook failed": {tool: "status-set", trick: func(*world, hooks.Transport, *hooks.Call) error { return hooks.ErrAgent }},
		"active while broken": {
			tool: "status-set", trick: say("active"), after: func(w *world) { w.addWeb("v2", bad) },
		},
		"not active though nothing is wrong": {tool: "status-set", trick: say("waiting")},
		"the route /a was lost": {
			before: func(w *world) { w.configure("routes", rivalRoute) },
			tool:   "config-get", trick: func(w *world, _ hooks.Transport, _ *hooks.Call) error { return w.setOption("routes", "") },
		},
		"wrong routes": {tool: "config-get", trick: func(w *world, _ hooks.Transport, _ *hooks.Call) error { return w.setOption("routes", twoRoutes) }},
		"open while auth is required": {
			before: func(w *world) { addWeb(w); w.addAuth("forward-auth", good) },
			tool:   "relation-ids", trick: hide("forward-auth"),
		},
		"the key was lost": {before: func(w *world) { w.addProvider("signs") }, tool: "relation-ids", trick: hide("certificates")},
		"the Service was lost": {tool: "is-leader", trick: func(w *world, _ hooks.Transport, _ *hooks.Call) error {
			return w.home.Delete(w.t.Context(), w.home.Path("services")+"/"+w.serviceName())
		}},
		"a settled hook wrote": {tool: "is-leader", trick: func(w *world, juju hooks.Transport, _ *hooks.Call) error {
			_, err := juju.Run(w.t.Context(), hooks.Call{Tool: "state-set", Args: []string{fmt.Sprint("count=", w.next())}})
			return err
		}},
	}
	for complaint, tt := range tests {
		t.Run(complaint, func(t *testing.T) {
			w := newWorld(t, 1)
			if tt.before != nil {
				tt.before(w)
				w.judge()
				w.pass()
			}
			w.sabotage = func(juju hooks.Transport) hooks.Transport {
				return transportFunc(func(ctx context.Context, call hooks.Call) (hooks.Result, error) {
					if call.Tool == tt.tool {
						if err := tt.trick(w, juju, &call); err != nil {
							return hooks.Result{}, err
						}
					}
					return juju.Run(ctx, call)
				})
			}
			if tt.after != nil {
				tt.after(w)
			}
			w.configure("replicas", "2")
			w.judge()
			require.ErrorContains(t, w.failure, complaint)
		})
	}
}

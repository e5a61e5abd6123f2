// Package simtest runs charms that are built on the framework inside the
// in-process simulator.
package simtest

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
)

// Transport carries hook-tool calls to one run of the simulator.
type Transport struct{ Context *sim.Context }

// Run implements [hooks.Transport].
func (t Transport) Run(_ context.Context, call hooks.Call) (hooks.Result, error) {
	code, stdout, stderr := t.Context.Call(call.Tool, call.Args, call.Stdin)
	return hooks.Result{Code: code, Stdout: stdout, Stderr: stderr}, nil
}

// Func returns the charm in the form that the model runs.
func Func(m *sim.Model, build func() charm.Charm) sim.CharmFunc {
	return func(c *sim.Context) int {
		host := charm.Host{Env: c.Environ(), Transport: Transport{c}, Now: m.Now}
		if _, err := charm.Dispatch(context.Background(), build, host); err != nil {
			return 1
		}
		return 0
	}
}

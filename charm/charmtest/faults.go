package charmtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// healTime covers Juju's retries, the framework's, and one update-status.
const healTime = 6 * time.Minute

// CheckFaults checks that the charm recovers from any one failure. It plays the
// scenario, notes each call to Juju, and replays it once for each with that call
// failing. With [Kubeconfig] it does so for each request to Kubernetes too, and
// fails each write a second way: done, but with the answer lost. An action that
// fails is run again. Six minutes later, every run must be in the same state.
//
// Where that is too slow, [Runs] deals the failures out among so many runs:
// every write, and a unit's reads of each thing the first time and in the last
// hook that reads it. That can miss a bug which the full check finds. A run
// that goes wrong is narrowed down to one failure if one is enough.
func CheckFaults(t testing.TB, scenario Scenario, opts ...Option) {
	t.Helper()
	c := &faultCheck{check: check{t, gather(opts), scenario}}
	var ok bool
	if c.want, ok = c.reference(c.plain); !ok {
		return
	}
	if seeds := c.chosenSeeds(); seeds != nil {
		var plan []int
		for _, seed := range seeds {
			if seed > uint64(len(c.calls)) {
				t.Fatalf("cannot use seed %d: the scenario makes only %d calls", seed, len(c.calls))
			} else if seed > 0 {
				plan = append(plan, int(seed))
			}
		}
		c.try(plan)
		return
	}
	todo, runs := c.targets(), 0
	total := len(todo)
	for width := c.opts.runs; len(todo) > 0; {
		var missed []int
		for _, plan := range deal(todo, width) {
			left, ok := c.try(plan)
			if runs++; !ok {
				return
			}
			if len(plan) > 1 {
				missed = append(missed, left...)
			}
		}
		// One failure can keep another call from being made. Those get runs of their own.
		if width = max(width/2, 1); len(missed) == len(todo) {
			width = 0
		}
		todo = missed
	}
	t.Logf("failed %d of %d calls, in %d runs", c.struck, total, runs)
}

type faultCheck struct {
	check
	want   replay
	calls  []sighted // of the run without failures; a seed is a place in it, from 1
	struck int
}

func (c *faultCheck) plain() replay {
	r, _ := c.run(nil)
	return r
}

// run plays the scenario with the given calls failing, and also returns those that never came.
func (c *faultCheck) run(plan []int) (r replay, missed []int) {
	c.t.Helper()
	r = c.play(0, func(m *Model) {
		m.faults.planned = map[call]bool{}
		for _, seed := range plan {
			m.faults.planned[c.calls[seed-1].call] = true
		}
	}, func(m *Model) {
		calls, left := m.faults.disarm()
		if c.calls == nil {
			c.calls = calls
		}
		missed = slices.DeleteFunc(slices.Clone(plan), func(seed int) bool { return !left[c.calls[seed-1].call] })
		// Runs end at the same time, unless their retries have taken most of it.
		end := m.start.Add(m.elapsed + healTime + retryTime)
		m.runUntil(slices.MaxFunc([]time.Time{end, m.Now().Add(healTime)}, time.Time.Compare))
	})
	return r, missed
}

// try reports whether the charm recovers from a plan, and fails the test if not.
func (c *faultCheck) try(plan []int) (missed []int, ok bool) {
	c.t.Helper()
	got, missed := c.run(plan)
	c.struck += len(plan) - len(missed)
	if got.against(c.want) == "" {
		return missed, true
	}
	if c.unsteady(c.want, c.plain) {
		return nil, false
	}
	plan, got = c.narrow(plan, got)
	var seeds, calls []string
	for _, seed := range plan {
		seeds, calls = append(seeds, fmt.Sprint(seed)), append(calls, c.calls[seed-1].String())
	}
	c.fail(strings.Join(seeds, ","), "the charm does not recover from a failure of "+strings.Join(calls, ", and of "),
		got.against(c.want), got.trace)
	return nil, false
}

// narrow halves a plan for as long as one half is enough to go wrong.
func (c *faultCheck) narrow(plan []int, got replay) ([]int, replay) {
	if len(plan) < 2 {
		return plan, got
	}
	for _, half := range [][]int{plan[:len(plan)/2], plan[len(plan)/2:]} {
		if r, _ := c.run(half); r.against(c.want) != "" {
			return c.narrow(half, r)
		}
	}
	return plan, got
}

// targets returns the seeds of the calls to fail.
func (c *faultCheck) targets() (seeds []int) {
	last := map[call]int{}
	for _, s := range c.calls {
		last[call{unit: s.unit, what: s.what}] = s.run
	}
	for i, s := range c.calls {
		if c.opts.runs <= 0 || s.write || s.nth == 1 || s.run == last[call{unit: s.unit, what: s.what}] {
			seeds = append(seeds, i+1)
		}
	}
	return seeds
}

// deal shares seeds among runs so that neighbours part. With no limit, each has its own.
func deal(seeds []int, runs int) [][]int {
	if runs <= 0 || runs > len(seeds) {
		runs = len(seeds)
	}
	plans := make([][]int, runs)
	for i, seed := range seeds {
		plans[i%runs] = append(plans[i%runs], seed)
	}
	return plans
}

package charmtest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lintel/lintel/charm/workload"
)

const (
	seedVariable  = "LINTEL_SEED"
	defaultOrders = 50
	// retryTime lets the framework's slowest retry happen, and ends before the first update-status.
	retryTime = time.Minute
)

// Scenario is a sequence of operations that the checks replay, each time on a new model. It
// should only operate the model: the check does the asserting.
//
// Every check also fails a run that breaks a [Model.Invariant], or ends while a step still returns
// an error (see [AllowFailing]), and a charm in which a step for all units needs a LeaderOnly one.
type Scenario func(m *Model)

// check replays one scenario.
type check struct {
	t        testing.TB
	opts     options
	scenario Scenario
}

// replay is how one run of a scenario ended.
type replay struct {
	state      *snapshot      // nil after an error
	overwrites map[string]int // of each random value
	err        error
	trace      string
}

// play runs the scenario between prepare and finish.
func (c check) play(seed uint64, prepare, finish func(*Model)) (r replay) {
	c.t.Helper()
	m, err := open(c.t, c.opts, seed)
	if err != nil {
		c.t.Fatal(err)
	}
	defer m.close()
	defer func() {
		r.trace = m.traceExcerpt()
		switch value := recover().(type) {
		case nil:
		case abort:
			r.err = value.err
		default:
			panic(value)
		}
	}()
	m.checking = true
	prepare(m)
	c.scenario(m)
	m.Settle()
	if len(m.apps) == 0 {
		m.must(errors.New("the scenario deploys nothing"))
	}
	m.must(m.checkFollowers())
	finish(m)
	m.must(m.failingStep())
	return replay{state: m.comparable(), overwrites: m.overwrites.count}
}

// mismatch describes how r differs from the run that it should equal, and is empty if it does
// not.
func (r replay) mismatch(want replay) string {
	if r.err != nil {
		return r.err.Error()
	}
	if diff := want.state.differences(r.state); diff != "" {
		return "the end state differs:" + diff
	}
	if diff := extraOverwrites(want.overwrites, r.overwrites); diff != "" {
		return "a random value was replaced by another:" + diff
	}
	return ""
}

// fail reports a run that went wrong, with the command that repeats it.
func (c check) fail(seed, headline, problem, trace string) {
	c.t.Helper()
	parts := strings.Split(c.t.Name(), "/")
	for i, part := range parts {
		parts[i] = "^" + regexp.QuoteMeta(part) + "$"
	}
	c.t.Errorf("%s (seed %s): %s%s\nrerun with: %s=%s go test -run '%s'",
		headline, seed, problem, trace, seedVariable, seed, strings.Join(parts, "/"))
}

// reference plays the run that the others must equal, and reports whether it succeeded.
func (c check) reference(run func() replay) (replay, bool) {
	c.t.Helper()
	want := run()
	if want.err != nil {
		c.fail("0", "the scenario fails as it stands", want.err.Error(), want.trace)
	}
	return want, want.err == nil
}

// nondeterministic repeats the reference run, and fails the test if the result differs. That
// keeps a random value from being blamed on the order of hooks or on an injected failure.
func (c check) nondeterministic(want replay, run func() replay) bool {
	c.t.Helper()
	again := run()
	problem := again.mismatch(want)
	if problem != "" {
		c.fail("0", "two runs of the same hooks disagree", problem+
			"\nif a value is meant to be random, give its name to charmtest.Random", again.trace)
	}
	return problem != ""
}

// chosenSeeds returns the seeds that the environment asks for, if any.
func (c check) chosenSeeds() (seeds []uint64) {
	c.t.Helper()
	for text := range strings.FieldsFuncSeq(os.Getenv(seedVariable), func(r rune) bool { return r == ',' }) {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			c.t.Fatalf("cannot use %s=%s: give the seed that a failing check printed", seedVariable, os.Getenv(seedVariable))
		}
		seeds = append(seeds, seed)
	}
	return seeds
}

// CheckIdempotent checks that a second reconcile changes nothing. Each time the
// model has settled, every unit reconciles once more. It must not write to
// Juju, a container or the cluster, call [charm.Unit.Changed], or alter its status.
func CheckIdempotent(t testing.TB, scenario Scenario, opts ...Option) {
	t.Helper()
	c := check{t, applyOptions(opts), scenario}
	r := c.play(0, func(m *Model) { m.onSettled = m.reconcileAgain }, func(m *Model) {
		if m.failingStep() != nil {
			m.runUntil(m.Now().Add(retryTime))
		}
	})
	if r.err != nil {
		c.fail("0", "the charm does not come to rest", r.err.Error(), r.trace)
	}
}

func (m *Model) reconcileAgain() {
	for _, unit := range m.units() {
		p := m.pods[unit]
		if p.retries > 0 {
			continue // it has asked for a retry, so it is expected to write
		}
		if hasReason(p.report, workload.Starting, workload.CheckFailing) && p.app.startsSlowly() {
			continue // its service may have come up since it last looked
		}
		before, calls, toPebble := m.snapshot(), len(m.faults.history()), p.containerWrites()
		m.must(m.wake(unit))
		var writes []string
		for _, call := range m.faults.history()[calls:] {
			if call.write && !call.toPebble() && !strings.HasSuffix(call.what, lostResponse) {
				writes = append(writes, "called "+call.what)
			}
		}
		if p.containerWrites() > toPebble {
			writes = append(writes, "wrote to a container")
		}
		for _, change := range p.report.Changes {
			writes = append(writes, "reported: "+change)
		}
		if diff := before.differences(m.snapshot()); diff != "" || len(writes) > 0 {
			heading := []string{"a second reconcile on " + unit + " changed something:"}
			m.must(errors.New(strings.Join(slices.Concat(heading, writes), "\n  ") + diff))
		}
	}
}

// CheckOrders looks for an order of hooks that changes the outcome. It plays the
// scenario with each operation's hooks run to the end, and then under 50 seeds,
// which is a sample of the orders that Juju allows and not all of them.
// A seed decides all that Juju leaves to chance: which unit and which relation
// goes next, how late containers come up, and how many hooks run before the next
// operation, unless the scenario looks at the model or calls [Model.Settle].
// Every run must end in the same state, after a minute for retries.
func CheckOrders(t testing.TB, scenario Scenario, opts ...Option) {
	t.Helper()
	c := check{t, applyOptions(opts), scenario}
	run := func(seed uint64) replay {
		return c.play(seed, func(m *Model) {
			if seed != 0 {
				m.overlap = rand.New(rand.NewPCG(seed, 3))
			}
		}, func(m *Model) { m.runUntil(m.Now().Add(retryTime)) })
	}
	plain := func() replay { return run(0) }
	want, ok := c.reference(plain)
	if !ok {
		return
	}
	seeds := c.chosenSeeds()
	if seeds == nil {
		for seed := range uint64(max(cmp.Or(c.opts.runs, defaultOrders), 1)) {
			seeds = append(seeds, seed+1)
		}
	}
	for _, seed := range seeds {
		got := run(seed)
		// A value that follows its inputs is replaced more often when they come one by one.
		maps.DeleteFunc(got.overwrites, func(name string, _ int) bool { return want.overwrites[name] > 0 })
		if problem := got.mismatch(want); problem != "" {
			if !c.nondeterministic(want, plain) {
				c.fail(fmt.Sprint(seed), "the order of hooks matters", problem, got.trace)
			}
			return
		}
	}
}

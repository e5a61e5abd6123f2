package address

import (
	"slices"
)

// A class says what a signal means for the verdict. A later one outranks an earlier.
type class int

const (
	note      class = iota // no bearing on the address
	done                   // success, which cancels earlier failures
	progress               // a controller is at work
	suspect                // no failure was reported, but this is to blame if time runs out
	transient              // a failure that is retried
	act                    // a failure that needs a person
)

// An origin is where a signal appears: an Event's source and reason, or a
// condition's "type=status" and reason. An empty field matches anything.
type origin struct{ source, reason string }

// A signal is one thing that an implementation can tell us, and what to make of it.
// Its texts may hold the placeholders that [fill] knows.
type signal struct {
	by    string           // the implementation; with cause, it identifies a failure
	from  []origin         // where it appears
	says  []string         // message fragments, of which one must appear; none matches all
	when  func(Facts) bool // a further condition, if any
	class class
	cause Cause
	// waiting and blocked are the summaries in those states. A failure with
	// neither has its own message passed through.
	waiting, blocked string
	remedies         []string
	hint             string // shown whatever the state
}

// signals is searched in order, so a catch-all follows the rows it backs up.
var signals = slices.Concat(metalLBSignals, ciliumSignals, k3sSignals, kubeVIPSignals, cloudSignals)

func (s *signal) applies(f Facts) bool { return s.when == nil || s.when(f) }

// recognise returns the first signal that fits an observation, or nil.
func recognise(f Facts, o observation) *signal {
	comesFrom := func(from origin) bool {
		// The source of an Event is optional. Without it, only a reason can match.
		sameSource := from.source == "" || from.source == o.source || o.source == "" && from.reason != ""
		return sameSource && (from.reason == "" || from.reason == o.reason)
	}
	for i := range signals {
		s := &signals[i]
		if slices.ContainsFunc(s.from, comesFrom) && (len(s.says) == 0 || containsAny(o.message, s.says)) && s.applies(f) {
			return s
		}
	}
	return nil
}

// recall returns the remembered failure, which outlives its Event.
func recall(f Facts, m Memory) observation {
	for i := range signals {
		if s := &signals[i]; s.class >= transient && s.by == m.By && s.cause == m.Cause && s.applies(f) {
			return observation{signal: s, message: m.Message}
		}
	}
	return observation{}
}

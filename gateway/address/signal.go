package address

import "slices"

// A severity says what a signal means for the diagnosis. Later values take precedence.
type severity int

const (
	informational severity = iota // does not affect the result
	succeeded                     // success, which cancels earlier failures
	inProgress                    // a controller is at work
	likelyCause                   // no failure was reported, but this is the likely cause at the timeout
	transient                     // a failure that is retried
	needsAction                   // a failure that needs a person
)

// An origin is where a signal appears: an Event's source and reason, or a
// condition's "type=status" and reason. An empty field matches anything.
type origin struct{ source, reason string }

// A signal is a known Event, condition or Pod state, and the diagnosis that it leads to. Its
// texts may hold the placeholders that [fill] knows.
type signal struct {
	by       string           // the implementation; with cause, it identifies a failure
	from     []origin         // where it appears
	messages []string         // message fragments, of which one must appear; none matches all
	when     func(Facts) bool // a further condition, if any
	severity severity
	cause    Cause
	// waiting and blocked are the summaries in those states. A failure with
	// neither has its own message passed through.
	waiting, blocked string
	remedies         []string
	hint             string // shown whatever the state
}

// signals is searched in order, so a catch-all comes after the more specific rows.
var signals = slices.Concat(metalLBSignals, ciliumSignals, k3sSignals, kubeVIPSignals, cloudSignals)

func (s *signal) applies(f Facts) bool { return s.when == nil || s.when(f) }

func (s *signal) matchesMessage(message string) bool {
	return len(s.messages) == 0 || containsAny(message, s.messages)
}

// recognise returns the first signal that fits an observation, or nil.
func recognise(f Facts, o observation) *signal {
	comesFrom := func(from origin) bool {
		// The source of an Event is optional. Without it, only a reason can match.
		byReasonAlone := o.source == "" && from.reason != ""
		sameSource := from.source == "" || from.source == o.source || byReasonAlone
		return sameSource && (from.reason == "" || from.reason == o.reason)
	}
	for i := range signals {
		s := &signals[i]
		if slices.ContainsFunc(s.from, comesFrom) && s.matchesMessage(o.message) && s.applies(f) {
			return s
		}
	}
	return nil
}

// rememberedFailure returns the failure stored in m, whose Event may have expired.
func rememberedFailure(f Facts, m Memory) observation {
	for i := range signals {
		if s := &signals[i]; s.severity >= transient && s.by == m.By && s.cause == m.Cause && s.applies(f) {
			return observation{signal: s, message: m.Message}
		}
	}
	return observation{}
}

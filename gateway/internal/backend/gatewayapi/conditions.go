package gatewayapi

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const notReady status.Reason = "GatewayNotReady"

const (
	// silencePatience is how long an object may go without any status.
	silencePatience = time.Minute
	// referencePatience is how long a controller may take to see a Secret, a Service or a grant that was written along with an object.
	referencePatience = 15 * time.Second
)

// conditionType says how to read a type of condition. Reasons are open-ended, so none is needed to tell good from bad.
type conditionType struct {
	name string
	// bad is the status that means a problem, and problem says which, as in "is not accepted".
	bad     metav1.ConditionStatus
	problem string
	// required means that it must be there.
	required bool
}

var (
	accepted         = conditionType{"Accepted", metav1.ConditionFalse, "is not accepted", true}
	programmed       = conditionType{"Programmed", metav1.ConditionFalse, "is not programmed", true}
	resolvedRefs     = conditionType{"ResolvedRefs", metav1.ConditionFalse, "has a bad reference", true}
	conflicted       = conditionType{"Conflicted", metav1.ConditionTrue, "conflicts with another", false}
	detached         = conditionType{"Detached", metav1.ConditionTrue, "is not accepted", false}
	partiallyInvalid = conditionType{"PartiallyInvalid", metav1.ConditionTrue, "is partly invalid", false}
)

func (t conditionType) optional() conditionType {
	t.required = false
	return t
}

// current returns the condition if the controller has decided it for this generation, and otherwise nil.
func (t conditionType) current(conditions []metav1.Condition, generation int64) *metav1.Condition {
	c := meta.FindStatusCondition(conditions, t.name)
	if c == nil || c.ObservedGeneration != generation || c.Status == metav1.ConditionUnknown {
		return nil
	}
	return c
}

// failure returns the condition if it is bad for this generation, and not merely pending. Otherwise it returns nil.
func (t conditionType) failure(conditions []metav1.Condition, generation int64) *metav1.Condition {
	if c := t.current(conditions, generation); c != nil && c.Status == t.bad && !isPending(c) {
		return c
	}
	return nil
}

func isPending(c *metav1.Condition) bool {
	return slices.Contains([]string{"Pending", "Waiting", "NotReconciled"}, c.Reason)
}

// explain quotes a controller's words, so that they are what is shortened in a status.
func explain(c *metav1.Condition) string { return fmt.Sprintf("%q", cmp.Or(c.Message, c.Reason)) }

// subject is an object, or a listener of one, with the conditions that it has.
type subject struct {
	name       string // as in "listener https"
	object     metav1.Object
	conditions []metav1.Condition
	// remedy is for a problem that does not pass.
	remedy string
	// ifSilent, if set, says what it means that it never gets a status.
	ifSilent string
	// patience, if set, says how long a bad condition may last before it blocks the unit.
	patience func(metav1.Condition) time.Duration
}

// verdict collects what the conditions say.
type verdict struct {
	now   time.Time
	class string
	// lastActivity is when the controller or the charm last wrote any of the objects. A busy controller may take minutes to reach each one.
	lastActivity time.Time

	status status.Status
	later  spec.Outcome
}

func (v *verdict) report(s status.Status) { v.status = status.Worst(v.status, s.Because(notReady)) }

// waitUntil reports the first status until a deadline, and then the second.
func (v *verdict) waitUntil(deadline time.Time, waiting, blocked string) {
	if left := deadline.Sub(v.now); left > 0 {
		v.later.After(left)
		v.report(status.Waiting(waiting))
	} else {
		v.report(status.Blocked(blocked))
	}
}

// check reports the first condition that is bad, or else that one is missing. It returns whether all are good.
func (v *verdict) check(s subject, types ...conditionType) bool {
	generation, pending := s.object.GetGeneration(), false
	for _, t := range types {
		c := t.failure(s.conditions, generation)
		if c == nil {
			current := t.current(s.conditions, generation)
			pending = pending || current == nil && t.required || current != nil && current.Status == t.bad
			continue
		}
		problem := fmt.Sprintf("%s %s: %s", s.name, t.problem, explain(c))
		var deadline time.Time
		if s.patience != nil && s.patience(*c) > 0 {
			deadline = later(c.LastTransitionTime.Time, lastWrite(s.object, false)).Add(s.patience(*c))
		}
		v.waitUntil(deadline, problem, problem+"; "+s.remedy)
		return false
	}
	if !pending {
		return true
	}
	waiting := fmt.Sprintf("waiting for the controller of class %s to take %s", v.class, s.name)
	if slices.ContainsFunc(s.conditions, func(c metav1.Condition) bool { return c.ObservedGeneration > 0 }) {
		v.report(status.Waiting(waiting))
	} else {
		blocked := cmp.Or(s.ifSilent, fmt.Sprintf("no controller has taken %s; check that of class %s", s.name, v.class))
		v.waitUntil(later(v.lastActivity, lastWrite(s.object, true)).Add(silencePatience), waiting, blocked)
	}
	return false
}

// lastWrite returns when an object was last written to, with or without the writes to its status.
func lastWrite(object metav1.Object, withStatus bool) time.Time {
	last := object.GetCreationTimestamp().Time
	for _, entry := range object.GetManagedFields() {
		if entry.Time != nil && (withStatus || entry.Subresource == "") {
			last = later(last, entry.Time.Time)
		}
	}
	return last
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

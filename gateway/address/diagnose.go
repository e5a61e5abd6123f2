package address

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	// grace is how long a Service may go without any controller claiming it.
	grace = time.Minute

	summaryLimit = 60
	lineLimit    = 400
)

// Diagnose judges the facts. It does no I/O, reads no clock and changes neither argument.
func Diagnose(f Facts, o Options) Result {
	if f.Service == nil {
		return Result{State: Waiting, Cause: "NoService", Summary: "the Service does not exist yet"}
	}
	var r Result
	events := eventsAbout(f.Events, f.Service.UID)
	prev, _ := o.previous(f.Service)
	if r.Address, r.Addresses = choose(f, prev.Address); r.Address != "" {
		r.Memory = rememberAddress(f.Service, o, r.Address)
	} else {
		r.Memory = rememberWait(f.Service, events, o)
	}

	// What a load balancer said stays on a Service that has changed type.
	var reported, current []observation
	if f.Service.Spec.Type == corev1.ServiceTypeLoadBalancer {
		reported = observeEvents(f, events, r.Memory.Stale)
		current = slices.Concat(observeConditions(f), observePods(f))
		r.Implementation = identify(f.Service, slices.Concat(reported, current))
	}
	seen := slices.Concat(reported, current)

	if r.Address == "" {
		last := standing(reported)
		if remembered := recall(f, r.Memory); remembered.signal != nil && last.class() != done && last.class() < transient {
			last = remembered
			seen = append(seen, observation{evidence: "remembered from an earlier Event: " + last.message})
		}
		r.Memory.By, r.Memory.Cause, r.Memory.Message = "", "", ""
		if last.class() >= transient {
			r.Memory.By, r.Memory.Cause, r.Memory.Message = last.signal.by, last.signal.cause, shorten(last.message, lineLimit)
		}
		r.judge(f, o, append(current, last))
	}
	r.Evidence = evidence(f, seen)
	r.Hints = hints(f, r, seen)
	return r
}

// judge gives the verdict on a Service without an address.
func (r *Result) judge(f Facts, o Options, seen []observation) {
	found := slices.MaxFunc(seen, func(a, b observation) int { return cmp.Compare(a.class(), b.class()) })
	answered := found.class() >= progress
	if guess := suspectIn(f); guess.class > found.class() {
		found = observation{signal: guess}
	}
	s := found.signal
	r.Cause = s.cause
	if s.by != "" && (s.by != cloud || r.Implementation == "") {
		r.Implementation = s.by
	}

	patience := o.Timeout
	if f.Service.Spec.Type == corev1.ServiceTypeLoadBalancer && !answered && !claimed(f.Service) {
		patience = min(grace, o.Timeout)
	}
	left := time.UnixMilli(r.Memory.Since).Add(patience).Sub(o.Now)

	remedies := s.remedies
	switch {
	case s.class != act && left > 0 && patience > 0:
		r.State, r.Recheck, r.Summary = Waiting, left, s.waiting
		if s.class == transient && s.waiting == "" {
			r.Summary = shorten("retrying: "+gist(found), summaryLimit)
		}
	case s.blocked != "":
		r.State, r.Summary = Blocked, fill(s.blocked, f.Service, found.message)
	case s.class >= transient:
		r.State, r.Summary = Blocked, shorten(gist(found), summaryLimit)
	default:
		r.State, r.Cause, r.Summary = Blocked, timedOut.cause, timedOut.blocked
		remedies = timedOut.remedies
	}
	for _, remedy := range remedies {
		r.Remedies = append(r.Remedies, fill(remedy, f.Service, found.message))
	}
}

// timedOut is the verdict on progress that never ended.
var timedOut = signal{
	cause: "TimedOut", blocked: "load balancer timed out; check its controller",
	remedies: []string{"Read the logs of the load balancer's controller.", showEvents},
}

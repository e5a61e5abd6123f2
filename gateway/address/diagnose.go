package address

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const (
	// unclaimedTimeout is how long a Service may go without any controller claiming it.
	unclaimedTimeout = time.Minute

	summaryLimit = 60
	lineLimit    = 400
)

// Diagnose interprets the facts. It does no I/O, reads no clock and changes neither argument.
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

	// A load balancer's Events and conditions remain after the Service changes type, so ignore
	// them for other types.
	var reported, current []observation
	if isLoadBalancer(f) {
		reported = observeEvents(f, events, r.Memory.Stale)
		current = slices.Concat(observeConditions(f), observePods(f))
		r.Implementation = identify(f.Service, slices.Concat(reported, current))
	}
	seen := slices.Concat(reported, current)

	if r.Address == "" {
		last := effectiveEvent(reported)
		hasOutcome := last.severity() == succeeded || last.severity() >= transient
		if remembered := rememberedFailure(f, r.Memory); remembered != nil && !hasOutcome {
			last = observation{signal: remembered, message: r.Memory.Message}
			seen = append(seen, observation{evidence: "remembered from an earlier Event: " + last.message})
		}
		r.Memory.By, r.Memory.Cause, r.Memory.Message = "", "", ""
		if last.severity() >= transient {
			r.Memory.By, r.Memory.Cause, r.Memory.Message = last.signal.by, last.signal.cause, shorten(last.message, lineLimit)
		}
		r.explainMissingAddress(f, o, append(current, last))
	}
	r.Evidence = evidence(f, seen)
	r.Hints = hints(f, r, seen)
	return r
}

// explainMissingAddress sets the state, cause and remedies for a Service without an address.
func (r *Result) explainMissingAddress(f Facts, o Options, seen []observation) {
	found := slices.MaxFunc(seen, func(a, b observation) int { return cmp.Compare(a.severity(), b.severity()) })
	answered := found.severity() >= inProgress
	if guess := fallbackSignal(f); guess.severity > found.severity() {
		found = observation{signal: guess}
	}
	s := found.signal
	r.Cause = s.cause
	lessSpecific := s.by == cloud && r.Implementation != ""
	if s.by != "" && !lessSpecific {
		r.Implementation = s.by
	}

	timeout := o.Timeout
	unclaimed := !answered && !claimed(f.Service)
	if isLoadBalancer(f) && unclaimed {
		timeout = min(unclaimedTimeout, o.Timeout)
	}
	left := time.UnixMilli(r.Memory.Since).Add(timeout).Sub(o.Now)

	timeLeft := left > 0 && timeout > 0
	remedies := s.remedies
	switch {
	case s.severity != needsAction && timeLeft:
		r.State, r.Recheck, r.Summary = Waiting, left, s.waiting
		if s.severity == transient && s.waiting == "" {
			r.Summary = shorten("retrying: "+messageCause(found), summaryLimit)
		}
	case s.blocked != "":
		r.State, r.Summary = Blocked, fill(s.blocked, f.Service, found.message)
	case s.severity >= transient:
		r.State, r.Summary = Blocked, shorten(messageCause(found), summaryLimit)
	default:
		r.State, r.Cause, r.Summary = Blocked, timedOut.cause, timedOut.blocked
		remedies = timedOut.remedies
	}
	for _, remedy := range remedies {
		r.Remedies = append(r.Remedies, fill(remedy, f.Service, found.message))
	}
}

// timedOut is the result when a controller is still provisioning at the timeout.
var timedOut = signal{
	cause: "TimedOut", blocked: "load balancer timed out; check its controller",
	remedies: []string{"Read the logs of the load balancer's controller.", showEvents},
}

// TypeRemedies suggests changing a pending LoadBalancer Service to NodePort. This is not among
// a [Result]'s remedies, because whatever manages the Service would undo it.
func TypeRemedies(svc *corev1.Service) []string {
	if !isPending(svc) || svc.DeletionTimestamp != nil {
		return nil
	}
	if len(svc.Spec.LoadBalancerSourceRanges) > 0 || svc.Annotations[corev1.AnnotationLoadBalancerSourceRangesKey] != "" {
		return []string{"The type NodePort needs no load balancer, but cannot keep this Service's source ranges."}
	}
	return []string{
		"Or do without a load balancer, and use a node's address. If a chart or operator manages the Service, change the type there instead.",
		fill(`kubectl -n {namespace} patch service {name} -p '{"spec":{"type":"NodePort"}}'`, svc, ""),
	}
}

// Package address says why a Kubernetes Service, Ingress or Gateway has or lacks an address.
//
// [Gather] reads the cluster and [Diagnose] interprets what was read. So do [GatherIngress]
// and [DiagnoseIngress] for an Ingress, and [GatherGateway] and [DiagnoseGateway] for a Gateway.
// An absent address is a [Result] with a cause, evidence and remedies, never an error.
// Nothing here writes to the cluster or knows about Juju.
package address

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// State says whether there is an address and, if not, who must act.
type State int

// The states of a Service's address.
const (
	Ready   State = iota // There is an address. That does not prove it reachable.
	Waiting              // One may still come.
	Blocked              // A person must act.
)

var stateNames = []string{Ready: "ready", Waiting: "waiting", Blocked: "blocked"}

// String returns "ready", "waiting" or "blocked".
func (s State) String() string {
	if s < Ready || s > Blocked {
		return fmt.Sprintf("State(%d)", int(s))
	}
	return stateNames[s]
}

// MarshalText encodes the state as its name.
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText decodes what [State.MarshalText] wrote.
func (s *State) UnmarshalText(text []byte) error {
	if i := slices.Index(stateNames, string(text)); i >= 0 {
		*s = State(i)
		return nil
	}
	return fmt.Errorf("cannot read state %q: use ready, waiting or blocked", text)
}

// Cause is a stable name for why there is no address, such as "PoolExhausted",
// "NoPool" or "Unclaimed". docs/addresses.md lists them all.
type Cause string

// Result is the diagnosis of one Service, Ingress or Gateway.
type Result struct {
	State State `json:"state"`
	// Cause is empty when the state is Ready.
	Cause Cause `json:"cause,omitempty"`
	// Address is the bare IP address or DNS name to publish, and is empty unless
	// the state is Ready. For NodePort it is a node's, to be used with the node port.
	Address string `json:"address,omitempty"`
	// Addresses holds every usable address and name, sorted.
	Addresses []string `json:"addresses,omitempty"`
	// HTTPPort and HTTPSPort go with a Gateway's address, and with an Ingress's that
	// comes from its controller's own Service. 0 stands for the usual port.
	HTTPPort  int `json:"httpPort,omitempty"`
	HTTPSPort int `json:"httpsPort,omitempty"`
	// Implementation names the load balancer or controller, such as "MetalLB", if it is known.
	Implementation string `json:"implementation,omitempty"`
	// Summary is any progress when Waiting, and cause and remedy when Blocked.
	// A Ready Ingress has one if node ports stand in for a pending load balancer.
	// It is one line of at most 60 bytes, 70 when it names an annotation, or 90
	// when it lists IngressClasses or is about a Gateway.
	Summary string `json:"summary,omitempty"`
	// Remedies are sentences, or commands that are safe to paste into a shell.
	Remedies []string `json:"remedies,omitempty"`
	// Evidence is what was seen, a line each, refused look-ups included.
	Evidence []string `json:"evidence,omitempty"`
	// Hints are notes that do not affect the state.
	Hints []string `json:"hints,omitempty"`
	// Recheck is the time until a timeout changes the result, or 0 if none will.
	Recheck time.Duration `json:"recheck,omitempty"`
	// Memory is to be stored and passed to the next call in [Options].
	Memory Memory `json:"memory,omitzero"`
}

// Options are what [Diagnose] needs besides the facts.
type Options struct {
	// Now is the caller's clock.
	Now time.Time
	// Timeout is how long to wait for a controller that has claimed the Service.
	// An unclaimed Service gets 60 seconds, or Timeout if that is shorter.
	Timeout time.Duration
	// Memory is that of the previous result, or zero.
	Memory Memory
	// Since is when the wait began, for a caller that keeps no Memory.
	// If both are zero, it begins Now, or for a Gateway at its last change.
	Since time.Time
}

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
		if r.Memory = rememberAddress(f.Service, o, r.Address); isNodePort(f) {
			r.Memory.Node = f.nodeAt(r.Address)
		}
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

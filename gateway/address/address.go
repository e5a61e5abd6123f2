// Package address says why a Kubernetes Service or Ingress has or lacks an address.
//
// [Gather] reads the cluster and [Diagnose] interprets what was read, as do
// [GatherIngress] and [DiagnoseIngress] for an Ingress. An absent
// address is a [Result] with a cause, evidence and remedies, never an error.
// Nothing here writes to the cluster or knows about Juju.
package address

import (
	"fmt"
	"slices"
	"time"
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

// Result is the diagnosis of one Service or Ingress.
type Result struct {
	State State `json:"state"`
	// Cause is empty when the state is Ready.
	Cause Cause `json:"cause,omitempty"`
	// Address is the bare IP address or DNS name to publish, and is empty unless
	// the state is Ready. For NodePort it is a node's, to be used with the node port.
	Address string `json:"address,omitempty"`
	// Addresses holds every usable address and name, sorted.
	Addresses []string `json:"addresses,omitempty"`
	// HTTPPort and HTTPSPort go with an Ingress's address that comes from its
	// controller's own Service. 0 stands for the usual port.
	HTTPPort  int `json:"httpPort,omitempty"`
	HTTPSPort int `json:"httpsPort,omitempty"`
	// Implementation names the load balancer or ingress controller, such as "MetalLB", if it is known.
	Implementation string `json:"implementation,omitempty"`
	// Summary is any progress when Waiting, and cause and remedy when Blocked.
	// A Ready Ingress has one if node ports stand in for a pending load balancer.
	// It is one line of at most 60 bytes, 70 when it names an annotation, or 90
	// when it lists IngressClasses.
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
	// If both are zero, it begins Now.
	Since time.Time
}

package spec

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/status"
)

// AuthState is what was last decided about auth. Its JSON is part of the
// record's format, in which the zero value is a public gateway.
type AuthState struct {
	// Closed means that auth is asked for, and cannot be had.
	Closed  bool         `json:"closed,omitempty"`
	Service *AuthService `json:"check,omitempty"`
}

func (s AuthState) access() Access {
	if s.Closed {
		return Access{}
	}
	return Access{Public: s.Service == nil, Auth: s.Service}
}

type authDecision struct {
	state AuthState
	// asked is the loosest access that the inputs may be asking for.
	asked Access
	// undecided means that no routes may be written, as they might have to be public or not.
	undecided bool
}

// decideAuth decides who may pass. Invalid data refuses everyone, and not knowing never opens anything.
func decideAuth(in Inputs, c Config, last AuthState, problems *Problems) authDecision {
	decided := func(state AuthState) authDecision { return authDecision{state: state, asked: state.access()} }
	closed := func(cause status.Status) authDecision {
		problems.addClosed(cause)
		return decided(AuthState{Closed: true})
	}
	related := append(translate(in.ForwardAuth, in.forwardAuth), translate(in.IngressAuth, in.ingressAuth)...)
	unreadable := func(err error) authDecision {
		problems.Routes = append(problems.Routes, err)
		mayBePublic := len(related) == 0 && !c.RequireAuth && !last.Closed
		switch {
		case last.access().Auth != nil:
			return decided(last)
		case mayBePublic:
			return authDecision{asked: Access{Public: true}, undecided: true}
		}
		problems.addClosed(status.Waiting("cannot read the auth relation; retrying"))
		return authDecision{state: AuthState{Closed: true}, asked: UnknownAuth}
	}

	switch unlisted := cmp.Or(in.ForwardAuth.Err, in.IngressAuth.Err); {
	case unlisted != nil:
		return unreadable(unlisted)
	case len(related) == 0 && c.RequireAuth:
		return closed(status.Blocked("require-auth is set; integrate an auth service, or unset it"))
	case len(related) == 0:
		return decided(AuthState{})
	case len(related) > 1:
		return closed(status.Blocked(fmt.Sprintf("both %s and %s give auth; remove one", related[0].Name, related[1].Name)))
	}
	provider := related[0]
	if provider.Err == nil && c.isOwnHost(provider.Data.Host) {
		provider.Err = invalid(errLoop)
	}
	switch {
	case errors.Is(provider.Err, interfaces.ErrIncomplete):
		return closed(status.Waiting("waiting for auth data from " + provider.Name))
	case errors.Is(provider.Err, interfaces.ErrInvalid):
		return closed(status.Blocked(fmt.Sprintf("invalid auth data from %s: %v", provider.Name, provider.Err)))
	case provider.Err != nil:
		return unreadable(provider.Err)
	}
	return decided(AuthState{Service: provider.Data})
}

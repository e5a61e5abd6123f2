package spec

import (
	"net/netip"
	"slices"
)

// Access says who may use a route or a listener. The zero value refuses everyone.
type Access struct {
	Public bool
	// Auth lets through those whom the service accepts.
	Auth *AuthService
}

// UnknownAuth is the access behind an auth service whose address is not known.
var UnknownAuth = Access{Auth: &AuthService{}}

// Closed reports whether everyone is refused.
func (a Access) Closed() bool { return !a.Public && a.Auth == nil }

// LooserThan reports whether a is known to let through a request that b may refuse.
func (a Access) LooserThan(b Access) bool {
	switch {
	case a.Closed(), b.Public:
		return false
	case a.Public, b.Closed():
		return true
	}
	return a.Auth.differsFrom(*b.Auth)
}

// Policy is the access that was asked for, as far as that is known. The cluster must never be looser.
type Policy struct {
	HTTP Access
	// Forwards holds the access of each TCP and UDP listener by name, and OtherForwards that of any other.
	Forwards      map[string]Access
	OtherForwards Access
	// SourceRanges is empty if clients may come from anywhere.
	SourceRanges []string
}

// Opening is something that live objects let through.
type Opening struct {
	// Forward names a TCP or UDP listener. It is empty for HTTP and HTTPS.
	Forward string
	Access  Access
}

// Anywhere holds every client's address.
var Anywhere = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("::/0")}

// Restricts reports whether the policy refuses anyone at all.
func (p Policy) Restricts() bool { return !p.HTTP.Public || len(p.SourceRanges) > 0 }

// Forbids reports whether the opening lets through a request that the policy refuses.
func (p Policy) Forbids(o Opening) bool {
	wanted, listed := p.Forwards[o.Forward]
	switch {
	case o.Forward == "":
		wanted = p.HTTP
	case !listed:
		wanted = p.OtherForwards
	}
	return o.Access.LooserThan(wanted)
}

// ForbidsSources reports whether the ranges hold an address that the policy refuses.
func (p Policy) ForbidsSources(sources []netip.Prefix) bool {
	forbidden := func(source netip.Prefix) bool {
		return !slices.ContainsFunc(p.SourceRanges, func(text string) bool {
			allowed := netip.MustParsePrefix(text) // the option's parser wrote it
			return allowed.Bits() <= source.Bits() && allowed.Contains(source.Addr())
		})
	}
	return len(p.SourceRanges) > 0 && slices.ContainsFunc(sources, forbidden)
}

func newPolicy(o Options, access Access) Policy {
	p := Policy{HTTP: access, Forwards: map[string]Access{}, SourceRanges: o.SourceRanges}
	for _, l := range o.ConfiguredListeners {
		if l.Forward != nil {
			p.Forwards[l.Name] = l.accessUnder(access)
		}
	}
	// If the option has no usable value, any listener may be one that is meant to stay open.
	other := Listener{Forward: &Target{}, Unauthenticated: o.ConfiguredListeners == nil}
	p.OtherForwards = other.accessUnder(access)
	return p
}

// accessUnder returns the listener's access when HTTP has the given one. No auth
// service can check TCP or UDP, so those are closed unless they are exempt.
func (l Listener) accessUnder(http Access) Access {
	if l.Forward == nil || http.Auth == nil {
		return http
	}
	return Access{Public: l.Unauthenticated}
}

package spec

import (
	"cmp"
	"net/netip"
	"slices"

	"go4.org/netipx"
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

// Traffic is the requests to a route or a listener, with their access. With neither, it stands for any HTTP request.
type Traffic struct {
	// Route is a [Route.ID], and Listener the name of a TCP or UDP one.
	Route, Listener string
	Access          Access
}

// WantedAccess is the access that was asked for, as far as that is known. The cluster must never be looser.
type WantedAccess struct {
	// HTTP is for a route that is not in routes, and otherListeners for one that is not in listeners.
	HTTP, otherListeners Access
	routes, listeners    map[string]Access
	// SourceRanges is empty if clients may come from anywhere.
	SourceRanges []string
}

// Anywhere holds every client's address.
var Anywhere = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("::/0")}

// Restricts reports whether the policy refuses anyone at all.
func (p WantedAccess) Restricts() bool {
	return !p.HTTP.Public || len(p.routes)+len(p.SourceRanges) > 0
}

// Forbids reports whether the traffic includes a request that the policy refuses.
func (p WantedAccess) Forbids(t Traffic) bool {
	if t.Listener != "" {
		return t.Access.LooserThan(*cmp.Or(lookUp(p.listeners, t.Listener), &p.otherListeners))
	}
	return t.Access.LooserThan(*cmp.Or(lookUp(p.routes, t.Route), &p.HTTP))
}

// ForbidsSources reports whether the ranges hold an address that the policy refuses.
func (p WantedAccess) ForbidsSources(sources []netip.Prefix) bool {
	var ranges netipx.IPSetBuilder
	for _, text := range p.SourceRanges {
		ranges.AddPrefix(netip.MustParsePrefix(text)) // the option's parser wrote it
	}
	allowed, _ := ranges.IPSet() // it fails only for an invalid prefix
	return len(p.SourceRanges) > 0 && slices.ContainsFunc(sources, func(source netip.Prefix) bool { return !allowed.ContainsPrefix(source) })
}

// RouteAccess returns, by [Route.ID], the access of each route that differs from its listener's.
func (c Config) RouteAccess() map[string]Access {
	own := map[string]Access{}
	for _, r := range c.Routes {
		if r.Access != c.HTTPAccess() {
			own[r.ID()] = r.Access
		}
	}
	return own
}

func (c Config) policy() WantedAccess {
	p := WantedAccess{HTTP: c.HTTPAccess(), routes: c.RouteAccess(), listeners: map[string]Access{}, SourceRanges: c.SourceRanges}
	for _, l := range c.Listeners {
		p.listeners[l.Name] = l.Access
	}
	// If the option has no usable value, any listener may be one that is meant to stay open.
	p.otherListeners = Listener{Forward: &Target{}, Unauthenticated: c.ConfiguredListeners == nil}.accessUnder(p.HTTP)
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

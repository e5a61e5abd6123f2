package spec

import (
	"net/netip"
	"slices"
	"strings"

	"go4.org/netipx"
)

// Access says who may use a route or a listener. The zero value refuses everyone.
type Access struct {
	Public bool
	// Auth lets through those whom the service accepts.
	Auth *AuthService
	// From holds the CIDRs that a route's clients must also come from. It is empty for anywhere.
	From []string
}

// UnknownAuth is the access behind an auth service whose address is not known.
var UnknownAuth = Access{Auth: &AuthService{}}

// Anywhere holds every client's address.
var Anywhere = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("::/0")}

// Closed reports whether everyone is refused.
func (a Access) Closed() bool { return !a.Public && a.Auth == nil }

// NeedsAuth reports whether an auth service decides who may pass.
func (a Access) NeedsAuth() bool { return !a.Public && a.Auth != nil }

// Open reports whether nobody is refused.
func (a Access) Open() bool { return a.Public && len(a.From) == 0 }

// LooserThan reports whether a is known to let through a request that b may refuse.
func (a Access) LooserThan(b Access) bool {
	switch {
	case a.Closed():
		return false
	case b.Closed(), len(b.From) > 0 && !rangesHold(b.From, ParseSources(a.From)):
		return true
	case b.Public:
		return false
	}
	return a.Public || a.Auth.differsFrom(*b.Auth)
}

// String describes the access to an operator.
func (a Access) String() string {
	text := "public"
	switch {
	case a.Closed():
		return "closed"
	case !a.Public:
		text = "auth by " + a.Auth.Host
	}
	if len(a.From) > 0 {
		text += " from " + strings.Join(a.From, ", ")
	}
	return text
}

// ParseSources reads the CIDRs of a filter. None stands for [Anywhere], and one that cannot be parsed is outside every range.
func ParseSources(ranges []string) (sources []netip.Prefix) {
	if len(ranges) == 0 {
		return Anywhere
	}
	for _, text := range ranges {
		prefix, _ := netip.ParsePrefix(strings.TrimSpace(text))
		sources = append(sources, prefix.Masked())
	}
	return sources
}

// rangesHold reports whether the CIDRs hold every address of the sources.
func rangesHold(ranges []string, sources []netip.Prefix) bool {
	var builder netipx.IPSetBuilder
	for _, text := range ranges {
		builder.AddPrefix(netip.MustParsePrefix(text)) // an option's parser wrote it
	}
	set, _ := builder.IPSet() // it fails only for an invalid prefix
	return !slices.ContainsFunc(sources, func(source netip.Prefix) bool { return !set.ContainsPrefix(source) })
}

package rig

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Config is the meaning of one backend's configuration.
type Config struct {
	Routes Table
	// Listeners holds the protocol and upstream port of each listener that forwards, such as "TCP 5432", in order.
	Listeners []string
	// Open says that some HTTP request reaches an upstream as if there were no auth service: unchecked, and
	// with whatever identity its client claims. A public route beside an auth service has that removed.
	Open bool
	// Public says that a backend which asks no auth service has a route to an upstream.
	Public bool
	// Auth is the port of the service that the proxy is set up to ask, or zero.
	Auth int
	// Chain and Key are what HTTPS is served with, to a client that names no host.
	Chain, Key string
}

// Serves reports whether anything can reach an upstream.
func (c Config) Serves() bool { return c.Open || c.Public || c.Auth != 0 || len(c.Listeners) > 0 }

// Unavailable stands for the port of a route that keeps its place and answers 503.
const Unavailable = -1

// Route is what becomes of the requests for one host and prefix. The zero value stands for no route.
type Route struct {
	// Port is the upstream's, or [Unavailable].
	Port int
	// StringPrefix says that /a also matches /ab.
	StringPrefix bool
	Policy
}

// Serves reports whether the route leads to an upstream.
func (r Route) Serves() bool { return r.Port > 0 }

// Policy says who may use a route, and what is added to its answers. The zero value lets everyone through.
type Policy struct {
	// Auth is the port of the service that checks each request, or zero.
	Auth int
	// From holds the CIDRs that clients must come from, as [JoinRanges] gives them.
	From string
	// RateLimit is like "100/1s".
	RateLimit string
	// Headers holds the response headers, as [JoinHeaders] gives them.
	Headers string
}

// JoinRanges returns the CIDRs in order, separated by spaces.
func JoinRanges(ranges []string) string {
	return strings.Join(slices.Sorted(slices.Values(ranges)), " ")
}

// JoinHeaders returns each name and value, in order.
func JoinHeaders(headers map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		text += fmt.Sprintf("%s: %s;", name, headers[name])
	}
	return text
}

// Table holds routes by their host and prefix, such as "/docs" or "api.example.com/".
type Table map[string]Route

// Match returns the key of the route that takes a request: the longest prefix
// for its host, or else the longest for any host. It is empty if there is none.
func (t Table) Match(host, path string) (best string) {
	for _, wantedHost := range []string{host, ""} {
		for where, route := range t {
			ownHost, prefix := SplitWhere(where)
			matches := strings.HasPrefix(path+"/", strings.TrimSuffix(prefix, "/")+"/") || route.StringPrefix && strings.HasPrefix(path, prefix)
			if ownHost == wantedHost && matches && len(where) > len(best) {
				best = where
			}
		}
		if best != "" {
			break
		}
	}
	return best
}

// SplitWhere returns the two parts of a [Table]'s key.
func SplitWhere(where string) (host, prefix string) {
	host, rest, _ := strings.Cut(where, "/")
	return host, "/" + rest
}

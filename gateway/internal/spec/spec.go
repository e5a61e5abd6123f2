// Package spec turns options and relation data into a validated [Spec].
//
// Everything here is a pure function. Whatever reaches a Spec has been checked
// against a list of allowed characters, so a backend may trust its shape.
package spec

import (
	"strconv"
	"strings"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
)

// The limits past which input is refused, so that what is rendered always fits.
const (
	MaxRoutes      = 1000
	MaxMembers     = 50
	MaxListeners   = 100
	MaxOptionBytes = 256 << 10
)

// Spec is everything that a backend renders from.
type Spec struct {
	App, Namespace string
	Options

	// Table holds the routes, in the order in which they are matched.
	Table []Route
	// TLS is the pair to serve, or nil for plain HTTP.
	TLS *tlscertificates.Pair
	// CA is trusted for upstreams that speak HTTPS. If empty, the image's roots are.
	CA string
	// HTTPSPort is where clients reach HTTPS, and so where HTTP redirects them.
	HTTPSPort int
	Guard     Guard
	// Class is the IngressClass in use, on the ingress backend.
	Class string
	// Istiod is the control plane, on the istio backend.
	Istiod Istiod
}

// quote shows someone else's text in a message, briefly.
func quote(text string) string {
	const most = 32 // after escaping, so that the remedy still fits a status
	var shown strings.Builder
	for _, r := range text {
		escaped := strconv.Quote(string(r))
		if escaped = escaped[1 : len(escaped)-1]; shown.Len()+len(escaped) > most {
			shown.WriteString("...")
			break
		}
		shown.WriteString(escaped)
	}
	return `"` + shown.String() + `"`
}

// Package spec decides what the gateway is to be. [Build] turns one snapshot of
// options and relation data into a [Config], and returns what is wrong as values.
//
// Everything here is a pure function. Whatever reaches a Config has been checked
// against a list of allowed characters, so a backend may trust its shape.
package spec

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strconv"
	"strings"
)

// The limits past which input is refused, so that what is rendered always fits.
const (
	MaxRoutes      = 1000
	MaxMembers     = 50
	MaxListeners   = 100
	MaxOptionBytes = 256 << 10
	// MaxConfigBytes is the share of an object's 1 MiB that routes and listeners
	// may take. The rest is for the certificate, the CA and the auth service's headers.
	MaxConfigBytes = 900 << 10
)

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

// Digest returns a short fingerprint of a value's JSON.
func Digest[T any](value T) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(value) // callers pass plain data
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

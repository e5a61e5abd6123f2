// Package spec decides what the gateway is to be. [Build] turns one snapshot of
// options and relation data into a [Config], and returns what is wrong as values.
//
// Everything here is a pure function. Whatever reaches a Config has been checked
// against a list of allowed characters, so a backend may trust its shape.
package spec

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lintel/lintel/status"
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

// The reasons of this package's problems, besides the framework's.
const (
	InvalidRelation    status.Reason = "InvalidRelation"
	IncompleteRelation status.Reason = "IncompleteRelation"
	Unsupported        status.Reason = "Unsupported"
	Closed             status.Reason = "AuthClosed"
)

// Problems is what is wrong with the inputs. An error is a [status.Error], unless a read failed.
type Problems struct {
	Options Outcome
	// Closed says why the Config refuses everyone, if it does.
	Closed []status.Status
	// Routes is about routes, listeners and the relations behind them.
	Routes Outcome
}

// Build decides what the gateway is to be. One bad input is named among the
// problems, and neither drops traffic nor holds up a change to another.
func Build(in Inputs, last LastGood) (Config, LastGood, Problems) {
	var problems Problems
	claims := in.ingressClaims(last.Routes, &problems)

	options := resolveOptions(in, last.Options)
	options.protectRoutes(claims)
	problems.Options = options.outcome
	c := Config{
		App: in.App, Namespace: in.Namespace, Options: options.Options, Can: options.backend(),
		Listeners: options.ConfiguredListeners, missing: options.missing(),
	}
	if c.Listeners == nil {
		c.Listeners = defaultListeners // only for their access, as nothing is rendered while the option is unusable
	}

	auth := decideAuth(in, c, last.Auth, &problems)
	if auth.undecided {
		c.missing |= ForRoutes
	}
	next := LastGood{Options: options.inForce, Auth: auth.state}
	c.Routes, next.Routes = admitRoutes(in.Scope, c, claims, &problems)
	c.Policy = c.WithAccess(auth.asked).policy()
	c = c.WithAccess(auth.state.access())
	closeLoopingListeners(c, &problems)
	return fit(c, in.Backends, &problems), next, problems
}

func (p *Problems) addClosed(cause status.Status) {
	if !cause.OK() {
		p.Closed = append(p.Closed, cause.Because(Closed))
	}
}

// Outcome is the problems that some work has met, and how soon time alone will change it, or 0.
type Outcome struct {
	Problems []error
	Recheck  time.Duration
}

// Add notes each error that is not nil.
func (o *Outcome) Add(errs ...error) {
	o.Problems = append(o.Problems, slices.DeleteFunc(slices.Clone(errs), func(err error) bool { return err == nil })...)
}

// Report notes a status, unless it is active.
func (o *Outcome) Report(s status.Status) {
	if !s.OK() {
		o.Add(s.Err())
	}
}

// After asks to look again after d, unless that is 0 or a sooner time has been asked for.
func (o *Outcome) After(d time.Duration) {
	if d > 0 {
		o.Recheck = min(cmp.Or(o.Recheck, d), d)
	}
}

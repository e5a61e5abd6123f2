package soak

import (
	"crypto/x509"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// provider is the application on certificates.
type provider struct {
	app      string
	relation int
	mood     string // signs, refuses, babbles or sleeps
	// answers holds one for each request that it has last answered, without a certificate if it was no use.
	answers map[string]rig.Answer
	signed  []*x509.Certificate // all that it ever has
	babbled bool                // its databag cannot be read
}

func (w *world) addProvider(mood string) {
	p := &provider{app: fmt.Sprint("ca", w.next()), mood: mood}
	p.relation = w.relate(sim.ScriptedArgs{Name: p.app, Provides: map[string]string{"certificates": "tls-certificates"}}, "certificates")
	w.provider = p
	w.tell("%s %s", p.app, mood)
}

func (w *world) removeProvider() {
	w.unrelate(w.provider.app)
	if w.provider = nil; w.secret == nil {
		w.served = nil
	}
}

func (w *world) setMood(mood string) {
	w.tell("%s %s", w.provider.app, mood)
	if w.provider.mood = mood; mood != "sleeps" {
		maps.DeleteFunc(w.provider.answers, func(_ string, a rig.Answer) bool { return a.Certificate == "" }) // it thinks again
	}
}

// revoke withdraws the certificate in use, if it is the provider's.
func (w *world) revoke() {
	w.judge()
	if p := w.provider; w.issued() != nil && w.issued().Equal(w.served) {
		w.tell("%s revokes", p.app)
		answer := p.answers[w.request()]
		answer.Revoked, w.revoked = true, w.served
		p.answers[answer.CSR] = answer
		w.must(w.juju.SetRelationData(p.relation, p.app, p.databag()))
		w.judge()
	}
}

func (w *world) requestsOf(unit string) []string {
	bag, _ := w.juju.RelationData(w.provider.relation, unit) // a new unit has none until it has entered the relation
	return rig.Requested(bag)
}

// request returns the leader's request for the main certificate, which is its first. While a secret gives that, none counts.
func (w *world) request() string {
	if requests := w.requestsOf(w.leader()); w.secret == nil && len(requests) > 0 {
		return requests[0]
	}
	return ""
}

// requestFor returns the leader's request for that host alone. A main one from before a secret may look the same, and comes first.
func (w *world) requestFor(host string) string {
	for _, csr := range slices.Backward(w.requestsOf(w.leader())) {
		if request, err := rig.ParseRequest(csr); err == nil && slices.Equal(request.DNSNames, []string{host}) {
			return csr
		}
	}
	return ""
}

// provide lets the provider answer each new request, and reports whether it did.
func (w *world) provide() bool {
	p := w.provider
	if p == nil || p.mood == "sleeps" {
		return false
	}
	answers, isNew := map[string]rig.Answer{}, false
	for _, csr := range w.requestsOf(w.leader()) {
		answer, answered := p.answers[csr]
		if !answered && p.mood == "signs" {
			var err error
			answer, err = w.ca.Sign(csr, w.juju.Now())
			w.must(err)
			p.signed = append(p.signed, rig.Leaf(answer.Certificate))
		}
		answers[csr], isNew = answer, isNew || !answered
	}
	if !isNew {
		return false
	}
	p.answers, p.babbled = answers, p.mood == "babbles"
	if p.babbled {
		for csr := range answers {
			answers[csr] = rig.Answer{}
		}
	}
	w.tell("  %s answers: %s", p.app, p.mood)
	w.must(w.juju.SetRelationData(p.relation, p.app, p.databag()))
	return true
}

func (p *provider) databag() map[string]string {
	if p.babbled {
		return map[string]string{"certificates": "[oops", "request_errors": ""}
	}
	var signed []rig.Answer
	var refusals []string
	for _, csr := range slices.Sorted(maps.Keys(p.answers)) {
		if answer := p.answers[csr]; answer.Certificate != "" {
			signed = append(signed, answer)
		} else {
			refusals = append(refusals, fmt.Sprintf(`{"csr": %q, "error": {"code": 999, "name": "OTHER", "message": "no"}}`, csr))
		}
	}
	bag := rig.Databag(signed...)
	bag["request_errors"] = "[" + strings.Join(refusals, ", ") + "]"
	return bag
}

// denies reports whether it has refused a request, or says nothing that can be read.
func (p *provider) denies(csr string) bool {
	answer, answered := p.answers[csr]
	return p.babbled || answered && answer.Certificate == ""
}

// issued returns the provider's good answer to the main request, if there is one.
func (w *world) issued() *x509.Certificate {
	if w.provider == nil {
		return nil
	}
	return w.issuedFor(w.request())
}

func (w *world) issuedFor(csr string) *x509.Certificate {
	if answer := w.provider.answers[csr]; !answer.Revoked && w.current(rig.Leaf(answer.Certificate)) {
		return rig.Leaf(answer.Certificate)
	}
	return nil
}

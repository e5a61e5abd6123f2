package soak

import (
	"crypto/x509"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// tls is the oracle's account of the sources of certificates.
type tls struct {
	secret   *secret
	provider *provider
	// served is the last certificate seen in the configuration, since when there has always been a source.
	served  *x509.Certificate
	revoked *x509.Certificate
}

// secret is the one that tls-secret-id names.
type secret struct {
	id      string
	granted bool
	leaf    *x509.Certificate // nil if the content is bad
}

type provider struct {
	app      string
	relation int
	mood     string     // signs, refuses, babbles or sleeps
	answer   rig.Answer // the last one; without a certificate if it was no use
	babbled  bool       // its databag cannot be read
}

func (w *world) newSecret(content data, granted bool) {
	w.tell("new TLS secret: %s, granted %t", content, granted)
	s := &secret{}
	var err error
	s.id, err = w.juju.AddSecret(sim.SecretArgs{Content: w.secretContent(s, content)})
	w.must(err)
	if w.secret = s; granted {
		w.grantSecret()
	}
	w.must(w.setOption("tls-secret-id", s.id))
}

func (w *world) grantSecret() {
	w.tell("grant the TLS secret")
	w.secret.granted = true
	w.must(w.juju.GrantSecret(w.secret.id, rig.App))
}

func (w *world) updateSecret(content data) {
	w.tell("update the TLS secret: %s", content)
	w.must(w.juju.UpdateSecret(w.secret.id, sim.SecretArgs{Content: w.secretContent(w.secret, content)}))
}

func (w *world) secretContent(s *secret, content data) map[string]string {
	pair, err := w.ca.Pair(w.juju.Now())
	w.must(err)
	s.leaf = nil
	switch content {
	case good:
		s.leaf = rig.Leaf(pair["tls-crt"])
	case bad:
		other, err := w.ca.Pair(w.juju.Now())
		w.must(err)
		pair["tls-key"] = other["tls-key"]
	case missing:
		delete(pair, "tls-key")
	}
	return pair
}

func (w *world) resetSecret() {
	w.tell("reset tls-secret-id")
	w.must(w.juju.SetConfig(sim.ConfigArgs{App: rig.App, Reset: []string{"tls-secret-id"}}))
	if w.secret = nil; w.provider == nil {
		w.served = nil
	}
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
	if w.provider.mood = mood; w.provider.answer.Certificate == "" && mood != "sleeps" {
		w.provider.answer = rig.Answer{} // it thinks again
	}
}

// revoke withdraws the certificate in use, if it is the provider's.
func (w *world) revoke() {
	w.judge()
	if p := w.provider; w.secret == nil && w.issued() != nil && w.issued().Equal(w.served) {
		w.tell("%s revokes", p.app)
		p.answer.Revoked, w.revoked = true, w.served
		w.must(w.juju.SetRelationData(p.relation, p.app, p.answer.Databag()))
		w.judge()
	}
}

// request returns the leader's signing request.
func (w *world) request() string {
	bag, err := w.juju.RelationData(w.provider.relation, w.leader())
	w.must(err)
	return rig.Requested(bag)
}

// provide lets the provider answer, and reports whether it did.
func (w *world) provide() bool {
	p := w.provider
	if p == nil || p.mood == "sleeps" || w.request() == p.answer.CSR {
		return false
	}
	p.answer = rig.Answer{CSR: w.request()}
	bag := map[string]string{"certificates": "[oops", "request_errors": ""}
	switch p.mood {
	case "signs":
		var err error
		p.answer, err = w.ca.Sign(p.answer.CSR, w.juju.Now())
		w.must(err)
		bag = p.answer.Databag()
	case "refuses":
		csr, _ := json.Marshal(p.answer.CSR)
		bag["certificates"], bag["request_errors"] = "", fmt.Sprintf(`[{"csr": %s, "error": {"code": 999, "name": "OTHER", "message": "no"}}]`, csr)
	}
	p.babbled = p.mood == "babbles"
	w.tell("  %s answers: %s", p.app, p.mood)
	w.must(w.juju.SetRelationData(p.relation, p.app, bag))
	return true
}

func (w *world) current(leaf *x509.Certificate) bool {
	return leaf != nil && w.juju.Now().Before(leaf.NotAfter)
}

// issued returns the provider's good answer to the present request, if there is one.
func (w *world) issued() *x509.Certificate {
	if p := w.provider; p != nil && !p.answer.Revoked && p.answer.CSR == w.request() && w.current(rig.Leaf(p.answer.Certificate)) {
		return rig.Leaf(p.answer.Certificate)
	}
	return nil
}

// offered returns the secret's certificate, if it can be used.
func (w *world) offered() *x509.Certificate {
	if s := w.secret; s != nil && s.granted && w.current(s.leaf) {
		return s.leaf
	}
	return nil
}

func (w *world) tlsProblems() []problem {
	one := func(what string, fix func()) []problem { return []problem{{what: what, fix: fix}} }
	sign := func() { w.setMood("signs") }
	switch p := w.provider; {
	case w.secret != nil && !w.secret.granted:
		return one("secret not granted", w.grantSecret)
	case w.secret != nil && w.offered() == nil:
		return one("unusable secret", func() { w.updateSecret(good) })
	case p == nil:
	case w.secret != nil && w.issued() != nil:
		return one("two sources of TLS", func() { pick(w, w.resetSecret, w.removeProvider)() })
	case p.babbled || p.answer.Certificate == "" && p.answer.CSR == w.request():
		return one("no usable answer", sign)
	case w.secret != nil || w.issued() != nil:
	case !w.current(w.served) || w.served.Equal(w.revoked) || !w.fitsRequest(w.served):
		return one("no certificate", sign) // otherwise it is a renewal, which is no problem
	}
	return nil
}

func (w *world) fitsRequest(leaf *x509.Certificate) bool {
	request, err := rig.ParseRequest(w.request())
	if err != nil {
		return false
	}
	names := slices.Clone(request.DNSNames)
	for _, ip := range request.IPAddresses {
		names = append(names, ip.String())
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.Contains(leaf.DNSNames, name) && leaf.VerifyHostname(name) != nil
	})
}

// sourced reports whether a certificate came from one of the present sources.
func (w *world) sourced(leaf *x509.Certificate) bool {
	return w.secret != nil && leaf.Equal(w.secret.leaf) || w.provider != nil && leaf.Equal(rig.Leaf(w.provider.answer.Certificate))
}

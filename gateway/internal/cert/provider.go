package cert

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// requestSpacing keeps a provider that revokes whatever it issues from spinning the unit.
const requestSpacing = 10 * time.Second

// Provider is a related certificate authority, with the request that is kept for it.
type Provider struct {
	// Relation holds its answer to the request.
	spec.Relation[tlscertificates.Answer]
	// Request is zero if there is none yet.
	Request tlscertificates.Request
	Made    time.Time
}

// fromProvider decides the action, and returns the provider's certificate if it is good.
func (d *Decision) fromProvider(c spec.Config, subject Names, in Inputs) *tlscertificates.Pair {
	p := in.Provider
	if asked, err := p.Request.Names(); err != nil || !slices.Equal(asked, subject.All) {
		d.Action = NewRequest
		d.await(c, subject, p)
		return nil
	}
	d.Action = SendRequest
	switch {
	case errors.Is(p.Err, interfaces.ErrIncomplete):
		d.await(c, subject, p)
	case errors.Is(p.Err, interfaces.ErrInvalid):
		d.Report(status.Blocked(fmt.Sprintf("invalid data from %s: %v", p.Name, p.Err)).Because(Invalid))
	case p.Err != nil:
		d.Action = LeaveRequest
		d.Add(p.Err)
	case p.Data.Refusal != "":
		d.Report(status.Blocked(fmt.Sprintf("%s refused the certificate; check csr-domain-name: %s", p.Name, p.Data.Refusal)).Because(Invalid))
	case p.Data.Revoked:
		// The provider forgets it with the request, but it is served until another comes.
		if pair, err := tlscertificates.NewPair(p.Data.Chain, p.Request.Key); err == nil && d.TLS != nil && pair.Key == d.TLS.Key {
			d.Revoked = spec.Digest(d.TLS.Chain)
		}
		d.Report(revoked(p))
		d.renewAt(p.Made.Add(requestSpacing), in.Now)
	default:
		pair, err := d.accept(p, in.Now)
		if err == nil {
			return &pair
		}
		d.Report(status.Blocked(fmt.Sprintf("unusable certificate from %s: %v", p.Name, err)).Because(Invalid))
	}
	return nil
}

// accept checks an issued certificate, and plans its renewal.
func (d *Decision) accept(p *Provider, now time.Time) (tlscertificates.Pair, error) {
	pair, err := tlscertificates.NewPair(p.Data.Chain, p.Request.Key)
	if err != nil {
		return pair, err
	}
	if pair.NotAfter.After(p.Made) { // if it was issued expired, a new request would get the same
		// A third of the life is left for the provider to answer. A back-dated start does not count.
		start := slices.MaxFunc([]time.Time{pair.NotBefore, p.Made}, time.Time.Compare)
		d.renewAt(start.Add(max(pair.NotAfter.Sub(start)/3*2, requestSpacing)), now)
	}
	if err := d.check(pair, now); err != nil {
		return pair, err
	}
	if d.CA = p.Data.CA; len(d.CA) > maxCABytes {
		d.CA = ""
	}
	return pair, nil
}

func (d *Decision) renewAt(at, now time.Time) {
	if at.After(now) {
		d.After(at.Sub(now))
	} else {
		d.Action = NewRequest
	}
}

// await says what clients get while a request is unanswered. A renewal is no
// problem as long as the old certificate is good for the same names.
func (d *Decision) await(c spec.Config, subject Names, p *Provider) {
	waiting := func(meanwhile string) {
		d.Report(status.Waiting(fmt.Sprintf("waiting for a certificate from %s; serving %s until then", p.Name, meanwhile)).Because(Missing))
	}
	switch {
	case c.TLSSecretID != "":
	case d.TLS == nil:
		waiting("plain HTTP")
	case d.Revoked == spec.Digest(d.TLS.Chain):
		d.Report(revoked(p))
	case !covers(*d.TLS, subject.All):
		waiting("the old one")
	}
}

func revoked(p *Provider) status.Status {
	return status.Waiting("the certificate was revoked; waiting for a new one from " + p.Name).Because(Missing)
}

func covers(pair tlscertificates.Pair, names []string) bool {
	block, _ := pem.Decode([]byte(pair.Chain))
	if block == nil {
		return false
	}
	leaf, err := x509.ParseCertificate(block.Bytes)
	return err == nil && !slices.ContainsFunc(names, func(name string) bool { return leaf.VerifyHostname(name) != nil })
}

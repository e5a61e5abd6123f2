package gateway

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

const (
	// requestLabel names the Juju secret that holds the key and the request, so
	// that a new leader asks for the same certificate. Its keys are "key", "csr" and "made".
	requestLabel = "certificate-request"
	// requestSpacing keeps a provider that revokes whatever it issues from spinning the unit.
	requestSpacing = 10 * time.Second
)

// signingRequest is the request in force, and when it was made.
type signingRequest struct {
	tlscertificates.Request
	made time.Time
}

// fromProvider keeps a request on the certificates relation, and returns the
// pair that answers it, if there is a good one.
func (g *gateway) fromProvider(ctx context.Context, u *charm.Unit, relations []*charm.Relation) (issued *tlscertificates.Pair, err error) {
	if len(relations) == 0 {
		if err := u.DropSecret(ctx, requestLabel); err != nil {
			return nil, err
		}
		g.record.CA = ""
		return nil, nil
	}
	if g.options.Lacks(spec.ForCertificate) {
		return nil, nil
	}
	provider := relations[len(relations)-1] // the newer, while one replaces another
	s, _ := g.spec()
	names := s.CertificateNames(g.record.Addresses)

	request, err := loadRequest(ctx, u)
	if err != nil {
		return nil, err
	}
	var renewAt time.Time // at once, unless the request still fits
	if have, err := request.Names(); err == nil && slices.Equal(have, names) {
		if issued, renewAt, err = g.readAnswer(ctx, u, provider, request); err != nil {
			return nil, err
		}
		if renewAt.IsZero() {
			return issued, tlscertificates.Ask(ctx, provider, request.CSR)
		}
	} else {
		g.awaitCertificate(ctx, u, provider)
	}
	if wait := renewAt.Sub(u.Now()); wait > 0 {
		u.WakeAfter(wait)
	} else if request, err = newRequest(ctx, u, cmp.Or(s.CSRDomainName, s.ExternalHostname, names[0]), names); err != nil {
		return issued, err
	}
	return issued, tlscertificates.Ask(ctx, provider, request.CSR)
}

// readAnswer returns the provider's pair, if it is good, and when the request
// is to be replaced, or zero if it is to stand. It reports what is wrong.
func (g *gateway) readAnswer(ctx context.Context, u *charm.Unit, provider *charm.Relation, request signingRequest) (*tlscertificates.Pair, time.Time, error) {
	blocked := func(format string, cause string) {
		u.Report(status.Blocked(fmt.Sprintf(format, describe(ctx, provider), cause)).Because(badCertificate))
	}
	answer, err := tlscertificates.Read(ctx, provider, request.CSR)
	switch {
	case errors.Is(err, interfaces.ErrIncomplete):
		g.awaitCertificate(ctx, u, provider)
		return nil, time.Time{}, nil
	case errors.Is(err, interfaces.ErrInvalid):
		blocked("invalid data from %s: %s", err.Error())
		return nil, time.Time{}, nil
	case err != nil:
		return nil, time.Time{}, err
	case answer.Refusal != "":
		blocked("%s refused the certificate; check csr-domain-name: %s", answer.Refusal)
		return nil, time.Time{}, nil
	case answer.Revoked:
		// The provider forgets it with the request, but it is served until another comes.
		if pair, err := tlscertificates.NewPair(answer.Chain, request.Key); err == nil && g.record.TLS != nil && pair.Key == g.record.TLS.Key {
			g.record.Revoked = backend.Digest(g.record.TLS.Chain)
		}
		u.Report(revoked(ctx, provider))
		return nil, request.made.Add(requestSpacing), nil
	}

	pair, err := tlscertificates.NewPair(answer.Chain, request.Key)
	if err != nil {
		blocked("unusable certificate from %s: %s", err.Error())
		return nil, time.Time{}, nil
	}
	var renewAt time.Time
	if pair.NotAfter.After(request.made) { // one that came expired would come again
		// A third of the life is left for the provider to answer. A back-dated start does not count.
		start := pair.NotBefore
		if request.made.After(start) {
			start = request.made
		}
		renewAt = start.Add(max(pair.NotAfter.Sub(start)/3*2, requestSpacing))
	}
	if err := checkPair(u, pair); err != nil {
		blocked("unusable certificate from %s: %s", err.Error())
		return nil, renewAt, nil
	}
	if g.record.CA = answer.CA; len(answer.CA) > maxPairBytes/4 {
		g.record.CA = ""
	}
	return &pair, renewAt, nil
}

// awaitCertificate says what clients get while a request is unanswered. A
// renewal is no news as long as the old pair is good for the same names.
func (g *gateway) awaitCertificate(ctx context.Context, u *charm.Unit, provider *charm.Relation) {
	s, _ := g.spec()
	meanwhile := "serving plain HTTP until then"
	switch {
	case g.options.TLSSecretID != "":
		return
	case g.record.TLS == nil:
	case g.record.Revoked == backend.Digest(g.record.TLS.Chain):
		u.Report(revoked(ctx, provider))
		return
	case covers(*g.record.TLS, s.CertificateNames(g.record.Addresses)):
		return
	default:
		meanwhile = "serving the old one until then"
	}
	u.Report(status.Waiting(fmt.Sprintf("waiting for a certificate from %s; %s", describe(ctx, provider), meanwhile)).Because(noCertificate))
}

func revoked(ctx context.Context, provider *charm.Relation) status.Status {
	return status.Waiting("the certificate was revoked; waiting for a new one from " + describe(ctx, provider)).Because(noCertificate)
}

func covers(pair tlscertificates.Pair, names []string) bool {
	block, _ := pem.Decode([]byte(pair.Chain))
	if block == nil {
		return false
	}
	leaf, err := x509.ParseCertificate(block.Bytes)
	return err == nil && !slices.ContainsFunc(names, func(name string) bool { return leaf.VerifyHostname(name) != nil })
}

func loadRequest(ctx context.Context, u *charm.Unit) (signingRequest, error) {
	content, err := u.OwnSecret(ctx, requestLabel)
	made, _ := time.Parse(time.RFC3339, content["made"]) // zero if there is no request yet
	return signingRequest{Request: tlscertificates.Request{Key: content["key"], CSR: content["csr"]}, made: made}, err
}

// newRequest makes a new key too: the same key and names would give the same
// request, which renews nothing.
func newRequest(ctx context.Context, u *charm.Unit, commonName string, names []string) (signingRequest, error) {
	fresh, err := tlscertificates.NewRequest(append([]string{commonName}, names...))
	if err != nil {
		return signingRequest{}, err
	}
	_, err = u.KeepSecret(ctx, hooks.SecretSpec{
		Label:       requestLabel,
		Description: "The gateway's private key and certificate request",
		Content:     hooks.SecretContent{"key": fresh.Key, "csr": fresh.CSR, "made": u.Now().UTC().Format(time.RFC3339)},
	})
	return signingRequest{Request: fresh, made: u.Now()}, err
}

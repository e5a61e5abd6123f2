package tlscertificates

import (
	"bytes"
	"cmp"
	"context"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

// Ask makes this unit's databag hold exactly the given signing requests. That is
// the only databag which providers of both versions read. A provider drops a
// certificate once no unit asks for it.
func Ask(ctx context.Context, rel *charm.Relation, csrs ...string) error {
	value, err := encodeRequests(csrs)
	if err != nil {
		return fmt.Errorf("cannot send a certificate request: %w", err)
	}
	return rel.SetUnitData(ctx, hooks.Databag{requestsKey: value})
}

func encodeRequests(csrs []string) (string, error) {
	var entries []requestEntry
	for _, text := range csrs {
		// An invalid request would fail the provider's hook.
		csr, err := parseCSR(text)
		if err != nil {
			return "", err
		}
		if entry := (requestEntry{CSR: encodeCSR(csr.Raw)}); !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return encodeList(entries), nil
}

// Answer is what a provider says about one request.
type Answer struct {
	// Chain is the leaf and then each issuer in turn, in PEM. It may end with the root.
	Chain string
	// CA is the certificate that the provider says to trust, in PEM.
	CA string
	// Revoked means that Chain must be replaced. Send a new request.
	Revoked bool
	// Refusal is why the provider will not sign, fit for a status.
	Refusal string
}

// Read returns the provider's answer to a signing request, or
// interfaces.ErrIncomplete while there is none. It ignores the entries for other
// requests, however damaged. Of several certificates it takes the newest that is
// not revoked.
func Read(ctx context.Context, rel *charm.Relation, csr string) (Answer, error) {
	request, err := parseCSR(csr)
	if err != nil {
		return Answer{}, fmt.Errorf("cannot read the certificate request: %w", err)
	}
	bag, err := rel.AppData(ctx)
	if err != nil {
		return Answer{}, err
	}
	return parseAnswer(bag, request)
}

func parseAnswer(bag hooks.Databag, csr *x509.CertificateRequest) (Answer, error) {
	if err := wire.CheckSize(bag); err != nil {
		return Answer{}, err
	}
	answer, certErr := findCertificate(bag, csr)
	refusal, refusalErr := findRefusal(bag, csr)
	if answer.Refusal = refusal; answer != (Answer{}) {
		return answer, nil
	}
	return Answer{}, cmp.Or(certErr, refusalErr, wire.Incomplete("no certificate issued yet"))
}

// findCertificate may return a revoked answer along with the error for another entry.
func findCertificate(bag hooks.Databag, csr *x509.CertificateRequest) (best Answer, invalid error) {
	var entries []json.RawMessage
	if err := wire.Decode(bag, certificatesKey, "a JSON list", &entries); err != nil {
		return Answer{}, err
	}
	var newest *x509.Certificate
	for _, raw := range entries {
		var entry certificateEntry
		typeErr := json.Unmarshal(raw, &entry) // fills what it can
		if !sameRequest(entry.CSR, csr) {
			continue
		}
		answer, leaf, err := entry.answer(csr)
		switch {
		case entry.Revoked:
			if newest == nil {
				best, best.Revoked = answer, true
			}
		case typeErr != nil:
			invalid = wire.Invalid("the certificate's entry has a field of the wrong type")
		case err != nil:
			invalid = err
		case newest == nil || !leaf.NotBefore.Before(newest.NotBefore):
			best, newest = answer, leaf
		}
	}
	return best, invalid
}

func (e certificateEntry) answer(csr *x509.CertificateRequest) (Answer, *x509.Certificate, error) {
	pool, err := parseCertificates(e.Certificate)
	if err != nil {
		return Answer{}, nil, wire.Invalid("the certificate %v", err)
	}
	leaf := findLeaf(pool, csr.PublicKey)
	if leaf == nil {
		return Answer{}, nil, wire.Invalid("the certificate is for another key than the request")
	}
	var ca, chain []*x509.Certificate
	if strings.TrimSpace(e.CA) != "" {
		if ca, err = parseCertificates(e.CA); err != nil {
			return Answer{}, nil, wire.Invalid("the CA certificate %v", err)
		}
	}
	if text := strings.Join(e.Chain, "\n"); strings.TrimSpace(text) != "" {
		if chain, err = parseCertificates(text); err != nil {
			return Answer{}, nil, wire.Invalid("the chain %v", err)
		}
	}
	ordered := buildChain(leaf, slices.Concat(pool, chain, ca))
	return Answer{Chain: encodeCertificates(ordered), CA: encodeCertificates(ca)}, leaf, nil
}

func findRefusal(bag hooks.Databag, csr *x509.CertificateRequest) (string, error) {
	var entries []json.RawMessage
	if err := wire.Decode(bag, errorsKey, "a JSON list", &entries); err != nil {
		return "", err
	}
	for _, raw := range entries {
		var entry errorEntry
		_ = json.Unmarshal(raw, &entry) // a refusal with a damaged reason is still a refusal
		if sameRequest(entry.CSR, csr) {
			return entry.Error.String(), nil
		}
	}
	return "", nil
}

// sameRequest compares the decoded bytes, as providers echo the text in their own layout.
func sameRequest(text string, csr *x509.CertificateRequest) bool {
	blocks, err := decodePEM(text, requestLabel)
	return err == nil && bytes.Equal(blocks[0], csr.Raw)
}

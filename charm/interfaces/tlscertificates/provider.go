package tlscertificates

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"slices"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

// Signing is a request as a provider sees it. Its signature has been checked.
type Signing struct {
	// CSR is the request in PEM, trimmed. Answers name it.
	CSR     string
	Request *x509.CertificateRequest
	// CA is set when the requirer wants a certificate that can sign others.
	CA bool
}

// Requests returns the requests in the requirer's application and unit databags,
// sorted and without duplicates. With interfaces.ErrInvalid it still returns those
// of the valid databags, so that one unit cannot hold up the others.
func Requests(ctx context.Context, rel *charm.Relation) ([]Signing, error) {
	bag, err := rel.AppData(ctx)
	if err != nil {
		return nil, err
	}
	units, err := rel.Units(ctx)
	if err != nil {
		return nil, err
	}
	all, invalid := parseRequests(bag)
	for _, unit := range units {
		if bag, err = rel.UnitData(ctx, unit); err != nil {
			return nil, err
		}
		requests, err := parseRequests(bag)
		if err != nil {
			invalid = cmp.Or(invalid, fmt.Errorf("%s: %w", unit, err))
		}
		all = append(all, requests...)
	}
	slices.SortStableFunc(all, func(a, b Signing) int { return strings.Compare(a.CSR, b.CSR) })
	return slices.CompactFunc(all, func(a, b Signing) bool { return a.CSR == b.CSR }), invalid
}

func parseRequests(bag hooks.Databag) ([]Signing, error) {
	if err := wire.CheckSize(bag); err != nil {
		return nil, err
	}
	var entries []requestEntry
	if err := wire.Decode(bag, requestsKey, "a JSON list of requests", &entries); err != nil {
		return nil, err
	}
	var requests []Signing
	for i, entry := range entries {
		csr, err := parseCSR(entry.CSR)
		if err != nil || csr.CheckSignature() != nil {
			return nil, wire.Invalid("request %d is not a signed certificate request", i+1)
		}
		requests = append(requests, Signing{CSR: encodeCSR(csr.Raw), Request: csr, CA: entry.CA})
	}
	return requests, nil
}

// Issued is a certificate that a provider publishes. Every string is PEM.
type Issued struct {
	CSR, Certificate, CA string
	// Chain is sent as given. By convention it runs from the leaf to the root.
	Chain   []string
	Revoked bool
}

// Refused is a request that a provider will not sign.
type Refused struct {
	CSR     string
	Code    Code
	Message string
}

// Publish replaces all of a provider's answers. Only the leader may call it.
func Publish(ctx context.Context, rel *charm.Relation, issued []Issued, refused []Refused) error {
	bag := encodeAnswers(issued, refused)
	if err := wire.CheckSize(bag); err != nil {
		return fmt.Errorf("cannot publish certificates: %w", err)
	}
	return rel.SetAppData(ctx, bag)
}

func encodeAnswers(issued []Issued, refused []Refused) hooks.Databag {
	trim := strings.TrimSpace
	var certificates []certificateEntry
	for _, i := range issued {
		entry := certificateEntry{CSR: trim(i.CSR), Certificate: trim(i.Certificate), CA: trim(i.CA), Chain: []string{}, Revoked: i.Revoked}
		for _, link := range i.Chain {
			entry.Chain = append(entry.Chain, trim(link))
		}
		certificates = append(certificates, entry)
	}
	var refusals []errorEntry
	for _, r := range refused {
		code := r.Code
		if codeNames[code] == "" {
			code = Other
		}
		refusals = append(refusals, errorEntry{trim(r.CSR), errorDetail{Code: code, Name: codeNames[code], Message: r.Message}})
	}
	slices.SortStableFunc(certificates, func(a, b certificateEntry) int { return strings.Compare(a.CSR, b.CSR) })
	slices.SortStableFunc(refusals, func(a, b errorEntry) int { return strings.Compare(a.CSR, b.CSR) })
	return hooks.Databag{certificatesKey: encodeList(certificates), errorsKey: encodeList(refusals)}
}

// Published returns the certificates that this provider has published, so that
// it need not sign a request twice. Only the leader may call it.
func Published(ctx context.Context, rel *charm.Relation) ([]Issued, error) {
	bag, err := rel.OwnAppData(ctx)
	if err != nil {
		return nil, err
	}
	var entries []certificateEntry
	if err := wire.Decode(bag, certificatesKey, "a JSON list of certificates", &entries); err != nil {
		return nil, err
	}
	var issued []Issued
	for _, entry := range entries {
		issued = append(issued, Issued(entry))
	}
	return issued, nil
}

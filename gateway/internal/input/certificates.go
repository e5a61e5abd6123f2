package input

import (
	"context"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	// CertificatesEndpoint is where a certificate authority is related.
	CertificatesEndpoint = "certificates"
	// RequestLabel names the Juju secret that holds the key and the request, so
	// that a new leader asks for the same certificate. Its keys are "key", "csr" and "made".
	RequestLabel = "certificate-request"
)

// Certificates reads the sources of certificates. The secret is the one that tls-secret-id names, if any.
func Certificates(ctx context.Context, u *charm.Unit, secretID string) cert.Inputs {
	in := cert.Inputs{Now: u.Now()}
	in.Provider, in.ProviderErr = readProvider(ctx, u)
	if secretID != "" {
		in.Secret, in.SecretErr = u.Secret(ctx, secretID)
	}
	return in
}

func readProvider(ctx context.Context, u *charm.Unit) (*cert.Provider, error) {
	relations, err := u.Relations(ctx, CertificatesEndpoint)
	if len(relations) == 0 {
		return nil, err
	}
	kept, err := u.OwnSecret(ctx, RequestLabel)
	if err != nil {
		return nil, err
	}
	relation := relations[len(relations)-1] // the newer, while one replaces another
	p := &cert.Provider{
		Relation: spec.Relation[tlscertificates.Answer]{Number: relation.ID.Number, Name: Name(ctx, relation)},
		Request:  tlscertificates.Request{Key: kept["key"], CSR: kept["csr"]},
	}
	if p.Request.CSR != "" {
		p.Made, _ = time.Parse(time.RFC3339, kept["made"]) // if it is damaged, the request counts as old
		p.Data, p.Err = tlscertificates.Read(ctx, relation, p.Request.CSR)
	}
	return p, nil
}

package gateway

import (
	"context"
	"slices"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/certificatetransfer"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/input"
	"github.com/lintel/lintel/status"
)

// keepCertificates reads the sources of TLS, lets package cert decide, and makes and sends the requests that it asks for.
func (g *gateway) keepCertificates(ctx context.Context, u *charm.Unit) (status.Status, error) {
	config, last := g.config(u), get(u, &g.last).Served
	in := input.Certificates(ctx, u, config.TLSSecretID, last.CSRs())
	if main, _ := last.Certificates(); main == nil && in.HasSource(config) {
		var err error
		in.InCluster, err = g.home(u).ServedCertificates(ctx)
		report(u, err)
	}
	addresses := g.nextRecord(u).Addresses
	last.Lost = last.Lost.After(get(u, &g.last).Addresses, addresses, u.Now())
	decision := cert.Decide(config, cert.Subject(config, last.Lost.Likely(addresses)), in, last)
	for host, names := range decision.Needed {
		// A new key too: the same key and names would give the same request, which renews nothing.
		request, err := tlscertificates.NewRequest(names)
		if decision.Add(err); err == nil {
			decision.SetRequest(host, cert.Request{Key: request.Key, CSR: request.CSR, Made: u.Now().UTC().Truncate(time.Second)})
			decision.After(time.Second) // what the provider has already written may be invalid for it, and would bring no hook
		}
	}
	g.certificates.Set(u, decision)

	switch {
	case decision.Send:
		decision.Add(g.sendRequests(ctx, u, in.Provider, decision.CSRs()))
	case in.Provider == nil && in.ProviderErr == nil:
		decision.Add(u.DropSecret(ctx, input.RequestLabel))
	}
	return reportOutcome(u, decision.Outcome)
}

// sendRequests sends nothing until the record has the keys, as a certificate is of no use without its key.
func (g *gateway) sendRequests(ctx context.Context, u *charm.Unit, provider *cert.Provider, csrs []string) error {
	if !slices.Equal(csrs, get(u, &g.last).CSRs()) {
		if err := g.save(ctx, u); err != nil {
			return err
		}
	}
	if provider.Earlier.CSR != "" {
		report(u, u.DropSecret(ctx, input.RequestLabel))
	}
	return eachRelation(ctx, u, input.CertificatesEndpoint, func(r *charm.Relation) error {
		if r.ID.Number != provider.Number {
			return nil
		}
		return tlscertificates.Ask(ctx, r, csrs...)
	})
}

// served returns the certificates that were decided on, or else the last ones.
func (g *gateway) served(u *charm.Unit) cert.Served {
	return getOr(u, &g.certificates, cert.Decision{Served: get(u, &g.last).Served}).Served
}

// askForCAs needs no other step, as the other charm chooses its format when it first sees a unit.
func askForCAs(ctx context.Context, u *charm.Unit) (status.Status, error) {
	report(u, eachRelation(ctx, u, input.CAEndpoint, func(r *charm.Relation) error { return certificatetransfer.Announce(ctx, r) }))
	return status.Status{}, nil
}

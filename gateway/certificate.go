package gateway

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend/traefik"
	"github.com/lintel/lintel/status"
)

// clockSkew is how far an issuer's clock may be ahead of ours.
const clockSkew = 5 * time.Minute

// keepCertificate decides which pair is served. The record's pair is replaced
// only by a good one, and dropped only when no source of TLS is left.
func (g *gateway) keepCertificate(ctx context.Context, u *charm.Unit) (status.Status, error) {
	last := g.record.TLS
	providers, err := u.Relations(ctx, "certificates")
	switch {
	case err == nil && len(providers) == 0 && g.options.TLSSecretID == "":
		g.record.TLS = nil
	case last == nil:
		// The record may have been deleted, and the source may give nothing now.
		served, err := g.home.servedPair(ctx)
		u.ReportError(err)
		g.record.TLS = served
	}
	var issued *tlscertificates.Pair
	if err == nil {
		issued, err = g.fromProvider(ctx, u, providers)
	}
	u.ReportError(err)

	switch {
	case g.options.TLSSecretID != "":
		pair, err := fromSecret(ctx, u, g.options.TLSSecretID)
		u.ReportError(err)
		if issued != nil {
			u.Report(status.Blocked("two sources of TLS; reset tls-secret-id, or remove the certificates relation").Because(badCertificate))
		}
		if pair != nil && (issued == nil || g.record.TLS == nil) {
			g.record.TLS = pair
		}
	case issued != nil:
		g.record.TLS = issued
	}

	if pair := g.record.TLS; pair != nil {
		if last == nil || last.Chain != pair.Chain {
			// Before it is served, or a hook that died could leave a key that the next knows nothing of.
			_, err := g.saveRecord(ctx, u)
			u.ReportError(err)
		}
		left := pair.NotAfter.Sub(u.Now())
		if left <= 0 {
			return status.Blocked(fmt.Sprintf("the certificate being served expired at %s; renew it at its source",
				pair.NotAfter.UTC().Format(time.RFC3339))).Because(badCertificate), nil
		}
		u.WakeAfter(left)
	}
	return status.Status{}, nil
}

// servedPair returns the pair in the proxy's configuration, whichever backend wrote it, or nil.
func (s site) servedPair(ctx context.Context) (*tlscertificates.Pair, error) {
	secrets, err := kube.Members[corev1.Secret](ctx, s.kube, routesSet, kube.Secret)
	for _, secret := range secrets {
		chain, key := traefik.Certificate(secret)
		if secret.Type == corev1.SecretTypeTLS {
			chain, key = string(secret.Data[corev1.TLSCertKey]), string(secret.Data[corev1.TLSPrivateKeyKey])
		}
		if pair, err := tlscertificates.NewPair(chain, key); err == nil {
			return &pair, nil
		}
	}
	return nil, err
}

func fromSecret(ctx context.Context, u *charm.Unit, id string) (*tlscertificates.Pair, error) {
	content, err := u.Secret(ctx, id)
	if err != nil {
		return nil, err
	}
	refuse := func(cause error) error {
		return status.Blocked(fmt.Sprintf("tls-secret-id: %v; run juju update-secret", cause)).Because(badCertificate).Err()
	}
	for _, key := range []string{"tls-crt", "tls-key"} {
		if content[key] == "" {
			return nil, refuse(errors.New("the secret has no " + key))
		}
	}
	pair, err := tlscertificates.NewPair(content["tls-crt"], content["tls-key"])
	if err == nil {
		err = checkPair(u, pair)
	}
	if err != nil {
		return nil, refuse(err)
	}
	return &pair, nil
}

// maxPairBytes keeps the certificate within its share of the proxy's configuration.
const maxPairBytes = 48 << 10

// checkPair refuses a pair that cannot be served now.
func checkPair(u *charm.Unit, pair tlscertificates.Pair) error {
	if len(pair.Chain)+len(pair.Key) > maxPairBytes {
		return fmt.Errorf("the chain is over the limit of %d KiB", maxPairBytes>>10)
	}
	if !u.Now().Before(pair.NotAfter) {
		return fmt.Errorf("the certificate expired at %s", pair.NotAfter.UTC().Format(time.RFC3339))
	}
	if early := pair.NotBefore.Sub(u.Now()) - clockSkew; early > 0 {
		u.WakeAfter(early)
		return fmt.Errorf("the certificate is not valid before %s", pair.NotBefore.UTC().Format(time.RFC3339))
	}
	return nil
}

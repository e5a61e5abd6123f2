package gateway_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/util/cert"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// related is a charm with one endpoint, which does one thing for each relation on it.
func related(name, role, endpoint, iface string, do func(context.Context, *charm.Unit, *charm.Relation) error) charmtest.App {
	metadata := fmt.Appendf(nil, "{name: %s, summary: s, description: d, %s: {%s: %s}}", name, role, endpoint, iface)
	run := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		relations, err := u.Relations(ctx, endpoint)
		for _, relation := range relations {
			u.ReportError(do(ctx, u, relation))
		}
		return status.Status{}, err
	}
	return charmtest.App{
		Files: fstest.MapFS{"metadata.yaml": {Data: metadata}},
		Charm: func() charm.Charm { return charm.Charm{Steps: []charm.Step{{Name: endpoint, Run: run}}} },
	}
}

var (
	shop = related("shop", "requires", "ingress", "ingress", func(ctx context.Context, u *charm.Unit, r *charm.Relation) error {
		url, err := ingress.Ask(ctx, u, r, ingress.Backend{Port: 8080, StripPrefix: true})
		u.Report(status.Active(url))
		return err
	})
	notebook = related("notebook", "requires", "ingress", "ingress", func(ctx context.Context, _ *charm.Unit, r *charm.Relation) error {
		_, err := ingress.AskKubeflow(ctx, r, ingress.KubeflowRoute{Service: "notebook", Port: 8888, Prefix: "/notebook/"})
		return err
	})
	login = related("login", "provides", "forward-auth", "forward_auth", func(ctx context.Context, _ *charm.Unit, r *charm.Relation) error {
		return forwardauth.Publish(ctx, r, forwardauth.Provider{Address: "http://login.auth.svc:4456/decide", Headers: []string{"x-user"}}, nil)
	})
)

// selfSigned returns the content of a secret for tls-secret-id.
func selfSigned(t *testing.T) hooks.SecretContent {
	chain, key, err := cert.GenerateSelfSignedCertKey("gw.example.com", nil, nil)
	require.NoError(t, err)
	return hooks.SecretContent{"tls-crt": string(chain), "tls-key": string(key)}
}

// authority signs each request once.
func authority(t *testing.T) charmtest.App {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	root := &x509.Certificate{
		Subject: pkix.Name{CommonName: "test root"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	now := time.Now()
	sign := func(template *x509.Certificate, csr *x509.CertificateRequest) string {
		template.NotBefore, template.NotAfter = now.AddDate(0, 0, -1), now.AddDate(1, 0, 0)
		der, err := x509.CreateCertificate(rand.Reader, template, root, csr.PublicKey, key)
		require.NoError(t, err)
		return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
	}
	ca := sign(root, &x509.CertificateRequest{PublicKey: key.Public()})

	return related("ca", "provides", "certificates", "tls-certificates", func(ctx context.Context, _ *charm.Unit, r *charm.Relation) error {
		requests, err := tlscertificates.Requests(ctx, r)
		if err != nil {
			return err
		}
		earlier, err := tlscertificates.Published(ctx, r)
		if err != nil {
			return err
		}
		var issued []tlscertificates.Issued
		for _, request := range requests {
			if i := slices.IndexFunc(earlier, func(i tlscertificates.Issued) bool { return i.CSR == request.CSR }); i >= 0 {
				issued = append(issued, earlier[i])
				continue
			}
			csr := request.Request
			leaf := sign(&x509.Certificate{Subject: csr.Subject, DNSNames: csr.DNSNames, IPAddresses: csr.IPAddresses}, csr)
			issued = append(issued, tlscertificates.Issued{CSR: request.CSR, Certificate: leaf, CA: ca, Chain: []string{leaf, ca}})
		}
		return tlscertificates.Publish(ctx, r, issued, nil)
	})
}

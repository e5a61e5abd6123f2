package traefik

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/spec"
)

var site = spec.Site{App: "edge", Namespace: "shop", APIServer: "10.152.183.1"}

// newSpec builds a Spec as the charm does, from input that must be valid.
func newSpec(t *testing.T, options map[string]string, requests ...ingress.Request) spec.Spec {
	t.Helper()
	o, _, problems := spec.Resolve(options, nil, site)
	require.Empty(t, problems)
	claims := o.Routes
	for _, request := range requests {
		route, err := site.RouteFor(request)
		require.NoError(t, err)
		claims = append(claims, route)
	}
	table, refusals := spec.Admit(claims)
	require.Empty(t, refusals)
	return spec.Spec{App: site.App, Namespace: site.Namespace, Options: o, Table: table, HTTPSPort: 443}
}

func kubeflow(service string, port int, prefix, rewrite string) ingress.Request {
	return ingress.Request{Dialect: ingress.Kubeflow, Service: service, Port: port, Prefix: prefix, Rewrite: rewrite}
}

func traefikV2(name string, port int) ingress.Request {
	return ingress.Request{
		Dialect: ingress.TraefikV2, Service: name, Namespace: "shop", Prefix: "/shop-" + name, Port: port,
		Hosts: []string{fmt.Sprintf("%[1]s-0.%[1]s-endpoints.shop.svc.cluster.local", name)},
	}
}

// seen is a request as an upstream got it.
type seen struct {
	Name, URI, Host, Proto string
	Header                 http.Header
}

const seenType = "application/x-seen"

func echo(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", seenType)
		_ = json.NewEncoder(w).Encode(seen{name, r.RequestURI, r.Host, r.Proto, r.Header})
	}
}

// upstream starts a server that echoes its name and each request, and returns its port.
func upstream(t *testing.T, name string) int { return listen(t, echo(name)) }

// listen serves HTTP/1.1 and h2c.
func listen(t *testing.T, handler http.HandlerFunc) int {
	server := httptest.NewUnstartedServer(handler)
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(true)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	server.Start()
	t.Cleanup(server.Close)
	return server.Listener.Addr().(*net.TCPAddr).Port
}

func listenTLS(t *testing.T, pair *tlscertificates.Pair, handler http.HandlerFunc) int {
	certificate, err := tls.X509KeyPair([]byte(pair.Chain), []byte(pair.Key))
	require.NoError(t, err)
	server := httptest.NewUnstartedServer(handler)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.Listener.Addr().(*net.TCPAddr).Port
}

// newPair returns a certificate for gateway.test and 127.0.0.1 that is its own CA.
func newPair(t *testing.T) *tlscertificates.Pair {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, DNSNames: []string{"gateway.test"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	pair, err := tlscertificates.NewPair(
		string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})),
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})))
	require.NoError(t, err)
	return &pair
}

// trusting verifies the server under a name. For an IP address, no SNI is sent.
func trusting(pair *tlscertificates.Pair, name string) *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(pair.Chain))
	return &tls.Config{RootCAs: roots, ServerName: name}
}

// Package backendtest holds the inputs, upstreams and client that the tests of the backends share.
package backendtest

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
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Inputs returns what Juju would hold for the application edge in the model shop.
func Inputs(can spec.Capabilities, options map[string]string, requests ...ingress.Request) spec.Inputs {
	in := spec.Inputs{Options: options, Scope: spec.Scope{App: "edge", Namespace: "shop", APIServer: "10.152.183.1", Backends: []spec.Capabilities{can}}}
	for i, request := range requests {
		in.Ingress.Relations = append(in.Ingress.Relations, spec.Relation[ingress.Request]{Number: i, Name: fmt.Sprint("relation ", i), App: request.Service, Data: request})
	}
	return in
}

// Kubeflow returns a request in Kubeflow's dialect.
func Kubeflow(service string, port int, prefix, rewrite string) ingress.Request {
	return ingress.Request{Dialect: ingress.Kubeflow, Service: service, Port: port, Prefix: prefix, Rewrite: rewrite}
}

// TraefikV2 returns a request in Traefik's dialect, from a charm with one unit.
func TraefikV2(name string, port int) ingress.Request {
	return ingress.Request{
		Dialect: ingress.TraefikV2, Service: name, Namespace: "shop", Prefix: "/shop-" + name, Port: port,
		Hosts: []string{fmt.Sprintf("%[1]s-0.%[1]s-endpoints.shop.svc.cluster.local", name)},
	}
}

// Seen is a request as an upstream got it.
type Seen struct {
	Name, URI, Host, Proto string
	Header                 http.Header
}

// SeenType is the content type of a [Seen].
const SeenType = "application/x-seen"

// Echo answers with a [Seen].
func Echo(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", SeenType)
		_ = json.NewEncoder(w).Encode(Seen{name, r.RequestURI, r.Host, r.Proto, r.Header})
	}
}

// Upstream starts a server that echoes its name and each request, and returns its port.
func Upstream(t *testing.T, name string) int { return Listen(t, Echo(name)) }

// Listen serves HTTP/1.1 and h2c on a free port.
func Listen(t *testing.T, handler http.HandlerFunc) int { return Serve(t, "127.0.0.1:0", nil, handler) }

// ListenTLS serves HTTPS on a free port.
func ListenTLS(t *testing.T, pair *tlscertificates.Pair, handler http.HandlerFunc) int {
	return Serve(t, "127.0.0.1:0", pair, handler)
}

// Serve serves at an address until the test ends, and returns the port. With a pair it speaks HTTPS.
func Serve(t *testing.T, address string, pair *tlscertificates.Pair, handler http.HandlerFunc) int {
	listener, err := net.Listen("tcp", address)
	require.NoError(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	if pair == nil {
		server.Config.Protocols = new(http.Protocols)
		server.Config.Protocols.SetHTTP1(true)
		server.Config.Protocols.SetUnencryptedHTTP2(true)
		server.Start()
	} else {
		certificate, err := tls.X509KeyPair([]byte(pair.Chain), []byte(pair.Key))
		require.NoError(t, err)
		server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
		server.StartTLS()
	}
	t.Cleanup(server.Close)
	return listener.Addr().(*net.TCPAddr).Port
}

// NewPair returns a certificate that is its own CA. It is for gateway.test, the Service secure, 127.0.0.1 and any further addresses.
func NewPair(t *testing.T, addresses ...net.IP) *tlscertificates.Pair {
	t.Helper()
	return newPair(t, append(addresses, net.IPv4(127, 0, 0, 1)), "gateway.test", "secure.shop.svc.cluster.local")
}

// NewFurther returns a certificate for one host or wildcard, that is its own CA.
func NewFurther(t *testing.T, host string) cert.Further {
	t.Helper()
	return cert.Further{Name: "for " + host, Hosts: []string{host}, Pair: *newPair(t, nil, host)}
}

func newPair(t *testing.T, addresses []net.IP, hosts ...string) *tlscertificates.Pair {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, DNSNames: hosts, IPAddresses: addresses,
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

// Trusting verifies the server under a name. For an IP address, no SNI is sent.
func Trusting(pair *tlscertificates.Pair, name string) *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(pair.Chain))
	return &tls.Config{RootCAs: roots, ServerName: name}
}

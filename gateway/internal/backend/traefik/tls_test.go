package traefik

import (
	"crypto/tls"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

func TestTLS(t *testing.T) {
	t.Parallel()
	routes := fmt.Sprintf("[{host: docs.example.com, service: docs, port: %d}]", backendtest.Upstream(t, "docs"))
	s := newInput(t, map[string]string{"routes": routes}, backendtest.Kubeflow("web", backendtest.Upstream(t, "web"), "/", ""))
	p := serve(t, s)
	offersNothing := func(t *testing.T) {
		for _, name := range []string{"", "gateway.test", "docs.example.com"} {
			config := &tls.Config{InsecureSkipVerify: true, ServerName: name}
			assert.ErrorContains(t, p.dialTLS(t, config).Handshake(), "unrecognized name")
			assert.ErrorContains(t, tls.Client(p.dial(t, "tcp", spec.HTTPPodPort), config).Handshake(), "unrecognized name")
		}
		assert.Equal(t, "web /", p.get(t, "/").Outcome())
	}
	t.Run("no certificate is offered before there is one", offersNothing)

	for _, name := range []string{"the pair is served with and without SNI", "and so is its successor"} {
		t.Run(name, func(t *testing.T) {
			s.TLS = backendtest.NewPair(t)
			p.reload(t, s)
			for _, name := range []string{"gateway.test", "127.0.0.1"} {
				got := backendtest.Exchange(t, p.dialTLS(t, backendtest.Trusting(s.TLS, name)), name+"/x")
				assert.Equal(t, "web /x", got.Outcome())
				assert.Equal(t, "https", got.Seen.Header.Get("X-Forwarded-Proto"))
				assert.Equal(t, "docs /", backendtest.Exchange(t, p.dialTLS(t, backendtest.Trusting(s.TLS, name)), "docs.example.com/").Outcome())
			}
		})
	}
	t.Run("old protocols are refused", func(t *testing.T) {
		config := backendtest.Trusting(s.TLS, "gateway.test")
		config.MinVersion, config.MaxVersion = tls.VersionTLS10, tls.VersionTLS11
		assert.ErrorContains(t, p.dialTLS(t, config).Handshake(), "protocol version")
	})
	t.Run("the HTTPS port serves nothing in the clear", func(t *testing.T) {
		assert.Equal(t, "404", backendtest.Exchange(t, p.dial(t, "tcp", spec.HTTPSPodPort), "/").Outcome())
	})
	t.Run("HTTP redirects to the published port", func(t *testing.T) {
		for port, suffix := range map[int]string{443: "", 30443: ":30443"} {
			s.HTTPSPort = port
			p.reload(t, s)
			for from, to := range map[string]string{
				"gateway.test": "gateway.test", "docs.example.com:30080": "docs.example.com",
				"192.0.2.7:80": "192.0.2.7", "[2001:db8::7]:30080": "[2001:db8::7]", "[2001:db8::7]": "[2001:db8::7]",
			} {
				got := p.get(t, from+"/a%2Fb?c=d", "X-Forwarded-Proto: https")
				assert.Equal(t, "302", got.Outcome())
				assert.Equal(t, "https://"+to+suffix+"/a%2Fb?c=d", got.Header.Get("Location"))
			}
		}
	})
	s.TLS = nil
	p.reload(t, s)
	t.Run("no certificate is offered once it is gone", offersNothing)
}

func TestCertificatesAreChosenBySNI(t *testing.T) {
	t.Parallel()
	s := newInput(t, nil, backendtest.Kubeflow("web", backendtest.Upstream(t, "web"), "/", ""))
	s.TLS, s.Further = backendtest.NewPair(t), []cert.Further{backendtest.NewFurther(t, "*.a.test"), backendtest.NewFurther(t, "shop.a.test")}
	p := serve(t, s)
	for name, pair := range map[string]*tlscertificates.Pair{
		"gateway.test": s.TLS, "127.0.0.1": s.TLS, "blog.a.test": &s.Further[0].Pair, "SHOP.a.test": &s.Further[1].Pair,
	} {
		assert.Equal(t, "web /", backendtest.Exchange(t, p.dialTLS(t, backendtest.Trusting(pair, name)), name+"/").Outcome())
	}
	for _, name := range []string{"a.test", "x.y.a.test"} {
		assert.ErrorContains(t, p.dialTLS(t, backendtest.Trusting(s.TLS, name)).Handshake(), "valid for gateway.test, secure.shop.svc.cluster.local, not "+name)
	}
}

package gateway_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

// Only removing the source of TLS brings plain HTTP back.
func TestCertificateOutlastsTheRecord(t *testing.T) {
	t.Parallel()
	c := clustertest.Start(t, cluster.Options{IstioCRDs: true, GatewayAPI: "1.4"})
	addClass(t, c)
	addGatewayClass(t, c, "only", "example.com/only")

	failures := map[string]func(*charmtest.Model){
		"the secret is spoiled": func(m *charmtest.Model) { m.UpdateSecret("tls", hooks.SecretContent{"tls-crt": "typo"}) },
		"a silent provider replaces it": func(m *charmtest.Model) {
			m.Relate("edge", charmtest.Relation{Endpoint: "certificates"})
			m.Configure("edge", map[string]string{"tls-secret-id": ""})
		},
	}
	for backend, name := range map[string]string{"traefik": "edge-proxy-config", "istio": "istio-gateway-gateway-secret", "ingress": "edge-tls", "gateway-api": "edge-tls"} {
		for failure, fail := range failures {
			t.Run(backend+" when "+failure, func(t *testing.T) {
				t.Parallel()
				m := charmtest.New(t, charmtest.Kubeconfig(c.Kubeconfig))
				home := namespace{t, c, m.Name()}
				home.apply(services, istiod)
				m.Deploy(edgeWith("backend=" + backend))
				m.Configure("edge", map[string]string{"tls-secret-id": m.AddSecret("tls", selfSigned(t), "edge")})
				served := home.secret(name)
				require.Regexp(t, "PRIVATE KEY", served)

				fail(m)
				home.remove(secrets, "edge-record")
				m.Settle()
				require.Contains(t, home.names(secrets), "edge-record")
				assert.Equal(t, served, home.secret(name))
				assert.False(t, m.Status("edge").OK())
			})
		}
	}
}

func TestCertificateGoesWithItsSourceAndTheRecord(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	m.Deploy(edgeWith())
	m.Configure("edge", map[string]string{"tls-secret-id": m.AddSecret("tls", selfSigned(t), "edge")})
	home.remove(secrets, "edge-record")
	m.Configure("edge", map[string]string{"tls-secret-id": ""})
	assert.NotContains(t, home.traefikFile(), "PRIVATE KEY")
}

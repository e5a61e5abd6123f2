package gateway_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOldProxyKeepsItsConfigurationUntilItsPodsHaveGone(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	home.apply(services, istiod)
	m.Deploy(edgeWith("backend=istio", openListener))
	home.startPod(workloadName, "envoy")

	m.Configure("edge", map[string]string{"backend": "traefik"})
	assert.NotEmpty(t, home.names(gateways))
	assert.NotContains(t, home.show(services, workloadName), "targetPort: ssh", "Envoy's pods do not name that port")

	home.startPod(workloadName, "traefik")
	m.Settle()
	assert.NotEmpty(t, home.names(gateways))

	home.stopPod("envoy")
	m.Settle()
	assert.Empty(t, home.names(gateways))
	assert.Contains(t, home.show(services, workloadName), "targetPort: ssh")
	assert.Regexp(t, "^active: serving 1 route", m.Status("edge"))
}

func TestGatewayStaysWithTheOldPodsUntilTheNewOnesServe(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	home.apply(services, istiod)
	m.Deploy(edgeWith("backend=istio"))
	home.startPod(workloadName, "old")

	m.Configure("edge", map[string]string{"gateway-service-name": "front"})
	m.Integrate("edge", m.Deploy(login))
	assert.Contains(t, home.show(gateways, "istio-gateway"), "lintel.dev/proxy: edge-workload")
	assert.Len(t, home.names(filters), 2, "both the old pods and the new ones check auth")

	home.startPod("front", "new")
	m.Settle()
	assert.Contains(t, home.show(gateways, "istio-gateway"), "lintel.dev/proxy: front")
	assert.Equal(t, []string{"front", "istiod"}, home.names(services))
}

func TestRoutesWithoutAProxyAreNoOldWayIn(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	home.apply(services, istiod)
	m.Deploy(edgeWith("backend=istio", "replicas=-1"))
	require.NotEmpty(t, home.names(gateways))
	require.Empty(t, home.names(deployments))

	m.Configure("edge", map[string]string{"backend": "traefik"})
	assert.Empty(t, home.names(gateways))
	assert.NotContains(t, problems(t, m), "keeping the old")
}

func TestNodePortMovesOnlyWhenTheNewPodsAreReady(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	m.Deploy(edgeWith("gateway_service_type=NodePort", "listeners=[{name: http, node-port: 30071}, {name: https, node-port: 30072}]"))
	m.Configure("edge", map[string]string{"tls-secret-id": m.AddSecret("tls", selfSigned(t), "edge")})
	m.Configure("edge", map[string]string{"gateway-service-name": "front"})
	require.Equal(t, []string{workloadName}, home.names(services))
	assert.Contains(t, home.traefikFile(), "}:30072", "HTTP goes on redirecting to the old Service's port")

	home.startPod("front", "new")
	m.Settle()
	assert.Equal(t, []string{"front"}, home.names(services))
}

package gateway_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/status"
)

func TestStaleRecordDoesNotOpenTheGateway(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	withAuth := false
	m.Deploy(beforeEachStep(edgeWith("retain-on-remove=true"), func(step string) {
		if withAuth && step == "unit" && !home.checked() {
			assert.NotContains(t, home.traefikFile(), "hello")
		}
	}))
	require.Contains(t, home.traefikFile(), "hello")
	home.patch(secrets, "edge-record", `{"immutable": true}`)
	m.Integrate("edge", m.Deploy(login))
	require.True(t, home.checked())

	// The new unit leads before Juju has shown it the relation, and the record knows of no auth.
	withAuth = true
	m.Scale("edge", 0)
	m.Scale("edge", 1)
	assert.True(t, home.checked())
}

func TestForwardAuthOnIstio(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	home.apply(services, istiod)
	m.Deploy(edgeWith("backend=istio"))
	home.startPod(workloadName, "envoy")
	relation := m.Integrate("edge", m.Deploy(login))
	assert.Regexp(t, "^active: serving 1 route", m.Status("edge"))
	assert.Len(t, home.names(filters), 1)
	assert.Len(t, home.names(gateways), 1)

	m.Unrelate(relation)
	assert.Empty(t, home.names(filters))
}

// Other Gateways may select those pods, and istiod may hear of the filter's end first.
func TestEnvoyKeepsItsFilterUntilItHasGone(t *testing.T) {
	t.Parallel()
	for name, value := range map[string]string{"backend": "traefik", "gateway-service-name": "front"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, home := newModel(t)
			home.apply(services, istiod)
			m.Deploy(edgeWith("backend=istio"))
			m.Integrate("edge", m.Deploy(login))
			home.startPod(workloadName, "envoy")
			filter := home.names(filters)[0]

			m.Configure("edge", map[string]string{name: value})
			assert.Contains(t, home.names(filters), filter)
			home.startPod(home.names(deployments)[len(home.names(deployments))-1], "new")
			m.Settle()
			assert.Contains(t, home.names(filters), filter)
			home.stopPod("envoy")
			m.Settle()
			assert.NotContains(t, home.names(filters), filter)
		})
	}
}

func TestOpenProxyGoesIfItsSuccessorIsRefused(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	home.apply(services, istiod)
	home.apply(roles, `{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: edge-workload-sds}}`)
	m.Deploy(edgeWith())
	home.startPod(workloadName, "traefik")
	m.Configure("edge", map[string]string{"backend": "istio"})
	require.Equal(t, status.NotOwned, m.Status("edge/0").Reason)
	require.NotEmpty(t, home.names(deployments))

	m.Integrate("edge", m.Deploy(login))
	assert.Empty(t, home.names(deployments))
}

func TestNotActiveWhileAnOpenPodOfAnEarlierNameIsLeft(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	m.Deploy(edgeWith())
	home.startPod(workloadName, "open")
	m.Configure("edge", map[string]string{"gateway-service-name": "front"})
	m.Integrate("edge", m.Deploy(login))
	home.startPod("front", "checked")
	m.Settle()
	assert.Equal(t, []string{"front"}, home.names(deployments))
	assert.Equal(t, "waiting: waiting for the proxy (old pods are stopping)", m.Status("edge").String())

	home.stopPod("open")
	m.Settle()
	assert.Regexp(t, "^active: serving 1 route", m.Status("edge"))
}

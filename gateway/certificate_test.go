package gateway_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/interfaces/certificatetransfer/certificatetransfertest"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates/tlscertificatestest"
)

func TestTenFlapsBetweenTwoAddressesMakeThreeRequests(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	m.Deploy(edgeWith("gateway_service_type=LoadBalancer"))
	m.Settle()
	home.publish(services, "192.0.2.10")
	relation := m.Integrate("edge", m.Deploy(tlscertificatestest.Provider()))
	requests := map[string]bool{}
	for range 5 {
		for _, address := range []string{"192.0.2.10", "192.0.2.11"} {
			home.publish(services, address)
			m.Settle()
			requests[m.Data(relation, "edge/0")["certificate_signing_requests"]] = true
		}
	}
	assert.Len(t, requests, 3, "one for each address, and one for both")
}

func TestReceivedCAsAreTrustedUntilTheRelationIsRemoved(t *testing.T) {
	t.Parallel()
	m, home := newModel(t)
	m.Deploy(edgeWith("routes=[{prefix: /, service: hello, port: 8443, scheme: https}]"))
	store, ca := certificatetransfertest.Provider(), certificatetransfertest.Authority("corp")
	store.Config = map[string]string{"certificates": ca}
	relation := m.Integrate("edge", m.Deploy(store))
	m.Settle()
	body := strings.Fields(ca)[3]
	assert.Contains(t, home.traefikFile(), body)

	m.Relate("edge", charmtest.Relation{Endpoint: "receive-ca-cert", AppData: map[string]string{"version": "1", "certificates": `["ca.pem"]`}})
	assert.Regexp(t, `^blocked: invalid data from \S+ \(receive-ca-cert:\d+\): certificates holds`, m.Status("edge"))
	assert.Contains(t, home.traefikFile(), body)

	m.Unrelate(relation)
	assert.NotContains(t, home.traefikFile(), body)
}

func TestInvalidDataFromBeforeARequestIsNamed(t *testing.T) {
	t.Parallel()
	m, _ := newModel(t)
	m.Deploy(edgeWith())
	m.Relate("edge", charmtest.Relation{Endpoint: "certificates", AppData: map[string]string{"certificates": "[oops"}})
	m.Configure("edge", map[string]string{"external-hostname": "gw.example.com"})
	m.Advance(time.Second)
	assert.Regexp(t, `^blocked: invalid data from \S+ \(certificates:\d+\)`, m.Status("edge"))
}

package gateway_test

import (
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/interfaces/certificatetransfer/certificatetransfertest"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates/tlscertificatestest"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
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

// Nodes come and go, and each change of the addresses would need a new certificate.
func TestACertificateNamesOnlyThePublishedNode(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]string{
		"the gateway's own node port":                       {"gateway_service_type=NodePort"},
		"an ingress controller's node port for HTTPS alone": {"backend=ingress"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := clustertest.Start(t, cluster.Options{})
			m := charmtest.New(t, charmtest.Kubeconfig(c.Kubeconfig))
			m.Deploy(edgeWith(options...))
			relation := m.Relate("edge", charmtest.Relation{Endpoint: "certificates"})

			everywhere := namespace{t, c, ""}
			for _, address := range []string{"192.0.2.1", "192.0.2.2"} {
				everywhere.apply(nodes, fmt.Sprintf(readyNode, address))
			}
			everywhere.apply(ingressClasses, nginxClass)
			namespace{t, c, "default"}.apply(services, nginxWithOnlyHTTPS)
			m.Settle()

			var requests []struct {
				PEM string `json:"certificate_signing_request"`
			}
			require.NoError(t, json.Unmarshal([]byte(m.Data(relation, "edge/0")["certificate_signing_requests"]), &requests))
			require.Len(t, requests, 1)
			block, _ := pem.Decode([]byte(requests[0].PEM))
			request, err := x509.ParseCertificateRequest(block.Bytes)
			require.NoError(t, err)
			assert.Equal(t, "[192.0.2.1]", fmt.Sprint(request.IPAddresses))
		})
	}
}

const (
	readyNode = `{apiVersion: v1, kind: Node, metadata: {name: %[1]s},
		status: {addresses: [{type: InternalIP, address: %[1]s}], conditions: [{type: Ready, status: "True"}]}}`
	nginxClass         = `{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: nginx}, spec: {controller: k8s.io/ingress-nginx}}`
	nginxWithOnlyHTTPS = `{apiVersion: v1, kind: Service, metadata: {name: nginx, labels: {app.kubernetes.io/name: ingress-nginx}},
		spec: {type: NodePort, ports: [{name: https, port: 443}]}}`
)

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

package gateway_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

// Each row is what a controller does with no load balancer, by its source. None of them runs here.
func TestEachGatewayControllerWithNoAddress(t *testing.T) {
	t.Parallel()
	c := clustertest.Start(t, cluster.Options{GatewayAPI: "1.6"})
	const (
		owned    = "ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, name: edge-workload, uid: UID}]"
		standard = "labels: {gateway.networking.k8s.io/gateway-name: edge-workload}"
	)
	envoyWaits := fails("Programmed", "AddressNotAssigned", "No addresses have been assigned to the Gateway")
	tests := map[string]struct {
		id         gatewayv1.GatewayController
		programmed metav1.Condition
		// service is the metadata of the controller's Service, which is beside the Gateway unless it is elsewhere.
		service   string
		elsewhere bool
	}{
		"Cilium": {
			id: "io.cilium/gateway-controller", programmed: fails("Programmed", "AddressNotAssigned", "Gateway waiting for address"),
			service: "labels: {io.cilium.gateway/owning-gateway: edge-workload}, " + owned,
		},
		"an older Cilium": {id: "io.cilium/gateway-controller", programmed: holds("Programmed"), service: owned},
		"Istio": {
			id: "istio.io/gateway-controller", programmed: fails("Programmed", "AddressNotAssigned", "address pending for hostname edge-workload-istio"),
			// It may copy the Gateway's labels, by which the charm must not take the Service for its own.
			service: "labels: {gateway.networking.k8s.io/gateway-name: edge-workload, lintel.dev/owner: edge.MODEL, lintel.dev/set: ingresses}, " + owned,
		},
		"Envoy Gateway": {
			id: "gateway.envoyproxy.io/gatewayclass-controller", programmed: envoyWaits, elsewhere: true,
			service: "labels: {gateway.envoyproxy.io/owning-gateway-name: edge-workload, gateway.envoyproxy.io/owning-gateway-namespace: MODEL}",
		},
		"Envoy Gateway, with merged Gateways": {
			id: "gateway.envoyproxy.io/gatewayclass-controller", programmed: envoyWaits, elsewhere: true,
			service: "labels: {gateway.envoyproxy.io/owning-gatewayclass: MODEL}",
		},
		"Traefik":                     {id: "traefik.io/gateway-controller", programmed: holds("Programmed"), elsewhere: true, service: "labels: {app.kubernetes.io/name: traefik}"},
		"NGINX Gateway Fabric":        {id: "gateway.nginx.org/nginx-gateway-controller", programmed: holds("Programmed"), service: standard + ", " + owned},
		"another, with a label alone": {id: "example.com/other", programmed: fails("Programmed", "Pending", ""), service: standard},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, home := onGatewayAPI(t, c, tt.id, nil)
			assert.Regexp(t, "^waiting: waiting for LoadBalancer", m.Status("edge"))

			its := home.namespace
			if tt.elsewhere {
				its.name = clustertest.Namespace(t, c)
			}
			metadata := strings.NewReplacer("UID", string(home.gateway().UID), "MODEL", m.Name()).Replace(tt.service)
			its.apply(services, `{apiVersion: v1, kind: Service, metadata: {name: shortened-5f2c1a, `+metadata+`}, spec: {type: LoadBalancer, ports: [{port: 80}]}}`)
			home.answer(tt.programmed)
			m.Settle()
			assert.Equal(t, "waiting: waiting for LoadBalancer", m.Status("edge").String())

			service, err := its.all(services).Get(t.Context(), "shortened-5f2c1a", metav1.GetOptions{})
			require.NoError(t, err)
			its.warn(service.GetUID(), "metallb-controller", "AllocationFailed", `Failed to allocate IP for "x/y": no available IPs`)
			m.Settle()
			assert.Equal(t, "blocked: no address available (MetalLB pool is used up; widen it or free an address)", m.Status("edge").String())

			home.serve(m)
			assert.Equal(t, "active: serving 1 route at 192.0.2.10", m.Status("edge").String())
		})
	}

	t.Run("GKE, which has no Service", func(t *testing.T) {
		t.Parallel()
		m, home := onGatewayAPI(t, c, "networking.gke.io/gateway", nil)
		home.answer(fails("Programmed", "Invalid", "Quota 'IN_USE_ADDRESSES' exceeded"))
		m.Settle()
		assert.Equal(t, "waiting: waiting for LoadBalancer (Quota 'IN_USE_ADDRESSES' exceeded)", m.Status("edge").String())
		m.Advance(10 * time.Minute)
		assert.Equal(t, "blocked: no address available (Quota 'IN_USE_ADDRESSES' exceeded)", m.Status("edge").String())

		home.answer(fails("Programmed", "Pending", "waiting"))
		home.warn(home.gateway().UID, "sc-gateway-controller", "SYNC", "an active proxy-only subnetwork is required")
		m.Settle()
		assert.Equal(t, "blocked: no address available (an active proxy-only subnetwork is required)", m.Status("edge").String())

		home.serve(m)
		assert.Equal(t, "active: serving 1 route at 192.0.2.10", m.Status("edge").String())
	})

	t.Run("none at all", func(t *testing.T) {
		t.Parallel()
		m, _ := onGatewayAPI(t, c, "example.com/stopped", nil)
		m.Advance(65 * time.Second)
		assert.Regexp(t, `^blocked: no address available \(no controller has taken the Gateway; check that of class`, m.Status("edge"))
	})
}

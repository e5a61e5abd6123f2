package address

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

func gatewayCondition(kind string, status metav1.ConditionStatus, reason, message string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: status, Reason: reason, Message: message, ObservedGeneration: 2}
}

// programmedGateway has no address, and no Service has been found for it.
func programmedGateway() GatewayFacts {
	gateway := &gatewayv1.Gateway{ObjectMeta: metav1.ObjectMeta{Namespace: "web", Name: "edge", UID: "uid-g", Generation: 2, CreationTimestamp: metav1.NewTime(start)}}
	gateway.Spec = gatewayv1.GatewaySpec{GatewayClassName: "only", Listeners: []gatewayv1.Listener{{Name: "http", Port: 8000, Protocol: "HTTP"}}}
	gateway.Status.Conditions = []metav1.Condition{gatewayCondition("Accepted", "True", "Accepted", ""), gatewayCondition("Programmed", "True", "Programmed", "")}
	class := &gatewayv1.GatewayClass{ObjectMeta: metav1.ObjectMeta{Name: "only", Generation: 2}, Spec: gatewayv1.GatewayClassSpec{ControllerName: "example.com/only"}}
	return GatewayFacts{gateway: gateway, class: class, outcomes: outcomes{}}
}

func withAddresses(f *GatewayFacts, kind gatewayv1.AddressType, values ...string) {
	for _, value := range values {
		f.gateway.Status.Addresses = append(f.gateway.Status.Addresses, gatewayv1.GatewayStatusAddress{Type: &kind, Value: value})
	}
}

func TestGatewayCauses(t *testing.T) {
	t.Parallel()
	conditions := func(all ...metav1.Condition) func(*GatewayFacts) {
		return func(f *GatewayFacts) { f.gateway.Status.Conditions = all }
	}
	tests := map[string]struct {
		change func(*GatewayFacts)
		cause  Cause
		// after is when it is blocked.
		after   time.Duration
		summary string
	}{
		"no class": {change: func(f *GatewayFacts) { f.class = nil }, cause: "NoClass", summary: `no GatewayClass "only"`},
		"a class that may not be read": {
			change: func(f *GatewayFacts) { f.class, f.outcomes[gatewayClassList] = nil, forbidden },
			cause:  "Unpublished", after: timeout, summary: "the controller has published none; check its logs",
		},
		"a refused class": {
			change: func(f *GatewayFacts) {
				f.class.Status.Conditions = []metav1.Condition{gatewayCondition("Accepted", "False", "InvalidParameters", "no such\nEnvoyProxy")}
			},
			cause: "ClassNotAccepted", summary: "GatewayClass only is not accepted: no such EnvoyProxy",
		},
		"only the CRD's defaults": {
			change: conditions(metav1.Condition{Type: "Accepted", Status: "Unknown", Reason: "Pending"}),
			cause:  "NoController", after: time.Minute, summary: "no controller has taken the Gateway; check that of class only",
		},
		"a refused listener": {
			change: func(f *GatewayFacts) {
				f.gateway.Status.Conditions = []metav1.Condition{gatewayCondition("Accepted", "False", "ListenersNotValid", "see the listeners")}
				f.gateway.Status.Listeners = []gatewayv1.ListenerStatus{{Name: "http", Conditions: []metav1.Condition{gatewayCondition("Accepted", "False", "PortUnavailable", "taken")}}}
			},
			cause: "Rejected", summary: "the Gateway is not accepted: listener http: taken",
		},
		"the refusal of an earlier generation": {
			change: func(f *GatewayFacts) {
				f.gateway.Generation, f.gateway.Status.Conditions = 3, []metav1.Condition{gatewayCondition("Accepted", "False", "Invalid", "old")}
			},
			cause: "Unpublished", after: timeout, summary: "the controller has published none; check its logs",
		},
		"an address that cannot be used": {
			change: func(f *GatewayFacts) {
				f.gateway.Spec.Addresses = []gatewayv1.GatewaySpecAddress{{Value: "192.0.2.1"}}
				conditions(gatewayCondition("Programmed", "False", "AddressNotUsable", "192.0.2.1 is not in a pool"))(f)
			},
			cause: "Rejected", summary: "192.0.2.1 is not in a pool",
		},
		"a Service that is yet to be made": {
			change: conditions(gatewayCondition("Programmed", "False", "AddressNotUsable", "hostname not found")), cause: "NotProgrammed", after: timeout, summary: "hostname not found",
		},
		"not programmed": {change: conditions(gatewayCondition("Programmed", "False", "NoResources", "")), cause: "NotProgrammed", after: timeout, summary: "NoResources"},
		"Traefik, told to publish nothing": {
			change: func(f *GatewayFacts) { f.class.Spec.ControllerName, f.Controller = traefikGateways, pending(assigned) },
			cause:  "Unpublished", after: time.Minute, summary: "Traefik publishes none; set its statusAddress",
		},
		"a cloud's name for an address": {
			change: func(f *GatewayFacts) { withAddresses(f, gatewayv1.NamedAddressType, "edge-ip") },
			cause:  "Unpublished", after: timeout, summary: "the controller has published none; check its logs",
		},
		"a pending Service": {
			change: func(f *GatewayFacts) { f.Controller = pending(exhausted) }, cause: "PoolExhausted", summary: "MetalLB pool is used up; widen it or free an address",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := programmedGateway()
			tt.change(&f)
			first := DiagnoseGateway(f, Options{Now: start, Timeout: timeout})
			assert.Equal(t, tt.after, first.Recheck)
			assert.Equal(t, tt.after > 0, first.State == Waiting)
			for _, memory := range []Memory{{}, first.Memory} {
				last := DiagnoseGateway(f, Options{Now: start.Add(tt.after), Timeout: timeout, Memory: memory})
				assert.Equal(t, Blocked, last.State)
				assert.Equal(t, tt.cause, last.Cause)
				assert.Equal(t, tt.summary, last.Summary)
				assert.NotEmpty(t, last.Remedies)
			}
		})
	}
}

func TestAGatewayKeepsItsAddressAndWaitsAfreshForALostOne(t *testing.T) {
	t.Parallel()
	f := programmedGateway()
	withAddresses(&f, gatewayv1.IPAddressType, "192.0.2.9")
	o := Options{Now: start.Add(time.Hour), Timeout: timeout}
	o.Memory = DiagnoseGateway(f, o).Memory

	withAddresses(&f, gatewayv1.IPAddressType, "192.0.2.1")
	f.gateway.Generation++
	r := DiagnoseGateway(f, o)
	assert.Equal(t, "192.0.2.9", r.Address)
	assert.Equal(t, []string{"the Gateway has an address, but is not programmed as it now stands, so it may not serve"}, r.Hints)

	f.gateway.Status.Addresses = nil
	assert.Equal(t, timeout, DiagnoseGateway(f, o).Recheck)
	f.Controller = pending(ensuring)
	assert.Equal(t, timeout, DiagnoseGateway(f, o).Recheck)
}

func TestClientPort(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		controller gatewayv1.GatewayController
		kind       corev1.ServiceType
		port       corev1.ServicePort
		want       int
	}{
		"the listener's own":           {port: corev1.ServicePort{Port: 8000, TargetPort: intstr.FromInt(18000), NodePort: 30000}, want: 8000},
		"a node port":                  {kind: "NodePort", port: corev1.ServicePort{Port: 8000, NodePort: 30000}, want: 30000},
		"one that the Service lacks":   {port: corev1.ServicePort{Name: "http", Port: 80}, want: 8000},
		"Traefik's, by its target":     {controller: traefikGateways, port: corev1.ServicePort{Port: 81, TargetPort: intstr.FromInt(8000)}, want: 81},
		"Traefik's, by its usual name": {controller: traefikGateways, port: corev1.ServicePort{Name: "web", Port: 80, TargetPort: intstr.FromString("web")}, want: 80},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := programmedGateway()
			withAddresses(&f, gatewayv1.IPAddressType, "192.0.2.9")
			f.class.Spec.ControllerName = tt.controller
			f.Controller.Service = &corev1.Service{Spec: corev1.ServiceSpec{Type: tt.kind, Ports: []corev1.ServicePort{tt.port}}}
			assert.Equal(t, tt.want, f.ClientPort(f.gateway.Spec.Listeners[0]))
		})
	}
}

package address_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/gateway/address"
)

// A Service that no load balancer claims waits, then blocks, and is ready once it has an address.
// In a cluster, Gather reads the facts.
func ExampleDiagnose() {
	service := &corev1.Service{Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer}}
	facts := address.Facts{Service: service}
	opts := address.Options{Now: time.Now(), Timeout: 10 * time.Minute}

	result := address.Diagnose(facts, opts)
	fmt.Println(result.State, "for", result.Recheck.Round(time.Second))

	opts.Now, opts.Memory = opts.Now.Add(result.Recheck), result.Memory
	result = address.Diagnose(facts, opts)
	fmt.Println(result.State, result.Cause)

	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "192.0.2.10"}}
	opts.Memory = result.Memory
	result = address.Diagnose(facts, opts)
	fmt.Println(result.State, "at", result.Address)
	// Output:
	// waiting for 1m0s
	// blocked Unclaimed
	// ready at 192.0.2.10
}

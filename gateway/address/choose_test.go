package address

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
)

func TestAddresses(t *testing.T) {
	t.Parallel()
	type entry = corev1.LoadBalancerIngress
	nodePort := ofType("NodePort")
	a, b := node("a", "10.1.0.1", ""), node("b", "10.1.0.2", "")
	dual := ingress(entry{IP: "2001:DB8::7"}, entry{IP: "192.0.2.7"})
	tests := map[string]struct {
		given change
		want  string
		all   []string // if there is more than want
	}{
		"absent":               {given: all()},
		"empty list":           {given: ingress([]entry{}...)},
		"empty entry":          {given: ingress(entry{})},
		"ports only":           {given: ingress(entry{Ports: []corev1.PortStatus{{Port: 80}}})},
		"unspecified":          {given: ingress(entry{IP: "0.0.0.0"}, entry{IP: "::"}, entry{IP: "::ffff:0.0.0.0"})},
		"malformed":            {given: ingress(entry{IP: "lb"}, entry{IP: "fe80::1%eth0"}, entry{Hostname: "a b"}, entry{Hostname: "192.0.2.300"})},
		"externalIPs":          {given: func(f *Facts) { f.Service.Spec.ExternalIPs = []string{"192.0.2.7"} }},
		"ip after empty":       {given: ingress(entry{}, entry{IP: "192.0.2.7"}), want: "192.0.2.7"},
		"ip outranks Events":   {given: all(assigned, exhausted), want: "192.0.2.10"},
		"ip mode":              {given: ingress(entry{IP: "192.0.2.7", IPMode: new(corev1.LoadBalancerIPModeProxy)}), want: "192.0.2.7"},
		"loopback":             {given: ingress(entry{IP: "127.0.0.1"}), want: "127.0.0.1"},
		"hostname":             {given: ingress(entry{Hostname: "lb.example.com"}), want: "lb.example.com"},
		"hostname with an ip":  {given: ingress(entry{Hostname: "192.0.2.7.nip.io"}), want: "192.0.2.7.nip.io"},
		"ip and hostname":      {ingress(entry{IP: "192.0.2.7", Hostname: "0.example.com"}), "192.0.2.7", []string{"0.example.com", "192.0.2.7"}},
		"several":              {ingress(entry{IP: "192.0.2.10"}, entry{IP: "192.0.2.9"}, entry{IP: "192.0.2.9"}), "192.0.2.9", []string{"192.0.2.10", "192.0.2.9"}},
		"loopback comes last":  {ingress(entry{IP: "127.0.0.1"}, entry{IP: "192.0.2.7"}), "192.0.2.7", []string{"127.0.0.1", "192.0.2.7"}},
		"first family":         {all(dual, families("IPv6", "IPv4")), "2001:db8::7", []string{"192.0.2.7", "2001:db8::7"}},
		"second family alone":  {given: all(assigned, families("IPv6", "IPv4")), want: "192.0.2.10"},
		"ClusterIP":            {given: all(assigned, ofType("ClusterIP")), want: "10.0.0.5"},
		"ExternalName":         {given: func(f *Facts) { f.Service.Spec.Type, f.Service.Spec.ExternalName = "ExternalName", "Example.com." }, want: "example.com"},
		"external node IP":     {all(nodePort, a, node("b", "", "192.0.2.2")), "192.0.2.2", []string{"10.1.0.1", "192.0.2.2"}},
		"node of the family":   {given: all(nodePort, families("IPv6"), node("a", "fd00::1", "192.0.2.1")), want: "fd00::1"},
		"node not ready":       {given: all(nodePort, a, b, func(f *Facts) { f.Nodes[0].Status.Conditions = nil }), want: "10.1.0.2"},
		"node being deleted":   {given: all(nodePort, a, b, deleted, func(f *Facts) { f.Nodes[0].DeletionTimestamp = f.Service.DeletionTimestamp }), want: "10.1.0.2"},
		"node excluded":        {given: all(nodePort, a, excluded, b), want: "10.1.0.2"},
		"only excluded nodes":  {given: all(nodePort, a, excluded), want: "10.1.0.1"},
		"Local follows Pods":   {given: all(nodePort, local, a, b, pod("a", "", "False"), pod("b", "", "True")), want: "10.1.0.2"},
		"Nodes are forbidden":  {given: all(nodePort, looked(nodes, forbidden), pod("a", "10.1.0.9", "True")), want: "10.1.0.9"},
		"node hostname unused": {given: all(nodePort, node("a", "", ""))},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if tt.all == nil && tt.want != "" {
				tt.all = []string{tt.want}
			}
			r := after(0, pending(tt.given))
			assert.Equal(t, tt.want, r.Address)
			assert.Equal(t, tt.all, r.Addresses)
			assert.Equal(t, tt.want != "", r.State == Ready)
		})
	}
}

func TestPublishedAddressStaysWhileItIsListed(t *testing.T) {
	t.Parallel()
	low, high := corev1.LoadBalancerIngress{IP: "192.0.2.1"}, corev1.LoadBalancerIngress{IP: "192.0.2.2"}
	h := history{Facts: pending(ingress(high))}
	h.at(0)
	assert.Equal(t, high.IP, h.at(0, ingress(low, high)).Address)
	assert.Equal(t, low.IP, h.at(0, ingress(low)).Address)
}

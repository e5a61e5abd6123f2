package spec

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func listeners(t *testing.T, text string) []Listener {
	t.Helper()
	return valid(t, config{"listeners": text}).ConfiguredListeners
}

func manyListeners(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "- {name: l%d, port: %d, service: a}\n", i, 1000+i)
	}
	return text.String()
}

func TestListeners(t *testing.T) {
	t.Parallel()
	got := listeners(t, `
- {name: dns-udp, port: "53", protocol: udp, node-port: 30053, service: dns, namespace: infra, target-port: 5353}
- {name: dns-tcp, port: 53, node-port: 30053, service: dns, unauthenticated: yes}
- {name: https, port: 8443, protocol: HTTPS}
- {name: http, node-port: 30080}`)
	require.Len(t, got, 4)
	assert.Equal(t, []Listener{
		{Name: "http", Port: 80, Protocol: "TCP", NodePort: 30080, PodPort: HTTPPodPort},
		{Name: "https", Port: 8443, Protocol: "TCP", PodPort: HTTPSPodPort},
		{Name: "dns-tcp", Port: 53, Protocol: "TCP", NodePort: 30053, PodPort: got[2].PodPort, Forward: &Target{"dns", "shop", 53}, Unauthenticated: true},
		{Name: "dns-udp", Port: 53, Protocol: "UDP", NodePort: 30053, PodPort: got[3].PodPort, Forward: &Target{"dns", "infra", 5353}},
	}, got)
	assert.Equal(t, got[3].PodPort, listeners(t, "[{name: dns-udp, port: 1, service: a}]")[2].PodPort, "a pod port follows the name")
}

func TestADefaultPortCanBeFreed(t *testing.T) {
	t.Parallel()
	got := listeners(t, "[{name: tunnel, port: 443, service: a}, {name: https, port: 444}, {name: quic, port: 443, protocol: UDP, service: a}]")
	assert.Len(t, got, 4)
}

func TestPodPortsDiffer(t *testing.T) {
	t.Parallel()
	many := make([]Listener, 2000) // enough for many names to hash alike
	for i := range many {
		many[i].Name = fmt.Sprint("l", i)
	}
	assignPodPorts(many)
	taken := map[int]bool{HTTPPodPort: true, HTTPSPodPort: true, MetricsPort: true, HealthPort: true}
	for _, l := range many {
		require.False(t, taken[l.PodPort])
		require.Greater(t, l.PodPort, 1024)
		taken[l.PodPort] = true
	}
	assert.Len(t, listeners(t, manyListeners(MaxListeners-2)), MaxListeners)
}

func TestInvalidListeners(t *testing.T) {
	t.Parallel()
	for text, want := range (config{
		"[{name: db, port: 80, service: a}]":                                                 "the default http and db both use port 80/TCP; change one",
		"[{name: http, port: 443}]":                                                          "http and the default https both use port 443/TCP; change one",
		"[{name: db, port: 15021, service: a}]":                                              "the default health and db both use port 15021/TCP; change one",
		"[{name: a, port: 1, service: a}, {name: b, port: 1, service: a}]":                   "a and b both use port 1/TCP; change one",
		"[{name: http, node-port: 30000}, {name: b, port: 1, node-port: 30000, service: a}]": "http and b both use node port 30000; change one",
		"[{name: http}, {name: https}, {name: http}]":                                        "items 1 and 3 are both named http; rename one",

		"[{port: 1}]":                      "item 1: name is missing",
		"[{name: My_DB}]":                  `item 1: name "My_DB" must be up to 15 of a-z, 0-9 and -, with a letter`,
		"[{name: metrics}]":                "item 1: the name metrics is the proxy's own; choose another",
		"[{name: http, service: a}]":       "item 1: http carries the routes; give it only port and node-port",
		"[{name: http, protocol: UDP}]":    `item 1: protocol "UDP" is not TCP or http`,
		"[{name: http, port: 70000}]":      "item 1: port 70000 is not in 1-65535",
		"[{name: http, node-port: -1}]":    "item 1: node-port -1 is not in 1-65535",
		"[{name: db, port: 1}]":            "item 1: service is missing; only http and https carry the routes",
		"[{name: db, service: a}]":         "item 1: port is missing",
		"[{name: db, protocol: SCTP}]":     `item 1: protocol "SCTP" is not TCP or UDP`,
		"[{name: db, port: 80/tcp}]":       `item 1: port: "80/tcp" is not a whole number`,
		"{name: db, port: 1, service: db}": "expected a list, not a map; write [{...}], or start each item with -",
		"[{name: http, nodePort: 30080}]":  `item 1: unknown key "nodePort"; write node-port`,

		"[{name: db, port: 1, service: a, target-port: 70000}]":           "item 1: target-port 70000 is not in 1-65535",
		"[{name: k, port: 443, service: kubernetes, namespace: default}]": "item 1: the Kubernetes API server cannot be a target",
		manyListeners(MaxListeners - 1):                                   "101 with http and https is over the limit of 100 listeners; remove some",
	}) {
		assert.Equal(t, want, refusal(t, "listeners", text))
	}
}

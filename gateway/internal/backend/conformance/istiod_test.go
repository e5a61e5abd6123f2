//go:build istio

package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
)

// fault is an edit of one rendered object that the API server accepts. It shows that the check can fail.
type fault struct {
	in, kind, old, replacement string
	// request has the outcome got with the fault, and not the one that the case wants.
	request, got string
}

const forged = "/x|Kubeflow-Userid: ada"

var faults = map[string]fault{
	"the auth filter matches another port":   {"forward-auth", "EnvoyFilter", `"portNumber":8080`, `"portNumber":80`, forged, "a /x as ada"},
	"the auth filter matches sidecars":       {"ingress-auth", "EnvoyFilter", "GATEWAY", "SIDECAR_INBOUND", forged, "a /x as ada"},
	"the auth filter matches another filter": {"forward-auth", "EnvoyFilter", "http_connection_manager", "tcp_proxy", forged, "a /x as ada"},
	"the auth filter selects other pods":     {"forward-auth", "EnvoyFilter", "-workload", "-other", forged, "a /x as ada"},
	"the auth filter names no cluster":       {"forward-auth", "EnvoyFilter", "outbound|8000", "outbound|8001", forged, "403"},
	"the ranges are for another route":       {"ranges of routes", "VirtualService", "access-", "other-", "/far", "c /far"},
	"the pod may not read its certificate":   {"TLS and the redirect", "Role", "secrets", "configmaps", "https /x", silence},
	"the routes are for another Gateway":     {"other namespaces", "VirtualService", "shop/edge", "shop/other", "/home", "404"},
}

// TestIstiod gives what each case renders to the real istiod, and looks the case's
// requests up in the configuration that comes back.
func TestIstiod(t *testing.T) {
	w, b := newWorld(t, cluster.Options{IstioCRDs: true}), named("istio")
	stored := map[string][]object{}
	deploy := func(name string, c testCase, f fault) {
		in := c.input(t, b, fmt.Sprint("edge-", len(stored)), w.pair)
		in.Istiod.ClusterID = clusterID
		objects := render(t, b, in)
		for _, o := range objects {
			if o.GetKind() == f.kind {
				text, err := o.MarshalJSON()
				require.NoError(t, err)
				require.Contains(t, string(text), f.old)
				require.NoError(t, o.UnmarshalJSON([]byte(strings.ReplaceAll(string(text), f.old, f.replacement))))
			}
		}
		stored[name] = w.create(t, objects)
	}
	for name, c := range cases {
		deploy(name, c, fault{})
	}
	deploy("auth on the TLS listener", authOverTLS, fault{})
	for name, c := range optionCases {
		deploy(name, c.testCase, fault{})
	}
	for name, f := range faults {
		deploy(name, cases[f.in], f)
	}

	// istiod starts last, so that what is missing from its first answer is not merely late.
	pods := map[string]corev1.Pod{}
	for name, objects := range stored {
		pods[name] = w.podOf(t, objects)
	}
	istiod := w.startIstiod(t)
	run := func(name string, check func(*testing.T, configured)) {
		t.Run(name, func(t *testing.T) {
			check(t, configured{istiod.ask(t, pods[name]), t, convert[corev1.Service](t, stored[name][0]), w.pair})
		})
	}

	for _, name := range slices.Sorted(maps.Keys(cases)) {
		want := cases[name].outcomes("istio")
		delete(want, "health /healthz/ready") // that listener is the agent's own
		run(name, func(t *testing.T, g configured) { assert.Equal(t, want, g.outcomesOf(want)) })
	}
	run("auth on the TLS listener", func(t *testing.T, g configured) { assert.Equal(t, authOverTLS.want, g.outcomesOf(authOverTLS.want)) })
	for name, c := range optionCases {
		run(name, c.check)
	}
	for name, f := range faults {
		run(name, func(t *testing.T, g configured) {
			want := cases[f.in].outcomes("istio")
			got := g.outcomesOf(want)
			assert.NotEqual(t, want, got)
			assert.Equal(t, f.got, got[f.request])
		})
	}
}

var authOverTLS = testCase{
	requests: root, auth: authURL, tls: true,
	want: outcomes{"https " + forged: "to /login?next=1", "https /x|Cookie: user=ada|Kubeflow-Userid: eve": "a /x as ada"},
}

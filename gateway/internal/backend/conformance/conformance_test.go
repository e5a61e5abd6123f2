package conformance

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/interfaces/ingressauth"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/backend/ingress"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/backend/traefik"
	"github.com/lintel/lintel/gateway/internal/spec"
)

var backends = map[string]backend.Backend{"traefik": traefik.Backend{}, "istio": istio.Backend{}, "ingress": ingress.Backend{}}

// spec returns the case as an application of that name would have it.
func (c testCase) spec(t *testing.T, backendName, app string, pair *tlscertificates.Pair) spec.Spec {
	t.Helper()
	options := map[string]string{"backend": backendName, "gateway-service-name": app + "-workload", "default-gateway": app}
	maps.Copy(options, c.options)
	s := backendtest.NewSpec(t, options, c.requests...)
	s.App, s.CA, s.Class, s.Istiod = app, pair.Chain, "traefik", spec.Istiod{Namespace: "istio-system"}
	if c.tls {
		s.TLS = pair
	}
	var err error
	switch identity := []string{"kubeflow-userid"}; c.auth {
	case "":
	case "closed":
		s.Guard.Closed = true
	case "ingress-auth":
		s.Guard.Check, err = backendtest.Site.IngressAuth(ingressauth.Request{Service: "auth", Port: port, RequestHeaders: []string{"Cookie"}, ResponseHeaders: identity})
	default:
		s.Guard.Check, err = backendtest.Site.ForwardAuth(forwardauth.Provider{Address: c.auth, Headers: identity})
	}
	require.NoError(t, err)
	return s
}

// outcomes returns what a backend must do. In instead, the request "*" stands for each.
func (c testCase) outcomes(backendName string) outcomes {
	want, differs := outcomes{}, c.instead[backendName]
	for request, outcome := range c.want {
		want[request] = cmp.Or(differs[request], differs["*"], outcome)
	}
	if backendName == "ingress" {
		maps.Copy(want, c.controller)
	}
	return want
}

func TestConformance(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var apps atomic.Int32
	for backendName, check := range map[string]func(*testing.T, spec.Spec, []object, outcomes){
		"traefik": w.throughTraefik, "istio": w.throughModelOfEnvoy, "ingress": w.throughController,
	} {
		t.Run(backendName, func(t *testing.T) {
			t.Parallel()
			b := backends[backendName]
			for _, name := range slices.Sorted(maps.Keys(cases)) {
				t.Run(name, func(t *testing.T) {
					if backendName != "ingress" { // whose cases share one controller
						t.Parallel()
					}
					c := cases[name]
					s, cannot := b.Fit(c.spec(t, backendName, fmt.Sprint("edge-", apps.Add(1)), w.pair))
					assert.Len(t, cannot, len(c.cannot[backendName]))
					for i, pattern := range c.cannot[backendName][:min(len(cannot), len(c.cannot[backendName]))] {
						assert.Regexp(t, pattern, cannot[i])
					}
					if service := b.Service(s); service != nil {
						assert.EqualValues(t, cmp.Or(c.service[backendName], c.service["all"], "LoadBalancer"), service.Spec.Type)
						if len(cannot) == 0 {
							assert.Equal(t, c.options["source-ranges"], strings.Join(service.Spec.LoadBalancerSourceRanges, ","))
						}
					}
					check(t, s, render(t, b, s), c.outcomes(backendName))
				})
			}
		})
	}
	t.Run("a misspelt field is refused", func(t *testing.T) {
		gateway := render(t, istio.Backend{}, testCase{}.spec(t, "istio", "misspelt", w.pair))[1]
		gateway.Object["spec"].(map[string]any)["selectr"] = "x"
		_, err := w.tryCreate(t, gateway)
		assert.ErrorContains(t, err, `unknown field "spec.selectr"`)
	})
}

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

	"github.com/lintel/lintel/charm/interfaces/ingressauth"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/internal/standin/cluster"
)

// build returns the case as an application of that name would have it, and the messages of its problems.
func (c testCase) build(t *testing.T, b backend.Backend, app string, pair *tlscertificates.Pair) (backend.Input, []string) {
	t.Helper()
	options := map[string]string{"backend": nameOf(b), "gateway-service-name": app + "-workload", "default-gateway": app}
	maps.Copy(options, c.options)
	if nameOf(b) == gatewayAPI {
		options["listeners"] = withEntryPoints(options["listeners"])
	}
	in := backendtest.Inputs(b.Describe().Capabilities, options, c.requests...)
	in.App, in.Backends = app, backends.Capabilities()
	switch identity := []string{"kubeflow-userid"}; c.auth {
	case "":
	case "closed":
		options["require-auth"] = "true"
	case "ingress-auth":
		request := ingressauth.Request{Service: "auth", Port: port, RequestHeaders: []string{"Cookie"}, ResponseHeaders: identity}
		in.IngressAuth.Relations = []spec.Relation[ingressauth.Request]{{Name: "auth", Data: request}}
	default:
		in.ForwardAuth = backendtest.ForwardAuth(c.auth, identity...)
	}
	if c.change != nil {
		c.change(&in)
	}
	config, _, problems := spec.Build(in, spec.LastGood{})
	var cannot []string
	for _, cause := range problems.Closed {
		if c.auth != "closed" {
			cannot = append(cannot, cause.Message)
		}
	}
	for _, problem := range slices.Concat(problems.Options.Problems, problems.Routes.Problems) {
		cannot = append(cannot, problem.Error())
	}
	input := backend.Input{
		Config: config, CA: pair.Chain, HTTPSPort: cmp.Or(config.ExternalURL.Port, 443), ReadyPods: "0a1b2c3d",
		Environment: backend.Environment{Class: "traefik", Istiod: &spec.Istiod{Namespace: "istio-system"}},
	}
	if c.tls {
		input.TLS = pair
	}
	for _, host := range c.further {
		input.Further = append(input.Further, backendtest.NewFurther(t, host))
	}
	return input, cannot
}

func (c testCase) input(t *testing.T, b backend.Backend, app string, pair *tlscertificates.Pair) backend.Input {
	in, _ := c.build(t, b, app, pair)
	return in
}

func nameOf(b backend.Backend) string { return b.Describe().Name }

func named(name string) backend.Backend {
	return *backend.First(backends.All, func(b backend.Backend) bool { return nameOf(b) == name })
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

// sender returns what sends requests through a backend's objects, as the API server has stored them.
func (w *world) sender(t *testing.T, b backend.Backend) func(*testing.T, backend.Input, []object, outcomes) {
	send := map[string]func(*testing.T, backend.Input, []object, outcomes){
		"traefik": w.throughTraefik, "istio": w.throughModelOfEnvoy, "ingress": w.throughController, gatewayAPI: w.throughGateway,
	}[nameOf(b)]
	require.NotNil(t, send, "give the suite a way to send requests through this backend")
	return send
}

func assertMatch(t assert.TestingT, patterns, messages []string) {
	if assert.Len(t, messages, len(patterns)) {
		for i, pattern := range patterns {
			assert.Regexp(t, pattern, messages[i])
		}
	}
}

func TestConformance(t *testing.T) {
	t.Parallel()
	w := newWorld(t, cluster.Options{IstioCRDs: true, IngressController: true})
	var apps atomic.Int32
	for _, b := range backends.All {
		backendName := nameOf(b)
		if backendName == gatewayAPI {
			continue // see TestConformanceOnGatewayAPI
		}
		t.Run(backendName, func(t *testing.T) {
			t.Parallel()
			check := w.sender(t, b)
			t.Run("closing", func(t *testing.T) { w.testClosing(t, b) })
			t.Run("closing a route", func(t *testing.T) { w.testClosingARoute(t, b) })
			for _, name := range slices.Sorted(maps.Keys(cases)) {
				t.Run(name, func(t *testing.T) {
					if backendName != "ingress" { // whose cases share one controller
						t.Parallel()
					}
					c := cases[name]
					s, cannot := c.build(t, b, fmt.Sprint("edge-", apps.Add(1)), w.pair)
					assertMatch(t, c.cannot[backendName], cannot)
					if service := b.Service(s.Config); service != nil {
						assert.EqualValues(t, cmp.Or(c.service[backendName], c.service["all"], "LoadBalancer"), service.Spec.Type)
						if len(cannot) == 0 {
							assert.Equal(t, c.options["source-ranges"], strings.Join(service.Spec.LoadBalancerSourceRanges, ","))
						}
					}
					check(t, s, w.create(t, render(t, b, s)), c.outcomes(backendName))
				})
			}
		})
	}
	t.Run("a misspelt field is refused", func(t *testing.T) {
		gateway := render(t, named("istio"), testCase{}.input(t, named("istio"), "misspelt", w.pair))[1]
		gateway.Object["spec"].(map[string]any)["selectr"] = "x"
		_, err := w.tryCreate(t, gateway)
		assert.ErrorContains(t, err, `unknown field "spec.selectr"`)
	})
}

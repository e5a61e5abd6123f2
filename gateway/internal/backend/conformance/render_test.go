package conformance

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
)

type object = *unstructured.Unstructured

func convert[To, From any](t *testing.T, from From) (to To) {
	t.Helper()
	text, err := json.Marshal(from)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &to))
	return to
}

// render returns all that a backend makes of an input, with its Service first.
func render(t *testing.T, b backend.Backend, s backend.Input) (objects []object) {
	t.Helper()
	var all []kube.Object
	if service := b.Service(s.Config); service != nil {
		all = append(all, service)
	}
	rendered := b.Render(s)
	for _, typed := range slices.Concat(all, rendered.Auth, rendered.Routes, rendered.Ingress, rendered.Independent, rendered.Proxy.Objects()) {
		o := &unstructured.Unstructured{Object: convert[map[string]any](t, typed)}
		if kinds, _, err := scheme.Scheme.ObjectKinds(typed); err == nil {
			o.SetGroupVersionKind(kinds[0])
		}
		if o.GetNamespace() == "" {
			o.SetNamespace(s.Namespace)
		}
		objects = append(objects, o)
	}
	return objects
}

func id(o object) string { return o.GetKind() + " " + o.GetNamespace() + "/" + o.GetName() }

// sizes returns the bytes that count towards each object's limit.
func sizes(t *testing.T, b backend.Backend, s backend.Input) map[string]int {
	t.Helper()
	all := map[string]int{}
	for _, o := range render(t, b, s) {
		if o.GetKind() == "Secret" {
			for _, data := range convert[map[string][]byte](t, o.Object["data"]) {
				all[id(o)] += len(data)
			}
			continue
		}
		text, err := json.Marshal(o)
		require.NoError(t, err)
		all[id(o)] = len(text)
	}
	return all
}

func TestRenderingIsPureAndSharesNothing(t *testing.T) {
	t.Parallel()
	pair := backendtest.NewPair(t)
	for _, b := range backends.All {
		for name, c := range cases {
			t.Run(nameOf(b)+"/"+name, func(t *testing.T) {
				s := c.input(t, b, "one", pair)
				before := convert[json.RawMessage](t, s)
				objects := render(t, b, s)
				assert.Equal(t, objects, render(t, b, s))
				assert.Equal(t, string(before), string(convert[json.RawMessage](t, s)))

				other := c.input(t, b, "two", pair)
				taken := sizes(t, b, other)
				for name, size := range taken {
					assert.Less(t, size, 1<<20, name)
				}
				for _, o := range objects {
					assert.NotContains(t, taken, id(o))
					if selector := selectorOf(o); selector != nil && b.Describe().OwnProxy {
						assert.True(t, selector.Matches(labels.Set(b.Render(s).Proxy.Deployment.Spec.Template.Labels)), id(o))
						assert.False(t, selector.Matches(labels.Set(b.Render(other).Proxy.Deployment.Spec.Template.Labels)), id(o))
					}
				}
			})
		}
	}
}

// selectorOf returns the pods that an object applies to, or nil for a kind that selects none.
func selectorOf(o object) labels.Selector {
	path, ok := map[string]string{
		"Service": "selector", "Gateway": "selector", "Deployment": "selector.matchLabels", "PodDisruptionBudget": "selector.matchLabels",
		"EnvoyFilter": "workloadSelector.labels", "DestinationRule": "workloadSelector.matchLabels",
	}[o.GetKind()]
	set, found, _ := unstructured.NestedStringMap(o.Object, strings.Split("spec."+path, ".")...)
	if !ok || !found {
		return nil
	}
	return labels.SelectorFromSet(set)
}

// The routes are the shortest and the longest of each shape, and full of dots, which patterns escape.
func TestNoRouteAddsMoreThanItsSize(t *testing.T) {
	t.Parallel()
	label, dotted := strings.Repeat("n", 63), "/a"+strings.Repeat(".", 300)
	var shapes []spec.Route
	for _, target := range []spec.Target{{Service: "a", Namespace: "shop"}, {Service: label, Namespace: "shop"}, {Service: label, Namespace: label}} {
		for _, prefix := range []string{"/", "/a", dotted} {
			for _, rewrite := range []string{"", "/", "/b", dotted + "/"} {
				r := spec.Route{Prefix: prefix, Rewrite: rewrite, Target: target, StringPrefix: true}
				r.Target.Port = 65535
				shapes = append(shapes, r)
				for _, r.Host = range []string{"", "a", strings.Repeat("a.", 126) + "a"} {
					r.StringPrefix = false
					shapes = append(shapes, r)
				}
			}
		}
	}
	pair := backendtest.NewPair(t)
	for _, b := range backends.All {
		can := b.Describe().Capabilities
		if can.Name == gatewayAPI {
			continue // no object has more than 16 routes
		}
		c := testCase{options: map[string]string{"external-hostname": "gateway.test"}, tls: true}
		if can.OwnProxy {
			c.auth = authURL
		}
		s := c.input(t, b, "edge", pair)
		for _, r := range shapes {
			r.Access, r.Err = s.HTTPAccess(), can.CheckRoute(r)
			first := spec.Route{Prefix: "/first", Target: r.Target, Access: r.Access} // brings what routes share
			s.Routes = []spec.Route{first, {Prefix: "/down", Err: assert.AnError}}
			without := sizes(t, b, s)
			s.Routes = append(s.Routes, r)
			for object, size := range sizes(t, b, s) {
				require.LessOrEqual(t, size-without[object], can.RouteBytes(r, s.Options), "%s: %s: %+v", can.Name, object, r)
			}
		}
	}
}

// Some controllers serve a Secret only to the hosts for which its own Ingress has rules.
func TestTheIngressWithTheSecretNamesEveryHost(t *testing.T) {
	t.Parallel()
	s := cases["TLS and the redirect"].input(t, named("ingress"), "edge", backendtest.NewPair(t))
	home := named("ingress").Render(s).Ingress[0].(*networkingv1.Ingress)
	assert.Equal(t, []networkingv1.IngressTLS{{Hosts: []string{"docs.example.com"}, SecretName: "edge-tls"}}, home.Spec.TLS)
	assert.Contains(t, home.Spec.Rules, networkingv1.IngressRule{Host: "docs.example.com"})
}

func TestAThousandOrdinaryRoutesFit(t *testing.T) {
	t.Parallel()
	model := strings.Repeat("m", 20)
	c := testCase{tls: true, auth: authURL}
	for i := range spec.MaxRoutes {
		name := fmt.Sprintf("application-%08d", i)
		r := ingress.Request{
			Dialect: ingress.TraefikV2, Service: name, Namespace: model, Prefix: "/" + model + "-" + name, Port: 8080,
			StripPrefix: true, HealthCheck: &ingress.HealthCheck{Path: "/health"},
		}
		for unit := range 3 {
			r.Hosts = append(r.Hosts, fmt.Sprintf("%s-%d.%[1]s-endpoints.%[3]s.svc.cluster.local", name, unit, model))
		}
		c.requests = append(c.requests, r)
	}
	b, pair := backends.All[0], backendtest.NewPair(t)
	in, problems := c.build(t, b, "edge", pair)
	assert.Empty(t, problems)
	assert.Len(t, in.Routes, spec.MaxRoutes)

	// With a fourth unit they do not, and the message tells the truth about their size.
	for i, r := range c.requests {
		c.requests[i].Hosts = append(r.Hosts, r.Hosts[0])
	}
	in, problems = c.build(t, b, "edge", pair)
	require.NotEmpty(t, problems)
	assert.Contains(t, problems[0], "the limit of 900 KiB")
	assert.InEpsilon(t, 900<<10, sizes(t, b, in)["Secret shop/edge-proxy-config"], 0.02)
}

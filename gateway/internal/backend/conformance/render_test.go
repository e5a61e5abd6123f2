package conformance

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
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

// render returns all that a backend makes of a fitted Spec, with its Service first.
func render(t *testing.T, b backend.Backend, s spec.Spec) (objects []object) {
	t.Helper()
	var all []kube.Object
	if service := b.Service(s); service != nil {
		all = append(all, service)
	}
	routes := b.Routes(s)
	for _, typed := range slices.Concat(all, routes.Guard, routes.Objects, routes.Ingresses, b.Proxy(s).Objects()) {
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
func sizes(t *testing.T, b backend.Backend, s spec.Spec) map[string]int {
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
	for backendName, b := range backends {
		for name, c := range cases {
			t.Run(backendName+"/"+name, func(t *testing.T) {
				given := c.spec(t, backendName, "one", pair)
				before := convert[json.RawMessage](t, given)
				s, _ := b.Fit(given)
				fitted := convert[json.RawMessage](t, s)
				objects := render(t, b, s)
				assert.Equal(t, objects, render(t, b, s))
				assert.Equal(t, string(before), string(convert[json.RawMessage](t, given)))
				assert.Equal(t, string(fitted), string(convert[json.RawMessage](t, s)))

				other, _ := b.Fit(c.spec(t, backendName, "two", pair))
				taken := sizes(t, b, other)
				for name, size := range taken {
					assert.Less(t, size, 1<<20, name)
				}
				for _, o := range objects {
					assert.NotContains(t, taken, id(o))
					if selector := selectorOf(o); selector != nil {
						assert.True(t, selector.Matches(labels.Set(b.Proxy(s).Deployment.Spec.Template.Labels)), id(o))
						assert.False(t, selector.Matches(labels.Set(b.Proxy(other).Deployment.Spec.Template.Labels)), id(o))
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
	if !ok {
		return nil
	}
	set, _, _ := unstructured.NestedStringMap(o.Object, strings.Split("spec."+path, ".")...)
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
				r := spec.Route{Prefix: prefix, Rewrite: rewrite, Target: target, Plain: true}
				r.Target.Port = 65535
				shapes = append(shapes, r)
				for _, r.Host = range []string{"", "a", strings.Repeat("a.", 126) + "a"} {
					r.Plain = false
					shapes = append(shapes, r)
				}
			}
		}
	}
	pair := backendtest.NewPair(t)
	for name, b := range backends {
		s := testCase{options: map[string]string{"external-hostname": "gateway.test"}, tls: true}.spec(t, name, "edge", pair)
		for _, r := range shapes {
			first := spec.Route{Prefix: "/first", Target: r.Target} // brings what routes share
			s.Table = []spec.Route{first}
			without := sizes(t, b, s)
			s.Table = []spec.Route{r, first}
			fitted, _ := b.Fit(s)
			for object, size := range sizes(t, b, fitted) {
				require.LessOrEqual(t, size-without[object], r.Size(), "%s: %s: %s", name, object, r)
			}
		}
	}
}

// Some controllers serve a Secret only to the hosts for which its own Ingress has rules.
func TestTheIngressWithTheSecretNamesEveryHost(t *testing.T) {
	t.Parallel()
	s := cases["TLS and the redirect"].spec(t, "ingress", "edge", backendtest.NewPair(t))
	home := backends["ingress"].Routes(s).Ingresses[0].(*networkingv1.Ingress)
	assert.Equal(t, []networkingv1.IngressTLS{{Hosts: []string{"docs.example.com"}, SecretName: "edge-tls"}}, home.Spec.TLS)
	assert.Contains(t, home.Spec.Rules, networkingv1.IngressRule{Host: "docs.example.com"})
}

package gatewayapi

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

func inputWith(routes ...spec.Route) backend.Input {
	config, _, _ := spec.Build(backendtest.Inputs(Backend{}.Describe().Capabilities, nil), spec.LastGood{})
	for _, r := range routes {
		r.Target, r.Access = spec.Target{Service: "a", Namespace: "shop", Port: 80}, spec.Access{Public: true}
		config.Routes = append(config.Routes, r)
	}
	return backend.Input{Config: config}
}

func renderedRoutes(in backend.Input) (routes []*gatewayv1.HTTPRoute) {
	for _, object := range (Backend{}).Render(in).Ingress {
		if route, is := object.(*gatewayv1.HTTPRoute); is && route.Annotations[sourceAnnotation] != "the redirect" {
			routes = append(routes, route)
		}
	}
	return routes
}

// Objects are applied one by one, so a rule that moved between two that both remain could be in neither for a moment.
func TestARouteLeavesAnObjectOnlyWhenThatIsDeleted(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	var routes []spec.Route
	last := map[string]string{}
	for step := range 300 {
		if random.IntN(3) == 0 && len(routes) > 0 {
			at := random.IntN(len(routes))
			routes = slices.Delete(routes, at, at+1)
		} else {
			routes = append(routes, spec.Route{Prefix: fmt.Sprint("/", step)})
		}
		objectOf, remain := map[string]string{}, map[string]bool{}
		for _, object := range renderedRoutes(inputWith(routes...)) {
			require.LessOrEqual(t, len(object.Spec.Rules), maxRules)
			for _, rule := range object.Spec.Rules {
				objectOf[*rule.Matches[0].Path.Value], remain[object.Name] = object.Name, true
			}
		}
		require.Len(t, objectOf, len(routes))
		for prefix, name := range objectOf {
			if last[prefix] != name {
				require.False(t, remain[last[prefix]], prefix)
			}
		}
		last = objectOf
	}
}

func TestPrefixesThatDifferByASlash(t *testing.T) {
	t.Parallel()
	rules := renderedRoutes(inputWith(spec.Route{Prefix: "/a/", StringPrefix: true}, spec.Route{Prefix: "/a"}))[0].Spec.Rules
	require.Len(t, rules, 2)
	assert.Equal(t, gatewayv1.PathMatchPathPrefix, *rules[0].Matches[0].Path.Type)
	assert.Equal(t, gatewayv1.PathMatchExact, *rules[1].Matches[0].Path.Type)
}

func withCertificates(in backend.Input, hosts ...string) backend.Input {
	in.TLS = &tlscertificates.Pair{}
	for _, host := range hosts {
		in.Further = append(in.Further, cert.Further{Name: host, Hosts: []string{host}})
	}
	return in
}

func TestListenersOfRoutes(t *testing.T) {
	t.Parallel()
	in := inputWith(spec.Route{Host: "a.test", Prefix: "/"}, spec.Route{Host: "b.test", Prefix: "/api"}, spec.Route{Host: "x.team.test", Prefix: "/"}, spec.Route{Prefix: "/"})
	got := map[string][]string{}
	for _, route := range renderedRoutes(withCertificates(in, "a.test", "b.test", "*.team.test")) {
		for _, parent := range route.Spec.ParentRefs {
			host := fmt.Sprint(route.Spec.Hostnames)
			got[host] = append(got[host], string(*parent.SectionName))
		}
	}
	assert.Equal(t, map[string][]string{
		"[a.test]":      {"https", hostListener("a.test")},
		"[b.test]":      {"https", hostListener("b.test")},
		"[x.team.test]": {"https", hostListener("*.team.test")},
		"[]":            {"https", hostListener("*.team.test"), hostListener("b.test")},
	}, got)
}

func TestANewCertificateEvictsNoListener(t *testing.T) {
	t.Parallel()
	var hosts []string
	for i := range maxCertificateHosts {
		hosts = append(hosts, fmt.Sprintf("old%d.test", i))
	}
	before := Backend{}.Render(withCertificates(inputWith(), hosts...)).Ingress[0]
	in := withCertificates(inputWith(), append(hosts, "new.test")...)
	in.Live = []kube.Object{before}
	assert.Equal(t, before, Backend{}.Render(in).Ingress[0])

	a := healthy()
	a.gateway.Spec = before.(*gatewayv1.Gateway).Spec
	assert.Regexp(t, `^blocked: a Gateway has no room for the certificate of "new.test"`, a.readiness(in, backend.Address{}, start).Status)
}

func TestUpstreams(t *testing.T) {
	t.Parallel()
	const pod0, pod1 = "cart-0.cart-endpoints.shop.svc.cluster.local", "cart-1.cart-endpoints.shop.svc"
	named := func(name string) spec.Target { return spec.Target{Service: name, Namespace: "shop", Port: 80} }
	var many []string
	for i := range maxBackends + 1 {
		many = append(many, fmt.Sprintf("cart-%d.cart-endpoints.shop.svc", i))
	}
	const podLabel = "statefulset.kubernetes.io/pod-name"
	tests := map[string]struct {
		route spec.Route
		want  []upstream
		err   string
	}{
		"a Service":                    {want: []upstream{{Target: named("cart")}}},
		"a charm that names a Service": {route: spec.Route{Units: []string{"front.shop.svc"}}, want: []upstream{{Target: named("front")}}},
		"a charm's units":              {route: spec.Route{Units: []string{pod0, pod1}}, want: []upstream{{Target: named("cart"), Label: applicationLabel}}},
		"a charm's pod addresses":      {route: spec.Route{Units: []string{"10.1.0.7"}}, want: []upstream{{Target: named("cart"), Label: applicationLabel}}},
		"one unit":                     {route: spec.Route{Units: []string{pod0}, UnitsOnly: true}, want: []upstream{{Target: named("cart-0"), Label: podLabel}}},
		"units with certificates": {
			route: spec.Route{Units: []string{pod0, pod1}, Scheme: "https"},
			want:  []upstream{{named("cart-0"), podLabel, "https", pod0}, {named("cart-1"), podLabel, "https", pod1}},
		},
		"a machine":            {route: spec.Route{Units: []string{"juju-0a1b2c-0.lxd"}, UnitsOnly: true}, err: "outside the cluster's DNS"},
		"a charm on a machine": {route: spec.Route{Units: []string{"vm1.example.com"}}, err: "outside the cluster's DNS"},
		"a charm that has another name": {
			route: spec.Route{Units: []string{"till-0.till-endpoints.shop.svc"}}, want: []upstream{{Target: named("till-0"), Label: podLabel}},
		},
		"too many to check": {route: spec.Route{Units: many, Scheme: "https"}, err: "more than 16 units"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tt.route.Target = named("cart")
			got, err := upstreamsOf(tt.route)
			if assert.Equal(t, tt.want, got); tt.err != "" {
				assert.ErrorContains(t, err, tt.err)
			}
		})
	}
}

func TestIdentityHeadersFitARule(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{"kubeflow-userid", "kubeflow.userid", "kubeflow_userid"}, identityHeaders(spec.AuthService{Identity: []string{"kubeflow-userid"}}))
	assert.Equal(t, []string{"x-auth-request-user", "x_auth_request_user"}, identityHeaders(spec.AuthService{Identity: []string{"x-auth-request-user"}}))
	var many spec.AuthService
	for i := range 9 {
		many.Identity = append(many.Identity, fmt.Sprint("x-", i))
	}
	assert.Error(t, checkAuth(many))
}

func TestRoutesStayOnHTTPUntilHTTPSIsAccepted(t *testing.T) {
	t.Parallel()
	serving := &gatewayv1.Gateway{}
	serving.UID = "uid"
	secure := serving.DeepCopy()
	secure.Status.Listeners = []gatewayv1.ListenerStatus{{Name: "https", Conditions: good("Accepted")}}
	// rendered returns the Gateway, and the listeners of each route, in the order of applying.
	rendered := func(in backend.Input, live ...kube.Object) (all []string) {
		in.Live = live
		for _, object := range (Backend{}).Render(in).Ingress {
			text := "Gateway"
			if route, is := object.(*gatewayv1.HTTPRoute); is {
				text = route.Annotations[sourceAnnotation] + " on"
				for _, parent := range route.Spec.ParentRefs {
					text += " " + string(*parent.SectionName)
				}
			}
			all = append(all, text)
		}
		return all
	}
	plain := inputWith(spec.Route{Prefix: "/"})
	withTLS, redirected := withCertificates(plain), []string{"Gateway", "the redirect on http", "routes on https"}
	assert.Equal(t, redirected, rendered(withTLS), "a new Gateway never serves plain HTTP")
	assert.Equal(t, []string{"Gateway", "routes on http https"}, rendered(withTLS, serving))
	assert.Equal(t, redirected, rendered(withTLS, secure))
	assert.Equal(t, redirected, rendered(withTLS, serving, &gatewayv1.HTTPRoute{}), "a listener that fails later brings no plain HTTP back")
	assert.Equal(t, []string{"routes on http", "Gateway"}, rendered(plain, secure))
}

func TestAnnotationsThatAGatewayWouldRefuse(t *testing.T) {
	t.Parallel()
	assert.NoError(t, checkAnnotations(map[string]string{"example.com/Pool": "a", "Pool": "a"}))
	assert.ErrorContains(t, checkAnnotations(map[string]string{"Example.com/pool": "a"}), "use lower case")
	assert.ErrorContains(t, checkAnnotations(map[string]string{"a": strings.Repeat("x", maxAnnotationBytes+1)}), "shorten it")
}

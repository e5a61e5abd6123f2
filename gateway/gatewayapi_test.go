package gateway_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func TestClusterWithoutGatewayAPI(t *testing.T) {
	t.Parallel()
	c := withLogin(t, clustertest.Start(t, cluster.Options{}))
	m := charmtest.New(t, charmtest.Kubeconfig(c.Kubeconfig))
	home := namespace{t, c, m.Name()}
	home.addService("hello", 8080, true)
	m.Deploy(edgeWith())
	m.Settle()
	home.startPod(workloadName, "proxy")
	m.Settle()

	// readsOfOthers returns what one more hook lists of other backends' kinds.
	readsOfOthers := func() (resources []string) {
		before := len(clustertest.Requests(t, c, "admin"))
		hook(m)
		requests := clustertest.Requests(t, c, "admin")[before:]
		require.NotEmpty(t, requests)
		for _, r := range requests {
			if slices.Contains([]string{"gateways", "httproutes", "configmaps", "ingresses", "virtualservices"}, r.Resource) {
				resources = append(resources, r.Resource)
			}
		}
		return resources
	}
	assert.Regexp(t, "^active: serving 1 route", m.Status("edge"))
	assert.Empty(t, readsOfOthers())

	m.Configure("edge", map[string]string{"backend": "gateway-api"})
	assert.Equal(t, "blocked: the cluster has no Gateway API; install its CRDs and a controller, or set another backend", m.Status("edge").String())
	assert.Equal(t, []string{workloadName}, home.names(deployments))

	require.NoError(t, c.InstallGatewayAPI(t.Context(), "1.6"))
	m.Advance(time.Minute)
	assert.Regexp(t, "^blocked: the cluster has no GatewayClass; install a Gateway API controller", m.Status("edge"))
	addGatewayClass(t, c, "only", "example.com/only")
	m.Settle()
	assert.Equal(t, []string{workloadName}, home.names(deployments))
	controller{home, "example.com/only"}.serve(m)
	assert.Equal(t, "active: serving 1 route at 192.0.2.10", m.Status("edge").String())
	assert.Empty(t, home.names(deployments))
}

func TestGatewayAPI(t *testing.T) {
	t.Parallel()
	c := withLogin(t, clustertest.Start(t, cluster.Options{GatewayAPI: "1.6"}))
	const id = "example.com/controller"
	deploy := func(t *testing.T, features []gatewayv1.FeatureName, options ...string) (*charmtest.Model, controller) {
		t.Parallel()
		m, home := onGatewayAPI(t, c, id, features, options...)
		home.serve(m)
		return m, home
	}
	rules := func(home controller) (all []gatewayv1.HTTPRouteRule) {
		for _, route := range listAs[gatewayv1.HTTPRoute](home.namespace, httpRoutes) {
			all = append(all, route.Spec.Rules...)
		}
		return all
	}

	t.Run("TCP and UDP, where the class has them", func(t *testing.T) {
		const listeners = "listeners=[{name: db, port: 5432, service: login, namespace: auth, target-port: 4456, unauthenticated: true}, {name: dns, port: 53, protocol: UDP, service: hello}]"
		m, home := deploy(t, []gatewayv1.FeatureName{"TCPRoute", "UDPRoute"}, listeners, "routes=")
		assert.Regexp(t, "^active: ", m.Status("edge"))
		assert.Regexp(t, `(?s)sectionName: db.*name: login\s+namespace: auth\s+port: 4456`, home.show(gatewayAPI("tcproutes"), "edge-workload.db"))
		assert.Regexp(t, `(?s)sectionName: dns.*name: hello\s+port: 53`, home.show(gatewayAPI("udproutes"), "edge-workload.dns"))
		grant := namespace{t, c, "auth"}.show(gatewayAPI("referencegrants"), "edge."+m.Name()+".login")
		assert.Regexp(t, `(?s)kind: TCPRoute\s+namespace: `+m.Name()+`.*name: login`, grant)

		m.Integrate("edge", m.Deploy(login))
		m.Settle()
		assert.Len(t, home.names(gatewayAPI("tcproutes")), 1)
		assert.Empty(t, home.names(gatewayAPI("udproutes")))
		assert.Len(t, home.gateway().Spec.Listeners, 2)
	})

	t.Run("a listener is closed even if the Gateway cannot be changed", func(t *testing.T) {
		m, home := deploy(t, nil, "listeners=[{name: db, port: 5432, service: hello}]")
		home.refuseChanges(apiGateways, workloadName)
		m.Integrate("edge", m.Deploy(login))
		m.Settle()
		assert.Regexp(t, "Kubernetes refused Gateway", problems(t, m))
		assert.Empty(t, append(home.names(gatewayAPI("tcproutes")), home.names(httpRoutes)...))
		assert.Len(t, home.names(apiGateways), 1, "it keeps its address")
	})

	t.Run("what the class lacks is named, and gets no URL", func(t *testing.T) {
		m, home := deploy(t, []gatewayv1.FeatureName{"HTTPRoute"}, "route-policies=[{response-headers: {X-A: b}}]",
			"routes=[{prefix: /a, rewrite: /, service: hello, port: 8080}, {prefix: /b, scheme: h2c, service: hello, port: 8080}, {prefix: /c, service: hello, port: 8080}]")
		relation := m.Relate("edge", charmtest.Relation{
			Endpoint: "ingress", App: "cart",
			AppData:  hooks.Databag{"model": `"` + m.Name() + `"`, "name": `"cart"`, "port": "8443", "scheme": `"https"`},
			UnitData: []hooks.Databag{{"host": `"cart-0.cart-endpoints.` + m.Name() + `.svc"`}},
		})
		home.serve(m)
		for _, problem := range []string{"set response headers", "rewrite paths; change routes item 1", "speak h2c", "speak https to upstreams; change cart"} {
			assert.Contains(t, problems(t, m), "class "+m.Name()+" cannot "+problem)
		}
		assert.Empty(t, m.Data(relation, "edge"))
		served := slices.DeleteFunc(rules(home), func(rule gatewayv1.HTTPRouteRule) bool { return len(rule.BackendRefs) == 0 })
		require.Len(t, served, 1)
		assert.Equal(t, "/c", *served[0].Matches[0].Path.Value)
		assert.Empty(t, served[0].Filters)
		assert.Nil(t, served[0].Timeouts)
	})

	t.Run("no client reaches an HTTPS upstream until its policy is accepted", func(t *testing.T) {
		m, home := deploy(t, nil, "routes=[{prefix: /, scheme: https, service: secure, port: 443}]")
		home.apply(services, `{apiVersion: v1, kind: Service, metadata: {name: secure}, spec: {selector: {app: secure}, ports: [{port: 443, targetPort: tls}]}}`)
		m.Settle()
		home.serve(m)
		assert.Regexp(t, "^waiting: waiting for the controller .* to take BackendTLSPolicy", m.Status("edge"))
		for _, rule := range rules(home) {
			assert.Equal(t, len(rule.BackendRefs), len(rule.Matches[0].Headers))
		}

		policy := home.names(tlsPolicies)[0]
		assert.Regexp(t, `(?s)targetPort: tls.*app: secure`, home.show(services, policy))
		setStatus(home.namespace, tlsPolicies, policy, gatewayv1.PolicyStatus{Ancestors: []gatewayv1.PolicyAncestorStatus{{
			AncestorRef: gatewayv1.ParentReference{Name: workloadName}, ControllerName: id, Conditions: atGeneration(1, holds("Accepted")),
		}}})
		m.Settle()
		home.serve(m)
		assert.Regexp(t, "^active: ", m.Status("edge"))
		require.Len(t, rules(home), 1)
		assert.Empty(t, rules(home)[0].Matches[0].Headers)
		assert.EqualValues(t, policy, rules(home)[0].BackendRefs[0].Name)
	})

	t.Run("a status counts only for its generation", func(t *testing.T) {
		m, home := deploy(t, nil)
		relation := m.Integrate("edge", m.Deploy(shop))
		m.Settle()
		home.serve(m)
		url := m.Data(relation, "edge")
		require.NotEmpty(t, url)

		m.Configure("edge", map[string]string{"annotations": "example.com/pool=edge"})
		assert.EqualValues(t, "edge", home.gateway().Spec.Infrastructure.Annotations["example.com/pool"])
		assert.Regexp(t, "^waiting: waiting for the controller of class .* to take Gateway edge-workload$", m.Status("edge"))
		assert.Equal(t, url, m.Data(relation, "edge"))
		home.serve(m)
		assert.Regexp(t, "^active: ", m.Status("edge"))
	})

	t.Run("annotations that a Gateway cannot take keep their last value", func(t *testing.T) {
		m, home := deploy(t, nil, "annotations=a=b")
		var many []string
		for i := range 9 {
			many = append(many, fmt.Sprintf("key%d=x", i))
		}
		m.Configure("edge", map[string]string{"annotations": strings.Join(many, ","), "routes": "[{prefix: /new, service: hello, port: 8080}]"})
		home.serve(m)
		assert.Equal(t, "blocked: invalid annotations: a Gateway takes at most 8; remove some", m.Status("edge").String())
		assert.Len(t, home.gateway().Spec.Infrastructure.Annotations, 1)
		assert.Equal(t, "/new", *rules(home)[0].Matches[0].Path.Value)
	})

	t.Run("a namespace that refuses a grant holds up no other route", func(t *testing.T) {
		m, home := deploy(t, nil, "routes=[{prefix: /a, service: hello, namespace: nowhere, port: 80}, {prefix: /b, service: hello, port: 8080}]")
		assert.Regexp(t, `namespaces "nowhere" not found`, m.Status("edge"))
		assert.Len(t, rules(home), 2)
	})

	t.Run("the proxy stays while routes need auth", func(t *testing.T) {
		m, home := deploy(t, nil, "route-policies=[{prefix: /open, public: true}]",
			"routes=[{prefix: /, service: hello, port: 8080}, {prefix: /open, service: other, port: 80}]")
		m.Configure("edge", map[string]string{"backend": "traefik"})
		m.Integrate("edge", m.Deploy(login))
		m.Settle()
		home.startPod(workloadName, "proxy")
		m.Settle()
		require.Empty(t, home.names(apiGateways))

		m.Configure("edge", map[string]string{"backend": "gateway-api"})
		home.serve(m)
		assert.Regexp(t, "^blocked: backend=gateway-api cannot check auth; make routes item 1 public", m.Status("edge"))
		assert.True(t, home.checked())
		assert.Len(t, listAs[corev1.Service](home.namespace, services), 2)
	})

	t.Run("a new backend's objects wait for the record", func(t *testing.T) {
		m, home := deploy(t, nil)
		m.Configure("edge", map[string]string{"backend": "traefik"})
		home.startPod(workloadName, "proxy")
		m.Settle()
		require.Empty(t, home.names(apiGateways))

		// Were they written, the record would go on saying that traefik is alone, and nothing would delete them.
		refusing := home.refuseChanges(secrets, "edge-record")
		m.Configure("edge", map[string]string{"backend": "gateway-api"})
		assert.False(t, m.Status("edge").OK())
		assert.Empty(t, home.names(apiGateways))
		refusing.Stop()
		m.Advance(time.Minute)
		assert.Len(t, home.names(apiGateways), 1)
	})
}

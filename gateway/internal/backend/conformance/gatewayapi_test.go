package conformance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/programs"
)

const (
	gatewayAPI = "gateway-api"
	// noBackend is Traefik's answer for a rule that has none. Gateway API asks for 500.
	noBackend = "503"
)

// difference is how a case comes out on gateway-api.
type difference struct {
	// cannot holds a pattern for each problem.
	cannot []string
	// instead holds the outcomes that follow from Gateway API itself, and traefik those in which that controller departs from it.
	instead, traefik outcomes
}

var (
	noAuth       = []string{"cannot check auth; change the policy of relation 0"}
	noTCP        = []string{"^class traefik cannot carry TCP.*; remove listener ssh$"}
	noPlain      = "cannot match Kubeflow's plain prefixes"
	noHTTPPort   = "cannot add a relation's HTTP ports; change c"
	noPartOfIt   = "cannot open only part of a Service; change the policy of routes item 1"
	onGatewayAPI = map[string]difference{
		"Kubeflow's ten routes": {
			cannot:  times(9, noPlain),
			instead: outcomes{"*": noBackend, "/notebook-x": "dashboard /notebook-x", "/ml_metadata.Store/Get": "dashboard /ml_metadata.Store/Get"},
		},
		"segments, plain prefixes and precedence": {
			cannot: []string{noPlain}, instead: outcomes{"/plain2/x": "404"},
			// A longer prefix beats a host, and a host may not end in a dot.
			traefik: outcomes{},
		},
		"rewrites and stripped prefixes": {cannot: []string{noPlain}},
		"dot segments":                   {},
		"a route that the cluster would refuse costs the others nothing": {cannot: []string{noPlain}, instead: outcomes{longPath + "c": noBackend}},
		"forward-auth":                      {cannot: slices.Concat(noAuth, noTCP), instead: nothing(noBackend)},
		"forward-auth over TLS":             {cannot: noAuth, instead: outcomes{"*": noBackend}},
		"public routes beside guarded ones": {cannot: []string{"cannot check auth", "cannot check auth", noPartOfIt}},
		"ranges of routes":                  {cannot: times(2, "cannot filter sources; change the policy"), instead: outcomes{"*": noBackend, "/x": "a /x"}},
		"ranges under auth":                 {cannot: times(4, "cannot (filter sources|check auth)"), instead: outcomes{"*": noBackend}},
		"a rate limit and response headers": {cannot: []string{"cannot limit rates"}, instead: outcomes{"/limited": noBackend}},
		"wildcards and exact paths":         {instead: outcomes{"x.y.team.test/y": "a /y"}},
		"units and ports of relations": {
			cannot:  []string{noHTTPPort, "^class traefik cannot carry TCP.*; change echo/0"},
			instead: outcomes{"port-7000": silence, "port-4318 /x": silence, "port-4318 /a/..%2fb": silence},
		},
		"units and ports of relations, under auth": {
			cannot: times(3, "cannot check auth"), instead: outcomes{"*": silence, "/shop-b-0/x": noBackend, "/api": noBackend},
		},
		"ingress-auth":                           {cannot: slices.Concat(noAuth, noTCP), instead: nothing(noBackend)},
		"TCP and UDP":                            {cannot: []string{"^class traefik cannot carry TCP.* db", "^class traefik cannot carry UDP.* dns"}, instead: outcomes{"db": silence, "dns": silence}},
		"egress":                                 {cannot: []string{"egress.*backend=istio"}},
		"egress with source-ranges":              {cannot: []string{"cannot filter sources", "egress.*backend=istio"}},
		"source-ranges":                          {cannot: []string{"cannot filter sources"}, instead: outcomes{"/x": noBackend}},
		"NodePort, and the members' health port": {instead: outcomes{"health /healthz/ready": silence}},
		"ClusterIP, on another port":             {cannot: []string{"^listener http cannot have port 8443; .* such as 8000$"}, instead: outcomes{"/x": "404"}},
	}
)

// withEntryPoints gives http and https the ports of the controller's pods, unless the option chooses others.
func withEntryPoints(listeners string) string {
	if strings.Contains(listeners, "name: http") {
		return listeners
	}
	return "[{name: http, port: 8000}, {name: https, port: 8443}, " + cmp.Or(listeners, "[]")[1:]
}

// The backend renders from what it finds in the cluster, so here the cases are reconciled rather than only created.
func TestConformanceOnGatewayAPI(t *testing.T) {
	t.Parallel()
	b := named(gatewayAPI)
	for _, release := range programs.GatewayAPIReleases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, cluster.Options{GatewayAPI: release, GatewayController: true})
			published := fmt.Appendf(nil, `{"status": {"loadBalancer": {"ingress": [{"ip": %q}]}}}`, w.Network.Node)
			_, err := w.Client.CoreV1().Services("traefik-gateway").Patch(t.Context(), "traefik", types.MergePatchType, published, metav1.PatchOptions{}, "status")
			require.NoError(t, err)

			t.Run("closing", func(t *testing.T) { w.testClosing(t, b) })
			t.Run("closing a route", func(t *testing.T) { w.testClosingARoute(t, b) })
			for i, name := range slices.Sorted(maps.Keys(cases)) {
				if name == "a thousand routes" && release != programs.GatewayAPIReleases[0] {
					continue // Traefik takes minutes to write their statuses
				}
				t.Run(name, func(t *testing.T) { w.testOnGatewayAPI(t, fmt.Sprint("edge-", i), cases[name], onGatewayAPI[name]) })
			}
		})
	}
}

func (w *world) testOnGatewayAPI(t *testing.T, app string, c testCase, differs difference) {
	in, cannot := c.build(t, named(gatewayAPI), app, w.pair)
	defer func() {
		w.reconcile(t, app, func(ctx context.Context, cluster deploy.Cluster) { assert.NoError(t, cluster.Remove(ctx)) })
		w.throughGateway(t, in, nil, outcomes{"/x": "404", "plain-https /x": "404"}) // so that the next case starts with nothing
	}()
	var last deploy.State
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		problems := slices.Clone(cannot)
		w.reconcile(t, app, func(ctx context.Context, cluster deploy.Cluster) {
			exposed := cluster.Expose(ctx, in.Config, deploy.ExposeOptions{Last: last})
			fitted := in
			fitted.Config, last = exposed.Config, exposed.Next
			for _, problem := range slices.Concat(exposed.Problems, cluster.Serve(ctx, fitted, exposed).Problems) {
				problems = append(problems, problem.Error())
			}
		})
		assertMatch(collect, differs.cannot, problems)
	}, patience+time.Duration(len(in.Routes))*time.Second/2, pause+time.Duration(len(in.Routes))*20*time.Millisecond)

	want := outcomes{}
	for request, outcome := range c.want {
		want[request] = cmp.Or(differs.traefik[request], differs.instead[request], differs.instead["*"], outcome)
	}
	w.throughGateway(t, in, nil, want)
}

func (w *world) throughGateway(t *testing.T, _ backend.Input, _ []object, want outcomes) {
	service, err := w.Client.CoreV1().Services("traefik-gateway").Get(t.Context(), "traefik", metav1.GetOptions{})
	require.NoError(t, err)
	ports := w.ports(*service)
	ports["http"], ports["https"] = ports["web"], ports["websecure"]
	w.await(t, ports, want)
}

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

const gatewayAPI = "gateway-api"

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
				t.Run(name, func(t *testing.T) { w.testOnGatewayAPI(t, fmt.Sprint("edge", i), cases[name], onGatewayAPI[name]) })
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

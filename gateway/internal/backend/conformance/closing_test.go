package conformance

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	lintel "github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

// accessLevels go from loosest to strictest. Each entry is stricter than every one before it.
var accessLevels = []testCase{
	{options: map[string]string{"listeners": forwards}},
	{options: map[string]string{"listeners": forwards}, auth: authURL},
	{options: map[string]string{"listeners": "[{name: ssh, port: 2222, service: echo, target-port: 7000}]"}, auth: authURL},
	{auth: "closed"},
}

// testClosing deploys a backend at each level of access that it can express. It
// then enforces something stricter without writing it, as if the cluster had refused the change.
func (w *world) testClosing(t *testing.T, b backend.Backend) {
	for level, deployed := range accessLevels {
		deployed.requests = root
		if deployed.input(t, b, "edge", w.pair).Served() == 0 {
			continue
		}
		stricter := append([]testCase{
			{options: deployed.options, auth: "http://other.shop.svc:8000"},
			{options: map[string]string{"listeners": forwards, "source-ranges": "192.0.2.0/24"}},
		}, accessLevels[level+1:]...)
		for i, wanted := range stricter {
			app := fmt.Sprintf("%s-level%d-change%d", nameOf(b), level, i)
			t.Run(app, func(t *testing.T) {
				w.testOneClosing(t, b, deployed.input(t, b, app, w.pair), accessLevels[:level+1], wanted)
			})
		}
	}
}

// testClosingARoute does the same for a policy that restricts one route, or adds a stricter one under it.
func (w *world) testClosingARoute(t *testing.T, b backend.Backend) {
	const public, office = "{prefix: /, public: true}", "{prefix: /x, source-ranges: [192.0.2.0/24]}"
	one, two := []string{"a, prefix: /"}, []string{"a, prefix: /", "a, prefix: /x"}
	for i, change := range []struct {
		auth, before, after string
		routesAfter         []string
	}{
		{"", "", "{app: a, source-ranges: [192.0.2.0/24]}", one},
		{"", "", office, two},
		{authURL, public, "", one},
		{authURL, public, public, two},
	} {
		deployed := testCase{auth: change.auth, options: withPolicies(routes(one...), "["+change.before+"]")}
		wanted := testCase{auth: change.auth, options: withPolicies(routes(change.routesAfter...), "["+change.after+"]")}
		app := fmt.Sprintf("%s-route-change%d", nameOf(b), i)
		if in := deployed.input(t, b, app, w.pair); in.Served() > 0 {
			t.Run(app, func(t *testing.T) { w.testOneClosing(t, b, in, []testCase{deployed, {}}, wanted) })
		}
	}
}

func (w *world) testOneClosing(t *testing.T, b backend.Backend, in backend.Input, noStricter []testCase, stricter testCase) {
	if b.Describe().OwnProxy { // otherwise the cases share one controller
		t.Parallel()
	}
	enforce := func(c testCase) (exposure deploy.Enforced) {
		w.reconcile(t, in.App, func(ctx context.Context, cluster deploy.Cluster) {
			exposure = cluster.Enforce(ctx, c.input(t, b, in.App, w.pair).Policy)
		})
		return exposure
	}
	expect := func(name string, want outcomes) {
		require.True(t, t.Run(name, func(t *testing.T) { w.sender(t, b)(t, in, w.stillThere(t, render(t, b, in)), want) }))
	}
	w.reconcile(t, in.App, func(ctx context.Context, cluster deploy.Cluster) {
		exposed := cluster.Expose(ctx, in.Config, deploy.ExposeOptions{Istiod: in.Istiod})
		in := in
		in.Config = exposed.Config
		assert.True(t, cluster.Serve(ctx, in, exposed).Applied)
	})
	defer w.reconcile(t, in.App, func(ctx context.Context, cluster deploy.Cluster) { assert.NoError(t, cluster.Remove(ctx)) })

	for _, c := range noStricter {
		assert.Equal(t, deploy.Enforced{Serving: true}, enforce(c))
	}
	expect("it serves", outcomes{"/x|Cookie: user=guest": "a /x"})

	require.EventuallyWithT(t, func(c *assert.CollectT) {
		exposure := enforce(stricter)
		if exposure.StillOpen != nil {
			assert.True(t, exposure.Serving)
		}
		// If only a listener or a route has closed, pods may stay for the routes that others attach to them.
		wanted := stricter.input(t, b, in.App, w.pair).Policy
		sameAuth := !in.HTTPAccess().LooserThan(wanted.HTTP) && len(wanted.SourceRanges) == 0
		exposure.Serving = exposure.Serving && !sameAuth
		assert.Zero(c, exposure)
	}, patience, pause)
	expect("it is closed", refused(b))
}

// refused returns the outcomes once the way in has gone. A controller of the cluster's still answers.
func refused(b backend.Backend) outcomes {
	if b.Describe().OwnProxy {
		return outcomes{"/x|Cookie: user=guest": silence, "db": silence, "ssh": silence}
	}
	return outcomes{"/x|Cookie: user=guest": "404"}
}

// stillThere returns those of the objects that the cluster has, as it has them.
func (w *world) stillThere(t *testing.T, objects []object) (stored []object) {
	for _, o := range objects {
		if _, err := w.mapper.RESTMapping(o.GroupVersionKind().GroupKind()); err != nil {
			continue // it has no CRD
		}
		live, err := w.client(t, o).Get(t.Context(), o.GetName(), metav1.GetOptions{})
		if !apierrors.IsNotFound(err) {
			require.NoError(t, err)
			stored = append(stored, live)
		}
	}
	return stored
}

// reconcile runs work once, as the only step of an application in the model shop.
func (w *world) reconcile(t *testing.T, app string, work func(context.Context, deploy.Cluster)) {
	client, done := kube.New(), false
	step := lintel.Step{Name: "work", Run: func(ctx context.Context, u *lintel.Unit) (status.Status, error) {
		work(ctx, deploy.Cluster{Cluster: backend.Cluster{Kube: client, App: u.App, Namespace: u.Model, Now: time.Now()}})
		done = true
		return status.Status{}, nil
	}}
	model := sim.New(sim.Options{Name: "shop"})
	defer model.Close()
	meta, err := charmmeta.Load(os.DirFS("../../../.."))
	require.NoError(t, err)
	require.NoError(t, model.Deploy(t.Context(), sim.Charm{Meta: meta, Func: func(run *sim.Context) int {
		host := lintel.Host{Env: append(run.Environ(), "KUBECONFIG="+w.Kubeconfig), Transport: simtest.Transport{Context: run}, Now: model.Now}
		_, err := lintel.Dispatch(t.Context(), func() lintel.Charm { return lintel.Charm{Cluster: client, Steps: []lintel.Step{step}} }, host)
		assert.NoError(t, err)
		return 0
	}}, sim.DeployArgs{Name: app}))
	model.Step()
	require.True(t, done)
}

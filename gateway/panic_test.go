package gateway_test

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
)

func TestTrafficFlowsWhileAStepPanics(t *testing.T) {
	t.Parallel()
	c := clustertest.Start(t, cluster.Options{Node: true})
	home := namespace{t, c, clustertest.Namespace(t, c)}
	home.apply(deployments, `{apiVersion: apps/v1, kind: Deployment, metadata: {name: hello}, spec: {selector: {matchLabels: {app: hello}},
		template: {metadata: {labels: {app: hello}}, spec: {containers: [{name: hello, image: traefik/whoami}]}}}}`)
	home.apply(services, `{apiVersion: v1, kind: Service, metadata: {name: hello}, spec: {selector: {app: hello}, ports: [{port: 8080, targetPort: 80}]}}`)
	faulty := ""
	app := beforeEachStep(edgeWith("gateway_service_type=NodePort"), func(step string) {
		if step == faulty {
			panic("a bug")
		}
	})

	// A panic fails a charmtest model, so this runs on the simulator itself.
	m := sim.New(sim.Options{Name: home.name})
	t.Cleanup(m.Close)
	meta, err := charmmeta.Load(os.DirFS(".."))
	require.NoError(t, err)
	var report charm.Report
	require.NoError(t, m.Deploy(t.Context(), sim.Charm{Meta: meta, Func: func(run *sim.Context) int {
		_, err := charm.Dispatch(t.Context(), app.Charm, charm.Host{
			Env: append(run.Environ(), "KUBECONFIG="+c.Kubeconfig), Transport: simtest.Transport{Context: run}, Now: m.Now,
			Observe: func(r charm.Report) { report = r },
		})
		assert.NoError(t, err)
		return 0
	}}, sim.DeployArgs{Name: app.Name}))
	require.NoError(t, m.SetConfig(sim.ConfigArgs{App: app.Name, Set: app.Config}))
	require.NoError(t, m.Settle())
	reconcile := func() string {
		_, err := m.Fire(t.Context(), sim.FireArgs{Unit: "edge/0", Hook: "update-status"})
		assert.NoError(t, err)
		return report.Status.String()
	}

	var address string
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}
	answers := func() bool {
		response, err := client.Get("http://" + address)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}
	require.Eventually(t, func() (serving bool) {
		address, serving = strings.CutPrefix(reconcile(), "active: serving 1 route at ")
		return serving && answers()
	}, 3*time.Minute, 500*time.Millisecond)

	for _, step := range gateway.New().Steps {
		faulty = step.Name
		assert.Regexp(t, "^blocked: bug in the charm: "+faulty+" panicked", reconcile())
		assert.Empty(t, report.Changes, faulty)
		assert.True(t, answers(), faulty)
	}
	faulty = ""
	assert.Equal(t, "active: serving 1 route at "+address, reconcile())
}

package controlplane

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

func TestMain(m *testing.M) { clustertest.Main(m) }

// model is one unit in a namespace of its own. Its tests do not run in parallel:
// a child forked while the resource is being written would keep it from running.
type model struct {
	t         *testing.T
	cluster   *cluster.Cluster
	juju      *sim.Model
	name, dir string

	options          Options
	state            State
	saved            []State
	retain, planning bool
	resourceFails    bool

	step   func(context.Context, *charm.Unit, *kube.Client) (status.Status, error)
	report charm.Report
}

func newModel(t *testing.T) *model { return newModelIn(t, clustertest.Shared(t)) }

func newModelIn(t *testing.T, c *cluster.Cluster) *model {
	m := &model{t: t, cluster: c, name: clustertest.Namespace(t, c), dir: t.TempDir(), options: Options{Hub: "hub", Pilot: "pilot"}}
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: []byte("{name: edge, summary: s, description: d, resources: {istioctl: {type: file, filename: istioctl}}}")},
		"actions.yaml":  {Data: []byte("run: {}")},
	})
	require.NoError(t, err)
	m.juju = sim.New(sim.Options{Name: m.name})
	t.Cleanup(func() { m.juju.Close() })
	require.NoError(t, m.juju.Deploy(t.Context(), sim.Charm{Meta: meta, Func: func(c *sim.Context) int {
		if c.Kind() == sim.KindAction {
			env := append(c.Environ(), "KUBECONFIG="+m.cluster.Kubeconfig, "PATH="+os.Getenv("PATH"))
			_, err := charm.Dispatch(t.Context(), m.charm, charm.Host{Env: env, Transport: faulty{simtest.Transport{Context: c}, m}, Now: m.juju.Now})
			assert.NoError(t, err)
		}
		return 0
	}}, sim.DeployArgs{Name: "edge"}))
	return m
}

type faulty struct {
	hooks.Transport
	m *model
}

func (f faulty) Run(ctx context.Context, call hooks.Call) (hooks.Result, error) {
	if f.m.resourceFails && call.Tool == "resource-get" {
		return hooks.Result{Code: 1, Stderr: []byte("connection reset")}, nil
	}
	return f.Transport.Run(ctx, call)
}

func (m *model) charm() charm.Charm {
	client := kube.New()
	return charm.Charm{
		Cluster: client,
		Steps:   []charm.Step{{Name: "step", Run: func(ctx context.Context, u *charm.Unit) (status.Status, error) { return m.step(ctx, u, client) }}},
		Actions: map[string]charm.Action{"run": charm.ActionFunc(func(ctx context.Context, u *charm.Unit, _ struct{}) (_ charm.Results, err error) {
			if m.planning {
				m.report, err = u.Plan(ctx, nil)
			} else {
				m.report, err = u.Reconcile(ctx)
			}
			return nil, err
		})},
	}
}

func (m *model) run(step func(context.Context, *charm.Unit, *kube.Client) (status.Status, error)) charm.Report {
	m.t.Helper()
	m.step = step
	require.NoError(m.t, m.juju.Settle())
	task, err := m.juju.RunAction(m.t.Context(), sim.ActionArgs{Unit: "edge/0", Name: "run"})
	require.NoError(m.t, err)
	require.Equal(m.t, "completed", task.Status, task.Message)
	return m.report
}

func (m *model) ensure() charm.Report {
	m.t.Helper()
	return m.run(func(ctx context.Context, u *charm.Unit, c *kube.Client) (status.Status, error) {
		return Ensure(ctx, u, c, m.options, m.retain, &m.state, func() error {
			m.saved = append(m.saved, m.state)
			return nil
		})
	})
}

func (m *model) remove() charm.Report {
	return m.run(func(ctx context.Context, u *charm.Unit, c *kube.Client) (status.Status, error) {
		return status.Status{}, Remove(ctx, u, c, &m.state)
	})
}

func (m *model) adopt() charm.Report {
	return m.run(func(ctx context.Context, u *charm.Unit, c *kube.Client) (status.Status, error) {
		return status.Status{}, Adopt(ctx, u, c, m.options, &m.state)
	})
}

func (m *model) attach(content string) {
	path := filepath.Join(m.dir, "resource")
	require.NoError(m.t, os.WriteFile(path, []byte(content), 0o600))
	require.NoError(m.t, m.juju.AttachResource("edge", "istioctl", path))
}

// istioctl returns a script that answers as that version of the program would, and notes its runs.
func (m *model) istioctl(version string) string {
	return fmt.Sprintf(`#!/bin/sh
echo "$1" >>%[1]s/runs
[ "$1" = version ] && exec echo '{"clientVersion": {"version": "%[2]s"}}'
cat >%[1]s/operator.json
cat <<'END'
%[3]s
END
`, m.dir, version, rendered(m.name, version))
}

// runs returns the commands that istioctl was given since the last call.
func (m *model) runs() []string {
	path := filepath.Join(m.dir, "runs")
	text, _ := os.ReadFile(path)
	require.NoError(m.t, os.RemoveAll(path))
	return strings.Fields(string(text))
}

// install brings up the charm's own istiod.
func (m *model) install(version string) {
	m.t.Helper()
	m.attach(m.istioctl(version))
	require.Equal(m.t, "waiting: waiting for istiod "+version, m.ensure().Status.String())
	m.rollOut()
	require.Equal(m.t, status.Status{}, m.ensure().Status)
	m.runs()
}

// rollOut does the Deployment controller's part.
func (m *model) rollOut() {
	m.patch(kube.Deployment, istiodName, fmt.Sprintf(
		`{"status": {"observedGeneration": %d, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1}}`,
		m.get(kube.Deployment, istiodName).GetGeneration()), "status")
}

// preinstall makes the manifest's objects of the given kinds, as istioctl install would.
func (m *model) preinstall(namespace, version string, kinds ...kube.Kind) {
	made, err := newManifest([]byte(rendered(namespace, version)), namespace, inputs{Istioctl: Istioctl{Version: version}})
	require.NoError(m.t, err)
	for _, content := range made.Objects {
		object := &unstructured.Unstructured{Object: content}
		for _, kind := range kinds {
			if kind.Name == object.GetKind() {
				_, err := m.admin(kind, namespace).Apply(m.t.Context(), object.GetName(), object, metav1.ApplyOptions{FieldManager: "istio-operator"})
				require.NoError(m.t, err)
			}
		}
	}
}

func (m *model) crdName() string { return "meshes." + m.name + ".example.com" }

func (m *model) admin(kind kube.Kind, namespace string) dynamic.ResourceInterface {
	version, err := schema.ParseGroupVersion(kind.APIVersion)
	require.NoError(m.t, err)
	resource := dynamic.NewForConfigOrDie(m.cluster.Config).Resource(version.WithResource(kind.Resource))
	if kind.ClusterScoped {
		return resource
	}
	return resource.Namespace(namespace)
}

func (m *model) get(kind kube.Kind, name string) *unstructured.Unstructured {
	m.t.Helper()
	object, err := m.admin(kind, m.name).Get(m.t.Context(), name, metav1.GetOptions{})
	require.NoError(m.t, err)
	return object
}

func (m *model) text(kind kube.Kind, name string) string {
	m.t.Helper()
	text, err := json.Marshal(m.get(kind, name))
	require.NoError(m.t, err)
	return string(text)
}

func (m *model) patch(kind kube.Kind, name, body string, subresource ...string) {
	m.t.Helper()
	_, err := m.admin(kind, m.name).Patch(m.t.Context(), name, types.StrategicMergePatchType, []byte(body), metav1.PatchOptions{}, subresource...)
	require.NoError(m.t, err)
}

func (m *model) delete(kind kube.Kind, name string) {
	m.t.Helper()
	require.NoError(m.t, m.admin(kind, m.name).Delete(m.t.Context(), name, metav1.DeleteOptions{}))
}

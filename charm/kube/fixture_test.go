package kube_test

import (
	"context"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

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

const patience = 2 * time.Minute

var (
	crdKind    = kube.Kind{APIVersion: "apiextensions.k8s.io/v1", Name: "CustomResourceDefinition", Resource: "customresourcedefinitions", ClusterScoped: true}
	widgetKind = kube.Kind{APIVersion: "example.com/v1", Name: "Widget", Resource: "widgets"}
	everything = kube.Set{Name: "all", Kinds: []kube.Kind{
		kube.ConfigMap, kube.Secret, kube.ServiceAccount, kube.Role, kube.RoleBinding, kube.Service, kube.Deployment, widgetKind,
	}}
	configMaps = kube.Set{Name: "maps", Kinds: []kube.Kind{kube.ConfigMap}}
)

// work is the body of a step.
type work func(context.Context, *kube.Client) error

// app is an application of one unit, whose steps each run of a test chooses.
type app struct {
	t                                 *testing.T
	cluster                           *cluster.Cluster
	name, namespace, user, kubeconfig string
	env                               hooks.Env
}

// outcome is how a reconcile or a plan ended.
type outcome struct {
	charm.Report
	wake *charm.Wake
	err  error // of the last step
}

// newApp returns a trusted application in a namespace of its own.
func newApp(t *testing.T) *app {
	t.Parallel()
	return newAppIn(t, clustertest.Shared(t))
}

func newAppIn(t *testing.T, c *cluster.Cluster) *app {
	a := &app{t: t, cluster: c, name: "web", namespace: clustertest.Namespace(t, c)}
	return a.as("web").trust()
}

// as returns the same application with the credentials of another, untrusted account.
func (a *app) as(account string) *app {
	other := *a
	other.user, other.kubeconfig = clustertest.ServiceAccount(a.t, a.cluster, a.namespace, account)
	return &other
}

func (a *app) trust() *app {
	_, err := a.cluster.Client.RbacV1().ClusterRoleBindings().Create(a.t.Context(), &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "trust-"},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{Kind: "User", Name: a.user}},
	}, metav1.CreateOptions{})
	require.NoError(a.t, err)
	a.eventually(func() bool {
		review, err := a.cluster.Client.AuthorizationV1().SubjectAccessReviews().Create(a.t.Context(), &authorizationv1.SubjectAccessReview{
			Spec: authorizationv1.SubjectAccessReviewSpec{User: a.user, ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "*", Resource: "*"}},
		}, metav1.CreateOptions{})
		return err == nil && review.Status.Allowed
	})
	return a
}

func (a *app) eventually(condition func() bool) {
	a.t.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(20 * time.Millisecond) {
		require.True(a.t, time.Now().Before(deadline), "the condition was never met")
	}
}

func (a *app) environ() hooks.Env { return append(hooks.Env{"KUBECONFIG=" + a.kubeconfig}, a.env...) }

func (a *app) dispatch(plan bool, steps ...work) (result outcome) {
	a.t.Helper()
	build := func() charm.Charm {
		client := kube.New()
		c := charm.Charm{Cluster: client, Actions: map[string]charm.Action{
			"run": charm.ActionFunc(func(ctx context.Context, u *charm.Unit, _ struct{}) (_ charm.Results, err error) {
				if plan {
					result.Report, err = u.Plan(ctx, nil)
				} else {
					result.Report, err = u.Reconcile(ctx)
				}
				return nil, err
			}),
		}}
		for i, step := range steps {
			c.Steps = append(c.Steps, charm.Step{Name: string(rune('a' + i)), Run: func(ctx context.Context, _ *charm.Unit) (status.Status, error) {
				result.err = step(ctx, client)
				return status.Status{}, result.err
			}})
		}
		return c
	}
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: []byte("{name: web, summary: s, description: d}")},
		"actions.yaml":  {Data: []byte("run: {}")},
	})
	require.NoError(a.t, err)
	m := sim.New(sim.Options{Name: a.namespace})
	defer m.Close()
	require.NoError(a.t, m.Deploy(a.t.Context(), sim.Charm{Meta: meta, Func: func(c *sim.Context) int {
		if c.Kind() == sim.KindAction {
			host := charm.Host{Env: append(c.Environ(), a.environ()...), Transport: simtest.Transport{Context: c}, Now: m.Now}
			result.wake, err = charm.Dispatch(a.t.Context(), build, host)
			assert.NoError(a.t, err)
		}
		return 0
	}}, sim.DeployArgs{Name: a.name}))
	require.NoError(a.t, m.Settle())
	task, err := m.RunAction(a.t.Context(), sim.ActionArgs{Unit: a.name + "/0", Name: "run"})
	require.NoError(a.t, err)
	require.Equal(a.t, "completed", task.Status, task.Message)
	require.NotEqual(a.t, status.Panicked, result.Status.Reason, m.Log(0))
	return result
}

func (a *app) run(steps ...work) outcome { return a.dispatch(false, steps...) }

func syncing(set kube.Set, objects ...kube.Object) work {
	return func(ctx context.Context, c *kube.Client) error { return c.Sync(ctx, set, objects...) }
}

// sync runs a reconcile that must succeed, and returns what it changed.
func (a *app) sync(set kube.Set, objects ...kube.Object) []string {
	a.t.Helper()
	result := a.run(syncing(set, objects...))
	require.NoError(a.t, result.err)
	return result.Changes
}

// requireSettled checks that one more Sync asks the server for nothing but lists.
func (a *app) requireSettled(set kube.Set, objects ...kube.Object) {
	a.t.Helper()
	quiet := a.as("quiet").trust()
	require.Empty(a.t, quiet.sync(set, objects...))
	for _, request := range quiet.requests(len(set.Kinds)) {
		require.Equal(a.t, "list", request.Verb, request)
	}
}

// requests waits for the audit log to hold at least so many of the application's.
func (a *app) requests(atLeast int) (requests []cluster.Request) {
	a.eventually(func() bool {
		requests = clustertest.Requests(a.t, a.cluster, a.user)
		return len(requests) >= atLeast
	})
	return requests
}

// admin reaches the objects of a kind as someone else.
func (a *app) admin(kind kube.Kind) dynamic.ResourceInterface {
	version, err := schema.ParseGroupVersion(kind.APIVersion)
	require.NoError(a.t, err)
	resource := dynamic.NewForConfigOrDie(a.cluster.Config).Resource(version.WithResource(kind.Resource))
	if kind.ClusterScoped {
		return resource
	}
	return resource.Namespace(a.namespace)
}

func (a *app) get(kind kube.Kind, name string) *unstructured.Unstructured {
	a.t.Helper()
	object, err := a.admin(kind).Get(a.t.Context(), name, metav1.GetOptions{})
	require.NoError(a.t, err)
	return object
}

func (a *app) names(kind kube.Kind) (names []string) {
	list, err := a.admin(kind).List(a.t.Context(), metav1.ListOptions{})
	require.NoError(a.t, err)
	for _, item := range list.Items {
		names = append(names, item.GetName())
	}
	return names
}

func (a *app) create(kind kube.Kind, text string) {
	a.t.Helper()
	object := parse(a.t, text)
	object.SetAPIVersion(kind.APIVersion)
	object.SetKind(kind.Name)
	_, err := a.admin(kind).Create(a.t.Context(), object, metav1.CreateOptions{})
	require.NoError(a.t, err)
}

// edit sends a patch written in YAML: a list is a JSON patch, and a map a merge patch.
func (a *app) edit(kind kube.Kind, name, patch string, subresource ...string) {
	a.t.Helper()
	body, err := yaml.YAMLToJSON([]byte(patch))
	require.NoError(a.t, err)
	how := types.MergePatchType
	if body[0] == '[' {
		how = types.JSONPatchType
	}
	_, err = a.admin(kind).Patch(a.t.Context(), name, how, body, metav1.PatchOptions{FieldManager: "editor"}, subresource...)
	require.NoError(a.t, err)
}

func parse(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), &object.Object))
	return object
}

func configMap(name, value string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string]string{"key": value}}
}

func definition(t *testing.T, group string) kube.Object {
	return parse(t, `
kind: CustomResourceDefinition
metadata: {name: widgets.`+group+`}
spec:
  group: `+group+`
  scope: Namespaced
  preserveUnknownFields: false
  names: {kind: Widget, plural: widgets, shortNames: []}
  versions:
  - {name: v1, served: true, storage: true, deprecated: false, subresources: {status: {}},
     schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`)
}

// withWidgets makes sure that the cluster serves widgetKind.
func (a *app) withWidgets() *app {
	object := definition(a.t, "example.com").(*unstructured.Unstructured)
	object.SetAPIVersion(crdKind.APIVersion)
	_, err := a.admin(crdKind).Apply(a.t.Context(), object.GetName(), object, metav1.ApplyOptions{FieldManager: "test"})
	require.NoError(a.t, err)
	a.eventually(func() bool {
		_, err := a.admin(widgetKind).List(a.t.Context(), metav1.ListOptions{})
		return err == nil
	})
	return a
}

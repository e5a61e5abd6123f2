package kube_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/status"
)

func TestPruneGoesBySet(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: foreign}`)
	a.sync(kube.Set{Name: "other", Kinds: configMaps.Kinds}, configMap("other", "1"))
	a.sync(configMaps, configMap("kept", "1"), configMap("old", "1"))
	assert.Equal(t, []string{"delete ConfigMap old"}, a.sync(configMaps, configMap("kept", "1")))
	assert.Equal(t, []string{"foreign", "kept", "other"}, a.names(kube.ConfigMap))
}

// Many controllers copy an object's labels to what they make for it.
func TestControllersChildIsNoMember(t *testing.T) {
	a := newApp(t).withWidgets()
	a.sync(everything, parse(t, widget))
	parent, child := a.get(widgetKind, "it"), configMap("child", "1")
	child.Labels = parent.GetLabels()
	child.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: parent.GetKind(), Name: parent.GetName(), UID: parent.GetUID()}}
	_, err := a.cluster.Client.CoreV1().ConfigMaps(a.namespace).Create(t.Context(), child, metav1.CreateOptions{})
	require.NoError(t, err)
	child.Name = "declared"
	assert.Equal(t, []string{"create ConfigMap declared"}, a.sync(everything, parse(t, widget), child))
	assert.Equal(t, []string{"delete ConfigMap declared"}, a.sync(everything, parse(t, widget)))
}

func TestKindsOfOneName(t *testing.T) {
	a, twinKind := newApp(t).withWidgets(), widgetKind
	twinKind.APIVersion = "twin.example.com/v1"
	a.sync(kube.Set{Name: "crds", Kinds: []kube.Kind{crdKind}}, definition(t, "twin.example.com"))
	set := kube.Set{Name: "widgets", Kinds: []kube.Kind{widgetKind, twinKind}}
	first, twin := parse(t, widget), parse(t, widget)
	first.SetAPIVersion(widgetKind.APIVersion)
	twin.SetAPIVersion(twinKind.APIVersion)
	a.eventually(func() bool { return a.run(syncing(kube.Set{Name: set.Name, Kinds: set.Kinds[1:]}, twin)).err == nil })
	a.sync(set, first)
	assert.Empty(t, a.names(twinKind))
	a.sync(set, twin)
	assert.Empty(t, a.names(widgetKind))
	assert.Equal(t, []string{"it"}, a.names(twinKind))

	assert.ErrorContains(t, a.run(syncing(set, parse(t, widget))).err, "Widget it needs an apiVersion")
	assert.ErrorContains(t, a.run(syncing(everything, twin)).err, "does not list the kind Widget")
}

func TestMembersIncludeWhatAFinalizerHolds(t *testing.T) {
	a := newApp(t)
	a.sync(configMaps, configMap("held", "1"), configMap("free", "1"))
	a.edit(kube.ConfigMap, "held", `metadata: {finalizers: [example.com/hold]}`)
	var left []corev1.ConfigMap
	require.NoError(t, a.run(syncing(configMaps), func(ctx context.Context, c *kube.Client) (err error) {
		left, err = kube.Members[corev1.ConfigMap](ctx, c, configMaps, kube.ConfigMap)
		return err
	}).err)
	require.Len(t, left, 1)
	assert.Equal(t, "held", left[0].Name)
	assert.NotNil(t, left[0].DeletionTimestamp)
}

func TestFailedApplyPrunesNothing(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"Not_Valid", "", "a/b", "..", "a,b"} {
		t.Run(name, func(t *testing.T) {
			a := newApp(t)
			a.sync(configMaps, configMap("old", "1"))
			result := a.run(syncing(configMaps, configMap(name, "1")))
			assert.Equal(t, status.Refused, result.Status.Reason, result.Status)
			assert.Equal(t, []string{"old"}, a.names(kube.ConfigMap))
		})
	}
}

func TestApplicationsShareNothing(t *testing.T) {
	a := newApp(t)
	b := *a
	a.name, b.name = strings.Repeat("a", 62)+"x", strings.Repeat("a", 62)+"y"
	a.sync(configMaps, configMap("first", "1"))
	b.sync(configMaps, configMap("second", "1"))
	require.ErrorIs(t, b.run(syncing(configMaps, configMap("first", "2"))).err, kube.ErrNotOwned)
	b.sync(configMaps)
	assert.Equal(t, []string{"first"}, a.names(kube.ConfigMap))
	a.requireSettled(configMaps, configMap("first", "1"))
}

func TestForeignObjectBlocksUntilItGoes(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: it}`)
	result := a.run(syncing(configMaps, configMap("it", "1")))
	assert.Equal(t, status.Blocked("ConfigMap it exists and belongs to someone else; remove it or choose another name").Because(status.NotOwned), result.Status)
	assert.Nil(t, a.get(kube.ConfigMap, "it").Object["data"])

	woken := a.wait(result)
	require.NoError(t, a.admin(kube.ConfigMap).Delete(t.Context(), "it", metav1.DeleteOptions{}))
	require.NoError(t, <-woken)
	assert.Len(t, a.sync(configMaps, configMap("it", "1")), 1)
}

func TestTerminatingObjectIsWaitedFor(t *testing.T) {
	a := newApp(t)
	a.sync(configMaps, configMap("it", "1"))
	a.edit(kube.ConfigMap, "it", `metadata: {finalizers: [example.com/hold]}`)
	assert.Len(t, a.sync(configMaps), 1)
	assert.Empty(t, a.sync(configMaps))
	assert.Equal(t, status.Waiting("waiting for the old ConfigMap it to finish deleting"), a.run(syncing(configMaps, configMap("it", "1"))).Status)
}

func TestOtherNamespacesNeedConsent(t *testing.T) {
	a, object := newApp(t), configMap("it", "1")
	object.Namespace = clustertest.Namespace(t, a.cluster)
	require.ErrorContains(t, a.run(syncing(configMaps, object)).err, "needs AllNamespaces")
	require.ErrorContains(t, a.run(syncing(configMaps, &corev1.Pod{})).err, "does not list the kind Pod")
	wide := kube.Set{Name: "wide", Kinds: configMaps.Kinds, AllNamespaces: true}
	assert.Equal(t, []string{"create ConfigMap it"}, a.sync(wide, object))
	assert.Equal(t, []string{"delete ConfigMap it"}, a.sync(wide))
}

func TestPlanWritesNothing(t *testing.T) {
	a := newApp(t)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "it"}, Data: map[string][]byte{"key": []byte("old")}}
	a.sync(everything, secret, configMap("old", "1"))
	secret.Data["key"] = []byte("new")
	missing := kube.Set{Name: "missing", Kinds: []kube.Kind{{APIVersion: "missing.example.com/v1", Name: "Widget", Resource: "widgets"}}}

	planner := a.as("planner").trust()
	result := planner.dispatch(true, syncing(everything, secret, configMap("new", "1")), syncing(missing, parse(t, widget)))
	assert.Equal(t, status.Active(""), result.Status)
	assert.Equal(t, []string{"update Secret it: data.key", "create ConfigMap new", "delete ConfigMap old", "create Widget it"}, result.Changes)
	assert.Nil(t, result.wake)
	for _, request := range planner.requests(len(everything.Kinds) + 5) {
		assert.False(t, request.IsWrite(), request)
	}
	assert.Equal(t, []string{"old"}, a.names(kube.ConfigMap))
	assert.ErrorIs(t, a.run(syncing(missing, parse(t, widget))).err, kube.ErrNoKind)
	assert.Empty(t, a.sync(missing))
}

func TestRetainEscapesJujusSweep(t *testing.T) {
	a, retained := newApp(t), configMaps
	retained.Retain = true
	a.sync(configMaps, configMap("it", "1"))
	a.edit(kube.ConfigMap, "it", `metadata: {labels: {app.juju.is/created-by: web}}`)
	a.sync(retained, configMap("it", "1"))
	assert.NotContains(t, a.get(kube.ConfigMap, "it").GetLabels(), "app.juju.is/created-by")
	assert.Contains(t, a.get(kube.ConfigMap, "it").GetLabels(), "model.juju.is/disable-webhook")
	a.requireSettled(retained, configMap("it", "1"))

	a.sync(configMaps, configMap("it", "1"))
	assert.NotContains(t, a.get(kube.ConfigMap, "it").GetLabels(), "model.juju.is/disable-webhook")
}

func TestReadsSeeEarlierWrites(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: foreign}`)
	query := kube.Query{Kind: kube.ConfigMap, Namespace: a.namespace}
	result := a.run(func(ctx context.Context, c *kube.Client) error {
		before, err := kube.List[corev1.ConfigMap](ctx, c, query)
		assert.Len(t, before, 1)
		return err
	}, syncing(configMaps, configMap("it", "1")), func(ctx context.Context, c *kube.Client) error {
		assert.NoError(t, c.Annotate(ctx, kube.ConfigMap, "", "foreign", "note", "x"))
		assert.NoError(t, c.Annotate(ctx, kube.ConfigMap, "", "gone", "note", "x"))
		after, err := kube.List[corev1.ConfigMap](ctx, c, query)
		require.NoError(t, err)
		require.Len(t, after, 2)
		assert.Equal(t, "x", after[0].Annotations["note"])
		members, err := kube.Members[corev1.ConfigMap](ctx, c, configMaps, kube.ConfigMap)
		assert.Equal(t, after[1:], members)
		return err
	})
	assert.Equal(t, []string{"create ConfigMap it", "annotate ConfigMap foreign"}, result.Changes)

	outside, err := kube.Connect(a.cluster.Config)
	require.NoError(t, err)
	absent, err := kube.Get[corev1.ConfigMap](t.Context(), outside, kube.ConfigMap, a.namespace, "gone")
	require.NoError(t, err)
	assert.Nil(t, absent)
	assert.ErrorContains(t, outside.Prune(t.Context(), configMaps), "cannot own objects")
}

// nearDeadline is a context that says it is about to end, but does not.
type nearDeadline struct{ context.Context }

func (nearDeadline) Deadline() (time.Time, bool) { return time.Now().Add(time.Second / 2), true }

func TestWritesStopBeforeTheDeadlineAndGoOnLater(t *testing.T) {
	a := newApp(t).trust()
	set := kube.Set{Name: "many", Kinds: []kube.Kind{kube.ConfigMap}}
	hurried := func(objects ...kube.Object) outcome {
		return a.run(func(ctx context.Context, c *kube.Client) error { return c.Sync(nearDeadline{ctx}, set, objects...) })
	}
	objects := []kube.Object{configMap("a", "1"), configMap("b", "1")}
	first := hurried(objects...)
	assert.Equal(t, "waiting: more Kubernetes objects are still to be written", first.Status.String())
	assert.True(t, first.wake.Retry)
	assert.Equal(t, []string{"create ConfigMap a"}, first.Changes)
	assert.Equal(t, []string{"create ConfigMap b"}, hurried(objects...).Changes)
	assert.Equal(t, []string{"delete ConfigMap a"}, hurried().Changes)
}

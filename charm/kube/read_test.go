package kube_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/status"
)

func TestGetFindsOnlyWhatIsNamed(t *testing.T) {
	a := newApp(t)
	elsewhere := *a
	elsewhere.namespace = clustertest.Namespace(t, a.cluster)
	elsewhere.create(kube.Role, `metadata: {name: theirs}`)
	a.create(kube.Role, `metadata: {name: ours}`)
	a.create(kube.Role, `metadata: {name: "a=b,c"}`)
	result := a.run(func(ctx context.Context, c *kube.Client) error {
		for name, exists := range map[string]bool{"ours": true, "a=b,c": true, "theirs": false, "": false, "ours,": false} {
			role, err := kube.Get[struct{}](ctx, c, kube.Role, "", name)
			assert.NoError(t, err, name)
			assert.Equal(t, exists, role != nil, name)
		}
		_, err := kube.Get[struct{}](ctx, c, kube.Role, "..", "theirs")
		return err
	})
	assert.Equal(t, status.Blocked(`".." cannot be the name of a Namespace; choose another`).Because(status.Refused), result.Status)
}

// The server leaves the kind out of the items in a list of its own types.
func TestListedObjectsHaveTheirKind(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: it}`)
	require.NoError(t, a.run(func(ctx context.Context, c *kube.Client) error {
		object, err := kube.Get[unstructured.Unstructured](ctx, c, kube.ConfigMap, a.namespace, "it")
		if err == nil {
			assert.Equal(t, a.get(kube.ConfigMap, "it"), object)
		}
		return err
	}).err)
}

func TestApplyingWhatWasReadSettles(t *testing.T) {
	a := newApp(t)
	a.sync(configMaps, configMap("it", "1"))
	again := func(ctx context.Context, c *kube.Client) error {
		members, err := kube.Members[*corev1.ConfigMap](ctx, c, configMaps, kube.ConfigMap)
		if err != nil {
			return err
		}
		return c.Sync(ctx, configMaps, members[0])
	}
	require.NoError(t, a.run(again).err)
	assert.Empty(t, a.run(again).Changes)
}

func TestEndedContextHoldsUpNoOtherStep(t *testing.T) {
	a := newApp(t)
	result := a.run(func(ctx context.Context, c *kube.Client) error {
		ctx, cancel := context.WithTimeout(ctx, 0)
		defer cancel()
		return c.Sync(ctx, configMaps, configMap("late", "1"))
	}, syncing(configMaps, configMap("it", "1")))
	assert.Equal(t, status.LevelWaiting, result.Status.Level)
	assert.Equal(t, []string{"create ConfigMap it"}, result.Changes)
}

func TestAnnotateWritesOnce(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: it}`)
	annotate := func(ctx context.Context, c *kube.Client) error {
		return c.Annotate(ctx, kube.ConfigMap, "", "it", "note", "")
	}
	assert.Equal(t, []string{"annotate ConfigMap it"}, a.run(annotate).Changes)
	assert.Empty(t, a.run(annotate).Changes)
}

func TestOutsideClientOnlyReads(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: it, labels: {app.juju.is/created-by: web}}`)
	before := a.get(kube.ConfigMap, "it")
	outside, err := kube.Connect(a.cluster.Config)
	require.NoError(t, err)
	assert.NotPanics(t, func() {
		assert.ErrorContains(t, outside.Retain(t.Context(), kube.ConfigMap, a.namespace, "it"), "not in Charm.Cluster")
	})
	assert.Equal(t, before, a.get(kube.ConfigMap, "it"))
}

package kube_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
)

func getting(kind kube.Kind, name string) work {
	return func(ctx context.Context, c *kube.Client) error {
		_, err := kube.Get[corev1.ConfigMap](ctx, c, kind, "", name)
		return err
	}
}

func ahead(reads ...work) work {
	return func(ctx context.Context, c *kube.Client) error {
		c.ReadAhead(ctx, func(c *kube.Client) {
			for _, read := range reads {
				_ = read(ctx, c)
			}
		})
		return nil
	}
}

func TestReadAheadAsksOnceAndWritesNothing(t *testing.T) {
	a := newApp(t)
	counted := a.as("counted").trust()
	result := counted.run(ahead(syncing(configMaps, configMap("it", "1")), getting(kube.Secret, "other")), syncing(configMaps), getting(kube.Secret, "other"))
	require.NoError(t, result.err)
	assert.Empty(t, a.names(kube.ConfigMap))
	assert.Len(t, counted.requests(3), 3, "the set, the name that Sync would take, and the Secret")
}

func TestWhatIsReadAheadHasLaterWrites(t *testing.T) {
	a := newApp(t)
	var found *corev1.ConfigMap
	result := a.run(ahead(getting(kube.ConfigMap, "it")), syncing(configMaps, configMap("it", "1")), func(ctx context.Context, c *kube.Client) (err error) {
		found, err = kube.Get[corev1.ConfigMap](ctx, c, kube.ConfigMap, "", "it")
		return err
	})
	require.NoError(t, result.err)
	require.NotNil(t, found)
	assert.Equal(t, "1", found.Data["key"])
}

func TestAKindThatWasMissingWhenReadAheadIsAskedForAgainAfterAWrite(t *testing.T) {
	a := newApp(t)
	late := kube.Kind{APIVersion: "late.example.com/v1", Name: "Widget", Resource: "widgets"}
	assert.ErrorIs(t, a.run(ahead(getting(late, "it")), getting(late, "it")).err, kube.ErrNoKind)

	served := func(context.Context, *kube.Client) error {
		a.eventually(func() bool { return a.run(getting(late, "it")).err == nil })
		return nil
	}
	definitions := kube.Set{Name: "kinds", Kinds: []kube.Kind{crdKind}}
	assert.NoError(t, a.run(ahead(getting(late, "it")), syncing(definitions, definition(t, "late.example.com")), served, getting(late, "it")).err)
}

func TestWhatIsOnlyReadAheadIsNotWatched(t *testing.T) {
	a := newApp(t)
	woken := a.wait(a.run(ahead(getting(kube.ConfigMap, "used"), getting(kube.ConfigMap, "unused")), getting(kube.ConfigMap, "used")))
	a.create(kube.ConfigMap, `metadata: {name: unused}`)
	a.requireAsleep(woken)
	a.create(kube.ConfigMap, `metadata: {name: used}`)
	assert.NoError(t, <-woken)
}

func TestALongListIsReadInPagesAndWatchedWhole(t *testing.T) {
	a := newApp(t)
	const n = 260
	for i := range n {
		a.create(kube.ConfigMap, fmt.Sprintf(`metadata: {name: map-%03d}`, i))
	}
	var found []corev1.ConfigMap
	counted := a.as("counted").trust()
	result := counted.run(func(ctx context.Context, c *kube.Client) (err error) {
		found, err = kube.List[corev1.ConfigMap](ctx, c, kube.Query{Kind: kube.ConfigMap, Namespace: a.namespace})
		return err
	})
	require.NoError(t, result.err)
	assert.Len(t, found, n)
	assert.Len(t, counted.requests(2), 2)

	woken := a.wait(result)
	a.requireAsleep(woken)
	a.edit(kube.ConfigMap, found[n-1].Name, `data: {key: value}`)
	assert.NoError(t, <-woken)
}

func TestOnlyTheWatchedLabelWakes(t *testing.T) {
	a := newApp(t)
	a.create(kube.ConfigMap, `metadata: {name: it}`)
	woken := a.wait(a.run(func(ctx context.Context, c *kube.Client) error {
		_, err := kube.List[corev1.ConfigMap](ctx, c, kube.Query{Kind: kube.ConfigMap, Namespace: a.namespace, WatchedLabel: "watched"})
		return err
	}))
	a.edit(kube.ConfigMap, "it", `metadata: {labels: {other: x}}`)
	a.requireAsleep(woken)
	a.edit(kube.ConfigMap, "it", `metadata: {labels: {watched: ""}}`)
	assert.NoError(t, <-woken)
}

func TestAListOfAllNamespacesAnswersForOne(t *testing.T) {
	a := newApp(t)
	other := newAppIn(t, a.cluster)
	for _, each := range []*app{a, other} {
		each.create(kube.ConfigMap, `metadata: {name: it, labels: {test: `+a.namespace+`}}`)
	}
	var found []corev1.ConfigMap
	listing := func(namespace string) work {
		return func(ctx context.Context, c *kube.Client) (err error) {
			found, err = kube.List[corev1.ConfigMap](ctx, c, kube.Query{Kind: kube.ConfigMap, Namespace: namespace, Labels: "test=" + a.namespace})
			return err
		}
	}
	counted := a.as("counted").trust()
	result := counted.run(ahead(listing(""), listing(a.namespace)), listing(a.namespace))
	require.Len(t, found, 1)
	assert.Equal(t, a.namespace, found[0].Namespace)
	assert.Len(t, counted.requests(1), 1)

	woken := a.wait(result)
	other.edit(kube.ConfigMap, "it", `data: {key: value}`)
	a.requireAsleep(woken)
	a.edit(kube.ConfigMap, "it", `data: {key: value}`)
	assert.NoError(t, <-woken)
}

package kube_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
)

// wait does what the watcher process does after a reconcile.
func (a *app) wait(after outcome) <-chan error {
	require.NotEmpty(a.t, after.wake.Seen)
	done := make(chan error, 1)
	go func() {
		ctx, cancel := context.WithTimeout(a.t.Context(), patience)
		defer cancel()
		done <- kube.New().Wait(ctx, a.environ(), after.wake.Seen)
	}()
	return done
}

func (a *app) requireAsleep(woken <-chan error) {
	a.t.Helper()
	select {
	case err := <-woken:
		require.Fail(a.t, "Wait returned", "with %v", err)
	case <-time.After(300 * time.Millisecond):
	}
}

func TestWaitReturnsOnlyForNews(t *testing.T) {
	t.Parallel()
	tests := map[string]func(*app){
		"an address": func(a *app) {
			a.edit(kube.Service, "it", `status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}`, "status")
		},
		"an edit":         func(a *app) { a.edit(widgetKind, "it", `spec: {one: {size: 2}}`) },
		"stripped labels": func(a *app) { a.edit(kube.ConfigMap, "it", `metadata: {labels: null}`) },
		"our annotation":  func(a *app) { a.edit(kube.Service, "it", `metadata: {annotations: {ours: other}}`) },
		"a deletion": func(a *app) {
			require.NoError(a.t, a.admin(kube.Deployment).Delete(a.t.Context(), "it", metav1.DeleteOptions{}))
		},
	}
	for name, change := range tests {
		t.Run(name, func(t *testing.T) {
			a, balanced := newApp(t).withWidgets(), typed[corev1.Service](t, service)
			balanced.Spec.Type, balanced.Annotations = corev1.ServiceTypeLoadBalancer, map[string]string{"ours": "<&>"}
			a.sync(everything, configMap("old", "1"), configMap("it", "1"))
			result := a.run(syncing(everything, balanced, configMap("it", "<é&>\u2028"), parse(t, widget), typed[appsv1.Deployment](t, deployment)))
			require.NoError(t, result.err)

			woken := a.wait(result)
			a.edit(kube.Service, "it", `metadata: {annotations: {theirs: x}}`)
			a.edit(widgetKind, "it", `metadata: {annotations: {theirs: x}}`)
			a.create(kube.ConfigMap, `metadata: {name: unrelated}`)
			a.requireAsleep(woken)
			change(a)
			require.NoError(t, <-woken)
			assert.NoError(t, <-a.wait(result), "a change made before Wait starts counts too")
		})
	}
}

func TestWaitIgnoresNodeHeartbeats(t *testing.T) {
	a := newApp(t)
	a.create(kube.Node, `{metadata: {name: worker}, status: {conditions: [{type: Ready, status: "True"}]}}`)
	woken := a.wait(a.run(func(ctx context.Context, c *kube.Client) error {
		_, err := kube.List[corev1.Node](ctx, c, kube.Query{Kind: kube.Node})
		return err
	}))
	a.edit(kube.Node, "worker", `status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2030-01-01T00:00:00Z"}]}`, "status")
	a.requireAsleep(woken)
	a.edit(kube.Node, "worker", `status: {conditions: [{type: Ready, status: "False"}]}`, "status")
	assert.NoError(t, <-woken)
}

func TestWaitRefusesWhatItCannotRead(t *testing.T) {
	t.Parallel()
	assert.ErrorContains(t, kube.New().Wait(t.Context(), nil, []byte("{")), "cannot read what to watch")
}

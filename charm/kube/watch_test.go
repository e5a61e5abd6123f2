package kube_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/cluster"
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

// The answer to a write holds what others did just before it, which no step has judged.
func TestOwnWriteHidesNoNews(t *testing.T) {
	t.Parallel()
	balanced := func(note string) *corev1.Service {
		s := typed[corev1.Service](t, service)
		s.Spec.Type, s.Annotations = corev1.ServiceTypeLoadBalancer, map[string]string{"ours": note}
		return s
	}
	for name, write := range map[string]work{
		"Sync": syncing(everything, balanced("new")),
		"Annotate": func(ctx context.Context, c *kube.Client) error {
			return c.Annotate(ctx, kube.Service, "", "it", "note", "new")
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := newApp(t)
			a.sync(everything, balanced("old"))
			result := a.run(syncing(everything, balanced("old")), func(context.Context, *kube.Client) error {
				a.edit(kube.Service, "it", `status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}`, "status")
				return nil
			}, write)
			require.NoError(t, result.err)
			require.NoError(t, <-a.wait(result))
			a.requireAsleep(a.wait(a.run(syncing(everything, balanced("newer")))))
		})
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
	listNodes := func(ctx context.Context, c *kube.Client) error {
		_, err := kube.List[corev1.Node](ctx, c, kube.Query{Kind: kube.Node})
		return err
	}
	woken := a.wait(a.run(listNodes))
	a.edit(kube.Node, "worker", `status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2030-01-01T00:00:00Z"}]}`, "status")
	a.requireAsleep(woken)
	a.edit(kube.Node, "worker", `status: {conditions: [{type: Ready, status: "False"}]}`, "status")
	require.NoError(t, <-woken)

	woken = a.wait(a.run(listNodes))
	a.edit(kube.Node, "worker", `spec: {unschedulable: true}`)
	assert.NoError(t, <-woken)
}

// Without juju trust, a charm may list Pods and Services, but not watch them.
func TestWaitWithoutTheRightToWatch(t *testing.T) {
	a := newApp(t).as("lister")
	a.create(kube.Role, `{metadata: {name: lister}, rules: [{apiGroups: [""], resources: [services], verbs: [get, list]}]}`)
	a.create(kube.RoleBinding, `{metadata: {name: lister}, roleRef: {kind: Role, name: lister}, subjects: [{kind: ServiceAccount, name: lister}]}`)
	var result outcome
	a.eventually(func() bool {
		result = a.run(func(ctx context.Context, c *kube.Client) error {
			_, err := kube.Get[corev1.Service](ctx, c, kube.Service, a.namespace, "it")
			return err
		})
		return result.err == nil
	})
	woken := a.wait(result)
	refused := func() int {
		return len(slices.DeleteFunc(a.requests(1), func(r cluster.Request) bool { return r.Verb != "watch" }))
	}
	a.eventually(func() bool { return refused() >= 3 })
	assert.Never(t, func() bool { return refused() > 3 }, 1500*time.Millisecond, 100*time.Millisecond, "it asks less and less often")
	a.create(kube.Service, service)
	assert.NoError(t, <-woken)
}

// The watcher calls Wait again after every reconcile, for as long as the pod lives.
func TestWaitMakesOneConnectionAndClosesIt(t *testing.T) {
	a := newApp(t)
	result := a.run(syncing(everything, configMap("it", "1")))
	config, err := clientcmd.LoadFromFile(a.kubeconfig)
	require.NoError(t, err)
	var made, open atomic.Int32
	for _, c := range config.Clusters {
		c.Server = "https://localhost:" + relay(t, strings.TrimPrefix(c.Server, "https://"), &made, &open)
	}
	require.NoError(t, clientcmd.WriteToFile(*config, a.kubeconfig))
	woken := a.wait(result)
	a.eventually(func() bool { return open.Load() > 0 })
	a.requireAsleep(woken)
	a.edit(kube.ConfigMap, "it", `data: {key: other}`)
	require.NoError(t, <-woken)
	assert.EqualValues(t, 1, made.Load())
	assert.Eventually(t, func() bool { return open.Load() == 0 }, time.Minute, 20*time.Millisecond, "an idle one lasts 90 s")
}

func TestWaitRefusesWhatItCannotRead(t *testing.T) {
	t.Parallel()
	assert.ErrorContains(t, kube.New().Wait(t.Context(), nil, []byte("{")), "cannot read what to watch")
}

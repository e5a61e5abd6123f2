package cluster_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func podManifest(name, annotations, spec string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: %s, labels: {app: %[1]s}, annotations: {%s}}\nspec: {%s}\n", name, annotations, spec)
}

func TestPodsRunByImage(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		annotations, spec string
		want              func(*assert.CollectT, corev1.Pod)
	}{
		"unknown image": {spec: `containers: [{name: a, image: "nginx:1"}]`, want: isWaiting("ImagePullBackOff")},
		"old Traefik":   {spec: `containers: [{name: a, image: "traefik:v2.11"}]`, want: isWaiting("ImagePullBackOff")},
		"Envoy does not wait for its volumes": {
			spec: `containers: [{name: a, image: "istio/proxyv2:1.28", volumeMounts: [{name: v, mountPath: /v}]}],
  volumes: [{name: v, configMap: {name: absent}}]`,
			want: isReady,
		},
		"external": {
			annotations: `sandbox.lintel.dev/external: "true"`,
			spec:        `initContainers: [{name: i, image: any}], containers: [{name: a, image: any}]`,
			want:        isReady,
		},
		"Traefik on its default port of every address": {
			spec: `containers: [{name: a, image: "traefik:3"}]`,
			want: isWaiting("CreateContainerConfigError"),
		},
		"crash is restarted": {
			spec: `containers: [{name: a, image: "traefik:3", args: ["--entrypoints.web.address=:8000", "--no-such-flag=1"]}]`,
			want: func(t *assert.CollectT, pod corev1.Pod) {
				require.NotEmpty(t, pod.Status.ContainerStatuses)
				require.Positive(t, pod.Status.ContainerStatuses[0].RestartCount)
				assert.EqualValues(t, 1, pod.Status.ContainerStatuses[0].LastTerminationState.Terminated.ExitCode)
			},
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSpace(t, clustertest.Shared(t))
			s.applyYAML(podManifest("a", tt.annotations, tt.spec))
			s.awaitPods("a", 1, tt.want)
			s.kubectl("", "delete", "pod/a", "--timeout="+patience.String())
		})
	}
}

func TestPodWaitsForANodeOfItsPool(t *testing.T) {
	t.Parallel()
	s := newSpace(t, clustertest.Shared(t))
	const spec = `containers: [{name: a, image: traefik/whoami, ports: [{containerPort: 8080}]}],
  nodeSelector: {pool: NAMESPACE}, tolerations: [{key: pool, operator: Exists}]`
	s.applyYAML(podManifest("a", "", spec))
	s.awaitPods("a", 1, func(t *assert.CollectT, pod corev1.Pod) {
		assert.Equal(t, corev1.PodReasonUnschedulable, condition(pod, corev1.PodScheduled).Reason)
	})

	address := s.Network.Node.Next().String()
	s.applyYAML(`apiVersion: v1
kind: Node
metadata: {name: NAMESPACE, labels: {pool: NAMESPACE}}
spec: {taints: [{key: pool, effect: NoSchedule}]}
status: {addresses: [{type: InternalIP, address: ` + address + `}]}
`)
	assert.Equal(t, address, s.awaitPods("a", 1, isReady)[0].Status.HostIP)
}

package backend

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

func pod(changes ...func(*corev1.Pod)) corev1.Pod {
	p := corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: "edge-1", Namespace: "shop", Annotations: map[string]string{TemplateAnnotation: "new", AccessAnnotation: "auth"},
		},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Image: "proxy:1"}}},
	}
	for _, change := range changes {
		change(&p)
	}
	return p
}

func ready(p *corev1.Pod) {
	p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
}

func unschedulable(p *corev1.Pod) {
	p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Reason: corev1.PodReasonUnschedulable, Message: "0/2 nodes"}}
}

func stuck(reason string) func(*corev1.Pod) {
	return func(p *corev1.Pod) {
		p.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason}}}}
	}
}

func older(p *corev1.Pod)    { p.Annotations[TemplateAnnotation] = "old" }
func open(p *corev1.Pod)     { p.Annotations[AccessAnnotation] = "open" }
func stopping(p *corev1.Pod) { p.DeletionTimestamp = new(metav1.Now()) }
func evicted(p *corev1.Pod)  { p.Status.Phase = corev1.PodFailed }
func pooled(p *corev1.Pod)   { p.Spec.NodeSelector = map[string]string{"pool": "edge"} }

func TestReadiness(t *testing.T) {
	t.Parallel()
	oneOfTwo := status.Waiting("waiting for the proxy (1 of 2 pods ready)")
	oldPods := status.Waiting("waiting for the proxy (old pods are stopping)")
	// Two pods are wanted, and each case has one ready pod besides those it lists.
	tests := map[string]struct {
		pods    []corev1.Pod
		refusal string
		want    status.Status
		serving bool
	}{
		"all are ready":                 {pods: []corev1.Pod{pod(ready)}, serving: true},
		"one is not made yet":           {want: oneOfTwo},
		"one is starting":               {pods: []corev1.Pod{pod(stuck("ContainerCreating"))}, want: oneOfTwo},
		"a stopping pod does not count": {pods: []corev1.Pod{pod(ready, stopping)}, want: oneOfTwo},
		"an old pod does not count":     {pods: []corev1.Pod{pod(ready, older)}, want: oneOfTwo},
		"an old pod's trouble is past":  {pods: []corev1.Pod{pod(older, stuck("ErrImagePull"))}, want: oneOfTwo},
		"an old pod still runs":         {pods: []corev1.Pod{pod(ready), pod(ready, older)}, want: oldPods, serving: true},
		"an old pod drains":             {pods: []corev1.Pod{pod(ready), pod(older, stopping)}, serving: true},
		"an open pod drains":            {pods: []corev1.Pod{pod(ready), pod(older, open, stopping)}, want: oldPods, serving: true},
		"an evicted pod is ignored":     {pods: []corev1.Pod{pod(ready), pod(older, open, evicted)}, serving: true},
		"a past refusal is ignored":     {pods: []corev1.Pod{pod(ready)}, refusal: "exceeded quota", serving: true},
		"pods are refused":              {refusal: "exceeded quota", want: status.Blocked("proxy pods are refused: exceeded quota")},
		"the cluster is full": {
			pods: []corev1.Pod{pod(unschedulable)},
			want: status.Waiting("waiting for a node to take the proxy: 0/2 nodes"),
		},
		"no node is in the pool": {
			pods: []corev1.Pod{pod(unschedulable, pooled)},
			want: status.Blocked("no node takes the proxy; check node-selector and tolerations: 0/2 nodes"),
		},
		"the image is missing": {
			pods: []corev1.Pod{pod(stuck("ImagePullBackOff"))},
			want: status.Blocked("cannot pull proxy:1; set proxy-image to an image that the nodes can reach"),
		},
		"the proxy crashes": {
			pods: []corev1.Pod{pod(stuck("CrashLoopBackOff"))},
			want: status.Blocked("the proxy keeps failing; see kubectl -n shop logs edge-1"),
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			deployment := &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
				Replicas: new(int32(2)), Template: corev1.PodTemplateSpec{ObjectMeta: pod().ObjectMeta},
			}}
			if tt.refusal != "" {
				deployment.Status.Conditions = []appsv1.DeploymentCondition{
					{Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: tt.refusal},
				}
			}
			if !tt.want.OK() {
				tt.want = tt.want.Because(proxyNotReady)
			}
			got := Workload{Deployments: []appsv1.Deployment{*deployment}, Pods: slices.DeleteFunc(append(tt.pods, pod(ready)), podEnded)}.Readiness(spec.Config{})
			assert.Equal(t, Readiness{Status: tt.want, Serving: tt.serving}, got)
		})
	}
}

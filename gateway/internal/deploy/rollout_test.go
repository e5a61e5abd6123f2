package deploy

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
)

func build(backendName, name string, withAuth bool) spec.Config {
	in := spec.Inputs{
		Scope:   spec.Scope{App: "edge", Namespace: "shop", Backends: backends.Capabilities()},
		Options: map[string]string{"backend": backendName, "gateway-service-name": name},
	}
	if withAuth {
		in.ForwardAuth.Relations = []spec.Relation[forwardauth.Provider]{{Data: forwardauth.Provider{Address: "http://login.iam.svc"}}}
	}
	config, _, _ := spec.Build(in, spec.LastGood{})
	return config
}

// running returns the live objects of a proxy with one ready pod, as another backend would find them.
func running(config spec.Config) live {
	meta := metav1.ObjectMeta{Name: config.Name}
	pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: backend.Selector(config), Annotations: map[string]string{backend.BackendAnnotation: config.Backend}}}
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	return live{
		Workload: backend.Workload{
			Services:    []corev1.Service{{ObjectMeta: meta}},
			Deployments: []appsv1.Deployment{{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: pod.Labels}}}},
			Pods:        []corev1.Pod{pod},
		},
		old: []backend.Entrance{{
			Openings: []spec.Opening{{Access: config.HTTPAccess()}}, Kind: kube.Deployment, Objects: []metav1.ObjectMeta{meta}, Pods: []corev1.Pod{pod},
		}},
	}
}

func TestPlanRollout(t *testing.T) {
	t.Parallel()
	const old = "the old Deployment front"
	public, checked, unreadable := running(build("traefik", "front", false)), running(build("traefik", "front", true)), live{err: errors.New("cannot list")}
	sameBackend, deleted := public, running(build("traefik", "front", false))
	sameBackend.old, deleted.old[0].Objects = nil, nil
	tests := map[string]struct {
		live   live
		config spec.Config
		want   rollout
	}{
		"a new gateway":                        {live{}, build("traefik", "front", true), rollout{}},
		"no change":                            {sameBackend, build("traefik", "front", false), rollout{}},
		"a new name":                           {sameBackend, build("traefik", "back", false), rollout{old: "the old Service front", earlierName: "front", oldPods: true}},
		"a new backend":                        {public, build("istio", "front", false), rollout{old: old, oldPods: true}},
		"a new backend, and looser access":     {checked, build("istio", "front", false), rollout{old: old, oldPods: true}},
		"a new backend, and stricter access":   {public, build("istio", "front", true), rollout{holdProxy: true, oldPods: true}},
		"the same, with the Deployment gone":   {deleted, build("istio", "front", true), rollout{holdProxy: true, oldPods: true}},
		"a new backend that cannot check auth": {checked, build("ingress", "front", true), rollout{old: old, hold: true, oldPods: true}},
		"the same, when a read has failed":     {unreadable, build("ingress", "front", true), rollout{hold: true, oldPods: true}},
		"a failed read holds up no auth":       {unreadable, build("traefik", "front", true), rollout{oldPods: true}},
	}
	for name, tt := range tests {
		assert.Equal(t, tt.want, planRollout(tt.live, tt.config), name)
	}
}

package node

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestChooseNode(t *testing.T) {
	t.Parallel()
	ready := corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}}
	pool, app := map[string]string{"pool": "edge"}, map[string]string{"app": "proxy"}
	nodes := []*corev1.Node{
		{ObjectMeta: metav1.ObjectMeta{Name: "plain"}, Status: ready},
		{
			ObjectMeta: metav1.ObjectMeta{Name: "edge", Labels: pool}, Status: ready,
			Spec: corev1.NodeSpec{Taints: []corev1.Taint{{Key: "pool", Value: "edge", Effect: corev1.TaintEffectNoSchedule}}},
		},
	}
	placed := placements{"plain": {{ObjectMeta: metav1.ObjectMeta{Labels: app}}}}
	tolerateAll := []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	apart := &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{
			{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: app}},
		},
	}}
	pinned := &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
			MatchFields: []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: corev1.NodeSelectorOpIn, Values: []string{"plain"}}},
		}}},
	}}

	tests := map[string]struct {
		spec         corev1.PodSpec
		node, whyNot string
	}{
		"avoids a taint":          {node: "plain"},
		"prefers the emptier one": {spec: corev1.PodSpec{Tolerations: tolerateAll}, node: "edge"},
		"follows node affinity":   {spec: corev1.PodSpec{Tolerations: tolerateAll, Affinity: pinned}, node: "plain"},
		"tolerates the wrong value": {
			spec: corev1.PodSpec{NodeSelector: pool, Tolerations: []corev1.Toleration{{Key: "pool", Value: "core"}}},
			whyNot: "0/2 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, " +
				"1 node(s) had untolerated taint {pool: edge}.",
		},
		"keeps apart": {
			spec: corev1.PodSpec{Affinity: apart},
			whyNot: "0/2 nodes are available: 1 node(s) didn't match pod anti-affinity rules, " +
				"1 node(s) had untolerated taint {pool: edge}.",
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node, whyNot := chooseNode(&corev1.Pod{Spec: tt.spec}, nodes, placed)
			assert.Equal(t, tt.node, node)
			assert.Equal(t, tt.whyNot, whyNot)
		})
	}
}

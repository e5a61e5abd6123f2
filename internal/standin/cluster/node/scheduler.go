package node

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"
)

// placements lists the Pods on each node, by the node's name.
type placements map[string][]*corev1.Pod

// schedule binds each unbound Pod, or records why it fits nowhere.
func (s *StandIn) schedule(ctx context.Context) {
	placed, assumed := placements{}, map[types.UID]string{}
	var unbound []*corev1.Pod
	for _, pod := range s.view.pods.list() {
		if node, ok := s.assumed[pod.UID]; ok && pod.Spec.NodeName == "" {
			assumed[pod.UID] = node
		}
		if node := cmp.Or(pod.Spec.NodeName, assumed[pod.UID]); node != "" {
			placed[node] = append(placed[node], pod)
		} else if pod.DeletionTimestamp == nil && pod.Spec.SchedulerName == corev1.DefaultSchedulerName {
			unbound = append(unbound, pod)
		}
	}
	s.assumed = assumed

	for _, pod := range unbound {
		node, whyNot := chooseNode(pod, s.ownNodes(), placed)
		if node == "" {
			s.markUnschedulable(ctx, pod, whyNot)
			continue
		}
		binding := &corev1.Binding{
			ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID},
			Target:     corev1.ObjectReference{Kind: "Node", Name: node},
		}
		if s.call(ctx, "bind a Pod", func(ctx context.Context) error {
			return s.client.CoreV1().Pods(pod.Namespace).Bind(ctx, binding, metav1.CreateOptions{})
		}) {
			s.assumed[pod.UID] = node
			placed[node] = append(placed[node], pod)
		}
	}
}

func (s *StandIn) markUnschedulable(ctx context.Context, pod *corev1.Pod, why string) {
	status := pod.Status.DeepCopy()
	setCondition(status, corev1.PodCondition{
		Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable, Message: why,
	})
	s.writeStatus(ctx, pod, status)
}

// chooseNode returns the emptiest node that fits, or else a message in the scheduler's form.
func chooseNode(pod *corev1.Pod, nodes []*corev1.Node, placed placements) (name, whyNot string) {
	refusals := map[string]int{}
	for _, node := range nodes {
		if why := refusal(pod, node, placed[node.Name]); why != "" {
			refusals[why]++
		} else if name == "" || len(placed[node.Name]) < len(placed[name]) {
			name = node.Name
		}
	}
	if name != "" {
		return name, ""
	}
	if len(nodes) == 0 {
		return "", "no nodes available to schedule pods"
	}
	var counts []string
	for _, why := range slices.Sorted(maps.Keys(refusals)) {
		counts = append(counts, fmt.Sprintf("%d node(s) %s", refusals[why], why))
	}
	return "", fmt.Sprintf("0/%d nodes are available: %s.", len(nodes), strings.Join(counts, ", "))
}

func refusal(pod *corev1.Pod, node *corev1.Node, neighbours []*corev1.Pod) string {
	if node.Spec.Unschedulable {
		return "were unschedulable"
	}
	if readiness(node) != corev1.ConditionTrue {
		return "were not ready"
	}
	for _, taint := range node.Spec.Taints {
		tolerated := slices.ContainsFunc(pod.Spec.Tolerations, func(t corev1.Toleration) bool { return tolerates(t, taint) })
		if !tolerated && taint.Effect != corev1.TaintEffectPreferNoSchedule {
			return fmt.Sprintf("had untolerated taint {%s: %s}", taint.Key, taint.Value)
		}
	}
	if !labels.SelectorFromSet(pod.Spec.NodeSelector).Matches(labels.Set(node.Labels)) || !hasAffinity(pod, node) {
		return "didn't match Pod's node affinity/selector"
	}
	if slices.ContainsFunc(neighbours, func(other *corev1.Pod) bool { return repels(pod, other) || repels(other, pod) }) {
		return "didn't match pod anti-affinity rules"
	}
	return ""
}

func tolerates(t corev1.Toleration, taint corev1.Taint) bool {
	return (t.Effect == "" || t.Effect == taint.Effect) &&
		(t.Key == "" || t.Key == taint.Key) &&
		(t.Operator == corev1.TolerationOpExists || t.Value == taint.Value)
}

// hasAffinity checks required node affinity, which is how a DaemonSet places its Pods.
func hasAffinity(pod *corev1.Pod, node *corev1.Node) bool {
	affinity := pod.Spec.Affinity
	if affinity == nil || affinity.NodeAffinity == nil || affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return true
	}
	terms := affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	return slices.ContainsFunc(terms, func(term corev1.NodeSelectorTerm) bool {
		return meetsAll(term.MatchExpressions, node.Labels) && meetsAll(term.MatchFields, labels.Set{"metadata.name": node.Name})
	})
}

var operators = map[corev1.NodeSelectorOperator]selection.Operator{
	corev1.NodeSelectorOpIn:           selection.In,
	corev1.NodeSelectorOpNotIn:        selection.NotIn,
	corev1.NodeSelectorOpExists:       selection.Exists,
	corev1.NodeSelectorOpDoesNotExist: selection.DoesNotExist,
	corev1.NodeSelectorOpGt:           selection.GreaterThan,
	corev1.NodeSelectorOpLt:           selection.LessThan,
}

func meetsAll(requirements []corev1.NodeSelectorRequirement, values labels.Set) bool {
	return !slices.ContainsFunc(requirements, func(r corev1.NodeSelectorRequirement) bool {
		requirement, err := labels.NewRequirement(r.Key, operators[r.Operator], r.Values)
		return err != nil || !requirement.Matches(values)
	})
}

// repels reports whether pod's required anti-affinity forbids sharing a host with other.
func repels(pod, other *corev1.Pod) bool {
	if pod.Spec.Affinity == nil || pod.Spec.Affinity.PodAntiAffinity == nil {
		return false
	}
	terms := pod.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	return slices.ContainsFunc(terms, func(term corev1.PodAffinityTerm) bool {
		namespaces := term.Namespaces
		if len(namespaces) == 0 {
			namespaces = []string{pod.Namespace}
		}
		selector, err := metav1.LabelSelectorAsSelector(term.LabelSelector)
		return err == nil && term.TopologyKey == corev1.LabelHostname &&
			slices.Contains(namespaces, other.Namespace) && selector.Matches(labels.Set(other.Labels))
	})
}

package node

import (
	"context"
	"net/netip"
	"runtime"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// admitNodes does for a new Node what its kubelet and the lifecycle controller
// would: it reports the Node Ready, labels it and lifts the not-ready taint.
// A Ready condition that someone else has set is left alone.
func (s *StandIn) admitNodes(ctx context.Context) {
	nodes := s.client.CoreV1().Nodes()
	for _, node := range s.ownNodes() {
		node = node.DeepCopy()
		switch ready := readiness(node); {
		case ready == "":
			node.Status.Conditions = append(node.Status.Conditions, corev1.NodeCondition{
				Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady",
				LastHeartbeatTime: now(), LastTransitionTime: now(),
			})
			s.call(ctx, "report a Node ready", func(ctx context.Context) error {
				_, err := nodes.UpdateStatus(ctx, node, metav1.UpdateOptions{})
				return err
			})
		case ready == corev1.ConditionTrue && slices.ContainsFunc(node.Spec.Taints, isNotReadyTaint):
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, isNotReadyTaint)
			node.Labels = labels.Merge(labels.Set{
				corev1.LabelHostname: node.Name, corev1.LabelOSStable: runtime.GOOS, corev1.LabelArchStable: runtime.GOARCH,
			}, node.Labels)
			s.call(ctx, "admit a Node", func(ctx context.Context) error {
				_, err := nodes.Update(ctx, node, metav1.UpdateOptions{})
				return err
			})
		}
	}
}

// Admitted reports whether the stand-in has made the Node ready for Pods.
func Admitted(node *corev1.Node) bool {
	return readiness(node) == corev1.ConditionTrue && !slices.ContainsFunc(node.Spec.Taints, isNotReadyTaint)
}

func (s *StandIn) ownNodes() []*corev1.Node {
	return slices.DeleteFunc(s.view.nodes.list(), func(node *corev1.Node) bool { return !internalIP(node).IsValid() })
}

// internalIP returns the Node's loopback InternalIP, or the zero address.
func internalIP(node *corev1.Node) netip.Addr {
	for _, address := range node.Status.Addresses {
		if ip, err := netip.ParseAddr(address.Address); err == nil && address.Type == corev1.NodeInternalIP && ip.IsLoopback() {
			return ip
		}
	}
	return netip.Addr{}
}

func readiness(node *corev1.Node) corev1.ConditionStatus {
	for _, condition := range node.Status.Conditions {
		if condition.Type == corev1.NodeReady {
			return condition.Status
		}
	}
	return ""
}

func isNotReadyTaint(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeNotReady }

package backend

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/status"
)

// ProxyNotReady is the reason of every status that [Readiness] gives but active.
const ProxyNotReady status.Reason = "ProxyNotReady"

// Readiness says whether the proxy runs as its live Deployment describes. It
// goes by the pods, because a Deployment's status lags behind each of its
// changes, and does not count a terminating pod that still holds connections.
func Readiness(deployment *appsv1.Deployment, pods []corev1.Pod) status.Status {
	template := deployment.Spec.Template.Annotations
	ready, old := 0, 0
	for _, pod := range pods {
		switch {
		case PodEnded(pod):
		case pod.Annotations[TemplateAnnotation] != template[TemplateAnnotation]:
			if pod.DeletionTimestamp == nil || pod.Annotations[GuardAnnotation] != template[GuardAnnotation] {
				old++
			}
		case pod.DeletionTimestamp != nil:
		case PodReady(pod):
			ready++
		default:
			if s := trouble(pod); !s.OK() {
				return s.Because(ProxyNotReady)
			}
		}
	}
	if wanted := int(*deployment.Spec.Replicas); ready < wanted {
		for _, c := range deployment.Status.Conditions {
			if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
				return status.Blocked("proxy pods are refused: " + c.Message).Because(ProxyNotReady)
			}
		}
		return status.Waiting(fmt.Sprintf("waiting for the proxy (%d of %d pods ready)", ready, wanted)).Because(ProxyNotReady)
	}
	if old > 0 {
		return status.Waiting(oldPodsMessage).Because(ProxyNotReady)
	}
	return status.Status{}
}

const oldPodsMessage = "waiting for the proxy (old pods are stopping)"

// Serving reports whether a [Readiness] means that all the new pods take traffic.
func Serving(readiness status.Status) bool {
	return readiness.OK() || readiness.Message == oldPodsMessage
}

// PodReady reports whether the pod takes traffic.
func PodReady(pod corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// PodEnded reports whether only the pod's object is left, as after an eviction.
func PodEnded(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// trouble names what keeps a pod from starting, if it is more than time.
func trouble(pod corev1.Pod) status.Status {
	for _, c := range pod.Status.Conditions {
		if c.Type != corev1.PodScheduled || c.Reason != corev1.PodReasonUnschedulable {
			continue
		}
		if len(pod.Spec.NodeSelector) > 0 {
			return status.Blocked("no node takes the proxy; check node-selector and tolerations: " + c.Message)
		}
		return status.Waiting("waiting for a node to take the proxy: " + c.Message)
	}
	for _, c := range pod.Status.ContainerStatuses {
		if c.State.Waiting == nil {
			continue
		}
		switch c.State.Waiting.Reason {
		case "ErrImagePull", "ImagePullBackOff", "InvalidImageName":
			return status.Blocked(fmt.Sprintf("cannot pull %s; set proxy-image to an image that the nodes can reach", pod.Spec.Containers[0].Image))
		case "CrashLoopBackOff", "CreateContainerConfigError", "CreateContainerError", "RunContainerError":
			return status.Blocked(fmt.Sprintf("the proxy keeps failing; see kubectl -n %s logs %s", pod.Namespace, pod.Name))
		}
	}
	return status.Status{}
}

package backend

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// ProxyNotReady is the reason of every status that [Cluster.ProxyReadiness] gives but active.
const ProxyNotReady status.Reason = "ProxyNotReady"

// ProxyReadiness says how the pods of the Config's name and backend stand.
func (c Cluster) ProxyReadiness(ctx context.Context, config spec.Config) (Readiness, error) {
	deployments, err := c.Deployments(ctx)
	if err != nil {
		return Readiness{}, err
	}
	pods, err := c.Pods(ctx)
	if err != nil {
		return Readiness{}, err
	}
	deployment := First(deployments, func(d appsv1.Deployment) bool {
		return d.Name == config.Name && NameOf(d.Spec.Template.ObjectMeta) == config.Backend
	})
	if deployment == nil {
		return waitingForPods(0, int(config.Replicas)), nil
	}
	return readinessOf(deployment, pods), nil
}

// readinessOf goes by the pods, because a Deployment's status lags behind each
// of its changes, and does not count a terminating pod that still holds connections.
func readinessOf(deployment *appsv1.Deployment, pods []corev1.Pod) Readiness {
	template := deployment.Spec.Template.Annotations
	ready, old := 0, 0
	for _, pod := range pods {
		stopping := pod.DeletionTimestamp != nil
		switch {
		case pod.Annotations[TemplateAnnotation] != template[TemplateAnnotation]:
			if !stopping || pod.Annotations[AccessAnnotation] != template[AccessAnnotation] {
				old++
			}
		case stopping:
		case PodReady(pod):
			ready++
		default:
			if s := whyNotStarting(pod); !s.OK() {
				return Readiness{Status: s.Because(ProxyNotReady)}
			}
		}
	}
	if wanted := int(*deployment.Spec.Replicas); ready < wanted {
		for _, c := range deployment.Status.Conditions {
			if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
				return Readiness{Status: status.Blocked("proxy pods are refused: " + c.Message).Because(ProxyNotReady)}
			}
		}
		return waitingForPods(ready, wanted)
	}
	if old > 0 {
		return Readiness{Serving: true, Status: status.Waiting("waiting for the proxy (old pods are stopping)").Because(ProxyNotReady)}
	}
	return Readiness{Serving: true}
}

func waitingForPods(ready, wanted int) Readiness {
	return Readiness{Status: status.Waiting(fmt.Sprintf("waiting for the proxy (%d of %d pods ready)", ready, wanted)).Because(ProxyNotReady)}
}

// PodReady reports whether the pod takes traffic.
func PodReady(pod corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// PodRunning reports whether the pod has not been told to stop.
func PodRunning(pod corev1.Pod) bool { return pod.DeletionTimestamp == nil }

// podEnded reports whether only the pod's object is left, as after an eviction.
func podEnded(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// whyNotStarting names what keeps a pod from starting, if it is more than time.
func whyNotStarting(pod corev1.Pod) status.Status {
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

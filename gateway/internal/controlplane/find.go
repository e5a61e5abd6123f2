package controlplane

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/status"
)

const (
	istiodName      = "istiod"
	systemNamespace = "istio-system"
)

// Find returns the namespace of the istiod in the model, or else of the one in istio-system,
// and its version if that is known. The namespace is empty if there is no istiod.
func Find(ctx context.Context, c *kube.Client, model string) (namespace, version string, err error) {
	for _, namespace := range []string{model, systemNamespace} {
		service, err := kube.Get[corev1.Service](ctx, c, kube.Service, namespace, istiodName)
		if err != nil {
			return "", "", err
		}
		if service == nil {
			continue
		}
		deployment, err := kube.Get[appsv1.Deployment](ctx, c, kube.Deployment, namespace, istiodName)
		if err != nil {
			return "", "", err
		}
		return namespace, versionOf(service, deployment), nil
	}
	return "", "", nil
}

// getOwn returns the charm's own object of a kind that is named istiod, or nil.
func getOwn[T any, P interface {
	*T
	metav1.Object
}](ctx context.Context, c *kube.Client, kind kube.Kind) (*T, error) {
	members, err := kube.Members[T](ctx, c, istiodSet, kind)
	if at := slices.IndexFunc(members, func(object T) bool { return P(&object).GetName() == istiodName }); at >= 0 {
		return &members[at], nil
	}
	return nil, err
}

// readiness is active once the charm's own istiod has rolled out and is available.
func readiness(ctx context.Context, c *kube.Client, model, version string) (status.Status, error) {
	deployment, err := getOwn[appsv1.Deployment](ctx, c, kube.Deployment)
	if err != nil {
		return status.Status{}, err
	}
	if deployment != nil {
		now := deployment.Status
		rolledOut := now.ObservedGeneration >= deployment.Generation && now.UpdatedReplicas == now.Replicas
		if rolledOut && now.AvailableReplicas > 0 {
			return status.Status{}, nil
		}
	}
	pods, err := kube.List[corev1.Pod](ctx, c, kube.Query{Kind: kube.Pod, Namespace: model, Labels: "app=" + istiodName})
	if err != nil || deployment == nil {
		return whyNotReady(version, nil, nil), err
	}
	return whyNotReady(version, deployment.Spec.Template.Spec.Containers, pods), nil
}

func whyNotReady(version string, wanted []corev1.Container, pods []corev1.Pod) status.Status {
	detail := ""
	for _, pod := range pods {
		for _, condition := range pod.Status.Conditions {
			if condition.Reason == corev1.PodReasonUnschedulable {
				detail = " (no node has room for it)"
			}
		}
		for _, container := range pod.Status.ContainerStatuses {
			waiting := container.State.Waiting
			if waiting == nil || !slices.ContainsFunc(wanted, func(c corev1.Container) bool { return c.Image == container.Image }) {
				continue
			}
			if slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName"}, waiting.Reason) {
				return status.Blocked("cannot pull istiod's image; check image-configuration: " + container.Image).Because(istiodNotReady)
			}
			detail = " (" + waiting.Reason + ")"
		}
	}
	return status.Waiting(fmt.Sprintf("waiting for istiod %s%s", version, detail)).Because(istiodNotReady)
}

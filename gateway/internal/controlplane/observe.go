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

// istiod is a control plane as the cluster has it.
type istiod struct {
	namespace, version string
	whole              bool // it has both its Service and its Deployment
}

// member returns the charm's own object of a kind that is named istiod, or nil.
func member[T any, P interface {
	*T
	metav1.Object
}](ctx context.Context, c *kube.Client, kind kube.Kind) (*T, error) {
	members, err := kube.Members[T](ctx, c, planeSet, kind)
	if at := slices.IndexFunc(members, func(object T) bool { return P(&object).GetName() == istiodName }); at >= 0 {
		return &members[at], nil
	}
	return nil, err
}

// findOwn returns the charm's own istiod, or nil if neither its Service nor its Deployment is there.
func findOwn(ctx context.Context, c *kube.Client, model string) (*istiod, error) {
	service, err := member[corev1.Service](ctx, c, kube.Service)
	if err != nil {
		return nil, err
	}
	deployment, err := member[appsv1.Deployment](ctx, c, kube.Deployment)
	if err != nil || service == nil && deployment == nil {
		return nil, err
	}
	var labels map[string]string
	if service != nil {
		labels = service.Labels
	}
	return &istiod{namespace: model, version: versionOf(labels, deployment), whole: service != nil && deployment != nil}, nil
}

// findOther returns the istiod in the model, or else the one in istio-system, or nil.
func findOther(ctx context.Context, c *kube.Client, model string) (*istiod, error) {
	for _, namespace := range []string{model, systemNamespace} {
		service, err := kube.Get[corev1.Service](ctx, c, kube.Service, namespace, istiodName)
		if err != nil {
			return nil, err
		}
		if service == nil {
			continue
		}
		deployment, err := kube.Get[appsv1.Deployment](ctx, c, kube.Deployment, namespace, istiodName)
		if err != nil {
			return nil, err
		}
		return &istiod{namespace: namespace, version: versionOf(service.Labels, deployment), whole: deployment != nil}, nil
	}
	return nil, nil
}

// readiness is active once the charm's own istiod is available, and only in its present form.
func readiness(ctx context.Context, c *kube.Client, model, version string) (status.Status, error) {
	deployment, err := member[appsv1.Deployment](ctx, c, kube.Deployment)
	if err != nil {
		return status.Status{}, err
	}
	if deployment != nil {
		now := deployment.Status
		if now.ObservedGeneration >= deployment.Generation && now.UpdatedReplicas == now.Replicas && now.AvailableReplicas > 0 {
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

package controlplane

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const (
	istiodName      = "istiod"
	systemNamespace = "istio-system"
)

// Find returns the istiod in the model, or else the one in istio-system. Its namespace is empty if there is none.
func Find(ctx context.Context, c *kube.Client, model string) (spec.Istiod, error) {
	for _, namespace := range []string{model, systemNamespace} {
		service, err := kube.Get[corev1.Service](ctx, c, kube.Service, namespace, istiodName)
		if err != nil {
			return spec.Istiod{}, err
		}
		if service != nil {
			deployment, err := kube.Get[appsv1.Deployment](ctx, c, kube.Deployment, namespace, istiodName)
			if err != nil {
				return spec.Istiod{}, err
			}
			return spec.Istiod{Namespace: namespace, Version: versionOf(service, deployment), ClusterID: clusterIDOf(deployment)}, nil
		}
	}
	return spec.Istiod{}, nil
}

// clusterIDOf returns the name that an istiod has for its cluster, or "". It refuses a proxy that gives another.
func clusterIDOf(istiod *appsv1.Deployment) string {
	for _, container := range cmp.Or(istiod, &appsv1.Deployment{}).Spec.Template.Spec.Containers {
		if at := slices.IndexFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == "CLUSTER_ID" }); at >= 0 {
			return container.Env[at].Value
		}
	}
	return ""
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
	deployment = cmp.Or(deployment, &appsv1.Deployment{})
	now := deployment.Status
	if rolledOut := now.ObservedGeneration >= deployment.Generation && now.UpdatedReplicas == now.Replicas; rolledOut && now.AvailableReplicas > 0 {
		return status.Status{}, nil
	}
	pods, err := kube.List[corev1.Pod](ctx, c, kube.Query{Kind: kube.Pod, Namespace: model, Labels: "app=" + istiodName})
	return whyNotReady(version, deployment.Spec.Template.Spec.Containers, pods), err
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

const versionLabel = "operator.istio.io/version"

// releasePattern matches a version that is also a valid image tag and label value.
var releasePattern = sync.OnceValue(func() *regexp.Regexp { // counted repeats are slow to compile, and every hook would
	return regexp.MustCompile(`^[1-9]\d{0,2}\.\d{1,3}\.\d{1,3}(-[0-9A-Za-z.-]{0,47}[0-9A-Za-z])?$`)
})

// checkUpgrade allows what Istio supports in place: a later patch or the next
// minor version. With nothing installed, any version is allowed.
func checkUpgrade(installed, attached string) error {
	if installed == "" {
		return nil
	}
	from, fromErr := version.ParseGeneric(installed)
	to, err := version.ParseGeneric(attached)
	if err = cmp.Or(fromErr, err); err != nil {
		return fmt.Errorf("cannot compare the versions of istiod and istioctl: %w", err)
	}
	var refused string
	switch {
	case to.LessThan(from):
		refused = "cannot downgrade Istio %s to %s"
	case to.Major() != from.Major():
		refused = "cannot take Istio %s to another major version, %s"
	case to.Minor() > from.Minor()+1:
		refused = "cannot take Istio %s to %s in one step"
	default:
		return nil
	}
	remedy := fmt.Sprintf("; attach an istioctl from %s to %d.%d.x", from, from.Major(), from.Minor()+1)
	return status.Blocked(fmt.Sprintf(refused, installed, attached) + remedy).Because(badVersion).Err()
}

// versionOf returns the version of an istiod, or "". Either argument may be nil.
func versionOf(service *corev1.Service, deployment *appsv1.Deployment) string {
	service, deployment = cmp.Or(service, &corev1.Service{}), cmp.Or(deployment, &appsv1.Deployment{})
	candidates := []string{deployment.Labels[versionLabel], service.Labels[versionLabel]}
	for _, container := range deployment.Spec.Template.Spec.Containers {
		candidates = append(candidates, strings.TrimSuffix(spec.ImageTag(container.Image), "-distroless"))
	}
	for _, candidate := range append(candidates, service.Labels["app.kubernetes.io/version"]) {
		// Istio's charts say 1.0.0 unless a release build has filled the number in.
		if releasePattern().MatchString(candidate) && candidate != "1.0.0" {
			return candidate
		}
	}
	return ""
}

package deploy

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// mountedAnnotation is changed on a running pod to make the kubelet update its
// volumes now, rather than within a minute or two.
const mountedAnnotation = "lintel.dev/mounted"

func (c Cluster) applyProxy(ctx context.Context, config spec.Config, proxy *backend.Proxy) error {
	if proxy == nil {
		return nil
	}
	pods, err := c.Pods(ctx)
	if err != nil {
		return err
	}
	if err := c.setRolloutStrategy(ctx, config, proxy); err != nil {
		return err
	}
	// The pods get the new configuration even if the Deployment is refused.
	return errors.Join(c.refreshVolumes(ctx, pods, proxy.Mounted), c.apply(ctx, backend.ProxySet, proxy.Objects()...))
}

// setRolloutStrategy lets the adopted pods of the istio-gateway charm stop before
// the new ones start. They allow no other on their node, and there may be no spare one.
func (c Cluster) setRolloutStrategy(ctx context.Context, config spec.Config, proxy *backend.Proxy) error {
	if !backend.HasLegacyName(config) {
		return nil
	}
	selector := labels.FormatLabels(backend.Selector(config)) + ",!" + backend.GatewayLabel
	adopted, err := kube.List[metav1.PartialObjectMetadata](ctx, c.Kube, kube.Query{Kind: kube.Pod, Namespace: c.Namespace, Labels: selector})
	if len(adopted) > 0 {
		proxy.Deployment.Spec.Strategy.RollingUpdate.MaxUnavailable = new(intstr.FromInt(1))
	}
	return err
}

func (c Cluster) refreshVolumes(ctx context.Context, pods []corev1.Pod, mounted string) error {
	for _, pod := range pods {
		if mounted != "" && pod.Annotations[mountedAnnotation] != mounted {
			if err := c.Kube.Annotate(ctx, kube.Pod, pod.Namespace, pod.Name, mountedAnnotation, mounted); err != nil {
				return err
			}
		}
	}
	return nil
}

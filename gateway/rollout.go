package gateway

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// mountedAnnotation is changed on a running pod to make the kubelet update its
// volumes now, rather than within a minute or two.
const mountedAnnotation = "lintel.dev/mounted"

// proxyState is how the proxy stands after [site.applyProxy].
type proxyState struct {
	known       bool
	readiness   status.Status
	pods        []corev1.Pod
	metricsPath string
}

// applyProxy writes the proxy. What has become surplus is pruned only once the
// new pods serve, so that a change of name or backend leaves no gap.
func (s site) applyProxy(ctx context.Context, fitted spec.Spec, mounted string) (state proxyState, err error) {
	b := backendFor(fitted.Options)
	proxy := b.Proxy(fitted)
	if proxy != nil {
		state.metricsPath = proxy.MetricsPath
		if state.pods, err = s.pods(ctx); err != nil {
			return state, err
		}
		if err := s.pace(ctx, fitted, proxy, state.pods); err != nil {
			return state, err
		}
		// The pods get the new configuration even if the Deployment is refused.
		if err := errors.Join(s.markOpened(ctx, fitted, state.pods), s.nudge(ctx, state.pods, mounted), s.kube.Apply(ctx, s.set(proxySet), proxy.Objects()...)); err != nil {
			return state, err
		}
		deployments, err := s.deployments(ctx)
		if err != nil {
			return state, err
		}
		live := proxy.Deployment // in a plan whose namespace is yet to be made
		if at := slices.IndexFunc(deployments, func(d appsv1.Deployment) bool { return d.Name == fitted.Name }); at >= 0 {
			live = &deployments[at]
		}
		state.readiness = backend.Readiness(live, state.pods)
	}
	state.known = true
	if !backend.Serving(state.readiness) {
		return state, nil
	}
	return state, s.pruneProxy(ctx, fitted, proxy)
}

// pace gives up capacity during a rollout in the two cases where keeping it does harm.
func (s site) pace(ctx context.Context, fitted spec.Spec, proxy *backend.Proxy, pods []corev1.Pod) error {
	// Another backend's pods do not get this one's guard.
	if !fitted.Guard.Open() && slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return strayFrom(fitted.Backend, pod) }) {
		proxy.Hurry(intstr.FromString("100%"))
		// They may belong to a Deployment under an earlier name.
		return s.kube.Prune(ctx, only(proxySet, kube.Deployment), proxy.Deployment)
	}
	if backend.Selector(fitted)["istio"] == "" {
		return nil
	}
	// The pods of the istio-gateway charm allow no other on their node, and there may be no spare one.
	selector := labels.FormatLabels(backend.Selector(fitted)) + ",!" + backend.GatewayLabel
	adopted, err := kube.List[metav1.PartialObjectMetadata](ctx, s.kube, kube.Query{Kind: kube.Pod, Namespace: s.namespace, Labels: selector})
	if len(adopted) > 0 {
		proxy.Hurry(intstr.FromInt(1))
	}
	return err
}

func (s site) pruneProxy(ctx context.Context, fitted spec.Spec, proxy *backend.Proxy) error {
	var keep []kube.Object
	if service := backendFor(fitted.Options).Service(fitted); service != nil {
		// If the new Service could not be made, the old one and its pods stay.
		if live, err := s.service(ctx, service.Name); err != nil || live == nil {
			return err
		}
		keep = append(keep, service)
	}
	if err := s.kube.Prune(ctx, serviceSet, keep...); err != nil {
		return err
	}
	return s.kube.Prune(ctx, proxySet, proxy.Objects()...)
}

// markOpened corrects the mark of pods that were started with a guard, and now
// mount a configuration without one. If the rollout stalls, [site.pace] must know.
func (s site) markOpened(ctx context.Context, fitted spec.Spec, pods []corev1.Pod) error {
	for _, pod := range pods {
		guard := pod.Annotations[backend.GuardAnnotation]
		if fitted.Guard.Open() && pod.Annotations[backend.BackendAnnotation] == fitted.Backend && guard != "" && guard != backend.Unguarded {
			if err := s.kube.Annotate(ctx, kube.Pod, pod.Namespace, pod.Name, backend.GuardAnnotation, backend.Unguarded); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s site) nudge(ctx context.Context, pods []corev1.Pod, mounted string) error {
	for _, pod := range pods {
		if mounted != "" && pod.Annotations[mountedAnnotation] != mounted {
			if err := s.kube.Annotate(ctx, kube.Pod, pod.Namespace, pod.Name, mountedAnnotation, mounted); err != nil {
				return err
			}
		}
	}
	return nil
}

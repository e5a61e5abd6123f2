package gateway

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// site writes the gateway's objects into one cluster.
type site struct {
	kube      *kube.Client
	app       string
	namespace string
	retain    bool
}

func newSite(c *kube.Client, u *charm.Unit) site {
	return site{kube: c, app: u.App, namespace: u.Model}
}

func (s site) set(set kube.Set) kube.Set {
	set.Retain = s.retain
	return set
}

// service returns the gateway's Service as the cluster has it, or nil.
func (s site) service(ctx context.Context, name string) (*corev1.Service, error) {
	services, err := kube.Members[corev1.Service](ctx, s.kube, serviceSet, kube.Service)
	if at := slices.IndexFunc(services, func(svc corev1.Service) bool { return svc.Name == name }); at >= 0 {
		return &services[at], nil
	}
	return nil, err
}

func (s site) deployments(ctx context.Context) ([]appsv1.Deployment, error) {
	return kube.Members[appsv1.Deployment](ctx, s.kube, proxySet, kube.Deployment)
}

func (s site) filters(ctx context.Context) ([]metav1.PartialObjectMetadata, error) {
	return kube.Members[metav1.PartialObjectMetadata](ctx, s.kube, guardSet, istio.EnvoyFilter)
}

// pods returns the proxy's pods, of any name and backend.
func (s site) pods(ctx context.Context) ([]corev1.Pod, error) {
	return kube.List[corev1.Pod](ctx, s.kube, kube.Query{Kind: kube.Pod, Namespace: s.namespace, Labels: backend.GatewayLabel + "=" + s.app})
}

// applyService changes the Service in place. One under an earlier name is left
// for [site.applyProxy] to prune, unless it holds a node port that is wanted.
func (s site) applyService(ctx context.Context, wanted *corev1.Service) error {
	if wanted == nil {
		return nil
	}
	services, err := kube.Members[corev1.Service](ctx, s.kube, serviceSet, kube.Service)
	if err != nil {
		return err
	}
	for _, old := range services {
		if old.Name == wanted.Name || !shareNodePort(&old, wanted) {
			continue
		}
		if taken, err := kube.Get[corev1.Service](ctx, s.kube, kube.Service, s.namespace, wanted.Name); err != nil || taken != nil {
			break // the apply will fail, and say why
		}
		if err := s.kube.Prune(ctx, serviceSet, wanted); err != nil {
			return err
		}
	}
	err = s.kube.Apply(ctx, s.set(serviceSet), wanted)
	if err == nil {
		return nil
	}
	if why, ok := address.Refusal(ctx, s.kube, wanted, err); ok {
		return &status.Error{Status: status.Blocked(why).Because(status.Refused), Retry: true, Cause: err}
	}
	return err
}

func shareNodePort(a, b *corev1.Service) bool {
	return slices.ContainsFunc(a.Spec.Ports, func(p corev1.ServicePort) bool {
		return p.NodePort != 0 && slices.ContainsFunc(b.Spec.Ports, func(q corev1.ServicePort) bool { return q.NodePort == p.NodePort })
	})
}

// applyRoutes writes the proxy's configuration, so that no route is ever there
// without its guard. An Ingress that is refused goes to note, and stops no other.
func (s site) applyRoutes(ctx context.Context, fitted spec.Spec, routes backend.Routes, note func(error)) error {
	if err := s.kube.Apply(ctx, s.set(guardSet), routes.Guard...); err != nil {
		return err
	}
	if err := s.kube.Apply(ctx, s.set(routesSet), routes.Objects...); err != nil {
		return err
	}
	for i, ingress := range routes.Ingresses {
		if err := s.kube.Apply(ctx, s.set(ingressSet), ingress); i == 0 && err != nil {
			return err // what served before stays
		} else if err != nil {
			note(err)
		}
	}
	if err := s.kube.Prune(ctx, ingressSet, routes.Ingresses...); err != nil {
		return err
	}
	if err := s.kube.Prune(ctx, routesSet, routes.Objects...); err != nil {
		return err
	}
	return s.pruneFilters(ctx, fitted, routes.Guard)
}

// pruneFilters leaves the Envoys of an earlier name or backend their filter
// until they have gone: someone else's Gateway may still select them.
func (s site) pruneFilters(ctx context.Context, fitted spec.Spec, wanted []kube.Object) error {
	filters, err := s.filters(ctx)
	if err != nil {
		return err
	}
	if !fitted.Guard.Open() && len(filters) > len(wanted) {
		current := labels.SelectorFromSet(backend.Selector(fitted))
		pods, err := s.pods(ctx)
		if err != nil || slices.ContainsFunc(pods, func(pod corev1.Pod) bool {
			return pod.Annotations[backend.BackendAnnotation] == spec.Istio && !backend.PodEnded(pod) &&
				(fitted.Backend != spec.Istio || !current.Matches(labels.Set(pod.Labels)))
		}) {
			return err
		}
	}
	return s.kube.Prune(ctx, guardSet, wanted...)
}

// clear deletes the gateway from the cluster, the way in before the guard.
func (s site) clear(ctx context.Context) error {
	for _, set := range []kube.Set{serviceSet, ingressSet, routesSet, proxySet, guardSet} {
		if err := s.kube.Prune(ctx, set); err != nil {
			return err
		}
	}
	return nil
}

package deploy

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Expose makes the Service, or changes it in place. If the cluster refuses, the
// Service goes on as it was. It takes the node ports of like, unless that is nil.
func (c Cluster) Expose(ctx context.Context, config spec.Config, like *corev1.Service) error {
	if config.Lacks(spec.ForService) {
		return nil
	}
	wanted := backends.For(config).Service(config)
	if wanted == nil {
		return nil
	}
	if like != nil && wanted.Spec.Type != corev1.ServiceTypeClusterIP {
		copyNodePorts(wanted, like)
	}
	// Another backend's pods have the same ports, but may not name them. Serve reports a failed read.
	if pods, _ := c.Pods(ctx); slices.ContainsFunc(pods, ofAnotherBackend(config)) {
		for i, l := range config.ServicePorts() {
			wanted.Spec.Ports[i].TargetPort = intstr.FromInt(l.PodPort)
		}
	}
	if err := c.freeNodePorts(ctx, config, wanted); err != nil {
		return err
	}
	err := c.Kube.Apply(ctx, retained(backend.ServiceSet, config.Retain), wanted)
	if why, refused := address.Refusal(ctx, c.Kube, wanted, err); refused {
		return &status.Error{Status: status.Blocked(why).Because(status.Refused), Retry: true, Cause: err}
	}
	return err
}

func copyNodePorts(to, from *corev1.Service) {
	for i, port := range to.Spec.Ports {
		for _, p := range from.Spec.Ports {
			if p.Port == port.Port && p.Protocol == port.Protocol {
				to.Spec.Ports[i].NodePort = p.NodePort
			}
		}
	}
}

// freeNodePorts deletes a Service of an earlier name that holds a wanted node
// port, once the new pods are ready. The two cannot exist together.
func (c Cluster) freeNodePorts(ctx context.Context, config spec.Config, wanted *corev1.Service) error {
	services, err := c.Services(ctx)
	old := backend.First(services, func(s corev1.Service) bool { return s.Name != wanted.Name && shareNodePort(&s, wanted) })
	if old == nil {
		return err
	}
	if taken, err := kube.Get[corev1.Service](ctx, c.Kube, kube.Service, c.Namespace, wanted.Name); err != nil || taken != nil {
		return err // if the name is taken, the apply will fail and say why
	}
	readiness, err := c.ProxyReadiness(ctx, config)
	if err != nil {
		return err
	}
	if !readiness.Serving {
		return keeping("Service " + old.Name)
	}
	return c.Kube.Prune(ctx, backend.ServiceSet, wanted)
}

func shareNodePort(a, b *corev1.Service) bool {
	return slices.ContainsFunc(a.Spec.Ports, func(p corev1.ServicePort) bool {
		return p.NodePort != 0 && slices.ContainsFunc(b.Spec.Ports, func(q corev1.ServicePort) bool { return q.NodePort == p.NodePort })
	})
}

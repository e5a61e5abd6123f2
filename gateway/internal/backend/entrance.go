package backend

import (
	"context"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Entrance is a way in, as the cluster has it now.
type Entrance struct {
	// Openings is what it lets through, to clients from Sources. Both are empty if that is nothing.
	Openings []spec.Opening
	Sources  []netip.Prefix

	// Deleting Objects, which are of the Kind and in the Set, takes it away.
	Set     kube.Set
	Kind    kube.Kind
	Objects []metav1.ObjectMeta
	// Pods go on serving until they have stopped, even without the Objects.
	Pods []corev1.Pod
}

// Violates reports whether the entrance lets through a request that the policy refuses.
func (e Entrance) Violates(p spec.Policy) bool {
	return slices.ContainsFunc(e.Openings, p.Forbids) || len(e.Openings) > 0 && p.ForbidsSources(e.Sources)
}

// Sources returns the addresses outside the cluster from which the gateway's Services take clients.
func (c Cluster) Sources(ctx context.Context) (sources []netip.Prefix, err error) {
	services, err := c.Services(ctx)
	for _, service := range services {
		if service.DeletionTimestamp == nil {
			sources = append(sources, sourcesOf(service)...)
		}
	}
	return sources, err
}

func sourcesOf(service corev1.Service) (sources []netip.Prefix) {
	if service.Spec.Type == corev1.ServiceTypeClusterIP {
		return nil
	}
	for _, text := range service.Spec.LoadBalancerSourceRanges {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			sources = append(sources, prefix.Masked())
		}
	}
	if len(sources) == 0 {
		return spec.Anywhere
	}
	return sources
}

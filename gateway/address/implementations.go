package address

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

const (
	metalLB       = "MetalLB"
	cilium        = "Cilium"
	k3s           = "k3s ServiceLB"
	kubeVIP       = "kube-vip"
	awsController = "AWS Load Balancer Controller"
	gke           = "GKE"
	aws           = "AWS"
	gce           = "GCE"
	azure         = "Azure"
	azureGateway  = "Azure Application Gateway"
	openStack     = "OpenStack"
	cloud         = "cloud provider"

	openStackID      = "loadbalancer.openstack.org/load-balancer-id"
	kubeVIPAddresses = "kube-vip.io/loadbalancerIPs"
	awsClass         = "service.k8s.aws/nlb"
	excludeNode      = "node.kubernetes.io/exclude-from-external-load-balancers"
)

// An implementation is a load balancer and the traces it leaves on a Service.
type implementation struct {
	name string
	// finalizers (prefixes) and label show that it has claimed the Service.
	finalizers []string
	label      string
	// classes, annotations and Event sources only suggest who should answer.
	classes     []string
	annotations []string
	sources     []string
}

// implementations lists the specific before the generic, since k3s, kube-vip and
// the clouds all run under Kubernetes' own service controller.
var implementations = []implementation{
	{
		name:        metalLB,
		annotations: []string{"metallb.io/ip-allocated-from-pool", "metallb.universe.tf/ip-allocated-from-pool"},
		sources:     []string{"metallb-controller", "metallb-speaker"},
	},
	{name: cilium, classes: []string{"io.cilium/l2-announcer", "io.cilium/bgp-control-plane"}},
	{name: k3s},
	{
		name:        kubeVIP,
		label:       "kube-vip",
		classes:     []string{"kube-vip.io/kube-vip-class"},
		annotations: []string{kubeVIPAddresses, "kube-vip.io/vipHost"},
		sources:     []string{"service-lbc-controller"},
	},
	{name: awsController, finalizers: []string{"service.k8s.aws/resources"}, classes: []string{awsClass, "eks.amazonaws.com/nlb"}},
	{
		name:       gke,
		finalizers: []string{"gke.networking.io/l4-"},
		classes:    []string{"networking.gke.io/l4-regional-internal", "networking.gke.io/l4-regional-external"},
		sources:    []string{"loadbalancer-controller"},
	},
	{name: aws},
	{name: gce, sources: []string{"g-cloudprovider"}},
	{name: azure, sources: []string{"azure-cloud-provider"}},
	{name: openStack, annotations: []string{openStackID, "loadbalancer.openstack.org/load-balancer-address"}},
	{name: cloud, finalizers: []string{"service.kubernetes.io/load-balancer-cleanup"}},
}

// requestAnnotations are fragments of the annotation keys that load balancers read.
// controllerWrittenAnnotations are the suffixes of those among them that load balancers write.
var (
	requestAnnotations = []string{
		"metallb.", "cilium.io/", "io.cilium/", "kube-vip.io/", "gke.io/", "cloud.google.com/l4",
		"cloud.google.com/network-tier", "service.beta.kubernetes.io/", "load-balancer", "loadbalancer",
	}
	controllerWrittenAnnotations = []string{"/ip-allocated-from-pool", "/vipHost", "/load-balancer-address"}
)

func (i implementation) claims(svc *corev1.Service) bool {
	if i.label != "" && svc.Labels["implementation"] == i.label {
		return true
	}
	return slices.ContainsFunc(svc.Finalizers, func(finalizer string) bool {
		return slices.ContainsFunc(i.finalizers, func(prefix string) bool { return strings.HasPrefix(finalizer, prefix) })
	})
}

func (i implementation) leftTrace(svc *corev1.Service, seen []observation) bool {
	return i.claims(svc) ||
		slices.Contains(i.classes, loadBalancerClass(svc)) ||
		slices.ContainsFunc(i.annotations, func(key string) bool { return svc.Annotations[key] != "" }) ||
		slices.ContainsFunc(seen, func(o observation) bool {
			return slices.Contains(i.sources, o.source) || o.signal != nil && o.signal.by == i.name
		})
}

// claimed reports whether a controller has put its finalizer or label on the Service.
func claimed(svc *corev1.Service) bool {
	return slices.ContainsFunc(implementations, func(i implementation) bool { return i.claims(svc) })
}

// identify names the implementation that left a trace, or returns "".
func identify(svc *corev1.Service, seen []observation) string {
	for _, i := range implementations {
		if i.leftTrace(svc, seen) {
			return i.name
		}
	}
	return ""
}

func loadBalancerClass(svc *corev1.Service) string { return ptr.Deref(svc.Spec.LoadBalancerClass, "") }

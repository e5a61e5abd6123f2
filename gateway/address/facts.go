package address

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Facts is what was observed about a Service. [Gather] and [GatherAll] fill it,
// and also record which look-ups were refused: those count as unknown, not as empty.
type Facts struct {
	Service *corev1.Service
	// Events are those about the Service.
	Events []corev1.Event
	// Nodes are the cluster's.
	Nodes []corev1.Node
	// Pods are those that the Service selects.
	Pods []corev1.Pod

	k3sPods        []corev1.Pod
	services       []corev1.Service
	metalLBPools   []pool
	ciliumPools    []pool
	advertisements []metav1.PartialObjectMetadata
	outcomes
}

// IngressFacts is what was observed about an Ingress. [GatherIngress] fills it.
type IngressFacts struct {
	Ingress *networkingv1.Ingress
	// Classes are the cluster's.
	Classes []networkingv1.IngressClass
	// Events are those about the Ingress.
	Events []corev1.Event
	// Controller is about the controller's own Service, which is nil if none was found.
	Controller Facts

	services []corev1.Service // all that have the controller's labels
	outcomes
}

// A lookup is one list request, named as it appears in the evidence.
type lookup string

const (
	ownEventList    lookup = "the Service's Events"
	ownPods         lookup = "the Service's Pods"
	nodes           lookup = "Nodes"
	services        lookup = "other Services"
	k3sPodList      lookup = "k3s svclb Pods"
	metalLBPoolList lookup = "MetalLB pools"
	ciliumPoolList  lookup = "Cilium pools"
	l2Adverts       lookup = "MetalLB L2Advertisements"
	bgpAdverts      lookup = "MetalLB BGPAdvertisements"

	classList          lookup = "IngressClasses"
	ingressEventList   lookup = "the Ingress's Events"
	controllerServices lookup = "the controller's Services"
)

type outcome int

const (
	notAsked outcome = iota
	listed
	forbidden
	notServed
)

// outcomes records how each look-up went.
type outcomes map[lookup]outcome

func (o outcomes) found(l lookup) bool   { return o[l] == listed }
func (o outcomes) refused(l lookup) bool { return o[l] == forbidden }

// A pool is a MetalLB IPAddressPool or a CiliumLoadBalancerIPPool.
type pool struct {
	Metadata struct {
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		Addresses  []string `json:"addresses"`
		AutoAssign *bool    `json:"autoAssign"`
	} `json:"spec"`
	// MetalLB reports these counts from version 0.15.
	Status struct {
		AssignedIPv4  int64 `json:"assignedIPv4"`
		AssignedIPv6  int64 `json:"assignedIPv6"`
		AvailableIPv4 int64 `json:"availableIPv4"`
		AvailableIPv6 int64 `json:"availableIPv6"`
	} `json:"status"`
}

func (p pool) full() bool {
	s := p.Status
	return s.AvailableIPv4 == 0 && s.AvailableIPv6 == 0 && (s.AssignedIPv4 > 0 || s.AssignedIPv6 > 0)
}

func (f Facts) metalLBHasNoPool() bool { return f.found(metalLBPoolList) && len(f.metalLBPools) == 0 }
func (f Facts) metalLBIsFull() bool    { return every(f.metalLBPools, pool.full) }

func (f Facts) excludesEveryNode() bool { return every(f.Nodes, isExcluded) }

func (f Facts) hasReadyPod() bool   { return slices.ContainsFunc(f.Pods, podReady) }
func (f Facts) lacksReadyPod() bool { return f.found(ownPods) && !f.hasReadyPod() }

func isLoadBalancer(f Facts) bool { return f.Service.Spec.Type == corev1.ServiceTypeLoadBalancer }
func isNodePort(f Facts) bool     { return f.Service.Spec.Type == corev1.ServiceTypeNodePort }
func hasOpenStackID(f Facts) bool { return f.Service.Annotations[openStackID] != "" }
func lacksLocalPod(f Facts) bool  { return isLocal(f.Service) && f.lacksReadyPod() }

func mixesProtocols(f Facts) bool {
	ports := f.Service.Spec.Ports
	return slices.ContainsFunc(ports, func(p corev1.ServicePort) bool { return p.Protocol != ports[0].Protocol })
}

func isLocal(svc *corev1.Service) bool {
	return svc.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

func isPending(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && len(candidates(Facts{Service: svc})) == 0
}

// every reports whether there are items and all of them pass.
func every[T any](items []T, pass func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !pass(item) })
}

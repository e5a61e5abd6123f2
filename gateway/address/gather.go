package address

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/charm/kube"
)

var (
	metalLBPoolKind = kube.Kind{APIVersion: "metallb.io/v1beta1", Name: "IPAddressPool", Resource: "ipaddresspools"}
	l2AdvertKind    = kube.Kind{APIVersion: "metallb.io/v1beta1", Name: "L2Advertisement", Resource: "l2advertisements"}
	bgpAdvertKind   = kube.Kind{APIVersion: "metallb.io/v1beta1", Name: "BGPAdvertisement", Resource: "bgpadvertisements"}
	ciliumPoolKinds = []kube.Kind{
		{APIVersion: "cilium.io/v2", Name: "CiliumLoadBalancerIPPool", Resource: "ciliumloadbalancerippools", ClusterScoped: true},
		{APIVersion: "cilium.io/v2alpha1", Name: "CiliumLoadBalancerIPPool", Resource: "ciliumloadbalancerippools", ClusterScoped: true},
	}
)

// Gather reads what the diagnosis of svc depends on, which is nothing for a
// ClusterIP Service or a LoadBalancer that has an address. A look-up that is
// forbidden, or of a kind that is not served, is recorded and is no error.
func Gather(ctx context.Context, c *kube.Client, svc *corev1.Service) (Facts, error) {
	return Memory{}.Gather(ctx, c, svc)
}

// GatherAll is [Gather], and also reads what only evidence and hints need,
// some of it across the whole cluster.
func GatherAll(ctx context.Context, c *kube.Client, svc *corev1.Service) (Facts, error) {
	g := newGatherer(c, svc)
	g.forDiagnosis(ctx)
	g.forHints(ctx)
	return g.Facts, g.err
}

// GatherIngress reads what the diagnosis of ing depends on. ing may be nil. A
// look-up that is forbidden is recorded and is no error.
func GatherIngress(ctx context.Context, c *kube.Client, ing *networkingv1.Ingress) (IngressFacts, error) {
	return gatherIngress(ctx, c, ing, Memory{})
}

func gatherIngress(ctx context.Context, c *kube.Client, ing *networkingv1.Ingress, last Memory) (IngressFacts, error) {
	g := newGatherer(c, nil)
	f := IngressFacts{Ingress: ing, outcomes: g.outcomes}
	if ing == nil {
		return f, nil
	}
	list(ctx, g, classList, &f.Classes, kube.Query{Kind: kube.IngressClass})
	class, _ := f.class()
	knowsController := class != nil && controllerSelector(class) != ""
	read := func(g *gatherer) {
		list(ctx, g, ingressEventList, &f.Events, eventQuery(ing))
		if knowsController {
			list(ctx, g, controllerServices, &f.services, kube.Query{Kind: kube.Service, Labels: controllerSelector(class)})
		}
	}
	g.readAhead(ctx, read)
	if read(g); g.err != nil || !knowsController {
		return f, g.err
	}

	proxy := newGatherer(c, controllerService(class, f.services))
	f.Controller.Service, proxy.last = proxy.Service, last
	if proxy.Service != nil && len(f.published()) == 0 {
		proxy.forDiagnosis(ctx)
		if isPending(proxy.Service) {
			proxy.forNodePort(ctx)
		}
		f.Controller = proxy.Facts
	}
	return f, proxy.err
}

// A gatherer makes each look-up once, and none after an error.
type gatherer struct {
	Facts
	client *kube.Client
	last   Memory
	err    error
}

// readAhead makes at the same time the look-ups that read would make if each found nothing.
func (g *gatherer) readAhead(ctx context.Context, read func(*gatherer)) {
	if g.err == nil {
		g.client.ReadAhead(ctx, func(c *kube.Client) { read(newGatherer(c, g.Service)) })
	}
}

func newGatherer(c *kube.Client, svc *corev1.Service) *gatherer {
	return &gatherer{client: c, Facts: Facts{Service: svc, outcomes: outcomes{}}}
}

func (g *gatherer) forDiagnosis(ctx context.Context) {
	svc := g.Service
	switch {
	case svc == nil:
	case isNodePort(g.Facts):
		g.forNodePort(ctx)
	case isPending(svc):
		list(ctx, g, ownEventList, &g.Events, eventQuery(g.Service))
		selector := labels.Set{k3sName: svc.Name, k3sNamespace: svc.Namespace}
		list(ctx, g, k3sPodList, &g.k3sPods, kube.Query{Kind: kube.Pod, Labels: selector.String()})
		if isLocal(svc) && len(g.k3sPods) > 0 {
			g.readPods(ctx)
		}
		if slices.ContainsFunc(g.Events, func(e corev1.Event) bool { return e.Reason == "UnAvailableLoadBalancer" }) {
			g.readNodes(ctx)
		}
		if !claimed(svc) {
			g.readPools(ctx)
		}
	}
}

func (g *gatherer) forHints(ctx context.Context) {
	if g.Service == nil || !isLoadBalancer(g.Facts) {
		return
	}
	list(ctx, g, ownEventList, &g.Events, eventQuery(g.Service))
	g.readNodes(ctx)
	g.readPods(ctx)
	if isPending(g.Service) {
		list(ctx, g, services, &g.services, kube.Query{Kind: kube.Service})
	} else if identify(g.Service, observeEvents(g.Facts, g.Events, 0)) == metalLB {
		list(ctx, g, l2Adverts, &g.advertisements, kube.Query{Kind: l2AdvertKind})
		list(ctx, g, bgpAdverts, &g.advertisements, kube.Query{Kind: bgpAdvertKind})
	}
}

// eventQuery selects by UID, because Events outlive an object of the same name.
func eventQuery(about metav1.Object) kube.Query {
	return kube.Query{Kind: kube.Event, Namespace: about.GetNamespace(), Fields: "involvedObject.uid=" + string(about.GetUID())}
}

func (g *gatherer) readPods(ctx context.Context) {
	if selector := g.Service.Spec.Selector; len(selector) > 0 {
		list(ctx, g, ownPods, &g.Pods, kube.Query{Kind: kube.Pod, Namespace: g.Service.Namespace, Labels: labels.Set(selector).String()})
	}
}

func (g *gatherer) readPools(ctx context.Context) {
	list(ctx, g, metalLBPoolList, &g.metalLBPools, kube.Query{Kind: metalLBPoolKind})
	if g.found(metalLBPoolList) {
		return
	}
	for _, kind := range ciliumPoolKinds {
		list(ctx, g, ciliumPoolList, &g.ciliumPools, kube.Query{Kind: kind})
	}
}

// list appends what q finds, and records how the look-up went.
func list[T any](ctx context.Context, g *gatherer, l lookup, into *[]T, q kube.Query) {
	if g.err != nil || g.found(l) || g.refused(l) {
		return
	}
	items, err := kube.List[T](ctx, g.client, q)
	switch {
	case err == nil:
		g.outcomes[l] = listed
		*into = append(*into, items...)
	case errors.Is(err, kube.ErrForbidden):
		g.outcomes[l] = forbidden
	case errors.Is(err, kube.ErrNoKind):
		g.outcomes[l] = notServed
	default:
		g.err = fmt.Errorf("cannot read %s: %w", l, err)
	}
}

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

	gatewayClassList lookup = "GatewayClasses"
	gatewayEventList lookup = "the Gateway's Events"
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
	return len(items) > 0 && count(items, pass) == len(items)
}

package address

import (
	"fmt"
	"slices"
	"strings"
)

const loopbackHint = "the address is a loopback one, which other machines cannot reach"

func isLoopback(address string) bool {
	c, _ := parse(address)
	return c.ip.IsLoopback()
}

// hintRules returns every fixed hint about a Service.
func hintRules(f Facts, r Result, seen []observation) notes {
	saw := func(reason string) bool {
		return slices.ContainsFunc(seen, func(o observation) bool { return o.reason == reason })
	}
	svc, ready := f.Service, r.State == Ready
	address, usable := parse(r.Address)
	isName := usable && !address.ip.IsValid()
	fromMetalLB := ready && r.Implementation == metalLB
	eventsKnown := f.found(ownEventList) || len(f.Events) > 0
	unannounced := fromMetalLB && eventsKnown && !saw("nodeAssigned") // a speaker's Event
	ciliumDeclined := slices.ContainsFunc(seen, func(o observation) bool { return o.source == ciliumRefused })
	return notes{
		{isLoopback(r.Address), loopbackHint},
		{isName && isLoadBalancer(f), "the address is a DNS name, and a new one may take minutes to resolve"},
		{len(r.Address) > 64, "the name is longer than the 64 characters of a certificate's common name"},
		{
			unannounced && saw("IPAllocated"),
			"MetalLB assigned the address but never announced it, so it may be unreachable; check its speakers and advertisements",
		},
		{unannounced && !saw("IPAllocated"), "no Event shows that MetalLB announced the address, though one may have expired"},
		{
			f.found(l2Adverts) && f.found(bgpAdverts) && len(f.advertisements) == 0,
			"MetalLB announces nothing without an L2Advertisement or BGPAdvertisement, and there is none",
		},
		{fromMetalLB && f.lacksReadyPod(), "MetalLB announces the address only once a Pod of the Service is ready"},
		{
			isLoadBalancer(f) && f.excludesEveryNode(),
			"every node has the label " + excludeNode + ", so a load balancer has nowhere to send traffic",
		},
		{ready && ciliumDeclined, "Cilium met only part of the request"},
		{
			loadBalancerClass(svc) == awsClass && svc.Annotations["service.beta.kubernetes.io/aws-load-balancer-scheme"] == "",
			"this AWS load balancer is internal by default; service.beta.kubernetes.io/aws-load-balancer-scheme=internet-facing makes it public",
		},
		{!ready && isLoadBalancer(f) && mixesProtocols(f), "the Service mixes protocols, which some load balancers refuse"},
		{len(svc.Spec.ExternalIPs) > 0, "spec.externalIPs is not used as an address, since nothing allocates or checks it"},
		{!isLoadBalancer(f) && hasOpenStackID(f), "the annotation " + openStackID + " is left over, and can block a return to LoadBalancer"},
		{ready && isNodePort(f), "the address is a node's: use it with the node port, which admits every source unless a firewall intervenes"},
		{ready && svc.DeletionTimestamp != nil, "the Service is being deleted, and its address will go"},
	}
}

func hints(f Facts, r Result, seen []observation) []string {
	lines := hintRules(f, r, seen).lines()
	for _, o := range seen {
		if o.signal != nil && o.signal.hint != "" && !o.stale {
			lines = append(lines, o.signal.hint)
		}
	}
	for _, entry := range f.Service.Status.LoadBalancer.Ingress {
		for _, p := range entry.Ports {
			if p.Error != nil && strings.TrimSpace(*p.Error) != "" {
				lines = append(lines, fmt.Sprintf("port %d/%s failed: %s", p.Port, p.Protocol, *p.Error))
			}
		}
	}
	return cleanLines(lines)
}

func ingressHints(f IngressFacts, r Result) []string {
	class, _ := f.class()
	failure, message := unresolvedFailure(f)
	fromStatus := r.State == Ready && len(f.published()) > 0
	return notes{
		{r.State == Waiting, "an empty status does not mean that the route is down, so do not restart or recreate anything for it"},
		{r.State == Waiting && class == nil && f.className() == "", "some controllers ignore an Ingress that names no class"},
		{
			r.State != Ready && strings.HasPrefix(f.className(), "gce") && f.Ingress.Annotations[classAnnotation] == "",
			"GCE's controller reads the annotation " + classAnnotation + ", not spec.ingressClassName",
		},
		{fromStatus && failure != nil, "the controller reported a failure, so the routes may be out of date: " + message},
		{fromStatus && isLoopback(r.Address), loopbackHint},
		{f.isClusterIP(r.Address), "the address is the controller's cluster IP, which only the cluster reaches"},
		{
			fromStatus && f.Controller.Service != nil && isNodePort(f.Controller),
			"the controller's Service is a NodePort, so the published address may answer only on its node ports",
		},
	}.lines()
}

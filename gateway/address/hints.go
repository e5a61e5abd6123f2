package address

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// hintInput is everything that a hint may depend on.
type hintInput struct {
	Facts
	Result
	seen []observation
}

func (s hintInput) isLoadBalancer() bool {
	return s.Service.Spec.Type == corev1.ServiceTypeLoadBalancer
}

func (s hintInput) saw(reason string) bool {
	return slices.ContainsFunc(s.seen, func(o observation) bool { return o.reason == reason })
}

// unannounced reports whether MetalLB assigned the address and no speaker is on record as announcing it.
func (s hintInput) unannounced() bool {
	eventsKnown := s.found(ownEventList) || len(s.Events) > 0
	return s.State == Ready && s.Implementation == metalLB && eventsKnown && !s.saw("nodeAssigned")
}

const loopbackHint = "the address is a loopback one, which other machines cannot reach"

func isLoopback(address string) bool {
	c, _ := parse(address)
	return c.ip.IsLoopback()
}

var hintRules = []struct {
	when func(hintInput) bool
	text string
}{
	{func(s hintInput) bool { return isLoopback(s.Address) }, loopbackHint},
	{
		func(s hintInput) bool { c, ok := parse(s.Address); return ok && !c.ip.IsValid() && s.isLoadBalancer() },
		"the address is a DNS name, and a new one may take minutes to resolve",
	},
	{
		func(s hintInput) bool { return len(s.Address) > 64 },
		"the name is longer than the 64 characters of a certificate's common name",
	},
	{
		func(s hintInput) bool { return s.unannounced() && s.saw("IPAllocated") },
		"MetalLB assigned the address but never announced it, so it may be unreachable; check its speakers and advertisements",
	},
	{
		func(s hintInput) bool { return s.unannounced() && !s.saw("IPAllocated") },
		"no Event shows that MetalLB announced the address, though one may have expired",
	},
	{
		func(s hintInput) bool { return s.found(l2Adverts) && s.found(bgpAdverts) && len(s.advertisements) == 0 },
		"MetalLB announces nothing without an L2Advertisement or BGPAdvertisement, and there is none",
	},
	{
		func(s hintInput) bool { return s.State == Ready && s.Implementation == metalLB && s.lacksReadyPod() },
		"MetalLB announces the address only once a Pod of the Service is ready",
	},
	{
		func(s hintInput) bool { return s.isLoadBalancer() && s.excludesEveryNode() },
		"every node has the label " + excludeNode + ", so a load balancer has nowhere to send traffic",
	},
	{
		func(s hintInput) bool {
			return s.State == Ready && slices.ContainsFunc(s.seen, func(o observation) bool { return o.source == ciliumRefused })
		},
		"Cilium met only part of the request",
	},
	{
		func(s hintInput) bool {
			return loadBalancerClass(s.Service) == awsClass && s.Service.Annotations["service.beta.kubernetes.io/aws-load-balancer-scheme"] == ""
		},
		"this AWS load balancer is internal by default; service.beta.kubernetes.io/aws-load-balancer-scheme=internet-facing makes it public",
	},
	{
		func(s hintInput) bool { return s.State != Ready && s.isLoadBalancer() && mixesProtocols(s.Facts) },
		"the Service mixes protocols, which some load balancers refuse",
	},
	{
		func(s hintInput) bool { return len(s.Service.Spec.ExternalIPs) > 0 },
		"spec.externalIPs is not used as an address, since nothing allocates or checks it",
	},
	{
		func(s hintInput) bool { return !s.isLoadBalancer() && hasOpenStackID(s.Facts) },
		"the annotation " + openStackID + " is left over, and can block a return to LoadBalancer",
	},
	{
		func(s hintInput) bool { return isNodePort(s.Facts) && s.State == Ready },
		"the address is a node's: use it with the node port, which admits every source unless a firewall intervenes",
	},
	{
		func(s hintInput) bool { return s.State == Ready && s.Service.DeletionTimestamp != nil },
		"the Service is being deleted, and its address will go",
	},
}

func hints(f Facts, r Result, seen []observation) []string {
	var lines []string
	for _, rule := range hintRules {
		if rule.when(hintInput{f, r, seen}) {
			lines = append(lines, rule.text)
		}
	}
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

package address

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// listLimit bounds the lines of evidence, or the names, of any one sort.
const listLimit = 20

// evidence says what was seen and what could not be.
func evidence(f Facts, seen []observation) []string {
	lines := serviceEvidence(f)
	if f.found(ownEventList) && len(f.Events) == 0 {
		lines = append(lines, "the Service has no Events; they usually expire after an hour")
	}
	for _, o := range seen[max(0, len(seen)-listLimit):] {
		lines = append(lines, o.evidence)
	}
	return cleanLines(slices.Concat(lines, poolEvidence(f), clusterEvidence(f), refusedLookups(f.outcomes)))
}

func refusedLookups(outcomes map[lookup]outcome) []string {
	var lines []string
	for _, l := range slices.Sorted(maps.Keys(outcomes)) {
		switch outcomes[l] {
		case forbidden:
			lines = append(lines, fmt.Sprintf("listing %s was refused, so they are unknown", l))
		case notServed:
			lines = append(lines, fmt.Sprintf("the cluster does not serve %s", l))
		}
	}
	return lines
}

func serviceEvidence(f Facts) []string {
	svc := f.Service
	lines := []string{fmt.Sprintf("Service %s/%s has type %s", svc.Namespace, svc.Name, cmp.Or(svc.Spec.Type, corev1.ServiceTypeClusterIP))}
	if svc.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return lines
	}
	var entries []string
	for _, e := range svc.Status.LoadBalancer.Ingress {
		entries = append(entries, cmp.Or(strings.TrimSpace(e.IP+" "+e.Hostname), "an empty entry"))
	}
	lines = append(lines, "status.loadBalancer holds "+cmp.Or(joinLimited(entries), "nothing"))
	for _, field := range [][2]string{
		{"load balancer class", loadBalancerClass(svc)},
		{"spec.loadBalancerIP", svc.Spec.LoadBalancerIP},
		{"finalizers", joinLimited(svc.Finalizers)},
		{openStackID, svc.Annotations[openStackID]},
		{kubeVIPAddresses, svc.Annotations[kubeVIPAddresses]},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+field[1])
		}
	}
	return lines
}

func poolEvidence(f Facts) []string {
	var lines []string
	if f.metalLBHasNoPool() {
		lines = append(lines, "the cluster serves IPAddressPools, and there is none")
	}
	for _, p := range f.metalLBPools[:min(len(f.metalLBPools), listLimit)] {
		line := fmt.Sprintf("MetalLB pool %s holds %s", p.Metadata.Name, joinLimited(p.Spec.Addresses))
		if p.full() {
			line += ", all in use"
		}
		if !ptr.Deref(p.Spec.AutoAssign, true) {
			line += ", given only on request"
		}
		lines = append(lines, line)
	}
	if f.found(ciliumPoolList) {
		var names []string
		for _, p := range f.ciliumPools {
			names = append(names, p.Metadata.Name)
		}
		lines = append(lines, "Cilium pools: "+cmp.Or(joinLimited(names), "none"))
	}
	return lines
}

func clusterEvidence(f Facts) []string {
	var lines, holders []string
	for _, other := range f.services {
		if address, _ := choose(Facts{Service: &other}, ""); address != "" && other.Spec.Type == corev1.ServiceTypeLoadBalancer {
			holders = append(holders, fmt.Sprintf("%s/%s (%s)", other.Namespace, other.Name, address))
		}
	}
	if f.found(services) {
		lines = append(lines, "LoadBalancer Services with an address: "+cmp.Or(joinLimited(holders), "none"))
	}
	if f.found(nodes) {
		line := fmt.Sprintf("ready Nodes: %d of %d", count(f.Nodes, nodeReady), len(f.Nodes))
		if len(f.Nodes) > 0 {
			if provider, _, ok := strings.Cut(f.Nodes[0].Spec.ProviderID, "://"); ok {
				line += ", from the provider " + provider
			}
		}
		lines = append(lines, line)
	}
	if f.found(ownPods) {
		lines = append(lines, fmt.Sprintf("ready Pods: %d of %d", count(f.Pods, podReady), len(f.Pods)))
	}
	return lines
}

func count[T any](items []T, pass func(T) bool) (n int) {
	for _, item := range items {
		if pass(item) {
			n++
		}
	}
	return n
}

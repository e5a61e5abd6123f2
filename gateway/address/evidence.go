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
	return cleanLines(slices.Concat(lines, metalLBEvidence(f), clusterEvidence(f), refusedLookups(f.outcomes)))
}

func refusedLookups(all outcomes) []string {
	var lines []string
	for _, l := range slices.Sorted(maps.Keys(all)) {
		switch all[l] {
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
	lines := []string{fmt.Sprintf("Service %s has type %s", nameOf(*svc), cmp.Or(svc.Spec.Type, corev1.ServiceTypeClusterIP))}
	if !isLoadBalancer(f) {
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

func metalLBEvidence(f Facts) []string {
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
	return lines
}

func clusterEvidence(f Facts) []string {
	var holders []string
	for _, other := range f.services {
		if address, _ := choose(Facts{Service: &other}, ""); address != "" && other.Spec.Type == corev1.ServiceTypeLoadBalancer {
			holders = append(holders, fmt.Sprintf("%s (%s)", nameOf(other), address))
		}
	}
	readyNodes := fmt.Sprintf("ready Nodes: %d of %d", count(f.Nodes, nodeReady), len(f.Nodes))
	if len(f.Nodes) > 0 {
		if provider, _, ok := strings.Cut(f.Nodes[0].Spec.ProviderID, "://"); ok {
			readyNodes += ", from the provider " + provider
		}
	}
	pools := describeEach(f.ciliumPools, func(p pool) string { return p.Metadata.Name })
	return notes{
		{f.found(ciliumPoolList), "Cilium pools: " + cmp.Or(joinLimited(pools), "none")},
		{f.found(services), "LoadBalancer Services with an address: " + cmp.Or(joinLimited(holders), "none")},
		{f.found(nodes), readyNodes},
		{f.found(ownPods), fmt.Sprintf("ready Pods: %d of %d", count(f.Pods, podReady), len(f.Pods))},
	}.lines()
}

func ingressEvidence(f IngressFacts) []string {
	ing := f.Ingress
	lines := []string{fmt.Sprintf("Ingress %s/%s asks for the class %s", ing.Namespace, ing.Name, f.className())}
	if f.className() == "" {
		lines[0] = fmt.Sprintf("Ingress %s/%s names no class", ing.Namespace, ing.Name)
	}
	if class, problem := f.class(); class != nil {
		lines = append(lines, fmt.Sprintf("IngressClass %s has the controller %s", class.Name, class.Spec.Controller))
	} else if !f.refused(classList) {
		lines = append(lines, problem)
	}

	var entries []string
	for _, e := range ing.Status.LoadBalancer.Ingress {
		entry := cmp.Or(strings.TrimSpace(e.IP+" "+e.Hostname), "an empty entry")
		if f.isClusterIP(e.IP) {
			entry += " (the controller's cluster IP)"
		}
		entries = append(entries, entry)
	}
	lines = append(lines, "the Ingress's status holds "+cmp.Or(joinLimited(entries), "nothing"))

	events := eventsAbout(f.Events, ing.UID)
	for _, e := range events[max(0, len(events)-listLimit):] {
		lines = append(lines, describeEvent(e)+": "+e.Message)
	}
	return slices.Concat(lines, controllerEvidence(f), refusedLookups(f.outcomes))
}

func controllerEvidence(f IngressFacts) []string {
	if svc := f.Controller.Service; svc != nil {
		return []string{fmt.Sprintf("the controller's own Service is %s, of type %s", nameOf(*svc), svc.Spec.Type)}
	}
	class, _ := f.class()
	if class == nil || !f.found(controllerServices) {
		return nil
	}
	if len(f.services) == 0 {
		return []string{"no Service matches " + controllerSelector(class)}
	}
	names := describeEach(f.services, nameOf)
	return []string{"cannot tell which Service, if any, takes the controller's web traffic: " + joinLimited(names)}
}

func count[T any](items []T, pass func(T) bool) (n int) {
	for _, item := range items {
		if pass(item) {
			n++
		}
	}
	return n
}

package address

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

// A candidate is a usable address or DNS name.
type candidate struct {
	text     string
	ip       netip.Addr // invalid for a name
	internal bool       // a node's InternalIP
}

// parse returns the canonical form of an address or name that a client could use.
func parse(text string) (candidate, bool) {
	if ip, err := netip.ParseAddr(text); err == nil {
		usable := ip.Zone() == "" && !ip.Unmap().IsUnspecified() && !ip.Unmap().IsMulticast()
		return candidate{text: ip.Unmap().String(), ip: ip.Unmap()}, usable
	}
	name := strings.ToLower(strings.TrimSuffix(text, "."))
	malformedIP := strings.Trim(name, "0123456789.") == ""
	return candidate{text: name}, !malformedIP && len(validation.IsDNS1123Subdomain(name)) == 0
}

func parseIP(text string) (candidate, bool) {
	c, ok := parse(text)
	return c, ok && c.ip.IsValid()
}

func (c candidate) family() corev1.IPFamily {
	if c.ip.Is4() {
		return corev1.IPv4Protocol
	}
	return corev1.IPv6Protocol
}

// choose returns the address to publish and all that are usable. The order of addresses in a
// status is not stable, so the published one is kept for as long as it is listed.
func choose(f Facts, published string) (string, []string) {
	primary := corev1.IPv4Protocol
	if families := f.Service.Spec.IPFamilies; len(families) > 0 {
		primary = families[0]
	}
	return pick(candidates(f), primary, published)
}

func pick(found []candidate, primary corev1.IPFamily, published string) (string, []string) {
	if len(found) == 0 {
		return "", nil
	}
	all := describeEach(found, func(c candidate) string { return c.text })
	slices.Sort(all)
	all = slices.Compact(all)
	if slices.Contains(all, published) {
		return published, all
	}
	rank := func(c candidate) (r int) {
		for _, drawback := range []bool{c.ip.IsLoopback(), !c.ip.IsValid(), c.internal, c.family() != primary} {
			r *= 2
			if drawback {
				r++
			}
		}
		return r
	}
	return slices.MinFunc(found, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), a.ip.Compare(b.ip), cmp.Compare(a.text, b.text))
	}).text, all
}

func candidates(f Facts) []candidate {
	var found []candidate
	add := func(c candidate, ok bool) {
		if ok {
			found = append(found, c)
		}
	}
	switch spec := f.Service.Spec; spec.Type {
	case corev1.ServiceTypeLoadBalancer:
		for _, entry := range f.Service.Status.LoadBalancer.Ingress {
			add(parseIP(entry.IP))
			add(parse(entry.Hostname))
		}
	case corev1.ServiceTypeNodePort:
		for _, a := range nodeAddresses(f) {
			c, ok := parseIP(a.Address)
			c.internal = a.Type == corev1.NodeInternalIP
			isNodeIP := c.internal || a.Type == corev1.NodeExternalIP
			familyServed := len(spec.IPFamilies) == 0 || slices.Contains(spec.IPFamilies, c.family())
			add(c, ok && isNodeIP && familyServed)
		}
	case corev1.ServiceTypeExternalName:
		add(parse(spec.ExternalName))
	default:
		add(parseIP(spec.ClusterIP))
		for _, ip := range spec.ClusterIPs {
			add(parseIP(ip))
		}
	}
	return found
}

// nodeAddresses returns the addresses of the nodes that can take traffic for
// the Service. Where Nodes cannot be read, its Pods say where they run.
func nodeAddresses(f Facts) []corev1.NodeAddress {
	var preferred, excluded []corev1.NodeAddress
	hosts := map[string]bool{}
	for _, pod := range f.Pods {
		hosts[pod.Spec.NodeName] = hosts[pod.Spec.NodeName] || podReady(pod)
		hostTakesTraffic := pod.DeletionTimestamp == nil && (podReady(pod) || !isLocal(f.Service))
		if f.refused(nodes) && hostTakesTraffic {
			for _, host := range append([]corev1.HostIP{{IP: pod.Status.HostIP}}, pod.Status.HostIPs...) {
				preferred = append(preferred, corev1.NodeAddress{Type: corev1.NodeInternalIP, Address: host.IP})
			}
		}
	}
	for _, node := range f.Nodes {
		switch {
		case !nodeReady(node), isLocal(f.Service) && !hosts[node.Name]:
		case isExcluded(node):
			excluded = append(excluded, node.Status.Addresses...)
		default:
			preferred = append(preferred, node.Status.Addresses...)
		}
	}
	if len(preferred) == 0 {
		return excluded
	}
	return preferred
}

func nodeReady(node corev1.Node) bool {
	return node.DeletionTimestamp == nil && slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

func isExcluded(node corev1.Node) bool { return metav1.HasLabel(node.ObjectMeta, excludeNode) }

func podReady(pod corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && podCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue
}

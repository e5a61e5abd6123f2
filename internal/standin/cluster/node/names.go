package node

import (
	"cmp"
	"net"
	"net/netip"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// clusterName matches a cluster name that is followed by a port.
var clusterName = regexp.MustCompile(`[a-z0-9][a-z0-9.-]*\.svc(?:\.cluster\.local)?\.?:[0-9]+`)

// resolve turns a match of clusterName into an address and port. A name that
// does not resolve gets a port that refuses, so that no DNS query is ever made for it.
func (s *StandIn) resolve(nameAndPort string) string {
	name, port, _ := strings.Cut(nameAndPort, ":")
	labels := strings.Split(name[:strings.LastIndex(name, ".svc")], ".")
	if ip, err := netip.ParseAddr(s.lookUp(labels)); err == nil && ip.IsLoopback() {
		return net.JoinHostPort(ip.String(), port)
	}
	return netip.AddrPortFrom(s.config.PodRange.Addr(), 1).String()
}

// lookUp takes the labels SERVICE, NAMESPACE or POD, SERVICE, NAMESPACE.
func (s *StandIn) lookUp(labels []string) string {
	if len(labels) != 2 && len(labels) != 3 {
		return ""
	}
	service, ok := s.view.services.get(labels[len(labels)-1], labels[len(labels)-2])
	if !ok {
		return ""
	}
	if service.Spec.ClusterIP != corev1.ClusterIPNone {
		if len(labels) == 2 {
			return service.Spec.ClusterIP
		}
		return ""
	}
	for _, pod := range endpoints(service, s.view.pods.list()) {
		if len(labels) == 2 || labels[0] == hostname(pod) {
			return pod.Status.PodIP
		}
	}
	return ""
}

func hostname(pod *corev1.Pod) string { return cmp.Or(pod.Spec.Hostname, pod.Name) }

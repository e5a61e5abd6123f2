package backend

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/gateway/internal/spec"
)

// Service returns the Service in front of the proxy, with only the fields that
// fit its type: the API server refuses the others once the type has changed.
func Service(s spec.Spec) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: s.Name, Labels: Selector(s), Annotations: maps.Clone(s.Annotations)},
		Spec:       corev1.ServiceSpec{Type: s.ServiceType, Selector: Selector(s)},
	}
	external := s.ServiceType != corev1.ServiceTypeClusterIP
	for _, l := range s.ServicePorts() {
		port := corev1.ServicePort{Name: l.Name, Port: int32(l.Port), Protocol: l.Protocol, TargetPort: intstr.FromInt(l.PodPort)}
		if external {
			port.NodePort = int32(l.NodePort)
		}
		service.Spec.Ports = append(service.Spec.Ports, port)
	}
	if s.IPFamilyPolicy != "" {
		service.Spec.IPFamilyPolicy = &s.IPFamilyPolicy
	}
	if external {
		service.Spec.ExternalTrafficPolicy = s.ExternalTrafficPolicy
	}
	if s.ServiceType == corev1.ServiceTypeLoadBalancer {
		service.Spec.LoadBalancerSourceRanges = s.SourceRanges
		if s.LoadBalancerClass != "" {
			service.Spec.LoadBalancerClass = &s.LoadBalancerClass
		}
	}
	return service
}

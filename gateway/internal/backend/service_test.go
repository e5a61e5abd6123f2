package backend

import (
	"testing"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/gateway/internal/spec"
)

func TestServiceHasOnlyTheFieldsOfItsType(t *testing.T) {
	t.Parallel()
	ports := func(nodePort int32) []corev1.ServicePort {
		return []corev1.ServicePort{
			{Name: "http", Port: 80, Protocol: "TCP", TargetPort: intstr.FromInt(8080), NodePort: nodePort},
			{Name: "dns", Port: 53, Protocol: "UDP", TargetPort: intstr.FromInt(20053)},
		}
	}
	for _, want := range []corev1.ServiceSpec{
		{Type: "ClusterIP", Ports: ports(0)},
		{Type: "NodePort", Ports: ports(30080), ExternalTrafficPolicy: "Local"},
		{
			Type: "LoadBalancer", Ports: ports(30080), ExternalTrafficPolicy: "Local",
			LoadBalancerClass: new("example.com/lb"), LoadBalancerSourceRanges: []string{"192.0.2.0/24"},
		},
	} {
		t.Run(string(want.Type), func(t *testing.T) {
			t.Parallel()
			got := Service(spec.Config{Namespace: "shop", Options: spec.Options{
				Name: "front", ServiceType: want.Type, Annotations: map[string]string{"a": "b"},
				LoadBalancerClass: "example.com/lb", SourceRanges: []string{"192.0.2.0/24"},
				ExternalTrafficPolicy: "Local", IPFamilyPolicy: "PreferDualStack",
			}, Listeners: []spec.Listener{
				{Name: "http", Port: 80, Protocol: "TCP", PodPort: 8080, NodePort: 30080},
				{Name: "dns", Port: 53, Protocol: "UDP", PodPort: 20053},
			}})
			want.Selector = map[string]string{"lintel.dev/proxy": "front", "lintel.dev/model": "shop"}
			want.IPFamilyPolicy = new(corev1.IPFamilyPolicyPreferDualStack)
			meta := metav1.ObjectMeta{Name: "front", Labels: want.Selector, Annotations: map[string]string{"a": "b"}}
			assert.Equal(t, &corev1.Service{ObjectMeta: meta, Spec: want}, got)
		})
	}
}

func TestServiceLeavesUnsetFieldsToTheCluster(t *testing.T) {
	t.Parallel()
	s := spec.Config{Options: spec.Options{ServiceType: "LoadBalancer"}}
	assert.Equal(t, corev1.ServiceSpec{Type: "LoadBalancer", Selector: Selector(s)}, Service(s).Spec)
}

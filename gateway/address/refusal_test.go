package address

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func (s site) explain(svc *corev1.Service, err error) string {
	s.t.Helper()
	require.Error(s.t, err)
	summary, ok := Refusal(s.t.Context(), s.connect(), svc, fmt.Errorf("cannot apply the Service: %w", err))
	require.True(s.t, ok, err)
	assert.LessOrEqual(s.t, len(summary), 100)
	return summary
}

func (s site) refuse(svc *corev1.Service) string {
	s.t.Helper()
	_, err := s.Client.CoreV1().Services(s.namespace).Create(s.t.Context(), svc, metav1.CreateOptions{})
	return s.explain(svc, err)
}

func TestRefusalOfAnInvalidService(t *testing.T) {
	t.Parallel()
	type spec = corev1.ServiceSpec
	tests := map[string]func(*spec){
		"node port 80 is out of range; choose one in 30000-32767": func(s *spec) { s.Ports[0].NodePort = 80 },
		"node port 30011 is held by another port of this Service": func(s *spec) {
			s.Ports = []corev1.ServicePort{{Name: "a", Port: 1, NodePort: 30011}, {Name: "b", Port: 2, NodePort: 30011}}
		},
		"a ClusterIP Service has no node ports": func(s *spec) { s.Type, s.Ports[0].NodePort = "ClusterIP", 30012 },
		"source ranges need type LoadBalancer":  func(s *spec) { s.LoadBalancerSourceRanges = []string{"192.0.2.0/24"} },
		"the cluster lacks the IP family":       func(s *spec) { s.IPFamilyPolicy = new(corev1.IPFamilyPolicyRequireDualStack) },
		"invalid Service: spec.ports[0].port":   func(s *spec) { s.Ports[0].Port = 70000 },
	}
	for want, edit := range tests {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, clustertest.Shared(t))
			svc := s.manifest("edge", "NodePort")
			edit(&svc.Spec)
			assert.Contains(t, s.refuse(svc), want)
		})
	}
}

func TestRefusalNamesTheHolderOfANodePort(t *testing.T) {
	t.Parallel()
	theirs, ours := newSite(t, clustertest.Shared(t)), newSite(t, clustertest.Shared(t))
	port := theirs.create(theirs.manifest("holder", "NodePort")).Spec.Ports[0].NodePort
	svc := ours.manifest("edge", "NodePort")
	svc.Spec.Ports[0].NodePort = port
	assert.Equal(t, fmt.Sprintf("node port %d is held by %s/holder; free it or choose another", port, theirs.namespace), ours.refuse(svc))
	stranger, _ := ours.asStranger()
	assert.Contains(t, stranger.refuse(svc), "is held by another Service")
}

func TestRefusalOfAChange(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	created := s.create(s.manifest("edge", "LoadBalancer"))
	for want, edit := range map[string]func(*corev1.ServiceSpec){
		"class cannot change": func(s *corev1.ServiceSpec) { s.LoadBalancerClass = new("example.com/lb") },
		"is given to two ports": func(s *corev1.ServiceSpec) {
			s.Ports = append(s.Ports, corev1.ServicePort{Name: "b", Port: 81, NodePort: s.Ports[0].NodePort})
		},
	} {
		svc := created.DeepCopy()
		edit(&svc.Spec)
		_, err := s.Client.CoreV1().Services(s.namespace).Update(t.Context(), svc, metav1.UpdateOptions{})
		assert.Contains(t, s.explain(svc, err), want)
	}
}

func TestRefusalWhenNodePortsRunOut(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Start(t, cluster.Options{NodePorts: "30000-30003"}))
	svc := s.manifest("edge", "NodePort")
	for port := range int32(4) {
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{Name: fmt.Sprint("p", port), Port: 1000 + port})
	}
	assert.Equal(t, "the cluster has no free node port; free one or widen the range", s.refuse(svc))
}

func TestRefusalByQuota(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	quotas := s.Client.CoreV1().ResourceQuotas(s.namespace)
	none := corev1.ResourceList{corev1.ResourceServicesLoadBalancers: resource.MustParse("0")}
	quota, err := quotas.Create(t.Context(), &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: "lean"}, Spec: corev1.ResourceQuotaSpec{Hard: none},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none}
	_, err = quotas.UpdateStatus(t.Context(), quota, metav1.UpdateOptions{})
	require.NoError(t, err)

	svc := s.manifest("edge", "LoadBalancer")
	var refused error
	require.Eventually(t, func() bool {
		_, refused = s.Client.CoreV1().Services(s.namespace).Create(t.Context(), svc, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return refused != nil && !strings.Contains(refused.Error(), "status unknown")
	}, time.Minute, 50*time.Millisecond)
	assert.Equal(t, "quota lean allows no more services.loadbalancers; raise it or change the type", s.explain(svc, refused))
}

func TestRefusalByMessage(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	for message, want := range map[string]string{
		`admission webhook "gate.example.com" denied the request: no public Services`:             "a policy refuses the Service: no public Services",
		`services "edge" is forbidden: Use of external IPs is denied by admission control`:        "the cluster forbids externalIPs; remove them",
		`Internal error occurred: failed calling webhook "mservice.elbv2.k8s.aws": no endpoints`:  "",
		`services "edge" is forbidden: User "edge" cannot patch resource "services" in API group`: "",
		`context deadline exceeded`: "",
	} {
		got, ok := Refusal(t.Context(), s.connect(), s.manifest("edge", "LoadBalancer"), errors.New(message))
		assert.Equal(t, want, got)
		assert.Equal(t, want != "", ok, message)
	}
}

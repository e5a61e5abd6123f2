package address

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func TestControllerSelectorsParse(t *testing.T) {
	t.Parallel()
	for _, c := range controllers {
		_, err := labels.Parse(controllerSelector(&networkingv1.IngressClass{Spec: networkingv1.IngressClassSpec{Controller: c.id}}))
		assert.NoError(t, err, c.name)
	}
}

func TestControllerSelectorFindsKongsGateway(t *testing.T) {
	t.Parallel()
	for classPart, proxyPart := range map[string]string{"kong": "kong", "controller": "gateway"} {
		selector, err := labels.Parse(controllerSelector(&networkingv1.IngressClass{
			ObjectMeta: metav1.ObjectMeta{Labels: labels.Set{nameLabel: classPart, instanceLabel: "one"}},
			Spec:       networkingv1.IngressClassSpec{Controller: "ingress-controllers.konghq.com/kong"},
		}))
		require.NoError(t, err)
		assert.True(t, selector.Matches(labels.Set{nameLabel: proxyPart, instanceLabel: "one"}), selector)
		assert.False(t, selector.Matches(labels.Set{nameLabel: proxyPart, instanceLabel: "two"}), selector)
	}
}

func TestFrontService(t *testing.T) {
	t.Parallel()
	type services = []corev1.Service
	service := func(path string, kind corev1.ServiceType, port int32) corev1.Service {
		namespace, name, _ := strings.Cut(path, "/")
		return corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
			Spec:       corev1.ServiceSpec{Type: kind, Ports: []corev1.ServicePort{{Port: port}}},
		}
	}
	two := services{service("a/one", "NodePort", 80), service("b/two", "NodePort", 80)}
	tests := map[string]struct {
		services      services
		release, want string
	}{
		"none":                           {},
		"not a webhook or metrics":       {services: services{service("a/admission", "ClusterIP", 443), service("a/metrics", "NodePort", 9100)}},
		"the one that reaches furthest":  {services: services{two[0], service("a/outer", "LoadBalancer", 443)}, want: "outer"},
		"no guess between installations": {services: two},
		"the class's own release":        {services: two, release: "b", want: "two"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			class := &networkingv1.IngressClass{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{helmNamespace: tt.release}}}
			got := ""
			if front := controllerService(class, tt.services); front != nil {
				got = front.Name
			}
			assert.Equal(t, tt.want, got)
		})
	}
}

func TestGatherIngressFindsTheControllersService(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	release := map[string]string{nameLabel: "ingress-nginx", instanceLabel: s.namespace}
	_, err := s.Client.NetworkingV1().IngressClasses().Create(t.Context(), &networkingv1.IngressClass{
		ObjectMeta: metav1.ObjectMeta{Name: s.namespace, Labels: release}, Spec: networkingv1.IngressClassSpec{Controller: "k8s.io/ingress-nginx"},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	for name, extra := range map[string]labels.Set{"controller": nil, "other": {instanceLabel: "other"}, "charm": {"app.kubernetes.io/managed-by": "juju"}} {
		svc := s.manifest(name, "LoadBalancer")
		svc.Labels = labels.Merge(release, extra)
		s.report(s.create(svc), "AllocationFailed", "no available IPs")
	}
	ing := unpublished(asksFor(&s.namespace, "")).Ingress

	f, err := GatherIngress(t.Context(), s.connect(), ing)
	require.NoError(t, err)
	r := DiagnoseIngress(f, Options{Now: start})
	assert.Equal(t, "ingress-nginx", r.Implementation)
	assert.Contains(t, r.Evidence, "Service "+s.namespace+"/controller has no address (PoolExhausted): MetalLB pool is used up; widen it or free an address")

	stranger, _ := s.asStranger()
	f, err = GatherIngress(t.Context(), stranger.connect(), ing)
	require.NoError(t, err)
	assert.Equal(t, Cause("Unpublished"), DiagnoseIngress(f, Options{Now: start}).Cause)
}

package cluster

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func (c *Cluster) startIngressController(ctx context.Context) error {
	fmt.Fprintln(c.progress, "Starting the ingress controller")
	meta := traefikMeta("traefik")
	class := &networkingv1.IngressClass{ObjectMeta: meta, Spec: networkingv1.IngressClassSpec{Controller: "traefik.io/ingress-controller"}}
	if _, err := c.Client.NetworkingV1().IngressClasses().Create(ctx, class, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("cannot create the IngressClass: %w", err)
	}
	service := corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, Ports: []corev1.ServicePort{
		{Name: "web", Port: 80, NodePort: 30080, TargetPort: intstr.FromInt32(8000)},
		{Name: "websecure", Port: 443, NodePort: 30443, TargetPort: intstr.FromInt32(8443)},
	}}
	return c.startTraefik(ctx, "traefik", service, "--providers.kubernetesingress=true", "--providers.kubernetesingress.nativelbbydefault=true")
}

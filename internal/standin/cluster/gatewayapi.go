package cluster

import (
	"context"
	"fmt"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/dynamic"

	"github.com/lintel/lintel/internal/standin/programs"
)

const gatewayControllerNamespace = "traefik-gateway"

// InstallGatewayAPI installs the standard CRDs of one of [programs.GatewayAPIReleases].
func (c *Cluster) InstallGatewayAPI(ctx context.Context, release string) error {
	fmt.Fprintln(c.progress, "Installing the CRDs of Gateway API", release)
	dir, err := programs.GatewayAPICRDs(ctx, release)
	if err != nil {
		return err
	}
	return c.installCRDs(ctx, filepath.Join(dir, "*.yaml"))
}

func (c *Cluster) startGatewayController(ctx context.Context) error {
	fmt.Fprintln(c.progress, "Starting the Gateway controller")
	// Traefik 3.7 serves nothing without this CRD, which release 1.4 lacks.
	latest, err := programs.GatewayAPICRDs(ctx, programs.GatewayAPIReleases[0])
	if err != nil {
		return err
	}
	if err := c.installCRDs(ctx, filepath.Join(latest, "gateway.networking.k8s.io_tlsroutes.yaml")); err != nil {
		return err
	}
	client, err := dynamic.NewForConfig(c.Config)
	if err != nil {
		return fmt.Errorf("cannot connect to the API server: %w", err)
	}
	classes := schema.GroupVersionResource{Group: "gateway.networking.k8s.io", Version: "v1", Resource: "gatewayclasses"}
	class := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"controllerName": "traefik.io/gateway-controller"}}}
	class.SetGroupVersionKind(classes.GroupVersion().WithKind("GatewayClass"))
	class.SetName(traefikName)
	class.SetLabels(traefikMeta(gatewayControllerNamespace).Labels)
	if _, err := client.Resource(classes).Create(ctx, class, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("cannot create the GatewayClass: %w", err)
	}

	// Only root could forward the chart's ports, which are 80 and 443.
	service := corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{
		{Name: "web", Port: 8080, NodePort: 31080, TargetPort: intstr.FromString("web")},
		{Name: "websecure", Port: 8443, NodePort: 31443, TargetPort: intstr.FromString("websecure")},
	}}
	const provider = "--providers.kubernetesgateway"
	return c.startTraefik(ctx, gatewayControllerNamespace, service, provider+"=true", provider+".nativelbbydefault=true",
		provider+".statusaddress.service.name="+traefikName, provider+".statusaddress.service.namespace="+gatewayControllerNamespace)
}

package cluster

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// traefikName names a controller's class, Service and Deployment.
const traefikName = "traefik"

// traefikMeta has the labels that Traefik's Helm chart gives a release in a namespace.
func traefikMeta(namespace string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: traefikName, Labels: map[string]string{
		"app.kubernetes.io/name": "traefik", "app.kubernetes.io/instance": "traefik-" + namespace, "app.kubernetes.io/managed-by": "Helm",
	}}
}

// startTraefik runs it in a new namespace behind a Service, and waits until it is ready. The arguments
// must make it send traffic by cluster IP, as the addresses in the node's EndpointSlices lead nowhere.
func (c *Cluster) startTraefik(ctx context.Context, namespace string, service corev1.ServiceSpec, args ...string) error {
	meta, create, deployments := traefikMeta(namespace), metav1.CreateOptions{}, c.Client.AppsV1().Deployments(namespace)
	service.Selector = meta.Labels
	_, namespaceErr := c.Client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, create)
	_, serviceErr := c.Client.CoreV1().Services(namespace).Create(ctx, &corev1.Service{ObjectMeta: meta, Spec: service}, create)
	_, deploymentErr := deployments.Create(ctx, c.traefikDeployment(meta, args), create)
	if err := errors.Join(namespaceErr, serviceErr, deploymentErr); err != nil {
		return fmt.Errorf("cannot install Traefik: %w", err)
	}
	return c.await(ctx, "Traefik", func(ctx context.Context) error {
		deployment, err := deployments.Get(ctx, traefikName, metav1.GetOptions{})
		if err == nil && deployment.Status.ReadyReplicas == 0 {
			return fmt.Errorf("its Pod is not ready; see %s", c.podLogDir())
		}
		return err
	})
}

func (c *Cluster) traefikDeployment(meta metav1.ObjectMeta, args []string) *appsv1.Deployment {
	container := corev1.Container{
		Name: traefikName, Image: "traefik:v3",
		Args: append([]string{
			"--entrypoints.web.address=:8000",
			"--entrypoints.websecure.address=:8443",
			"--entrypoints.websecure.http.tls=true",
			"--providers.providersthrottleduration=100ms",
			"--ping=true",
			"--log.level=INFO",
		}, args...),
		Ports: []corev1.ContainerPort{{Name: "web", ContainerPort: 8000}, {Name: "websecure", ContainerPort: 8443}},
		// The node mounts no token, and its containers see the host's files.
		Env: []corev1.EnvVar{{Name: "KUBECONFIG", Value: c.Kubeconfig}},
		ReadinessProbe: &corev1.Probe{
			PeriodSeconds: 1, TimeoutSeconds: 5, FailureThreshold: 10,
			ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/ping", Port: intstr.FromInt32(8080)}},
		},
	}
	return &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: meta.Labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: meta.Labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{container}},
		},
	}}
}

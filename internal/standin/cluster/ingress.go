package cluster

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// ingressName names the ingress controller's namespace, class, Service and Deployment.
const ingressName = "traefik"

// startIngressController installs Traefik under the labels of its Helm chart, and waits until it is ready.
func (c *Cluster) startIngressController(ctx context.Context) error {
	fmt.Fprintln(c.progress, "Starting the ingress controller")
	meta := metav1.ObjectMeta{Name: ingressName, Labels: map[string]string{
		"app.kubernetes.io/name": "traefik", "app.kubernetes.io/instance": "traefik-traefik", "app.kubernetes.io/managed-by": "Helm",
	}}
	create := metav1.CreateOptions{}
	deployments := c.Client.AppsV1().Deployments(ingressName)
	_, namespaceErr := c.Client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: ingressName}}, create)
	_, classErr := c.Client.NetworkingV1().IngressClasses().Create(ctx, &networkingv1.IngressClass{
		ObjectMeta: meta, Spec: networkingv1.IngressClassSpec{Controller: "traefik.io/ingress-controller"},
	}, create)
	_, serviceErr := c.Client.CoreV1().Services(ingressName).Create(ctx, &corev1.Service{
		ObjectMeta: meta,
		Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, Selector: meta.Labels, Ports: []corev1.ServicePort{
			{Name: "web", Port: 80, NodePort: 30080, TargetPort: intstr.FromInt32(8000)},
			{Name: "websecure", Port: 443, NodePort: 30443, TargetPort: intstr.FromInt32(8443)},
		}},
	}, create)
	_, deploymentErr := deployments.Create(ctx, c.ingressDeployment(meta), create)
	if err := errors.Join(namespaceErr, classErr, serviceErr, deploymentErr); err != nil {
		return fmt.Errorf("cannot install the ingress controller: %w", err)
	}
	return c.await(ctx, "the ingress controller", func(ctx context.Context) error {
		deployment, err := deployments.Get(ctx, ingressName, metav1.GetOptions{})
		if err == nil && deployment.Status.ReadyReplicas == 0 {
			return fmt.Errorf("its Pod is not ready; see %s", c.podLogDir())
		}
		return err
	})
}

func (c *Cluster) ingressDeployment(meta metav1.ObjectMeta) *appsv1.Deployment {
	container := corev1.Container{
		Name: ingressName, Image: "traefik:v3",
		Args: []string{
			"--entrypoints.web.address=:8000",
			"--entrypoints.websecure.address=:8443",
			"--entrypoints.websecure.http.tls=true",
			"--providers.kubernetesingress=true",
			// There are no EndpointSlices, so traffic goes by cluster IP.
			"--providers.kubernetesingress.nativelbbydefault=true",
			"--providers.providersthrottleduration=100ms",
			"--ping=true",
			"--log.level=INFO",
		},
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

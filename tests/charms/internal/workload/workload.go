// Package workload runs the one container that a fixture charm stands in front of.
package workload

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
)

// Port is where the container and its Service listen.
const Port = 8080

var set = kube.Set{Name: "workload", Kinds: []kube.Kind{kube.ConfigMap, kube.Deployment, kube.Service}}

// Name is that of the Deployment and the Service.
func Name(u *charm.Unit) string { return u.App + "-workload" }

// Host is the Service's name in the cluster's DNS.
func Host(u *charm.Unit) string { return Name(u) + "." + u.Model + ".svc.cluster.local" }

// Sync keeps a Deployment of the pod, a Service for it, and what else it needs.
func Sync(ctx context.Context, u *charm.Unit, cluster *kube.Client, pod corev1.PodSpec, needs ...kube.Object) error {
	meta, labels := metav1.ObjectMeta{Name: Name(u)}, map[string]string{"app": Name(u)}
	pod.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: Port}}
	return cluster.Sync(ctx, set, append(needs,
		&appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: pod},
		}},
		&corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{
			Selector: labels,
			Ports:    []corev1.ServicePort{{Name: "http", Port: Port, TargetPort: intstr.FromInt32(Port)}},
		}},
	)...)
}

// Teardown returns a charm's teardown, which deletes what [Sync] made.
func Teardown(cluster *kube.Client) func(context.Context, *charm.Unit) error {
	return func(ctx context.Context, _ *charm.Unit) error { return cluster.Prune(ctx, set) }
}

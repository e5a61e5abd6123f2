package backend

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// The marks on the proxy's pods.
const (
	// GatewayLabel holds the application's name, whatever the workload is called.
	GatewayLabel = "lintel.dev/gateway"
	// BackendAnnotation holds the name of the backend that rendered the pod.
	BackendAnnotation = "lintel.dev/backend"
	// TemplateAnnotation tells the pods of one rollout from those of another.
	TemplateAnnotation = "lintel.dev/template"
	// GuardAnnotation is on pods that roll when the guard changes. It holds
	// [Unguarded], or a digest of the guard.
	GuardAnnotation = "lintel.dev/guard"
	// Unguarded marks a pod that was started to let everyone pass, or has since been told to.
	Unguarded = "open"
)

// Proxy is a proxy's Deployment, and what it needs.
type Proxy struct {
	Deployment *appsv1.Deployment
	// Support is applied before the Deployment.
	Support []kube.Object
	// MetricsPath is where each pod serves Prometheus metrics, on [spec.MetricsPort].
	MetricsPath string
}

// Objects returns everything to apply, in order.
func (p *Proxy) Objects() []kube.Object {
	if p == nil {
		return nil
	}
	return append(slices.Clone(p.Support), p.Deployment)
}

// Hurry makes a rollout stop the old pods without waiting for new ones.
func (p *Proxy) Hurry(unavailable intstr.IntOrString) {
	p.Deployment.Spec.Strategy.RollingUpdate.MaxUnavailable = &unavailable
}

// Selector returns the labels that pick this gateway's pods and no others. It
// includes the model because Istio matches selectors across namespaces. It must
// never change for a given name, as a Deployment's selector cannot.
func Selector(s spec.Spec) map[string]string {
	for _, role := range []string{"ingressgateway", "egressgateway"} {
		// The istio-gateway charm's name brings its labels, which Kubeflow and Knative select by.
		if s.Name == "istio-"+role+"-workload" {
			return map[string]string{"app": "istio-" + role, "istio": role}
		}
	}
	return map[string]string{"lintel.dev/proxy": s.Name, "lintel.dev/model": s.Namespace}
}

// AccountName returns the name of the proxy's ServiceAccount.
func AccountName(s spec.Spec) string { return s.Name + "-service-account" }

// NewProxy completes a backend's pod with identity, placement and hardening, and
// wraps it in a Deployment that loses no capacity while it rolls.
func NewProxy(s spec.Spec, pod corev1.PodTemplateSpec, user int64) *Proxy {
	selector := &metav1.LabelSelector{MatchLabels: Selector(s)}
	maps.Copy(pod.Labels, selector.MatchLabels)
	pod.Labels[GatewayLabel] = s.App
	pod.Labels["sidecar.istio.io/inject"] = "false"
	pod.Annotations[BackendAnnotation] = s.Backend
	pod.Spec.ServiceAccountName = AccountName(s)
	pod.Spec.EnableServiceLinks = new(false)
	pod.Spec.NodeSelector, pod.Spec.Tolerations = s.NodeSelector, s.Tolerations
	// Merely preferred: required anti-affinity stalls a rollout that has no spare node.
	pod.Spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
			Weight:          100,
			PodAffinityTerm: corev1.PodAffinityTerm{LabelSelector: selector, TopologyKey: corev1.LabelHostname},
		}},
	}}
	pod.Spec.SecurityContext = &corev1.PodSecurityContext{
		RunAsNonRoot: new(true), RunAsUser: &user, RunAsGroup: &user, FSGroup: &user,
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	container := &pod.Spec.Containers[0]
	container.SecurityContext = &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
		Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
	container.ReadinessProbe = &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: spec.HealthPath, Port: intstr.FromInt(spec.HealthPort)}},
		PeriodSeconds: 2, TimeoutSeconds: 2, FailureThreshold: 5,
	}
	pod.Annotations[TemplateAnnotation] = Digest(pod)

	meta := metav1.ObjectMeta{Name: s.Name, Labels: selector.MatchLabels}
	proxy := &Proxy{
		Support: []kube.Object{&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: AccountName(s)}}},
		Deployment: &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
			Replicas: &s.Replicas, Selector: selector, Template: pod, RevisionHistoryLimit: new(int32(2)),
			Strategy: appsv1.DeploymentStrategy{
				Type: appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{
					MaxUnavailable: new(intstr.FromInt(0)), MaxSurge: new(intstr.FromString("100%")),
				},
			},
		}},
	}
	if s.Replicas > 1 { // with one replica, a budget could only block draining its node
		proxy.Support = append(proxy.Support, &policyv1.PodDisruptionBudget{
			ObjectMeta: meta,
			Spec:       policyv1.PodDisruptionBudgetSpec{Selector: selector, MaxUnavailable: new(intstr.FromInt(1))},
		})
	}
	return proxy
}

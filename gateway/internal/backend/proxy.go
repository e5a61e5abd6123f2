package backend

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// The labels and annotations on the proxy's pods.
const (
	// GatewayLabel holds the application's name, whatever the workload is called.
	GatewayLabel = "lintel.dev/gateway"
	// BackendAnnotation holds the name of the backend that rendered the pod.
	BackendAnnotation = "lintel.dev/backend"
	// TemplateAnnotation tells the pods of one rollout from those of another.
	TemplateAnnotation = "lintel.dev/template"
	// AccessAnnotation is on pods that are replaced when access changes. It tells what they were started with.
	AccessAnnotation = "lintel.dev/guard"
)

const (
	// StopDelay is how long a proxy still takes new connections once it is told to stop, as nodes go on sending to it for a moment.
	StopDelay  = 3 * time.Second
	timeToExit = 2 * time.Second
)

// Proxy is a proxy's Deployment, and what it needs.
type Proxy struct {
	Deployment *appsv1.Deployment
	// Support is applied before the Deployment.
	Support []kube.Object
	// Mounted is a digest of what the pods read from a volume, if they do.
	Mounted string
}

// Objects returns everything to apply, in order.
func (p *Proxy) Objects() []kube.Object {
	if p == nil {
		return nil
	}
	return append(slices.Clone(p.Support), p.Deployment)
}

// OwnProxy has the methods that are the same for every backend that runs a proxy.
type OwnProxy struct{}

// Discover implements [Backend] for one that needs nothing of the cluster.
func (OwnProxy) Discover(_ context.Context, _ Cluster, _ spec.Config, env Environment) (*Environment, error) {
	return &env, nil
}

// Address implements [Backend].
func (OwnProxy) Address(ctx context.Context, cluster Cluster, query AddressQuery) (Address, error) {
	return ServiceAddress(ctx, cluster, query)
}

// Ready implements [Backend].
func (OwnProxy) Ready(ctx context.Context, cluster Cluster, in Input, _ Objects, at Address) (Readiness, error) {
	workload, err := cluster.Workload(ctx)
	if err != nil {
		return Readiness{}, err
	}
	readiness := workload.Readiness(in.Config, cluster.Now)
	readiness.Serving = readiness.Serving && at.Ready()
	return readiness, nil
}

// NameOf returns the name of the backend that rendered a pod or its template.
func NameOf(pod metav1.ObjectMeta) string { return pod.Annotations[BackendAnnotation] }

// Selects reports whether the pod has the selector's labels.
func Selects(selector map[string]string, pod corev1.Pod) bool {
	return labels.SelectorFromSet(selector).Matches(labels.Set(pod.Labels))
}

// Selector returns the labels that pick this gateway's pods and no others. It
// includes the model because Istio matches selectors across namespaces. It must
// never change for a given name, as a Deployment's selector cannot.
func Selector(c spec.Config) map[string]string {
	if role, ok := legacyRoles[c.Name]; ok {
		return map[string]string{"app": "istio-" + role, "istio": role}
	}
	return map[string]string{"lintel.dev/proxy": c.Name, "lintel.dev/model": c.Namespace}
}

// The istio-gateway charm's names bring its labels, which Kubeflow and Knative select by.
var legacyRoles = map[string]string{"istio-ingressgateway-workload": "ingressgateway", "istio-egressgateway-workload": "egressgateway"}

// HasLegacyName reports whether the workload has a name that the istio-gateway charm uses.
func HasLegacyName(c spec.Config) bool { return legacyRoles[c.Name] != "" }

// AccountName returns the name of the proxy's ServiceAccount.
func AccountName(c spec.Config) string { return c.Name + "-service-account" }

// NewProxy completes a backend's pod with identity, placement and hardening, and
// wraps it in a Deployment that loses no capacity while it rolls.
func NewProxy(c spec.Config, pod corev1.PodTemplateSpec, user int64) *Proxy {
	selector := &metav1.LabelSelector{MatchLabels: Selector(c)}
	maps.Copy(pod.Labels, selector.MatchLabels)
	pod.Labels[GatewayLabel] = c.App
	pod.Labels["sidecar.istio.io/inject"] = "false"
	pod.Annotations[BackendAnnotation] = c.Backend
	pod.Spec.ServiceAccountName = AccountName(c)
	pod.Spec.EnableServiceLinks = new(false)
	pod.Spec.NodeSelector, pod.Spec.Tolerations = c.NodeSelector, c.Tolerations
	pod.Spec.ImagePullSecrets = c.PullSecrets
	pod.Spec.TerminationGracePeriodSeconds = new(int64((StopDelay + c.DrainTimeout + timeToExit).Seconds()))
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
	container.Resources = *cmp.Or(c.Resources, &container.Resources)
	health := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: spec.HealthPath, Port: intstr.FromInt(spec.HealthPort)}}
	container.ReadinessProbe = &corev1.Probe{ProbeHandler: health, PeriodSeconds: 2, TimeoutSeconds: 2, FailureThreshold: 5}
	// A proxy that is merely busy must not be killed, so this probe is patient. One that hangs cannot drain, so it is killed at once.
	container.LivenessProbe = &corev1.Probe{
		ProbeHandler: health, InitialDelaySeconds: 30, PeriodSeconds: 5, TimeoutSeconds: 5, FailureThreshold: 6, TerminationGracePeriodSeconds: new(int64(1)),
	}
	pod.Annotations[TemplateAnnotation] = spec.Digest(pod)

	meta := metav1.ObjectMeta{Name: c.Name, Labels: selector.MatchLabels}
	proxy := &Proxy{
		Support: []kube.Object{&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: AccountName(c)}}},
		Deployment: &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
			Replicas: &c.Replicas, Selector: selector, Template: pod, RevisionHistoryLimit: new(int32(2)),
			Strategy: appsv1.DeploymentStrategy{
				Type: appsv1.RollingUpdateDeploymentStrategyType,
				RollingUpdate: &appsv1.RollingUpdateDeployment{
					MaxUnavailable: new(intstr.FromInt(0)), MaxSurge: new(intstr.FromString("100%")),
				},
			},
		}},
	}
	if c.Replicas > 1 { // with one replica, a budget could only block draining its node
		proxy.Support = append(proxy.Support, &policyv1.PodDisruptionBudget{
			ObjectMeta: meta,
			Spec:       policyv1.PodDisruptionBudgetSpec{Selector: selector, MaxUnavailable: new(intstr.FromInt(1))},
		})
	}
	return proxy
}

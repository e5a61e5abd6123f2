package backend

import (
	"context"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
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
func (OwnProxy) Ready(ctx context.Context, cluster Cluster, in Input, at Address) (Readiness, error) {
	workload, err := cluster.Workload(ctx)
	if err != nil {
		return Readiness{}, err
	}
	readiness := workload.Readiness(in.Config)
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

// Service returns the Service in front of the proxy, with only the fields that
// fit its type: the API server refuses the others once the type has changed.
func Service(c spec.Config) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: c.Name, Labels: Selector(c), Annotations: maps.Clone(c.Annotations)},
		Spec:       corev1.ServiceSpec{Type: c.ServiceType, Selector: Selector(c)},
	}
	external := c.ServiceType != corev1.ServiceTypeClusterIP
	for _, l := range c.ServicePorts() {
		port := corev1.ServicePort{Name: l.Name, Port: int32(l.Port), Protocol: l.Protocol, TargetPort: intstr.FromInt(l.PodPort)}
		if external {
			port.NodePort = int32(l.NodePort)
		}
		service.Spec.Ports = append(service.Spec.Ports, port)
	}
	if c.IPFamilyPolicy != "" {
		service.Spec.IPFamilyPolicy = &c.IPFamilyPolicy
	}
	if external {
		service.Spec.ExternalTrafficPolicy = c.ExternalTrafficPolicy
	}
	if c.ServiceType == corev1.ServiceTypeLoadBalancer {
		service.Spec.LoadBalancerSourceRanges = c.SourceRanges
		if c.LoadBalancerClass != "" {
			service.Spec.LoadBalancerClass = &c.LoadBalancerClass
		}
	}
	return service
}

const proxyNotReady status.Reason = "ProxyNotReady"

// Readiness says how the pods of the Config's name and backend stand. A Deployment's own
// status lags behind its changes, and leaves out a stopping pod that still holds connections.
func (w Workload) Readiness(config spec.Config) Readiness {
	deployment := First(w.Deployments, func(d appsv1.Deployment) bool {
		return d.Name == config.Name && NameOf(d.Spec.Template.ObjectMeta) == config.Backend
	})
	if deployment == nil {
		return waitingForPods(0, int(config.Replicas))
	}
	template := deployment.Spec.Template.Annotations
	ready, old := 0, 0
	for _, pod := range w.Pods {
		stopping := pod.DeletionTimestamp != nil
		switch {
		case pod.Annotations[TemplateAnnotation] != template[TemplateAnnotation]:
			if !stopping || pod.Annotations[AccessAnnotation] != template[AccessAnnotation] {
				old++
			}
		case stopping:
		case PodReady(pod):
			ready++
		default:
			if s := whyNotStarting(pod); !s.OK() {
				return Readiness{Status: s.Because(proxyNotReady)}
			}
		}
	}
	if wanted := int(*deployment.Spec.Replicas); ready < wanted {
		for _, c := range deployment.Status.Conditions {
			if c.Type == appsv1.DeploymentReplicaFailure && c.Status == corev1.ConditionTrue {
				return Readiness{Status: status.Blocked("proxy pods are refused: " + c.Message).Because(proxyNotReady)}
			}
		}
		return waitingForPods(ready, wanted)
	}
	if old > 0 {
		return Readiness{Serving: true, Status: status.Waiting("waiting for the proxy (old pods are stopping)").Because(proxyNotReady)}
	}
	return Readiness{Serving: true}
}

func waitingForPods(ready, wanted int) Readiness {
	return Readiness{Status: status.Waiting(fmt.Sprintf("waiting for the proxy (%d of %d pods ready)", ready, wanted)).Because(proxyNotReady)}
}

// PodReady reports whether the pod takes traffic.
func PodReady(pod corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// PodRunning reports whether the pod has not been told to stop.
func PodRunning(pod corev1.Pod) bool { return pod.DeletionTimestamp == nil }

// podEnded reports whether only the pod's object is left, as after an eviction.
func podEnded(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// whyNotStarting names what keeps a pod from starting, if it is more than time.
func whyNotStarting(pod corev1.Pod) status.Status {
	for _, c := range pod.Status.Conditions {
		if c.Type != corev1.PodScheduled || c.Reason != corev1.PodReasonUnschedulable {
			continue
		}
		if len(pod.Spec.NodeSelector) > 0 {
			return status.Blocked("no node takes the proxy; check node-selector and tolerations: " + c.Message)
		}
		return status.Waiting("waiting for a node to take the proxy: " + c.Message)
	}
	for _, c := range pod.Status.ContainerStatuses {
		if c.State.Waiting == nil {
			continue
		}
		switch c.State.Waiting.Reason {
		case "ErrImagePull", "ImagePullBackOff", "InvalidImageName":
			return status.Blocked(fmt.Sprintf("cannot pull %s; set proxy-image to an image that the nodes can reach", pod.Spec.Containers[0].Image))
		case "CrashLoopBackOff", "CreateContainerConfigError", "CreateContainerError", "RunContainerError":
			return status.Blocked(fmt.Sprintf("the proxy keeps failing; see kubectl -n %s logs %s", pod.Namespace, pod.Name))
		}
	}
	return status.Status{}
}

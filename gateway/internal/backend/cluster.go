package backend

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// The sets that the gateway's objects belong to. The names are on the objects
// and must not change. Those without kinds get the backends' in package deploy.
var (
	ServiceSet = kube.Set{Name: "service", Kinds: []kube.Kind{kube.Service}}
	AuthSet    = kube.Set{Name: "guard"}
	RoutesSet  = kube.Set{Name: "routes"}
	IngressSet = kube.Set{Name: "ingresses", AllNamespaces: true}
	ProxySet   = kube.Set{Name: "proxy", Kinds: []kube.Kind{kube.ServiceAccount, kube.Role, kube.RoleBinding, kube.PodDisruptionBudget, kube.Deployment}}
)

// Cluster reads the gateway's live objects in one cluster. Each kind costs one request in a reconcile.
type Cluster struct {
	Kube           *kube.Client
	App, Namespace string
	// Retain keeps what is written out of Juju's clean-up when the application is removed.
	Retain bool
	Now    time.Time
}

// Services returns the gateway's Services, of any name.
func (c Cluster) Services(ctx context.Context) ([]corev1.Service, error) {
	return kube.Members[corev1.Service](ctx, c.Kube, ServiceSet, kube.Service)
}

// Service returns the gateway's Service of that name, or nil.
func (c Cluster) Service(ctx context.Context, name string) (*corev1.Service, error) {
	services, err := c.Services(ctx)
	return First(services, func(s corev1.Service) bool { return s.Name == name }), err
}

// Deployments returns the proxy's Deployments, of any name and backend.
func (c Cluster) Deployments(ctx context.Context) ([]appsv1.Deployment, error) {
	return kube.Members[appsv1.Deployment](ctx, c.Kube, ProxySet, kube.Deployment)
}

// Pods returns the proxy's pods of any name and backend, except those that have ended, as after an eviction.
func (c Cluster) Pods(ctx context.Context) ([]corev1.Pod, error) {
	pods, err := kube.List[corev1.Pod](ctx, c.Kube, kube.Query{Kind: kube.Pod, Namespace: c.Namespace, Labels: GatewayLabel + "=" + c.App})
	return slices.DeleteFunc(pods, podEnded), err
}

// First returns the first item that matches, or nil.
func First[T any](items []T, matches func(T) bool) *T {
	if at := slices.IndexFunc(items, matches); at >= 0 {
		return &items[at]
	}
	return nil
}

// Entrance is a way in, as the cluster has it now.
type Entrance struct {
	// Openings is what it lets through, to clients from Sources. Both are empty if that is nothing.
	Openings []spec.Opening
	Sources  []netip.Prefix

	// Deleting Objects, which are of the Kind and in the Set, takes it away.
	Set     kube.Set
	Kind    kube.Kind
	Objects []metav1.ObjectMeta
	// Pods go on serving until they have stopped, even without the Objects.
	Pods []corev1.Pod
	// Reloading means that the pods have been told to close, and have yet to show it.
	Reloading bool
	// Name is the gateway-service-name that an Ingress was made for.
	Name string
}

// Violates reports whether the entrance lets through a request that the policy refuses.
func (e Entrance) Violates(p spec.Policy) bool {
	return slices.ContainsFunc(e.Openings, p.Forbids) || len(e.Openings) > 0 && p.ForbidsSources(e.Sources)
}

// Sources returns the addresses outside the cluster from which Services take clients.
func Sources(services []corev1.Service) (sources []netip.Prefix) {
	for _, service := range services {
		if service.Spec.Type == corev1.ServiceTypeClusterIP || service.DeletionTimestamp != nil {
			continue
		}
		if len(service.Spec.LoadBalancerSourceRanges) == 0 {
			return spec.Anywhere
		}
		for _, text := range service.Spec.LoadBalancerSourceRanges {
			prefix, _ := netip.ParsePrefix(strings.TrimSpace(text)) // one that cannot be parsed counts as outside every range
			sources = append(sources, prefix.Masked())
		}
	}
	return sources
}

// ProxyEntrance returns a backend's pods and their Deployments, without their openings.
func (c Cluster) ProxyEntrance(ctx context.Context, name string) (Entrance, []appsv1.Deployment, error) {
	services, servicesErr := c.Services(ctx)
	deployments, deploymentsErr := c.Deployments(ctx)
	pods, podsErr := c.Pods(ctx)
	e := Entrance{Sources: Sources(services), Set: ProxySet, Kind: kube.Deployment}
	e.Pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return NameOf(pod.ObjectMeta) != name })
	deployments = slices.DeleteFunc(deployments, func(d appsv1.Deployment) bool {
		// During a change of backend, the new one's Deployment still runs the old one's pods.
		runs := func(pod corev1.Pod) bool { return PodRunning(pod) && Selects(d.Spec.Selector.MatchLabels, pod) }
		return NameOf(d.Spec.Template.ObjectMeta) != name && !slices.ContainsFunc(e.Pods, runs)
	})
	for _, d := range deployments {
		e.Objects = append(e.Objects, d.ObjectMeta)
	}
	return e, deployments, cmp.Or(servicesErr, deploymentsErr, podsErr)
}

package backend

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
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
	// Backend is the name of the one in use, or empty if that is not known.
	Backend string
	// Retain keeps what is written out of Juju's clean-up when the application is removed.
	Retain bool
	// Hints asks for the evidence that only actions show.
	Hints bool
	// EveryNode reads them all for a node port's address, even while the published one is good.
	EveryNode bool
	// Insist repairs even a field that a controller keeps changing, and looks for the objects of every backend.
	Insist bool
	Now    time.Time
}

// Service returns the gateway's Service of that name, or nil.
func (c Cluster) Service(ctx context.Context, name string) (*corev1.Service, error) {
	services, err := kube.Members[corev1.Service](ctx, c.Kube, ServiceSet, kube.Service)
	return First(services, func(s corev1.Service) bool { return s.Name == name }), err
}

// Workload is the gateway's Services and proxy, of any name and backend, oldest first.
type Workload struct {
	Services    []corev1.Service
	Deployments []appsv1.Deployment
	// Pods leaves out those that have ended, as after an eviction.
	Pods []corev1.Pod
}

// Workload returns what it could read, even with an error.
func (c Cluster) Workload(ctx context.Context) (Workload, error) {
	services, servicesErr := kube.Members[corev1.Service](ctx, c.Kube, ServiceSet, kube.Service)
	deployments, deploymentsErr := kube.Members[appsv1.Deployment](ctx, c.Kube, ProxySet, kube.Deployment)
	pods, podsErr := kube.List[corev1.Pod](ctx, c.Kube, kube.Query{Kind: kube.Pod, Namespace: c.Namespace, Labels: GatewayLabel + "=" + c.App})
	slices.SortStableFunc(services, func(a, b corev1.Service) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	slices.SortStableFunc(deployments, func(a, b appsv1.Deployment) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	return Workload{services, deployments, slices.DeleteFunc(pods, podEnded)}, cmp.Or(servicesErr, deploymentsErr, podsErr)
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
	// Allows is what it lets through, to clients from Sources. Both are empty if that is nothing.
	Allows  []spec.Traffic
	Sources []netip.Prefix
	// Routes is its routing table in the order of matching, with only the match and the access of each route.
	Routes []spec.Route

	// Deleting Objects, which are of the Kind and in the Set, takes it away.
	Set     kube.Set
	Kind    kube.Kind
	Objects []metav1.ObjectMeta
	// Pods go on serving until they have stopped, even without the Objects.
	Pods []corev1.Pod
	// Reloading means that the pods have been told to close, and have yet to show it.
	Reloading bool
	// Name is the gateway-service-name that an Ingress or a Gateway was made for.
	Name string
}

// AnyRequest stands in [Entrance.Routes] for routes that cannot be read, and so may let anything through.
var AnyRequest = spec.Route{Prefix: "/", Access: spec.Access{Public: true}}

// Violates reports whether the entrance lets through a request that the policy refuses.
func (e Entrance) Violates(p spec.WantedAccess) bool {
	if len(e.Allows) == 0 || !p.Restricts() {
		return false
	}
	return slices.ContainsFunc(e.Allows, p.Forbids) || p.ForbidsSources(e.Sources) || p.ForbidsRoutes(e.Routes)
}

// Sources returns the addresses outside the cluster from which the Services take clients.
func (w Workload) Sources() (sources []netip.Prefix) {
	for _, service := range w.Services {
		if service.Spec.Type == corev1.ServiceTypeClusterIP || service.DeletionTimestamp != nil {
			continue
		}
		sources = append(sources, spec.ParseSources(service.Spec.LoadBalancerSourceRanges)...)
	}
	return sources
}

// Entrance returns a backend's pods and their Deployments, without what they allow.
func (w Workload) Entrance(name string) Entrance {
	e := Entrance{Sources: w.Sources(), Set: ProxySet, Kind: kube.Deployment}
	e.Pods = slices.DeleteFunc(slices.Clone(w.Pods), func(pod corev1.Pod) bool { return NameOf(pod.ObjectMeta) != name })
	for _, d := range w.Deployments {
		// During a change of backend, the new one's Deployment still runs the old one's pods.
		runs := func(pod corev1.Pod) bool { return PodRunning(pod) && Selects(d.Spec.Selector.MatchLabels, pod) }
		if NameOf(d.Spec.Template.ObjectMeta) == name || slices.ContainsFunc(e.Pods, runs) {
			e.Objects = append(e.Objects, d.ObjectMeta)
		}
	}
	return e
}

// Package backend defines what a backend is, and holds what those that run a
// proxy have in common. Everything in which backends differ is behind [Backend].
package backend

import (
	"cmp"
	"context"
	"encoding/json"
	"net/netip"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
	"github.com/lintel/lintel/status"
)

// Backend is one way to carry the gateway's traffic. It never writes: the methods
// that take a context read the cluster, and the others are pure.
type Backend interface {
	Describe() Description

	// Discover finds what it needs in a cluster. The result is nil if routes
	// cannot be rendered. If it comes with an error, it is the last one known.
	Discover(ctx context.Context, cluster Cluster, c spec.Config, last Environment) (*Environment, error)
	// Service returns the Service that clients connect to, or nil if it has none.
	Service(c spec.Config) *corev1.Service
	// Address says where clients reach the gateway, or why they cannot.
	Address(ctx context.Context, cluster Cluster, query AddressQuery) (Address, error)
	// Render returns everything but the Service.
	Render(in Input) Objects
	// Ready says whether what was last applied takes traffic.
	Ready(ctx context.Context, cluster Cluster, in Input, at Address) (Readiness, error)

	// Entrances says what its live objects let through, whichever backend is in
	// use. With an error, it returns those that it is sure of.
	Entrances(ctx context.Context, cluster Cluster) ([]Entrance, error)
}

// Description is what is always true of a backend.
type Description struct {
	// Capabilities is what it can express. It is given only a Config that fits them.
	spec.Capabilities
	// Kinds lists what it may render, so that a change of backend can delete it.
	Kinds Kinds
	// Certificate returns the PEM texts in a Secret that it has rendered. They are empty for any other.
	Certificate func(corev1.Secret) (chain, key string)
	// MetricsPath is where each of its pods serves metrics, on [spec.MetricsPort].
	MetricsPath string
	Telemetry   []telemetry.Subject
}

// Kinds lists the kinds in each part of [Objects], in the order in which they are applied.
type Kinds struct{ Auth, Routes, Ingress []kube.Kind }

// Environment is what differs from one cluster to the next.
type Environment struct {
	// Class is the controller's class in use.
	Class string
	// Istiod is nil unless it is known already. At home it is, as the charm may have installed it.
	Istiod *spec.Istiod
}

// Input is all that a backend renders from.
type Input struct {
	spec.Config
	Environment
	// TLS is the certificate and key to serve, or nil for plain HTTP.
	TLS *tlscertificates.Pair
	// CA is trusted for upstreams that speak HTTPS. If empty, the image's roots are.
	CA string
	// HTTPSPort is where clients reach HTTPS, and so where HTTP redirects them.
	HTTPSPort int
	// EarlierName is set after a change of gateway-service-name, for as long as the old pods must serve.
	EarlierName string
}

// Objects is what a backend renders, in the order in which it is applied.
type Objects struct {
	// Auth is deleted last, so that no route is ever without it.
	Auth   []kube.Object
	Routes []kube.Object
	// Ingress is what a controller of the cluster's serves, in the model's namespace. OtherNamespaces is the rest of it.
	Ingress, OtherNamespaces []kube.Object
	// Proxy is nil if the backend runs none.
	Proxy *Proxy
}

// Readiness is how the applied objects stand.
type Readiness struct {
	Status status.Status
	// Serving means that they take traffic, so that what they replace can be deleted.
	Serving bool
	// Recheck is how soon time alone will change this, or 0.
	Recheck time.Duration
}

// TLSSecret returns the certificate and key as a Secret of Kubernetes' own type.
func TLSSecret(in Input, name string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{corev1.TLSCertKey: []byte(in.TLS.Chain), corev1.TLSPrivateKeyKey: []byte(in.TLS.Key)},
	}
}

// ReadTLSSecret undoes [TLSSecret].
func ReadTLSSecret(secret corev1.Secret) (chain, key string) {
	return string(secret.Data[corev1.TLSCertKey]), string(secret.Data[corev1.TLSPrivateKeyKey])
}

// JSONBytes returns the length of a value's JSON.
func JSONBytes[T any](value T) int {
	text, _ := json.Marshal(value) // callers pass plain data
	return len(text)
}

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
	// Hints asks for the evidence that only the diagnose action shows.
	Hints bool
	Now   time.Time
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
func (e Entrance) Violates(p spec.WantedAccess) bool {
	return slices.ContainsFunc(e.Allows, p.Forbids) || len(e.Allows) > 0 && p.ForbidsSources(e.Sources)
}

// Sources returns the addresses outside the cluster from which the Services take clients.
func (w Workload) Sources() (sources []netip.Prefix) {
	for _, service := range w.Services {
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

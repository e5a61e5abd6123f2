// Package backend defines what a backend is, and holds what those that run a
// proxy have in common. Everything in which backends differ is behind [Backend].
package backend

import (
	"context"
	"encoding/json"
	"net"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/cert"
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
	// Ready says whether the objects, which were rendered from the input and applied, take traffic.
	Ready(ctx context.Context, cluster Cluster, in Input, objects Objects, at Address) (Readiness, error)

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
	// RoutesInEachNamespace means that [Objects.Independent] holds the routes into other
	// namespaces. If one cannot be made, its routes are rendered again, to answer 503.
	RoutesInEachNamespace bool
	// Certificates returns those in a Secret that it has rendered, and none for any other.
	Certificates func(corev1.Secret) []Certificate
	// MetricsPath is where each of its pods serves metrics, on [spec.MetricsPort].
	MetricsPath string
	Telemetry   []telemetry.Subject
}

// Kinds lists the kinds in each part of [Objects], in the order in which they are applied.
type Kinds struct {
	Auth, Routes, Ingress []kube.Kind
	// Optional holds those of them that a member's credentials need not cover until options call for them.
	Optional []kube.Kind
}

// Environment is what differs from one cluster to the next.
type Environment struct {
	// Class is the controller's class in use.
	Class string
	// Istiod is nil unless it is known already. At home it is, as the charm may have installed it.
	Istiod *spec.Istiod
	// Limits is what the cluster cannot do, though the backend can.
	Limits spec.Limits `json:"-"`
	// Live holds the objects that Discover has read for Render to use.
	Live []kube.Object `json:"-"`
}

// Input is all that a backend renders from.
type Input struct {
	spec.Config
	Environment
	// TLS is the main certificate and key, or nil for plain HTTP.
	TLS *tlscertificates.Pair
	// Further holds the certificates that are chosen by SNI. There are none without a main one.
	Further []cert.Further
	// CA holds those trusted for upstreams and an auth service that speak HTTPS. If it is empty, the image's roots are.
	CA string
	// HTTPSPort is where clients reach HTTPS, and so where HTTP redirects them.
	HTTPSPort int
	// ReadyPods changes whenever the ready pods of the Services that routes lead to do.
	ReadyPods string
	// EarlierName is set after a change of gateway-service-name, for as long as the old pods must serve.
	EarlierName string
}

// TLSEndsInFront reports whether a balancer takes clients' HTTPS, and passes it on as plain HTTP.
func (in Input) TLSEndsInFront() bool { return in.TLS == nil && in.BalancerEndsTLS() }

// RedirectHost returns the host to which HTTP is redirected, unless the request is for a route's own host. If it is empty, every request keeps its own.
func (in Input) RedirectHost() string {
	if in.ExternalURL.Scheme != "https" {
		return ""
	}
	return strings.TrimSuffix(net.JoinHostPort(in.ExternalURL.Host, ""), ":")
}

// Objects is what a backend renders, in the order in which it is applied.
type Objects struct {
	// Auth is deleted last, so that no route is ever without it.
	Auth   []kube.Object
	Routes []kube.Object
	// Ingress is what a controller of the cluster's serves, in the model's namespace. An object that
	// only one gateway-service-name uses has that name, or one that starts with it and a dot.
	Ingress []kube.Object
	// Independent is the rest of that, in any namespace. It is applied right after Auth, and one that is refused holds up nothing else.
	Independent []kube.Object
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

// JSONBytes returns the length of a value's JSON.
func JSONBytes[T any](value T) int {
	text, _ := json.Marshal(value) // callers pass plain data
	return len(text)
}

// Package deploy makes one cluster match a Config. The home cluster and each
// member go through the same calls:
//
//	[Cluster.Expose]   the Service and its address
//	[Cluster.Serve]    the routes and the proxy, and deleting what they replace
//	[Cluster.Enforce]  deleting whatever is still looser than was asked for
//	[Cluster.Remove]   deleting everything
package deploy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Cluster writes the gateway's objects into one cluster.
type Cluster struct{ backend.Cluster }

// Outcome is the problems that some work has met, and the times after which to look again.
type Outcome struct {
	Problems []error
	Recheck  []time.Duration
}

// Add notes each error that is not nil.
func (o *Outcome) Add(errs ...error) {
	o.Problems = append(o.Problems, slices.DeleteFunc(errs, func(err error) bool { return err == nil })...)
}

// problem returns a status as an error, or nil if it is active.
func problem(s status.Status) error {
	if s.OK() {
		return nil
	}
	return s.Err()
}

// These sets have the kinds of every backend, so that a change of backend deletes what the last one made.
var (
	authSet       = withKinds(backend.AuthSet, func(k backend.Kinds) []kube.Kind { return k.Auth })
	routesSet     = withKinds(backend.RoutesSet, func(k backend.Kinds) []kube.Kind { return k.Routes })
	namespacedSet = withKinds(backend.NamespacedSet, func(k backend.Kinds) []kube.Kind { return k.Namespaced })
)

func withKinds(set kube.Set, part func(backend.Kinds) []kube.Kind) kube.Set {
	for _, b := range backends.All {
		for _, kind := range part(b.Describe().Kinds) {
			if !slices.Contains(set.Kinds, kind) {
				set.Kinds = append(set.Kinds, kind)
			}
		}
	}
	return set
}

func retained(set kube.Set, retain bool) kube.Set {
	set.Retain = retain
	return set
}

// Remove deletes the Service and the routes first, so that no traffic arrives once auth is gone.
func (c Cluster) Remove(ctx context.Context) error {
	for _, set := range []kube.Set{backend.ServiceSet, namespacedSet, routesSet, backend.ProxySet, authSet} {
		if err := c.Kube.Prune(ctx, set); err != nil {
			return err
		}
	}
	return nil
}

// live returns the set's objects of one kind, in a form that Prune can keep.
func (c Cluster) live(ctx context.Context, set kube.Set, kind kube.Kind) (objects []kube.Object, err error) {
	found, err := kube.Members[metav1.PartialObjectMetadata](ctx, c.Kube, set, kind)
	for _, object := range found {
		object.APIVersion, object.Kind = kind.APIVersion, kind.Name
		objects = append(objects, &object)
	}
	return objects, err
}

// ServedCertificate returns the one in the routes' Secrets, whichever backend wrote it, or nil.
func (c Cluster) ServedCertificate(ctx context.Context) (*tlscertificates.Pair, error) {
	secrets, err := kube.Members[corev1.Secret](ctx, c.Kube, routesSet, kube.Secret)
	for _, secret := range secrets {
		for _, b := range backends.All {
			if pair, err := tlscertificates.NewPair(b.Describe().Certificate(secret)); err == nil {
				return &pair, nil
			}
		}
	}
	return nil, err
}

// Prefixed returns an error that causes the same status as err, with a text before its message.
func Prefixed(prefix string, err error) *status.Error {
	prefixed := status.Error{Status: status.Waiting(err.Error() + "; retrying").Because(status.Failed), Retry: true}
	if known, ok := errors.AsType[*status.Error](err); ok {
		prefixed = *known
	}
	prefixed.Status.Message = prefix + prefixed.Status.Message
	return &prefixed
}

// HasReadyEntrance reports whether the backend in use has a way in by an object of that name, and the proxy a ready pod.
func (c Cluster) HasReadyEntrance(ctx context.Context, config spec.Config, name string) (bool, error) {
	entrances, entrancesErr := backends.For(config).Entrances(ctx, c.Cluster)
	pods, podsErr := c.Pods(ctx)
	exists := slices.ContainsFunc(entrances, func(e backend.Entrance) bool {
		return slices.ContainsFunc(e.Objects, func(o metav1.ObjectMeta) bool { return o.Name == name })
	})
	return exists && slices.ContainsFunc(pods, backend.PodReady), cmp.Or(entrancesErr, podsErr)
}

// Package deploy makes one cluster match a Config. The home cluster and each
// member go through the same calls:
//
//	[Cluster.Expose]        the Service and its address
//	[Cluster.CheckTargets]  the Services that routes lead to
//	[Cluster.Serve]         the routes and the proxy, and deleting what they replace
//	[Cluster.Enforce]       deleting whatever is still looser than was asked for
//	[Cluster.Remove]        deleting everything
package deploy

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Cluster writes the gateway's objects into one cluster.
type Cluster struct{ backend.Cluster }

// Remove deletes the Service and the routes first, so that no traffic arrives once auth is gone.
func (c Cluster) Remove(ctx context.Context) error {
	for _, set := range allSets.all() {
		if err := c.prune(ctx, set, nil, func(kube.Kind, metav1.ObjectMeta) bool { return false }); err != nil {
			return err
		}
	}
	return nil
}

// prune deletes a set's objects, except those that are wanted or spared.
func (c Cluster) prune(ctx context.Context, set kube.Set, wanted []kube.Object, spared func(kube.Kind, metav1.ObjectMeta) bool) error {
	kinds := set.Kinds
	set.Kinds = nil
	for _, kind := range kinds {
		found, err := kube.Members[metav1.PartialObjectMetadata](ctx, c.Kube, set, kind)
		if errors.Is(err, kube.ErrForbidden) && slices.Contains(allSets.optional[set.Name], kind) {
			continue // credentials that may not list it cannot have made one
		}
		if err != nil {
			return err
		}
		set.Kinds = append(set.Kinds, kind)
		for _, object := range found {
			if spared(kind, object.ObjectMeta) {
				object.APIVersion, object.Kind = kind.APIVersion, kind.Name
				wanted = append(slices.Clip(wanted), &object)
			}
		}
	}
	return c.Kube.Prune(ctx, set, wanted...)
}

// ServedCertificates returns those in the routes' Secrets, whichever backend wrote them.
func (c Cluster) ServedCertificates(ctx context.Context) (served cert.InCluster, _ error) {
	secrets, err := kube.Members[corev1.Secret](ctx, c.Kube, backend.RoutesSet, kube.Secret)
	for _, secret := range secrets {
		for _, b := range backends.All {
			for _, found := range b.Describe().Certificates(secret) {
				switch pair, err := tlscertificates.NewPair(found.Chain, found.Key); {
				case err != nil:
				case found.Further:
					served.Further = append(served.Further, pair)
				case served.Main == nil:
					served.Main = &pair
				}
			}
		}
	}
	return served, err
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

// IsUp reports whether the backend in use has an entrance by an object of that name, and a ready pod.
func (c Cluster) IsUp(ctx context.Context, config spec.Config, name string) (bool, error) {
	entrances, err := backends.For(config).Entrances(ctx, c.Cluster)
	named := func(e backend.Entrance) bool { return len(e.Pods) == 0 && e.Objects[0].Name == name }
	ready := func(e backend.Entrance) bool { return slices.ContainsFunc(e.Pods, backend.PodReady) }
	return slices.ContainsFunc(entrances, named) && slices.ContainsFunc(entrances, ready), err
}

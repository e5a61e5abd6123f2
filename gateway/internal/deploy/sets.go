package deploy

import (
	"slices"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
)

// sets are those of [backend.Objects], with the kinds of some backends.
type sets struct {
	auth, routes, ingress kube.Set
	// optional holds the optional kinds of each, by its name.
	optional map[string][]kube.Kind
}

// allSets has the kinds of every backend, so that a change of backend deletes what the last one made.
var allSets = setsOf(backends.All)

func setsOf(some []backend.Backend) sets {
	s := sets{auth: backend.AuthSet, routes: backend.RoutesSet, ingress: backend.IngressSet, optional: map[string][]kube.Kind{}}
	for _, b := range some {
		kinds := b.Describe().Kinds
		add := func(set *kube.Set, part []kube.Kind) {
			for _, kind := range part {
				if !slices.Contains(set.Kinds, kind) {
					set.Kinds = append(set.Kinds, kind)
				}
				if slices.Contains(kinds.Optional, kind) {
					s.optional[set.Name] = append(s.optional[set.Name], kind)
				}
			}
		}
		add(&s.auth, kinds.Auth)
		add(&s.routes, kinds.Routes)
		add(&s.ingress, kinds.Ingress)
	}
	return s
}

// all returns them with the other two, in the order in which they are deleted.
func (s sets) all() []kube.Set {
	return []kube.Set{backend.ServiceSet, s.ingress, s.routes, backend.ProxySet, s.auth}
}

package deploy

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/targets"
)

// ReadAhead reads at the same time what [Cluster.Expose], [Cluster.CheckTargets] and [Cluster.Serve]
// would read one by one, and with enforce also what [Cluster.Enforce] would. It only saves time.
func (c Cluster) ReadAhead(ctx context.Context, config spec.Config, last State, enforce bool) {
	c.Kube.ReadAhead(ctx, func(collector *kube.Client) {
		c.Kube = collector
		_, _ = backends.For(config).Discover(ctx, c.Cluster, config, backend.Environment{})
		_, _ = targets.Read(ctx, c.Kube, c.Namespace, c.wantedTargets(config))
		present := c.presentBackends(config, last.For(config.Backend))
		c.readLive(ctx, config, present)
		for _, set := range setsOf(present).all() {
			for _, kind := range set.Kinds {
				_, _ = kube.Members[metav1.PartialObjectMetadata](ctx, c.Kube, set, kind)
			}
		}
		if enforce {
			c.readEntrancesAhead(ctx)
		}
	})
}

func (c Cluster) readEntrancesAhead(ctx context.Context) {
	c.Kube.ReadAhead(ctx, func(collector *kube.Client) {
		c.Kube = collector
		for _, b := range backends.All {
			_, _ = b.Entrances(ctx, c.Cluster)
		}
	})
}

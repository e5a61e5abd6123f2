package deploy

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// live is the gateway's objects in a cluster, before a reconcile's writes to routes and proxy.
type live struct {
	backend.Workload
	// old holds the entrances of other backends, and of earlier names.
	old []backend.Entrance
	// err means that the above may be incomplete.
	err error
}

func (c Cluster) readLive(ctx context.Context, config spec.Config) (l live) {
	l.Workload, l.err = c.Workload(ctx)
	for _, b := range backends.All {
		current := b == backends.For(config)
		if current && config.Can.OwnProxy {
			continue // its earlier names show in the Services and pods
		}
		entrances, err := b.Entrances(ctx, c.Cluster)
		l.err = cmp.Or(l.err, err)
		l.old = append(l.old, slices.DeleteFunc(entrances, func(e backend.Entrance) bool { return current && e.Name == config.Name })...)
	}
	return l
}

// rollout is how to get from what an earlier backend or name has left to the Config.
type rollout struct {
	// old names what clients use until the new objects serve. It is empty if there is nothing.
	old string
	// hold means that nothing is to be written, as the new backend could only refuse what the old one serves.
	hold bool
	// holdProxy leaves the Deployment for [Cluster.Enforce] to delete, as it has pods that are too loose.
	holdProxy bool
	// earlierName is that of another Deployment with a ready pod of the same backend.
	earlierName string
	// oldPods means that pods of another backend or name may be left, and need their configuration.
	oldPods bool
}

// planRollout is a pure function. What could not be read is taken to be in use.
func planRollout(l live, config spec.Config) rollout {
	r := rollout{oldPods: l.err != nil}
	for _, e := range l.old {
		switch {
		case e.Violates(config.Policy):
			r.holdProxy = r.holdProxy || !e.Reloading && slices.ContainsFunc(e.Pods, backend.PodRunning)
		case len(e.Openings) > 0 && len(e.Objects) > 0:
			r.old = cmp.Or(r.old, "the old "+e.Kind.Name+" "+e.Objects[0].Name)
		}
	}
	inexpressible := config.HTTPAccess().Closed() && !config.Policy.HTTP.Closed()
	r.hold = inexpressible && (r.old != "" || l.err != nil)
	if service := oldService(l.Services, config); service != nil && config.Can.OwnProxy {
		r.old = cmp.Or(r.old, "the old Service "+service.Name)
	}
	for _, pod := range l.Pods {
		sameBackend := backend.NameOf(pod.ObjectMeta) == config.Backend
		if sameBackend && backend.Selects(backend.Selector(config), pod) {
			continue
		}
		r.oldPods = true
		owner := backend.First(l.Deployments, func(d appsv1.Deployment) bool { return backend.Selects(d.Spec.Selector.MatchLabels, pod) })
		if sameBackend && owner != nil && backend.PodRunning(pod) && backend.PodReady(pod) {
			r.earlierName = cmp.Or(r.earlierName, owner.Name)
		}
	}
	return r
}

// oldService returns a Service of an earlier name, or nil.
func oldService(services []corev1.Service, config spec.Config) *corev1.Service {
	return backend.First(services, func(s corev1.Service) bool { return s.Name != config.Name && s.DeletionTimestamp == nil })
}

func keeping(old string) status.Status {
	return status.Waiting("keeping " + old + " until its replacement serves").Because("Replacing")
}

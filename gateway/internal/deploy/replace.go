package deploy

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Replacing is the reason of the status while an old way in waits for the new one to serve.
const Replacing status.Reason = "Replacing"

func keeping(old string) error {
	return status.Waiting("keeping " + old + " until its replacement serves").Because(Replacing).Err()
}

// oldWayIn is what an earlier backend or gateway-service-name has left in a cluster.
type oldWayIn struct {
	// description is for messages, and is empty if nothing is left that clients could use.
	description string
	// name is that of an earlier Deployment with a ready pod of the present backend.
	name string
	// allowed means that another backend serves, and is no looser than was asked for.
	allowed bool
	// forbiddenPods means that another backend's pods are looser, and are not yet stopping.
	forbiddenPods bool
	// pods means that there may be pods of another backend or name.
	pods bool
	// unknown means that a read has failed.
	unknown bool
	// service means that there is a Service of another name.
	service bool
}

func (c Cluster) findOld(ctx context.Context, config spec.Config) (old oldWayIn, err error) {
	for _, b := range otherBackends(config) {
		entrances, failure := b.Entrances(ctx, c.Cluster)
		err = cmp.Or(err, failure)
		for _, e := range entrances {
			switch {
			case e.Violates(config.Policy):
				old.forbiddenPods = old.forbiddenPods || len(e.Objects) > 0 && slices.ContainsFunc(e.Pods, running)
			case len(e.Openings) > 0 && len(e.Objects) > 0:
				old.description, old.allowed = "backend="+b.Describe().Name, true
			}
		}
	}

	services, servicesErr := c.Services(ctx)
	deployments, deploymentsErr := c.Deployments(ctx)
	pods, podsErr := c.Pods(ctx)
	for _, service := range services {
		if config.Can.OwnProxy && service.Name != config.Name && service.DeletionTimestamp == nil {
			old.description, old.service = cmp.Or(old.description, "Service "+service.Name), true
		}
	}
	current := labels.SelectorFromSet(backend.Selector(config))
	for _, pod := range pods {
		ofThisBackend := !ofAnotherBackend(config)(pod)
		if ofThisBackend && current.Matches(labels.Set(pod.Labels)) {
			continue
		}
		old.pods = true
		owner := backend.First(deployments, func(d appsv1.Deployment) bool { return backend.Selects(d, pod) })
		if ofThisBackend && owner != nil && running(pod) && backend.PodReady(pod) {
			old.name = cmp.Or(old.name, owner.Name)
		}
	}
	err = cmp.Or(err, servicesErr, deploymentsErr, podsErr)
	old.unknown = err != nil
	return old, err
}

// prune deletes what is no longer rendered. The old way in goes once the new one
// serves, and its configuration once its pods have stopped too.
func (c Cluster) prune(ctx context.Context, config spec.Config, objects backend.Objects, old oldWayIn, serving bool) error {
	if serving {
		var service []kube.Object
		if wanted := backends.For(config).Service(config); wanted != nil {
			service = append(service, wanted)
		}
		if err := c.Kube.Prune(ctx, backend.ServiceSet, service...); err != nil {
			return err
		}
		if err := c.Kube.Prune(ctx, backend.ProxySet, objects.Proxy.Objects()...); err != nil {
			return err
		}
	}

	var keep backend.Kinds
	inUse := old.unknown || old.allowed && !serving
	for _, b := range otherBackends(config) {
		kinds := b.Describe().Kinds
		if inUse {
			keep.Namespaced = append(keep.Namespaced, kinds.Namespaced...)
		}
		if inUse || old.pods {
			keep.Routes, keep.Auth = append(keep.Routes, kinds.Routes...), append(keep.Auth, kinds.Auth...)
		}
	}
	if (old.pods || old.unknown) && !config.HTTPAccess().Public {
		keep.Auth = authSet.Kinds // others' routes may still lead through the pods of an earlier name
	}
	if err := c.pruneSet(ctx, namespacedSet, objects.Namespaced, keep.Namespaced); err != nil {
		return err
	}
	if err := c.pruneSet(ctx, routesSet, objects.Routes, keep.Routes); err != nil {
		return err
	}
	return c.pruneSet(ctx, authSet, objects.Auth, keep.Auth)
}

// pruneSet spares what is wanted, and every object of some kinds.
func (c Cluster) pruneSet(ctx context.Context, set kube.Set, wanted []kube.Object, spared []kube.Kind) error {
	for _, kind := range spared {
		live, err := c.live(ctx, set, kind)
		if err != nil {
			return err
		}
		wanted = slices.Concat(wanted, live)
	}
	return c.Kube.Prune(ctx, set, wanted...)
}

func otherBackends(config spec.Config) []backend.Backend {
	return slices.DeleteFunc(slices.Clone(backends.All), func(b backend.Backend) bool { return b == backends.For(config) })
}

func ofAnotherBackend(config spec.Config) func(corev1.Pod) bool {
	return func(pod corev1.Pod) bool { return backend.NameOf(pod.ObjectMeta) != config.Backend }
}

func running(pod corev1.Pod) bool { return pod.DeletionTimestamp == nil }

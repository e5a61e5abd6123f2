package deploy

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Result is how a cluster stands after [Cluster.Serve].
type Result struct {
	// Applied means that the cluster has the Config's routes, with their access.
	Applied bool
	// Replacing means that clients still need the objects of an earlier backend or name.
	Replacing bool
	// Settled means that the new objects serve, and no old pod is left.
	Settled bool
	// Alone means that all the objects of other backends have been deleted. It is for [State.Alone].
	Alone bool
	spec.Outcome
}

// Serve writes the routes and the proxy. It does not wait for an address, as some
// load balancers give none until a pod is ready. But what an earlier backend or
// name has left is deleted only once there is one, and the new objects serve.
func (c Cluster) Serve(ctx context.Context, in backend.Input, exposed Exposed) (r Result) {
	if in.Lacks(spec.ForRoutes) || exposed.Environment == nil {
		return r // an earlier problem says why
	}
	if _, err := c.Service(ctx, in.Name); err != nil {
		r.Add(err)
		return r // the routes depend on its ports
	}
	in.Environment = *exposed.Environment
	b, present := backends.For(in.Config), c.presentBackends(in.Config, exposed.Next)
	found, w := c.readLive(ctx, in.Config, present), c.writer(in.Config, &r.Outcome)
	plan := planRollout(found, in, exposed.Address)
	r.Add(found.err)
	r.Report(plan.status)
	r.Replacing = plan.old != ""
	if plan.skipApply {
		r.Report(keeping(plan.old))
		return r
	}

	objects, refused, err := w.applyRoutes(ctx, b, plan.input)
	r.Add(refused...)
	r.Applied = err == nil
	if r.Applied {
		kept := slices.Concat(plan.keptForPods, plan.keptForClients)
		err := c.pruneRoutes(ctx, in.Config, setsOf(present), objects, kept)
		r.Add(err)
		r.Alone = err == nil && len(kept) == 0
	}
	var readiness backend.Readiness
	if r.Applied && !plan.skipDeployment && !in.Lacks(spec.ForProxy) {
		if err = w.applyProxy(ctx, in.Config, objects.Proxy, found); err == nil {
			readiness, err = b.Ready(ctx, c.Cluster, plan.input, objects, exposed.Address)
		}
	}
	r.Add(err)
	r.Report(readiness.Status)
	r.After(readiness.Recheck)

	refused = slices.DeleteFunc(refused, apierrors.IsNotFound) // routes into a missing namespace did not work before, either
	if !readiness.Serving || plan.keepOld || len(refused) > 0 {
		r.Report(keeping(plan.old))
		return r
	}
	r.Replacing, r.Settled = false, !plan.oldPods
	err = c.pruneReplaced(ctx, b.Service(in.Config), objects.Proxy)
	if err == nil && !r.Alone { // or else nothing was kept above
		err = c.pruneRoutes(ctx, in.Config, setsOf(present), objects, plan.keptForPods)
	}
	r.Add(err)
	r.Alone = err == nil && len(plan.keptForPods) == 0
	if err == nil && oldService(found.Services, in.Config) != nil {
		r.After(soon) // the routes were rendered for that Service's ports and ranges
	}
	return r
}

// presentBackends returns those that may have objects in the cluster.
func (c Cluster) presentBackends(config spec.Config, state State) []backend.Backend {
	if state.Alone && !c.Insist {
		return []backend.Backend{backends.For(config)}
	}
	return backends.All
}

// applyRoutes writes auth first, so that no route is ever there without it. It goes on past an
// independent object that the cluster refuses, and returns the first refusal of each namespace.
func (w writer) applyRoutes(ctx context.Context, b backend.Backend, in backend.Input) (_ backend.Objects, refused []error, _ error) {
	objects := b.Render(in)
	if err := w.apply(ctx, allSets.auth, objects.Auth...); err != nil {
		return objects, nil, err
	}
	missing := map[string]error{}
	for _, object := range objects.Independent {
		if err := w.apply(ctx, allSets.ingress, object); err != nil && missing[object.GetNamespace()] == nil {
			refused, missing[object.GetNamespace()] = append(refused, err), err
		}
	}
	if len(missing) > 0 && b.Describe().RoutesInEachNamespace {
		entrances, _ := b.Entrances(ctx, w.Cluster.Cluster) // Serve has reported a failed read
		for _, e := range entrances {
			delete(missing, e.Objects[0].Namespace)
		}
		in.Config = in.WithRouteErrors(func(r spec.Route) error { return missing[r.Target.Namespace] })
		objects = b.Render(in)
	}
	if err := w.apply(ctx, allSets.routes, objects.Routes...); err != nil {
		return objects, refused, err
	}
	return objects, refused, w.apply(ctx, allSets.ingress, objects.Ingress...)
}

// pruneRoutes deletes what is no longer rendered, unless it is of a kept kind and may be an old way in's. Auth goes last.
func (c Cluster) pruneRoutes(ctx context.Context, config spec.Config, from sets, objects backend.Objects, kept []kube.Kind) error {
	spared := func(kind kube.Kind, _ metav1.ObjectMeta) bool { return slices.Contains(kept, kind) }
	ownKinds := backends.For(config).Describe().Kinds.Ingress
	err := c.prune(ctx, from.ingress, slices.Concat(objects.Ingress, objects.Independent), func(kind kube.Kind, o metav1.ObjectMeta) bool {
		ofNewWay := slices.Contains(ownKinds, kind) && strings.HasPrefix(o.Name, config.Name+".")
		return spared(kind, o) && !ofNewWay
	})
	if err = cmp.Or(err, c.prune(ctx, from.routes, objects.Routes, spared)); err != nil {
		return err
	}
	return c.prune(ctx, from.auth, objects.Auth, spared)
}

// pruneReplaced deletes the Service and the proxy of an earlier backend or name.
func (c Cluster) pruneReplaced(ctx context.Context, service *corev1.Service, proxy *backend.Proxy) error {
	err := c.prune(ctx, backend.ServiceSet, nil, func(_ kube.Kind, o metav1.ObjectMeta) bool { return service != nil && o.Name == service.Name })
	return cmp.Or(err, c.Kube.Prune(ctx, backend.ProxySet, proxy.Objects()...))
}

// soon is when to look again after the charm's own write, which wakes nothing.
const soon = time.Second

package deploy

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Result is how a cluster stands after [Cluster.Serve].
type Result struct {
	// Applied means that the cluster has the Config's routes, with their access.
	Applied bool
	// Replacing means that clients still need the objects of an earlier backend or name.
	Replacing bool
	// Settled means that the new objects serve, and no old pod is left.
	Settled bool
	spec.Outcome
}

// Serve writes the routes and the proxy. It does not wait for an address, as some
// load balancers give none until a pod is ready. But what an earlier backend or
// name has left is deleted only once there is one, and the new objects serve.
func (c Cluster) Serve(ctx context.Context, in backend.Input, exposed Exposed) (r Result) {
	if in.Lacks(spec.ForRoutes) || exposed.Environment == nil {
		return r // an earlier problem says why
	}
	b, found := backends.For(in.Config), c.readLive(ctx, in.Config)
	r.Add(found.err)
	service, err := c.Service(ctx, in.Name)
	if err != nil {
		return r // the routes depend on its ports
	}
	replaced := oldService(found.Services, in.Config)
	in.Environment, in.HTTPSPort = *exposed.Environment, backend.PortsOf(cmp.Or(replaced, service)).HTTPS
	if in.Can.OwnProxy && in.Policy.ForbidsSources(found.Sources()) {
		in.Config = in.WithAccess(spec.Access{}) // deleting the Service would lose its address
		r.Report(status.Waiting("closing the proxy until every Service has source-ranges").Because(spec.Closed))
	}

	plan, readiness := planRollout(found, in.Config), backend.Readiness{}
	if plan.earlierName != "" {
		if before, _ := b.Ready(ctx, c.Cluster, in, exposed.Address); !before.Serving {
			in.EarlierName = plan.earlierName
		}
	}
	var objects backend.Objects
	if !plan.hold {
		objects, err = c.applyRoutes(ctx, b, in, &r.Outcome)
		r.Applied = err == nil
	}
	if r.Applied {
		r.Add(c.pruneRoutes(ctx, in.Config, objects, plan.oldPods, len(found.old) > 0 || found.err != nil))
	}
	if r.Applied && !plan.holdProxy && !in.Lacks(spec.ForProxy) {
		if err = c.applyProxy(ctx, in.Config, objects.Proxy, found.Pods); err == nil {
			readiness, err = b.Ready(ctx, c.Cluster, in, exposed.Address)
		}
	}
	r.Add(err)
	r.Report(readiness.Status)
	r.After(readiness.Recheck)

	switch {
	case readiness.Serving && found.err == nil:
		err = c.pruneReplaced(ctx, b.Service(in.Config), objects, in.Config, plan.oldPods)
		if r.Add(err); err == nil && replaced != nil {
			r.After(soon) // the routes were rendered for that Service's ports and ranges
		}
		r.Settled = !plan.oldPods
	case plan.old != "":
		r.Replacing = true
		r.Report(keeping(plan.old))
	}
	return r
}

// applyRoutes writes auth first, so that no route is ever there without it.
func (c Cluster) applyRoutes(ctx context.Context, b backend.Backend, in backend.Input, outcome *spec.Outcome) (backend.Objects, error) {
	objects := b.Render(in)
	if err := c.apply(ctx, authSet, objects.Auth...); err != nil {
		return objects, err
	}
	for _, object := range objects.Elsewhere {
		err := c.apply(ctx, ingressSet, object)
		if outcome.Add(err); apierrors.IsNotFound(err) {
			// Its namespace is missing. Those routes must not fall to a shorter prefix.
			in.Config = in.WithUnavailable(func(r spec.Route) bool { return r.Target.Namespace == object.GetNamespace() })
			objects = b.Render(in)
		}
	}
	if err := c.apply(ctx, routesSet, objects.Routes...); err != nil {
		return objects, err
	}
	return objects, c.apply(ctx, ingressSet, objects.Ingress...)
}

// pruneRoutes deletes what is no longer rendered, but spares what old pods or an old way in may still need.
func (c Cluster) pruneRoutes(ctx context.Context, config spec.Config, objects backend.Objects, oldPods, oldInUse bool) error {
	needed := func(kind kube.Kind, _ metav1.ObjectMeta) bool {
		return (oldPods || oldInUse) && slices.ContainsFunc(backends.All, func(b backend.Backend) bool {
			kinds := b.Describe().Kinds
			updatedInPlace := b == backends.For(config) && len(kinds.Ingress) == 0 // an Ingress under an earlier name is not
			return !updatedInPlace && slices.Contains(slices.Concat(kinds.Auth, kinds.Routes), kind)
		})
	}
	err := c.prune(ctx, ingressSet, slices.Concat(objects.Ingress, objects.Elsewhere), func(kube.Kind, metav1.ObjectMeta) bool { return oldInUse })
	if err = cmp.Or(err, c.prune(ctx, routesSet, objects.Routes, needed)); err != nil || oldPods && !config.HTTPAccess().Public {
		return err // old pods keep their auth, as others' routes may lead through them
	}
	return c.prune(ctx, authSet, objects.Auth, needed)
}

// pruneReplaced deletes what an earlier backend or name has left, once the new objects serve.
func (c Cluster) pruneReplaced(ctx context.Context, service *corev1.Service, objects backend.Objects, config spec.Config, oldPods bool) error {
	err := c.prune(ctx, backend.ServiceSet, nil, func(_ kube.Kind, o metav1.ObjectMeta) bool { return service != nil && o.Name == service.Name })
	if err = cmp.Or(err, c.Kube.Prune(ctx, backend.ProxySet, objects.Proxy.Objects()...)); err != nil {
		return err
	}
	return c.pruneRoutes(ctx, config, objects, oldPods, false)
}

// soon is when to look again after the charm's own write, which wakes nothing.
const soon = time.Second

// mountedAnnotation is changed on a running pod to make the kubelet update its
// volumes now, rather than within a minute or two.
const mountedAnnotation = "lintel.dev/mounted"

func (c Cluster) applyProxy(ctx context.Context, config spec.Config, proxy *backend.Proxy, pods []corev1.Pod) (err error) {
	if proxy == nil {
		return nil
	}
	for _, pod := range pods { // first, so that they get the new configuration even if the Deployment is refused
		if proxy.Mounted != "" && pod.Annotations[mountedAnnotation] != proxy.Mounted {
			err = cmp.Or(err, c.Kube.Annotate(ctx, kube.Pod, pod.Namespace, pod.Name, mountedAnnotation, proxy.Mounted))
		}
	}
	if err := c.setRolloutStrategy(ctx, config, proxy); err != nil {
		return err
	}
	return errors.Join(err, c.apply(ctx, backend.ProxySet, proxy.Objects()...))
}

// setRolloutStrategy lets the adopted pods of the istio-gateway charm stop before
// the new ones start. They allow no other on their node, and there may be no spare one.
func (c Cluster) setRolloutStrategy(ctx context.Context, config spec.Config, proxy *backend.Proxy) error {
	if !backend.HasLegacyName(config) {
		return nil
	}
	selector := labels.FormatLabels(backend.Selector(config)) + ",!" + backend.GatewayLabel
	adopted, err := kube.List[metav1.PartialObjectMetadata](ctx, c.Kube, kube.Query{Kind: kube.Pod, Namespace: c.Namespace, Labels: selector})
	if len(adopted) > 0 {
		proxy.Deployment.Spec.Strategy.RollingUpdate.MaxUnavailable = new(intstr.FromInt(1))
	}
	return err
}

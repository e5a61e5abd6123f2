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
	if _, err := c.Service(ctx, in.Name); err != nil {
		r.Add(err)
		return r // the routes depend on its ports
	}
	in.Environment = *exposed.Environment
	b, found := backends.For(in.Config), c.readLive(ctx, in.Config)
	plan := planRollout(found, in, exposed.Address)
	r.Add(found.err)
	r.Report(plan.status)
	r.Replacing = plan.old != ""
	if plan.skipApply {
		r.Report(keeping(plan.old))
		return r
	}

	objects, refused, err := c.applyRoutes(ctx, b, plan.input)
	r.Add(refused...)
	r.Applied = err == nil
	if r.Applied {
		r.Add(c.pruneRoutes(ctx, objects, slices.Concat(plan.keptForPods, plan.keptForClients)))
	}
	var readiness backend.Readiness
	if r.Applied && !plan.skipDeployment && !in.Lacks(spec.ForProxy) {
		if err = c.applyProxy(ctx, in.Config, objects.Proxy, found.Pods); err == nil {
			readiness, err = b.Ready(ctx, c.Cluster, plan.input, exposed.Address)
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
	if err := c.pruneReplaced(ctx, b.Service(in.Config), objects, plan); err != nil {
		r.Add(err)
	} else if oldService(found.Services, in.Config) != nil {
		r.After(soon) // the routes were rendered for that Service's ports and ranges
	}
	return r
}

// applyRoutes writes auth first, so that no route is ever there without it. An Ingress that another
// namespace refuses holds up nothing else. If there is none there, its routes answer 503 from the model's.
func (c Cluster) applyRoutes(ctx context.Context, b backend.Backend, in backend.Input) (_ backend.Objects, refused []error, _ error) {
	objects := b.Render(in)
	if err := c.apply(ctx, authSet, objects.Auth...); err != nil {
		return objects, nil, err
	}
	missing := map[string]error{}
	for _, object := range objects.OtherNamespaces {
		if err := c.apply(ctx, ingressSet, object); err != nil {
			refused, missing[object.GetNamespace()] = append(refused, err), err
		}
	}
	if len(missing) > 0 {
		entrances, _ := b.Entrances(ctx, c.Cluster) // Serve has reported a failed read
		for _, e := range entrances {
			delete(missing, e.Objects[0].Namespace)
		}
		in.Config = in.WithRouteErrors(func(r spec.Route) error { return missing[r.Target.Namespace] })
		objects = b.Render(in)
	}
	if err := c.apply(ctx, routesSet, objects.Routes...); err != nil {
		return objects, refused, err
	}
	return objects, refused, c.apply(ctx, ingressSet, objects.Ingress...)
}

// pruneRoutes deletes what is no longer rendered, unless it is of a kept kind. Auth goes last.
func (c Cluster) pruneRoutes(ctx context.Context, objects backend.Objects, kept []kube.Kind) error {
	spared := func(kind kube.Kind, _ metav1.ObjectMeta) bool { return slices.Contains(kept, kind) }
	err := c.prune(ctx, ingressSet, slices.Concat(objects.Ingress, objects.OtherNamespaces), spared)
	if err = cmp.Or(err, c.prune(ctx, routesSet, objects.Routes, spared)); err != nil {
		return err
	}
	return c.prune(ctx, authSet, objects.Auth, spared)
}

// pruneReplaced deletes what an earlier backend or name has left, once the new objects serve.
func (c Cluster) pruneReplaced(ctx context.Context, service *corev1.Service, objects backend.Objects, plan rollout) error {
	err := c.prune(ctx, backend.ServiceSet, nil, func(_ kube.Kind, o metav1.ObjectMeta) bool { return service != nil && o.Name == service.Name })
	if err = cmp.Or(err, c.Kube.Prune(ctx, backend.ProxySet, objects.Proxy.Objects()...)); err != nil {
		return err
	}
	return c.pruneRoutes(ctx, objects, plan.keptForPods)
}

const (
	// soon is when to look again after the charm's own write, which wakes nothing.
	soon = time.Second
	// mountedAnnotation is changed on a running pod to make the kubelet update its volumes now, rather than within a minute or two.
	mountedAnnotation = "lintel.dev/mounted"
	// reloaded replaces a pod's [backend.AccessAnnotation] once it has served with other access than it started with.
	reloaded = "reloaded"
)

func (c Cluster) applyProxy(ctx context.Context, config spec.Config, proxy *backend.Proxy, pods []corev1.Pod) (err error) {
	if proxy == nil {
		return nil
	}
	template, closed := proxy.Deployment.Spec.Template.Annotations, config.HTTPAccess().Closed()
	for _, pod := range pods { // first, so that they get the new configuration even if the Deployment is refused
		annotate := func(key, value string) {
			if proxy.Mounted != "" && pod.Annotations[key] != value {
				err = cmp.Or(err, c.Kube.Annotate(ctx, kube.Pod, pod.Namespace, pod.Name, key, value))
			}
		}
		otherAccess := pod.Annotations[backend.AccessAnnotation] != template[backend.AccessAnnotation]
		if otherAccess && !closed {
			annotate(backend.AccessAnnotation, reloaded)
		} else if otherAccess && pod.Annotations[backend.TemplateAnnotation] == template[backend.TemplateAnnotation] {
			template["lintel.dev/restart"] = "true" // it started closed and has served since, so no other change would replace it
		}
		annotate(mountedAnnotation, proxy.Mounted)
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

package deploy

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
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
	// Replacing means that clients still need the way in of an earlier backend or name.
	Replacing bool
	// Settled means that the new objects serve, and no old pod is left.
	Settled bool
	Outcome
}

// Serve writes the routes and the proxy. It does not wait for an address, as some
// load balancers give none until a pod is ready. But what an earlier backend or
// name has left is deleted only once there is one, and the new objects serve.
func (c Cluster) Serve(ctx context.Context, in backend.Input, exposed Exposed) (r Result) {
	if in.Lacks(spec.ForRoutes) || exposed.Environment == nil {
		return r // an earlier problem says why
	}
	in.Environment = *exposed.Environment
	in, err := c.withService(ctx, in, &r)
	if err != nil {
		r.Add(err)
		return r
	}
	old, err := c.findOld(ctx, in.Config)
	r.Add(err)
	if in.HTTPAccess().Closed() && old.allowed {
		// This backend could only refuse everyone, and the old one serves as was asked.
		r.Replacing = true
		r.Add(keeping(old.description))
		return r
	}

	b := backends.For(in.Config)
	if old.name != "" {
		if readiness, err := b.Ready(ctx, c.Cluster, in, exposed.Address); err != nil || !readiness.Serving {
			in.EarlierName = old.name
		}
	}
	objects := b.Render(in)
	if err := c.applyRoutes(ctx, objects, in.Retain, &r); err != nil {
		r.Add(err)
		return r
	}
	r.Applied = true
	pruneErr := c.prune(ctx, in.Config, objects, old, false)

	// A Deployment with pods that are too loose is left for Enforce to delete, and is made again after that.
	var readiness backend.Readiness
	if !in.Lacks(spec.ForProxy) && !old.forbiddenPods {
		if err = c.applyProxy(ctx, in.Config, objects.Proxy); err == nil {
			readiness, err = b.Ready(ctx, c.Cluster, in, exposed.Address)
		}
		r.Add(err, problem(readiness.Status))
	}
	r.Settled, r.Recheck = readiness.Serving && readiness.Status.OK(), []time.Duration{readiness.Recheck}
	if r.Replacing = old.description != "" && !readiness.Serving; r.Replacing {
		r.Add(keeping(old.description))
	} else if old.service {
		r.Recheck = append(r.Recheck, soon) // the proxy may have been closed for that Service's sake
	}
	if pruneErr == nil && readiness.Serving {
		pruneErr = c.prune(ctx, in.Config, objects, old, true)
	}
	r.Add(pruneErr)
	return r
}

// withService completes the input from the live Services. If they let in sources
// that source-ranges excludes, the proxy is closed, which keeps their address.
func (c Cluster) withService(ctx context.Context, in backend.Input, r *Result) (backend.Input, error) {
	service, err := c.Service(ctx, in.Name)
	if err != nil {
		return in, err
	}
	in.HTTPSPort = backend.PortsOf(service).HTTPS
	sources, err := c.Sources(ctx)
	if in.Can.OwnProxy && in.Policy.ForbidsSources(sources) {
		in.Config = in.WithAccess(spec.Access{})
		r.Add(status.Waiting("closing the proxy until every Service has source-ranges").Because(spec.Closed).Err())
	}
	return in, err
}

// applyRoutes writes auth first, so that no route is ever there without it.
func (c Cluster) applyRoutes(ctx context.Context, objects backend.Objects, retain bool, r *Result) error {
	if err := c.Kube.Apply(ctx, retained(authSet, retain), objects.Auth...); err != nil {
		return err
	}
	if err := c.Kube.Apply(ctx, retained(routesSet, retain), objects.Routes...); err != nil {
		return err
	}
	for i, object := range objects.Namespaced {
		err := c.Kube.Apply(ctx, retained(namespacedSet, retain), object)
		if i == 0 && err != nil {
			return err
		}
		r.Add(err)
	}
	return nil
}

// soon is when to look again after the charm's own write, which wakes nothing.
const soon = time.Second

// mountedAnnotation is changed on a running pod to make the kubelet update its
// volumes now, rather than within a minute or two.
const mountedAnnotation = "lintel.dev/mounted"

func (c Cluster) applyProxy(ctx context.Context, config spec.Config, proxy *backend.Proxy) error {
	if proxy == nil {
		return nil
	}
	pods, err := c.Pods(ctx)
	if err != nil {
		return err
	}
	if err := c.setRolloutStrategy(ctx, config, proxy); err != nil {
		return err
	}
	// The pods get the new configuration even if the Deployment is refused.
	return errors.Join(c.refreshVolumes(ctx, pods, proxy.Mounted), c.Kube.Apply(ctx, retained(backend.ProxySet, config.Retain), proxy.Objects()...))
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

func (c Cluster) refreshVolumes(ctx context.Context, pods []corev1.Pod, mounted string) error {
	for _, pod := range pods {
		if mounted != "" && pod.Annotations[mountedAnnotation] != mounted {
			if err := c.Kube.Annotate(ctx, kube.Pod, pod.Namespace, pod.Name, mountedAnnotation, mounted); err != nil {
				return err
			}
		}
	}
	return nil
}

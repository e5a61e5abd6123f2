package deploy

import (
	"context"
	"time"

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
	backend.Readiness
	Problems []error
}

func (r *Result) add(err error) {
	if err != nil {
		r.Problems = append(r.Problems, err)
	}
}

// Serve writes the routes and the proxy. It does not wait for an address, as some
// load balancers give none until a pod is ready. But what an earlier backend or
// name has left is deleted only once there is one, and the new objects serve.
func (c Cluster) Serve(ctx context.Context, in backend.Input, at backend.Address) (r Result) {
	if in.Lacks(spec.ForRoutes) {
		return r
	}
	in, err := c.withService(ctx, in, &r)
	if err != nil {
		r.add(err)
		return r
	}
	old, err := c.findOld(ctx, in.Config)
	r.add(err)
	if in.HTTPAccess().Closed() && old.allowed {
		// This backend could only refuse everyone, and the old one serves as was asked.
		r.Replacing = true
		r.add(keeping(old.description))
		return r
	}

	b := backends.For(in.Config)
	if old.name != "" {
		if readiness, err := b.Ready(ctx, c.Cluster, in, at); err != nil || !readiness.Serving {
			in.EarlierName = old.name
		}
	}
	objects := b.Render(in)
	if err := c.applyRoutes(ctx, objects, in.Retain, &r); err != nil {
		r.add(err)
		return r
	}
	r.Applied = true

	// A Deployment with pods that are too loose is left for Enforce to delete, and is made again after that.
	if !in.Lacks(spec.ForProxy) && !old.forbiddenPods {
		if err = c.applyProxy(ctx, in.Config, objects.Proxy); err == nil {
			r.Readiness, err = b.Ready(ctx, c.Cluster, in, at)
		}
		r.add(err)
		if !r.Status.OK() {
			r.add(r.Status.Err())
		}
	}
	switch {
	case old.description == "":
	case r.Serving:
		r.Recheck = old.recheck
	default:
		r.Replacing = true
		r.add(keeping(old.description))
	}
	r.add(c.prune(ctx, in.Config, objects, old, r.Serving))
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
		r.add(status.Waiting("closing the proxy until every Service has source-ranges").Because(spec.Closed).Err())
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
		r.add(err)
	}
	return nil
}

// soon is when to look again after the charm's own write, which wakes nothing.
const soon = time.Second

package deploy

import (
	"cmp"
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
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
	// autoscaler is nil if none targets the Deployment.
	autoscaler *autoscaler
	now        time.Time
	// err means that the above may be incomplete.
	err error
}

// readLive looks for the entrances of the backends that are present, and of any whose proxy it finds.
func (c Cluster) readLive(ctx context.Context, config spec.Config, present []backend.Backend) (l live) {
	l.now = c.Now
	l.Workload, l.err = c.Workload(ctx)
	if config.Can.OwnProxy {
		var err error
		l.autoscaler, err = c.findAutoscaler(ctx, config.Name)
		l.err = cmp.Or(l.err, err)
	}
	for _, b := range backends.All {
		current, proxy := b == backends.For(config), l.Entrance(b.Describe().Name)
		if b.Describe().OwnProxy && (current || len(proxy.Objects)+len(proxy.Pods) == 0) {
			continue // nothing serves its routes, or its earlier names show in the Services and pods
		}
		if !b.Describe().OwnProxy && !slices.Contains(present, b) {
			continue
		}
		entrances, err := b.Entrances(ctx, c.Cluster)
		l.err = cmp.Or(l.err, err)
		l.old = append(l.old, slices.DeleteFunc(entrances, func(e backend.Entrance) bool { return current && e.Name == config.Name })...)
	}
	return l
}

// rollout is how to get from the live objects to the Config.
type rollout struct {
	// input is what to render.
	input backend.Input
	// status is waiting while the proxy is closed until the Services filter sources.
	status status.Status
	// old names what clients use until the new objects serve. It is empty if there is nothing.
	old string
	// skipApply means that the new backend could only refuse what the old one serves.
	skipApply bool
	// skipDeployment leaves it for [Cluster.Enforce] to delete, as its pods are too loose.
	skipDeployment bool
	// keepOld means that what is old stays for now, as a read has failed or the new backend can express too little.
	keepOld bool
	// oldPods means that pods of another backend or name may be left.
	oldPods bool
	// These kinds are not pruned until the old pods have gone, and until the new objects serve.
	keptForPods, keptForClients []kube.Kind
}

// planRollout is a pure function. What could not be read is taken to be in use.
func planRollout(l live, in backend.Input, at backend.Address) (r rollout) {
	if in.Can.OwnProxy && in.Policy.ForbidsSources(l.Sources()) {
		in.Config = in.WithAccess(spec.Access{}) // deleting the Service would lose its address
		r.status = status.Waiting("closing the proxy until every Service has source-ranges").Because(spec.Closed)
	}
	for _, e := range l.old {
		if e.Violates(in.Policy) {
			r.skipDeployment = r.skipDeployment || !e.Reloading && slices.ContainsFunc(e.Pods, backend.PodRunning)
		} else if len(e.Allows) > 0 && len(e.Objects) > 0 {
			r.old = cmp.Or(r.old, "the old "+e.Kind.Name+" "+e.Objects[0].Name)
		}
	}
	inexpressible := in.HTTPAccess().Closed() && !in.Policy.HTTP.Closed()
	r.skipApply = inexpressible && (r.old != "" || l.err != nil)
	expressible := func(route spec.Route) bool { return in.Can.CheckRoute(route) == nil }
	refusesEveryRoute := len(in.Routes) > 0 && !slices.ContainsFunc(in.Routes, expressible)
	needsAuth := func(route spec.Route) bool { return route.Access.NeedsAuth() }
	refusesAuth := !in.Can.ChecksAuth && slices.ContainsFunc(in.Routes, needsAuth)
	r.keepOld = l.err != nil || refusesEveryRoute || refusesAuth
	if refusesEveryRoute && in.Can.OwnProxy && r.old != "" {
		r.skipApply = true // its pods would replace the old ones in their Deployment
	}
	service := oldService(l.Services, in.Config)
	if service != nil && in.Can.OwnProxy {
		r.old = cmp.Or(r.old, "the old Service "+service.Name)
	}
	switch {
	case in.ExternalURL.Scheme == "https":
		in.HTTPSPort = in.ExternalURL.Port
	case in.Can.OwnProxy:
		in.HTTPSPort = backend.PortsOf(cmp.Or(service, backend.First(l.Services, func(s corev1.Service) bool { return s.Name == in.Name }))).HTTPS
	default:
		in.HTTPSPort = cmp.Or(at.Ports.HTTPS, 443)
	}
	if l.autoscaler != nil {
		in.Replicas = max(in.Replicas, l.autoscaler.Spec.MinReplicas) // for the disruption budget
	}

	isNew := func(pod corev1.Pod) bool {
		return backend.NameOf(pod.ObjectMeta) == in.Backend && backend.Selects(backend.Selector(in.Config), pod)
	}
	oldPods := slices.DeleteFunc(slices.Clone(l.Pods), isNew)
	r.oldPods = len(oldPods) > 0 || l.err != nil
	if newPodsServe := at.Ready() && l.Readiness(in.Config, l.now).Serving; !newPodsServe {
		in.EarlierName = earlierName(l.Deployments, oldPods, in.Backend)
	}
	r.input = in
	r.keepKinds(len(l.old) > 0 || l.err != nil)
	return r
}

// earlierName returns the oldest Deployment in which one of the pods serves for the backend, if any.
func earlierName(deployments []appsv1.Deployment, pods []corev1.Pod, backendName string) string {
	for _, d := range deployments {
		for _, pod := range pods {
			serves := backend.NameOf(pod.ObjectMeta) == backendName && backend.PodRunning(pod) && backend.PodReady(pod)
			if serves && backend.Selects(d.Spec.Selector.MatchLabels, pod) {
				return d.Name
			}
		}
	}
	return ""
}

// keepKinds spares the objects that old pods and old entrances may still depend on.
func (r *rollout) keepKinds(oldEntrances bool) {
	for _, b := range backends.All {
		kinds, current := b.Describe().Kinds, b == backends.For(r.input.Config)
		if r.oldPods && !current {
			r.keptForPods = slices.Concat(r.keptForPods, kinds.Auth, kinds.Routes)
		}
		if r.oldPods && r.input.Policy.Restricts() { // other charms' routes may lead through them
			r.keptForPods = slices.Concat(r.keptForPods, kinds.Auth)
		}
		if updatedInPlace := current && r.input.Can.OwnProxy; oldEntrances && !updatedInPlace {
			r.keptForClients = slices.Concat(r.keptForClients, kinds.Auth, kinds.Routes, kinds.Ingress)
		}
	}
}

// oldService returns a Service of an earlier name, or nil.
func oldService(services []corev1.Service, config spec.Config) *corev1.Service {
	return backend.First(services, func(s corev1.Service) bool { return s.Name != config.Name && s.DeletionTimestamp == nil })
}

// keeping is active if there is nothing old.
func keeping(old string) status.Status {
	if old == "" {
		return status.Status{}
	}
	return status.Waiting("keeping " + old + " until its replacement serves").Because("Replacing")
}

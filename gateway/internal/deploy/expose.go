package deploy

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// State is what one reconcile of a cluster tells the next. Its JSON is part of the record's format.
type State struct {
	Class   string         `json:"class,omitempty"`
	Address address.Memory `json:"address,omitzero"`
	// ReadyPods is the last [Targets.ReadyPods].
	ReadyPods string `json:"readyPods,omitempty"`
	// Backend is the one that was in use. Alone means that no other one had objects left, so their kinds need not be read.
	Backend string `json:"backend,omitempty"`
	Alone   bool   `json:"alone,omitempty"`
}

// For returns the State with which a backend starts. It must be saved before that backend's objects are written.
func (s State) For(backendName string) State {
	if s.Backend != backendName && s.Backend != "" {
		s.Class, s.Alone = "", false
	}
	s.Backend = backendName
	return s
}

// Excludes reports whether a later reconcile with this State could overlook the backend's objects.
func (s State) Excludes(backendName string) bool { return s.Alone && s.Backend != backendName }

// ExposeOptions is what differs between clusters, besides their Config.
type ExposeOptions struct {
	Last State
	// Istiod is where the control plane is, or nil to look for it.
	Istiod *spec.Istiod
	// NodePorts is a Service whose node ports to take, or nil.
	NodePorts *corev1.Service
}

// Exposed is how a cluster stands after [Cluster.Expose].
type Exposed struct {
	Next State
	// Config is the one that was given, without what this cluster cannot do.
	Config spec.Config
	// Environment is nil if the backend lacks something that routes need.
	Environment *backend.Environment
	Address     backend.Address
	spec.Outcome
}

// Expose makes the Service, and finds where clients reach the gateway. If the cluster
// refuses a change, the Service goes on as it was, and the address is that one's.
func (c Cluster) Expose(ctx context.Context, config spec.Config, opts ExposeOptions) Exposed {
	b, e := backends.For(config), Exposed{Next: opts.Last.For(config.Backend)}
	env, err := b.Discover(ctx, c.Cluster, config, backend.Environment{Class: e.Next.Class, Istiod: opts.Istiod})
	e.Add(err)
	if env != nil {
		e.Environment, e.Next.Class = env, env.Class
		config = config.Within(env.Limits, &e.Outcome)
	}
	e.Config = config
	err = c.writer(config, &e.Outcome).applyService(ctx, config, opts.NodePorts)
	e.Add(err)
	options := address.Options{Now: c.Now, Timeout: config.AddressTimeout, Memory: opts.Last.Address}
	e.Address, err = b.Address(ctx, c.Cluster, backend.AddressQuery{Config: config, Environment: env, Options: options})
	e.Add(err)
	e.Report(e.Address.Status)
	if result := e.Address.Result; result != nil {
		e.Next.Address = result.Memory
		e.After(result.Recheck)
	}
	return e
}

func (w writer) applyService(ctx context.Context, config spec.Config, like *corev1.Service) error {
	wanted := backends.For(config).Service(config)
	if wanted == nil || config.Lacks(spec.ForService) {
		return nil
	}
	if like != nil && wanted.Spec.Type != corev1.ServiceTypeClusterIP {
		for i, port := range wanted.Spec.Ports {
			if same := backend.First(like.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port && p.Protocol == port.Protocol }); same != nil {
				wanted.Spec.Ports[i].NodePort = same.NodePort
			}
		}
	}
	workload, readErr := w.Workload(ctx) // Serve reports a failed read
	// Another backend's pods have the same ports, but may not name them.
	if slices.ContainsFunc(workload.Pods, func(pod corev1.Pod) bool { return backend.NameOf(pod.ObjectMeta) != config.Backend }) {
		for i, l := range config.ServicePorts() {
			wanted.Spec.Ports[i].TargetPort = intstr.FromInt(l.PodPort)
		}
	}
	if err := w.freeNodePorts(ctx, workload, config, wanted); err != nil {
		return cmp.Or(readErr, err)
	}
	err := w.apply(ctx, backend.ServiceSet, wanted)
	if why, refused := address.Refusal(ctx, w.Kube, wanted, err); refused {
		return &status.Error{Status: status.Blocked(why).Because(status.Refused), Retry: true, Cause: err}
	}
	return err
}

// freeNodePorts deletes a Service of an earlier name that holds a wanted node
// port, once the new pods are ready. The two cannot exist together.
func (c Cluster) freeNodePorts(ctx context.Context, workload backend.Workload, config spec.Config, wanted *corev1.Service) error {
	old := backend.First(workload.Services, func(s corev1.Service) bool { return s.Name != wanted.Name && shareNodePort(&s, wanted) })
	if old == nil {
		return nil
	}
	if taken, err := kube.Get[corev1.Service](ctx, c.Kube, kube.Service, c.Namespace, wanted.Name); err != nil || taken != nil {
		return err // if the name is taken, the apply will fail and say why
	}
	if !workload.Readiness(config, c.Now).Serving {
		return keeping("the old Service " + old.Name).Err()
	}
	return c.Kube.Prune(ctx, backend.ServiceSet, wanted)
}

func shareNodePort(a, b *corev1.Service) bool {
	return slices.ContainsFunc(a.Spec.Ports, func(p corev1.ServicePort) bool {
		return p.NodePort != 0 && slices.ContainsFunc(b.Spec.Ports, func(q corev1.ServicePort) bool { return q.NodePort == p.NodePort })
	})
}

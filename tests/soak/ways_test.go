package soak

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/tests/internal/rig"
)

// addressTimeout is the default of the option address-timeout.
const addressTimeout = 10 * time.Minute

// way is a way into a cluster: an Ingress, a Gateway of Gateway API, or a Service and one pod behind it.
type way struct {
	backend, name string
	config        rig.Config
	service       *corev1.Service // nil if the backend runs no proxy
	pod           *corev1.Pod     // nil then too, and for a pod that a Deployment is yet to make

	addressed bool // clients can find it
	planned   bool // its pod is yet to be made
	stopping  bool // its pod is about to be removed
	held      bool // its Ingress was deleted, and a finalizer keeps it
}

func (w way) String() string { return w.backend + " " + w.name }

// isControllers reports whether a controller of the cluster's serves it, and no proxy of the gateway's.
func (w way) isControllers() bool { return w.backend == "ingress" || w.backend == gatewayAPI }

// lasts reports whether it is there, and would stay if the charm did nothing.
func (w way) lasts() bool { return !w.planned && !w.stopping && !w.held }

// ways returns the ways into a cluster, of every backend and name.
func (c *cluster) ways(r *rig.Rendered) (all []way) {
	for _, ingress := range r.Ingresses {
		all = append(all, way{
			backend: "ingress", name: ingress.Name, config: r.ReadIngresses(ingress),
			addressed: true, // many controllers route without publishing an address
			held:      ingress.DeletionTimestamp != nil,
		})
	}
	for _, gateway := range r.APIGateways {
		all = append(all, way{backend: gatewayAPI, name: gateway.Name, config: r.ReadAPIGateways(gateway), addressed: rig.AddressOf(gateway) != ""})
	}
	add := func(pod corev1.Pod, w way) {
		var configured bool
		if w.backend = rig.BackendOf(pod); w.backend == "istio" {
			w.config, configured = r.Envoy(pod.Labels)
		} else if w.config, configured = r.Configs["traefik"]; !configured && !w.planned {
			w.config, configured = c.Mounted(pod), true
		}
		for _, service := range r.Services {
			if configured && rig.Selects(service.Spec.Selector, pod.Labels) {
				w.name, w.service, w.addressed = service.Name, &service, c.hasAddress(&service)
				all = append(all, w)
			}
		}
	}
	for _, pod := range r.Pods {
		if rig.Ready(pod) {
			add(pod, way{pod: &pod, stopping: r.Stopping(pod)})
		}
	}
	for _, d := range r.Deployments {
		if !c.Stalls(d) && !r.RolledOut(d) {
			add(podOf(d), way{planned: true})
		}
	}
	return all
}

func podOf(d appsv1.Deployment) corev1.Pod {
	return corev1.Pod{ObjectMeta: d.Spec.Template.ObjectMeta, Spec: d.Spec.Template.Spec}
}

func (c *cluster) hasAddress(service *corev1.Service) bool {
	switch service.Spec.Type {
	case corev1.ServiceTypeLoadBalancer:
		return rig.BalancerOf(service) != ""
	case corev1.ServiceTypeNodePort:
		return c.node != ""
	}
	return true
}

// newWayServes reports whether the backend and name that were asked for can take over from earlier ones.
func (w *world) newWayServes(c *cluster, r *rig.Rendered) bool {
	if w.refusesEveryRoute() {
		return false
	}
	if w.backend() == gatewayAPI {
		serves := func(g gatewayv1.Gateway) bool {
			return g.Name == w.serviceName() && rig.AddressOf(g) != "" && r.Answered(g)
		}
		return slices.ContainsFunc(r.APIGateways, serves) && !w.inexpressible() && !slices.ContainsFunc(w.routes(), w.lacksAuthFor)
	}
	if w.runsProxy() {
		service := r.Service(w.serviceName())
		return service != nil && c.hasAddress(service) && w.rolledOut(r)
	}
	return slices.ContainsFunc(r.Ingresses, func(ingress networkingv1.Ingress) bool {
		addressed := len(ingress.Status.LoadBalancer.Ingress) > 0
		overdue := w.juju.Now().Sub(ingress.CreationTimestamp.Time) >= addressTimeout
		return ingress.Name == w.serviceName() && (addressed || overdue)
	})
}

// rolledOut reports whether all the pods of the backend and name that were asked for are ready.
func (w *world) rolledOut(r *rig.Rendered) bool {
	return slices.ContainsFunc(r.Deployments, func(d appsv1.Deployment) bool {
		return d.Name == w.serviceName() && rig.BackendOf(podOf(d)) == w.backend() && r.RolledOut(d)
	})
}

// configOf returns the configuration of the backend that was asked for, without the Ingress or Gateway of an earlier name.
func (w *world) configOf(r *rig.Rendered) (config rig.Config, rendered bool) {
	if w.backend() == gatewayAPI {
		own := slices.DeleteFunc(slices.Clone(r.APIGateways), func(g gatewayv1.Gateway) bool { return g.Name != w.serviceName() })
		return r.ReadAPIGateways(own...), len(own) > 0
	}
	if w.runsProxy() {
		config, rendered = r.Configs[w.backend()]
		return config, rendered
	}
	own := slices.DeleteFunc(slices.Clone(r.Ingresses), func(ingress networkingv1.Ingress) bool { return ingress.Name != w.serviceName() })
	return r.ReadIngresses(own...), len(own) > 0
}

// changing reports whether a cluster is between two backends or names.
func (w *world) changing(c *cluster) bool {
	return !w.newWayServes(c, w.look(c)) && len(w.leftovers(w.look(c))) > 0
}

// leftovers names what a cluster has of earlier backends and names.
func (w *world) leftovers(r *rig.Rendered) (all []string) {
	add := func(old bool, what string) {
		if old {
			all = append(all, what)
		}
	}
	onIngress := w.backend() == "ingress"
	for backend := range r.Configs {
		add(backend != w.backend() && backend != "ingress", "the "+backend+" configuration")
	}
	for _, service := range r.Services {
		add(!w.runsProxy() || service.Name != w.serviceName(), "Service "+service.Name)
	}
	for _, d := range r.Deployments {
		add(!w.runsProxy() || d.Name != w.serviceName(), "Deployment "+d.Name)
	}
	for _, pod := range r.Pods {
		add(rig.BackendOf(pod) != w.backend(), "Pod "+pod.Name)
	}
	for _, ingress := range r.Ingresses {
		deleted := ingress.DeletionTimestamp != nil
		add(!deleted && (!onIngress || ingress.Name != w.serviceName()), "Ingress "+ingress.Name)
	}
	onGateway := w.backend() == gatewayAPI
	for _, gateway := range r.APIGateways {
		add(!onGateway || gateway.Name != w.serviceName(), "Gateway "+gateway.Name)
	}
	for _, route := range r.APIRoutes {
		add(!onGateway || string(route.Spec.ParentRefs[0].Name) != w.serviceName(), route.Kind+" "+route.Name)
	}
	add(!onGateway && len(r.ForRoutes) > 0, "a Service for a Gateway's route")
	add(!onIngress && r.Placeholder != nil, "the Service for routes that answer 503")
	slices.Sort(all)
	return all
}

// holdsIngress reports whether a finalizer keeps an Ingress that was deleted.
func holdsIngress(r *rig.Rendered) bool {
	return slices.ContainsFunc(r.Ingresses, func(ingress networkingv1.Ingress) bool { return ingress.DeletionTimestamp != nil })
}

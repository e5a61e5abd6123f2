package gateway

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// replica is what each member is to be made like. Goroutines share it, and only read it.
type replica struct {
	spec     spec.Spec
	complete bool            // the spec has its routes
	service  *corev1.Service // the live one at home, or nil
	homeUID  string
	roster   []member // as it was before this reconcile
	now      time.Time
	thorough bool
}

// converge does in one member what the steps do at home.
func (r replica) converge(ctx context.Context, s site, m *member) (o outcome) {
	note := o.note
	if !note(r.enter(ctx, s, m)) {
		return o
	}
	fitted, err := r.fit(ctx, s, m)
	note(err)
	b := backendFor(fitted.Options)

	var service *corev1.Service
	if wanted := b.Service(fitted); r.service != nil && wanted != nil && !fitted.Lacks(spec.ForService) {
		note(s.applyService(ctx, withNodePortsOf(r.service, wanted)))
		service, err = s.service(ctx, fitted.Name)
		note(err)
	}
	if service != nil || usesIngress(fitted.Options) && fitted.Class != "" {
		options := address.Options{Now: r.now, Timeout: fitted.AddressTimeout, Memory: m.Address}
		if result, verdict, err := s.findAddress(ctx, fitted, options, r.thorough); note(err) {
			o.address, m.Address = &result, result.Memory
			own := fitted
			own.ExternalHostname = ""
			o.url = newFront(own, service, &result).url("", "")
			note(problem(verdict))
		}
	}

	var (
		written bool
		proxy   proxyState
	)
	if r.complete && renderable(fitted) {
		routes := b.Routes(fitted)
		if written = note(s.applyRoutes(ctx, fitted, routes, func(err error) { note(err) })); written && !fitted.Lacks(spec.ForProxy) {
			if proxy, err = s.applyProxy(ctx, fitted, routes.Mounted); note(err) {
				note(problem(proxy.readiness))
			}
		}
	}
	switch {
	case fitted.Guard.Open():
	case !written:
		note(s.seal(ctx))
	case !proxy.known:
		note(s.stopOpenPods(ctx, fitted.Backend))
	}
	return o
}

// problem returns a status as an error, or nil if it is active.
func problem(s status.Status) error {
	if s.OK() {
		return nil
	}
	return s.Err()
}

// enter makes sure that the member has the model's namespace, and is neither
// the home cluster nor another member, whose writes it would undo for ever.
func (r replica) enter(ctx context.Context, s site, m *member) error {
	find := func() (*metav1.PartialObjectMetadata, error) {
		return kube.Get[metav1.PartialObjectMetadata](ctx, s.kube, kube.Namespace, "", s.namespace)
	}
	namespace, err := find()
	if err == nil && namespace == nil {
		if err := s.kube.Apply(ctx, namespaceSet, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}}); err != nil {
			return err
		}
		namespace, err = find()
	}
	switch {
	case err != nil || namespace == nil:
		return err
	case string(namespace.UID) == r.homeUID:
		m.UID = r.homeUID
		return status.Blocked("it is the model's own cluster; remove its context").Because(status.InvalidConfig).Err()
	}
	m.UID = string(namespace.UID)
	first := slices.IndexFunc(r.roster, func(other member) bool { return !other.Dropped && (other.UID == m.UID || other.Name == m.Name) })
	if other := r.roster[first].Name; other != m.Name {
		return status.Blocked(sameCluster(other).Error()).Because(status.InvalidConfig).Err()
	}
	return nil
}

// fit returns the member's Spec, with what its backend needs from that cluster.
func (r replica) fit(ctx context.Context, s site, m *member) (_ spec.Spec, err error) {
	own := r.spec
	// A charm's units are reachable only at home.
	own.Table = slices.DeleteFunc(slices.Clone(own.Table), func(route spec.Route) bool { return len(route.Units) > 0 })
	own.Annotations = map[string]string{}
	maps.Copy(own.Annotations, r.spec.Annotations)
	for key, value := range m.Annotations {
		if own.Annotations[key] = value; value == "" {
			delete(own.Annotations, key)
		}
	}
	switch own.Backend {
	case spec.Ingress:
		err = s.chooseClass(ctx, own.ClassName, &m.Class)
		own.Class = m.Class
	case spec.Istio:
		own.Istiod, err = s.findIstiod(ctx)
	}
	fitted, _ := backendFor(own.Options).Fit(own) // what it cannot express has been reported at home
	return fitted, err
}

func (s site) findIstiod(ctx context.Context) (spec.Istiod, error) {
	namespace, version, err := controlplane.Find(ctx, s.kube, s.namespace)
	if err == nil && namespace == "" {
		err = status.Blocked(fmt.Sprintf("no Service istiod in %s or istio-system; install Istio there", s.namespace)).Because(unsupported).Err()
	}
	return spec.Istiod{Namespace: namespace, Version: version}, err
}

// withNodePortsOf pins a Service's node ports to those at home, so that one
// balancer's configuration fits every cluster.
func withNodePortsOf(home, wanted *corev1.Service) *corev1.Service {
	for i, port := range wanted.Spec.Ports {
		for _, p := range home.Spec.Ports {
			if p.Port == port.Port && p.Protocol == port.Protocol && wanted.Spec.Type != corev1.ServiceTypeClusterIP {
				wanted.Spec.Ports[i].NodePort = p.NodePort
			}
		}
	}
	return wanted
}

// clear deletes the gateway from a dropped member, unless the same cluster is
// still in use under another address. The namespace stays, as it holds upstreams.
func (r replica) clear(ctx context.Context, s site, m *member) outcome {
	if m.UID == r.homeUID {
		return outcome{cleared: true}
	}
	for _, other := range r.roster {
		switch {
		case other.Dropped:
		case m.UID != "" && other.UID == m.UID:
			return outcome{cleared: true}
		case other.UID == "" && (other.Name == m.Name || other.added):
			return outcome{} // it may be the same cluster; its answer or its retry brings another reconcile
		}
	}
	if m.UID == "" {
		// It has never answered, or the hook died before that was noted. It could even be home.
		namespace, err := kube.Get[metav1.PartialObjectMetadata](ctx, s.kube, kube.Namespace, "", s.namespace)
		if err != nil || namespace == nil {
			return outcome{cleared: true}
		}
		m.UID = string(namespace.UID)
		return r.clear(ctx, s, m)
	}
	if err := s.clear(ctx); err != nil {
		waiting := status.Waiting("dropped, but not yet cleaned up; if it is gone, run reconcile with forget-member").Because(status.Unreachable)
		return outcome{problems: []error{&status.Error{Status: waiting, Retry: true, Cause: err}}}
	}
	return outcome{cleared: true}
}

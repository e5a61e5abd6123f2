// Package ingress renders the gateway as Ingresses, for the ingress controller
// that a cluster already has. It runs no proxy, and clients reach no Service of its own.
package ingress

import (
	"cmp"
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

const noClass status.Reason = "NoIngressClass"

// Backend implements [backend.Backend].
type Backend struct{}

// Describe implements [backend.Backend].
func (Backend) Describe() backend.Description {
	return backend.Description{
		Capabilities: spec.Capabilities{
			Name: "ingress", Classes: true, CheckRoute: checkRoute, RouteBytes: routeBytes,
			CheckAuth: func(spec.AuthService) error { return errors.New("cannot check auth") },
		},
		Kinds:        backend.Kinds{Routes: []kube.Kind{kube.Secret, kube.Service}, Ingress: []kube.Kind{kube.Ingress}},
		Certificates: backend.ReadTLSSecret, RoutesInEachNamespace: true,
	}
}

func checkRoute(r spec.Route) error {
	switch {
	case len(r.Access.From) > 0:
		return errors.New("cannot filter sources")
	case r.RateLimit.Requests > 0:
		return errors.New("cannot limit rates")
	case r.Rewrite != "":
		return errors.New("cannot rewrite paths")
	case r.Scheme != "":
		return errors.New("cannot speak " + r.Scheme + " to upstreams")
	case len(validation.IsDNS1035Label(r.Target.Service)) > 0:
		// The API server would refuse the whole Ingress.
		return errors.New("cannot reach a Service whose name starts with a digit")
	}
	return spec.CheckServiceOnly(r)
}

// Discover implements [backend.Backend]. It chooses the IngressClass. If that fails, the last one stays in use.
func (Backend) Discover(ctx context.Context, cluster backend.Cluster, c spec.Config, env backend.Environment) (*backend.Environment, error) {
	classes, err := kube.List[networkingv1.IngressClass](ctx, cluster.Kube, kube.Query{Kind: kube.IngressClass})
	if class, problem := address.ChooseClass(classes, c.ClassName); class != nil {
		env.Class = class.Name
	} else if err == nil {
		err = status.Blocked("set class-name: " + problem).Because(noClass).Err()
	}
	if env.Class == "" {
		return nil, err
	}
	return &env, err
}

// Service implements [backend.Backend].
func (Backend) Service(spec.Config) *corev1.Service { return nil }

// Address implements [backend.Backend]. Many controllers never publish one and
// route all the same, so its absence alone is no problem.
func (Backend) Address(ctx context.Context, cluster backend.Cluster, query backend.AddressQuery) (backend.Address, error) {
	if query.Environment == nil {
		return backend.Address{}, nil
	}
	ingress, err := mainIngress(ctx, cluster, query.Config.Name)
	if err != nil {
		return backend.Address{}, err
	}
	// Until there is one, its class is enough to find the controller.
	ingress = cmp.Or(ingress, &networkingv1.Ingress{ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: query.Config.Name}})
	ingress.Spec.IngressClassName = &query.Environment.Class
	gather := query.Options.Memory.GatherIngress
	if cluster.EveryNode {
		gather = address.GatherIngress
	}
	facts, err := gather(ctx, cluster.Kube, ingress)
	if err != nil {
		return backend.Address{}, err
	}
	result := address.DiagnoseIngress(facts, query.Options)
	found := backend.Address{
		Result: &result, Optional: true, Remedy: "external-hostname=NAME", Stable: result.Addresses,
		Ports: backend.Ports{HTTP: cmp.Or(result.HTTPPort, 80), HTTPS: cmp.Or(result.HTTPSPort, 443)},
	}
	if result.HTTPPort != 0 || result.Memory.Node != "" {
		found.Stable = []string{result.Address} // it is a node's, and other nodes come and go
	}
	if result.State == address.Blocked {
		found.Status = status.Blocked("the Ingress needs attention: " + result.Summary).Because(status.Reason(result.Cause))
	}
	return found, nil
}

// Ready implements [backend.Backend]. An Ingress that gets no address is taken to serve after address-timeout.
func (Backend) Ready(ctx context.Context, cluster backend.Cluster, in backend.Input, _ backend.Objects, at backend.Address) (backend.Readiness, error) {
	ingress, err := mainIngress(ctx, cluster, in.Name)
	if err != nil || at.Result == nil {
		return backend.Readiness{}, err
	}
	ingress = cmp.Or(ingress, &networkingv1.Ingress{})
	left := ingress.CreationTimestamp.Add(in.AddressTimeout).Sub(cluster.Now)
	switch {
	case at.Result.Memory.UID != string(ingress.UID):
		// The address was judged before the Ingress came or went, and the charm's own writes wake nothing.
		return backend.Readiness{Recheck: time.Second}, nil
	case at.Result.State == address.Waiting && left > 0:
		return backend.Readiness{Recheck: left}, nil
	}
	return backend.Readiness{Serving: ingress.UID != "" && at.Status.OK()}, nil
}

// mainIngress returns the Ingress in the model's namespace, or nil.
func mainIngress(ctx context.Context, cluster backend.Cluster, name string) (*networkingv1.Ingress, error) {
	all, err := kube.Members[networkingv1.Ingress](ctx, cluster.Kube, backend.IngressSet, kube.Ingress)
	return backend.First(all, func(i networkingv1.Ingress) bool { return i.Namespace == cluster.Namespace && i.Name == name }), err
}

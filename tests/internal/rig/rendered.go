package rig

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// Rendered is the namespace at one moment.
type Rendered struct {
	// Services leaves out Placeholder, the one to which an Ingress sends what
	// must get 503, and ForRoutes, by which a Gateway's routes reach related charms.
	Services, ForRoutes []corev1.Service
	Placeholder         *corev1.Service
	Deployments         []appsv1.Deployment
	Pods                []corev1.Pod
	Ingresses           []networkingv1.Ingress
	APIGateways         []gatewayv1.Gateway
	APIRoutes           []APIRoute
	// Configs holds, by backend, what a proxy would do with the configuration that is there.
	Configs map[string]Config

	secrets         []corev1.Secret
	gateways        []gateway
	virtualServices []virtualService
	filters         []envoyFilter
}

// Look reads the namespace. The cluster must have Istio's CRDs.
func (c *Cluster) Look(ctx context.Context) (*Rendered, error) {
	r := &Rendered{Configs: map[string]Config{}}
	err := errors.Join(
		List(ctx, c, c.Path("services"), &r.Services), List(ctx, c, c.Path("deployments"), &r.Deployments),
		List(ctx, c, c.Path("pods"), &r.Pods), List(ctx, c, c.Path("secrets"), &r.secrets), List(ctx, c, c.Path("ingresses"), &r.Ingresses),
		List(ctx, c, c.Path("gateways"), &r.gateways), List(ctx, c, c.Path("virtualservices"), &r.virtualServices),
		List(ctx, c, c.Path("envoyfilters"), &r.filters), c.lookAtGatewayAPI(ctx, r))
	r.Services = slices.DeleteFunc(r.Services, func(s corev1.Service) bool { return s.Labels[UpstreamLabel] != "" })
	if placeholder := r.Service(placeholderName); placeholder != nil {
		r.Placeholder = placeholder.DeepCopy()
		r.Services = slices.DeleteFunc(r.Services, func(s corev1.Service) bool { return s.Name == placeholderName })
	}
	isForRoutes := func(s corev1.Service) bool { return len(s.Spec.Ports) == 1 && s.Spec.Ports[0].Name == "upstream" }
	r.ForRoutes = slices.DeleteFunc(slices.Clone(r.Services), func(s corev1.Service) bool { return !isForRoutes(s) })
	r.Services = slices.DeleteFunc(r.Services, isForRoutes)
	// Someone else's Gateway selects none of the gateway's pods.
	r.gateways = slices.DeleteFunc(r.gateways, func(g gateway) bool { return g.Spec.Selector["lintel.dev/proxy"] == "" })
	if file := r.traefikFile(); file != nil {
		r.Configs["traefik"] = readTraefik(file)
	}
	if len(r.gateways) > 0 {
		r.Configs["istio"] = r.readIstio(r.gateways, nil)
	}
	if len(r.Ingresses) > 0 {
		r.Configs["ingress"] = r.ReadIngresses(r.Ingresses...)
	}
	if len(r.APIGateways) > 0 {
		r.Configs["gateway-api"] = r.ReadAPIGateways(r.APIGateways...)
	}
	return r, err
}

// Service returns the Service of that name, or nil.
func (r *Rendered) Service(name string) *corev1.Service {
	if at := slices.IndexFunc(r.Services, func(s corev1.Service) bool { return s.Name == name }); at >= 0 {
		return &r.Services[at]
	}
	return nil
}

func (r *Rendered) secret(name string) map[string][]byte {
	if at := slices.IndexFunc(r.secrets, func(s corev1.Secret) bool { return s.Name == name }); at >= 0 {
		return r.secrets[at].Data
	}
	return nil
}

// Selects reports whether a selector, which must not be empty, picks a pod with these labels.
func Selects(selector, pod map[string]string) bool {
	return len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(pod))
}

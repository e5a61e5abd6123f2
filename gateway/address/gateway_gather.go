package address

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
)

var gatewayClassKind = kube.Kind{APIVersion: "gateway.networking.k8s.io/v1", Name: "GatewayClass", Resource: "gatewayclasses", ClusterScoped: true}

const (
	traefikGateways gatewayv1.GatewayController = "traefik.io/gateway-controller"
	gkeGateways     gatewayv1.GatewayController = "networking.gke.io/gateway"
)

var gatewayControllers = map[gatewayv1.GatewayController]string{
	"io.cilium/gateway-controller":                  "Cilium",
	"istio.io/gateway-controller":                   "Istio",
	"gateway.envoyproxy.io/gatewayclass-controller": "Envoy Gateway",
	"gateway.nginx.org/nginx-gateway-controller":    "NGINX Gateway Fabric",
	traefikGateways:                                 "Traefik",
	gkeGateways:                                     "GKE",
}

// GatewayFacts is what was observed about a Gateway of the Gateway API. [GatherGateway] fills it.
type GatewayFacts struct {
	gateway *gatewayv1.Gateway
	// class is nil if it does not exist, or may not be read.
	class *gatewayv1.GatewayClass
	// events are those about the Gateway.
	events []corev1.Event
	// Controller is about the Service that takes the Gateway's traffic, which is nil if none was found.
	Controller Facts

	outcomes
}

// GatherGateway reads what the diagnosis of gateway depends on. gateway may be nil. A
// look-up that is forbidden is recorded and is no error.
func GatherGateway(ctx context.Context, c *kube.Client, gateway *gatewayv1.Gateway) (GatewayFacts, error) {
	g := newGatherer(c, nil)
	f := GatewayFacts{gateway: gateway, outcomes: g.outcomes}
	if gateway == nil {
		return f, nil
	}
	var classes []gatewayv1.GatewayClass
	list(ctx, g, gatewayClassList, &classes, kube.Query{Kind: gatewayClassKind})
	if at := slices.IndexFunc(classes, func(class gatewayv1.GatewayClass) bool { return class.Name == f.className() }); at >= 0 {
		f.class = &classes[at]
	}
	f.Controller.Service = f.findService(ctx, g)
	if len(f.published()) > 0 {
		return f, g.err
	}
	list(ctx, g, gatewayEventList, &f.events, eventQuery(gateway))
	if g.err != nil || f.Controller.Service == nil || !isPending(f.Controller.Service) {
		return f, g.err
	}
	var err error
	f.Controller, err = Gather(ctx, c, f.Controller.Service)
	return f, err
}

// findService goes by owners and labels, as controllers shorten a long name with a hash.
func (f GatewayFacts) findService(ctx context.Context, g *gatherer) *corev1.Service {
	if f.controller() == traefikGateways { // one Service serves all its Gateways and Ingresses
		class := &networkingv1.IngressClass{ObjectMeta: f.class.ObjectMeta, Spec: networkingv1.IngressClassSpec{Controller: traefikID}}
		return controllerService(class, g.searchServices(ctx, "", controllerSelector(class)))
	}

	gateway := f.gateway
	owned := func(services []corev1.Service) []corev1.Service {
		isGateway := func(owner metav1.OwnerReference) bool { return owner.UID == gateway.UID }
		return slices.DeleteFunc(slices.Clone(services), func(s corev1.Service) bool { return !slices.ContainsFunc(s.OwnerReferences, isGateway) })
	}
	var labelled, envoys, merged []corev1.Service
	searchByLabels := func(g *gatherer) {
		const envoyLabel = "gateway.envoyproxy.io/owning-gateway"
		labelled = g.searchServices(ctx, gateway.Namespace, gatewayv1.GatewayNameLabelKey+"="+gateway.Name)
		if len(owned(labelled)) == 0 {
			envoys = g.searchServices(ctx, "", envoyLabel+"-name="+gateway.Name+","+envoyLabel+"-namespace="+gateway.Namespace)
			merged = g.searchServices(ctx, "", envoyLabel+"class="+f.className()) // where Gateways are merged
		}
	}
	g.readAhead(ctx, searchByLabels)
	searchByLabels(g)
	if found := mostExposed(owned(labelled), envoys, merged); found != nil {
		return found
	}
	return mostExposed(owned(g.searchServices(ctx, gateway.Namespace, notACharm)), labelled) // this list can be long
}

func (g *gatherer) searchServices(ctx context.Context, namespace, selector string) (found []corev1.Service) {
	if _, err := labels.Parse(selector); err == nil { // a name may be too long for a label
		delete(g.outcomes, controllerServices) // so that it is asked again
		list(ctx, g, controllerServices, &found, kube.Query{Kind: kube.Service, Namespace: namespace, Labels: selector})
	}
	return found
}

// mostExposed chooses among the first list that is not empty, and returns nil if all are.
func mostExposed(lists ...[]corev1.Service) *corev1.Service {
	for _, found := range lists {
		if len(found) > 0 {
			return new(slices.MaxFunc(found, func(a, b corev1.Service) int { return cmp.Compare(exposure(a), exposure(b)) }))
		}
	}
	return nil
}

func (f GatewayFacts) className() string { return string(f.gateway.Spec.GatewayClassName) }

func (f GatewayFacts) controller() gatewayv1.GatewayController {
	return cmp.Or(f.class, &gatewayv1.GatewayClass{}).Spec.ControllerName
}

// controllerName is empty if the class is not known.
func (f GatewayFacts) controllerName() string {
	return cmp.Or(gatewayControllers[f.controller()], oneLine(string(f.controller())))
}

// published returns the usable entries of the status.
func (f GatewayFacts) published() (found []candidate) {
	for _, entry := range f.gateway.Status.Addresses {
		isName := entry.Type != nil && *entry.Type == gatewayv1.HostnameAddressType
		if c, ok := parse(entry.Value); ok && (isName || c.ip.IsValid()) { // a cloud's name for an address is none
			found = append(found, c)
		}
	}
	return found
}

// ClientPort returns the port at which clients reach a listener. It differs from the listener's own
// behind a NodePort Service, and on Traefik, whose listeners have the ports of its pods.
func (f GatewayFacts) ClientPort(listener gatewayv1.Listener) int {
	svc := f.Controller.Service
	if svc == nil {
		return int(listener.Port)
	}
	var same, target corev1.ServicePort
	for _, p := range svc.Spec.Ports {
		switch {
		case (p.Protocol == corev1.ProtocolUDP) != (listener.Protocol == gatewayv1.UDPProtocolType):
		case p.Port == listener.Port:
			same = p
		case p.TargetPort.IntVal == listener.Port:
			target = p
		}
	}
	if f.controller() == traefikGateways {
		http, https := webPorts(svc) // its chart gives the target ports by name
		same = cmp.Or(target, same, map[gatewayv1.ProtocolType]corev1.ServicePort{gatewayv1.HTTPProtocolType: http, gatewayv1.HTTPSProtocolType: https}[listener.Protocol])
	}
	isNodes := func(c candidate) bool { return c.ip.IsValid() && c.text != svc.Spec.ClusterIP }
	if svc.Spec.Type == corev1.ServiceTypeNodePort && slices.ContainsFunc(f.published(), isNodes) {
		return int(cmp.Or(same.NodePort, listener.Port))
	}
	return int(cmp.Or(same.Port, listener.Port))
}

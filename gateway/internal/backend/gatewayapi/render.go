package gatewayapi

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// The annotations on routes.
const (
	// sourceAnnotation says who has asked for it, in the words of the unit's status.
	sourceAnnotation = "lintel.dev/source"
	// authAnnotation is "true" if the gateway had auth, so that its rules were each made public and strip the identity headers.
	authAnnotation = "lintel.dev/under-auth"
)

// renderer holds what the parts of one rendering share.
type renderer struct {
	backend.Input
	live      live
	upstreams *upstreamObjects
	// certificateHosts have a listener each, as not every controller takes several certificates on one.
	certificateHosts []string
	// keepsHTTP means that routes which have served plain HTTP stay there too, as the HTTPS listener is not yet accepted.
	keepsHTTP bool
}

// Render implements [backend.Backend]. The Gateway is there even with no route, and so keeps its address.
func (Backend) Render(in backend.Input) (objects backend.Objects) {
	r := renderer{Input: in, live: liveOf(in.Environment)}
	r.upstreams = newUpstreamObjects(in, r.live)
	r.certificateHosts, _ = r.live.certificateHosts(in)
	r.keepsHTTP = r.live.gateway.UID != "" && !r.live.redirects && !r.live.acceptsHTTPS()

	gateway := &gatewayv1.Gateway{
		TypeMeta: typeOf(gatewayKind), ObjectMeta: metav1.ObjectMeta{Name: in.Name},
		Spec: gatewayv1.GatewaySpec{GatewayClassName: gatewayv1.ObjectName(in.Class), Infrastructure: r.infrastructure()},
	}
	gateway.Spec.Listeners, objects.Routes = r.webListeners()
	routes := slices.Concat(r.redirects(), r.httpRoutes())
	for _, l := range in.OpenForwards() {
		gateway.Spec.Listeners, routes = append(gateway.Spec.Listeners, listener(l)), append(routes, r.forward(l))
	}
	// A listener is there before routes move to it, and goes only after they have left.
	objects.Ingress = slices.Concat([]kube.Object{gateway}, routes)
	if in.TLS == nil && r.live.acceptsHTTPS() {
		objects.Ingress = append(routes, gateway)
	}
	objects.Independent = r.upstreams.objects
	return objects
}

// infrastructure holds the annotations for the controller's Service. Neither those nor its labels are ever
// empty, or Istio would copy the Gateway's own. The digest among them would restart its pods at each change.
func (r renderer) infrastructure() *gatewayv1.GatewayInfrastructure {
	const application = "lintel.dev/application"
	annotations := map[gatewayv1.AnnotationKey]gatewayv1.AnnotationValue{}
	for key, value := range r.Annotations {
		annotations[gatewayv1.AnnotationKey(key)] = gatewayv1.AnnotationValue(value)
	}
	if len(annotations) == 0 {
		annotations[application] = gatewayv1.AnnotationValue(r.App)
	}
	return &gatewayv1.GatewayInfrastructure{Annotations: annotations, Labels: map[gatewayv1.LabelKey]gatewayv1.LabelValue{application: gatewayv1.LabelValue(r.App)}}
}

// listener returns one without TLS settings.
func listener(l spec.Listener) gatewayv1.Listener {
	protocol := map[string]gatewayv1.ProtocolType{"http": gatewayv1.HTTPProtocolType, "https": gatewayv1.HTTPSProtocolType}[l.Name]
	if l.Forward != nil {
		protocol = gatewayv1.ProtocolType(l.Protocol)
	}
	return gatewayv1.Listener{Name: gatewayv1.SectionName(l.Name), Port: gatewayv1.PortNumber(l.Port), Protocol: protocol}
}

// webListeners returns those for HTTP and HTTPS, and the Secrets that they name.
func (r renderer) webListeners() (listeners []gatewayv1.Listener, secrets []kube.Object) {
	listeners = []gatewayv1.Listener{listener(r.Listeners[0])}
	if r.TLS == nil {
		return listeners, nil
	}
	withCertificate := func(secret string, pair tlscertificates.Pair) gatewayv1.Listener {
		if !slices.ContainsFunc(secrets, func(o kube.Object) bool { return o.GetName() == secret }) {
			secrets = append(secrets, backend.TLSSecret(secret, pair))
		}
		l := listener(r.Listeners[1])
		l.TLS = &gatewayv1.ListenerTLSConfig{CertificateRefs: []gatewayv1.SecretObjectReference{{Name: gatewayv1.ObjectName(secret)}}}
		return l
	}
	listeners = append(listeners, withCertificate(backend.MainSecretName(r.App), *r.TLS))
	for _, host := range r.certificateHosts {
		further := cert.Choose(r.Further, host)
		l := withCertificate(backend.FurtherSecretName(r.App, *further), further.Pair)
		l.Name, l.Hostname = gatewayv1.SectionName(hostListener(host)), new(gatewayv1.Hostname(host))
		listeners = append(listeners, l)
	}
	return listeners, secrets
}

// acceptsHTTPS goes by any generation, as a later change must not bring plain HTTP back.
func (l live) acceptsHTTPS() bool {
	return slices.ContainsFunc(l.gateway.Status.Listeners, func(s gatewayv1.ListenerStatus) bool {
		return s.Name == "https" && meta.IsStatusConditionTrue(s.Conditions, accepted.name)
	})
}

// hostListener returns a name that is too long to be one from the option.
func hostListener(host string) string { return "https-" + spec.Digest(host) }

// certificateHosts returns the hosts of the further certificates that get a listener, and those that do not.
func (l live) certificateHosts(in backend.Input) (fit, rest []string) {
	var hosts []string
	for _, further := range in.Further {
		hosts = append(hosts, further.Hosts...)
	}
	slices.Sort(hosts)
	return l.fitListeners(hosts, maxCertificateHosts, hostListener)
}

func (r renderer) parents(listeners ...string) (spec gatewayv1.CommonRouteSpec) {
	for _, name := range listeners {
		spec.ParentRefs = append(spec.ParentRefs, gatewayv1.ParentReference{Name: gatewayv1.ObjectName(r.Name), SectionName: new(gatewayv1.SectionName(name))})
	}
	return spec
}

func (r renderer) routeMeta(suffix, source string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: r.Name + "." + suffix, Annotations: map[string]string{sourceAnnotation: source}}
}

// forward returns the TCPRoute or UDPRoute of a listener.
func (r renderer) forward(l spec.Listener) kube.Object {
	kind, source, upstreams := forwardKinds[l.Protocol], "listener "+l.Name, []upstream{{Target: *l.Forward}}
	if l.Route != nil {
		source = l.Route.Source
		upstreams, _ = upstreamsOf(*l.Route) // it would not be open otherwise
	}
	refs, _ := r.upstreams.refer(kind, l.Protocol, upstreams)
	// The two kinds have the same fields.
	return &gatewayv1.TCPRoute{
		TypeMeta: typeOf(kind), ObjectMeta: r.routeMeta(l.Name, source),
		Spec: gatewayv1.TCPRouteSpec{CommonRouteSpec: r.parents(l.Name), Rules: []gatewayv1.TCPRouteRule{{BackendRefs: refs}}},
	}
}

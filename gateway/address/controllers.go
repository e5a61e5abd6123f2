package address

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
)

const (
	nameLabel     = "app.kubernetes.io/name"
	instanceLabel = "app.kubernetes.io/instance"
	helmNamespace = "meta.helm.sh/release-namespace"
	// notACharm leaves out the Services of an application that is merely named like a controller.
	notACharm = "app.kubernetes.io/managed-by!=juju"

	kongID    = "ingress-controllers.konghq.com/kong"
	traefikID = "traefik.io/ingress-controller"

	problemLimit = 90
	// classAnnotation is the older way to name a class. It needs no IngressClass.
	classAnnotation = "kubernetes.io/ingress.class"
)

// ChooseClass returns the class of that name or, if name is empty, the default
// or only one. Otherwise problem says why not and lists the choices, in at most 90 bytes.
func ChooseClass(classes []networkingv1.IngressClass, name string) (class *networkingv1.IngressClass, problem string) {
	if name != "" {
		if i := slices.IndexFunc(classes, func(c networkingv1.IngressClass) bool { return c.Name == name }); i >= 0 {
			return &classes[i], ""
		}
		missing := `no IngressClass "` + shorten(oneLine(name), 30) + `"`
		if len(classes) == 0 {
			return nil, missing + "; the cluster has none"
		}
		return nil, withNames(missing+"; the cluster has ", classes)
	}
	defaults := slices.DeleteFunc(slices.Clone(classes), func(c networkingv1.IngressClass) bool {
		return c.Annotations[networkingv1.AnnotationIsDefaultIngressClass] != "true"
	})
	switch {
	case len(defaults) == 1:
		return &defaults[0], ""
	case len(defaults) > 1:
		return nil, withNames("several IngressClasses are the default: ", defaults)
	case len(classes) == 1:
		return &classes[0], ""
	case len(classes) > 1:
		return nil, withNames("no default IngressClass; the cluster has ", classes)
	}
	return nil, "the cluster has no IngressClass"
}

// withNames ends text with as many names as fit, and counts the rest.
func withNames(text string, classes []networkingv1.IngressClass) string {
	names := describeEach(classes, func(c networkingv1.IngressClass) string { return c.Name })
	slices.Sort(names)
	for n := min(len(names), listLimit); ; n-- {
		list, rest := strings.Join(names[:n], ", "), ""
		if n < len(names) {
			rest = fmt.Sprintf(" and %d more", len(names)-n)
		}
		if room := problemLimit - len(text) - len(rest); len(list) <= room || n == 1 {
			return text + shorten(list, room) + rest
		}
	}
}

// className is the class that the Ingress asks for, if any.
func (f IngressFacts) className() string {
	return ptr.Deref(f.Ingress.Spec.IngressClassName, f.Ingress.Annotations[classAnnotation])
}

func (f IngressFacts) class() (*networkingv1.IngressClass, string) {
	return ChooseClass(f.Classes, f.className())
}

// lacksClass reports whether the Ingress depends on an IngressClass that is known
// not to exist. Some controllers serve an annotated or classless one without any.
func (f IngressFacts) lacksClass() bool {
	class, _ := f.class()
	needsClass := f.className() != "" && f.Ingress.Annotations[classAnnotation] == ""
	knownMissing := class == nil && !f.refused(classList)
	return needsClass && knownMissing
}

// A controller is an ingress controller, as its usual installation labels it.
type controller struct {
	id   string // how an IngressClass's spec.controller begins
	name string
	// selector finds its Services. It is empty if the balancer is outside the cluster.
	selector string
}

var controllers = []controller{
	{traefikID, "Traefik", nameLabel + " in (traefik,rke2-traefik)"},
	{"k8s.io/ingress-nginx", "ingress-nginx", nameLabel + " in (ingress-nginx,rke2-ingress-nginx)"},
	{"nginx.org/ingress-controller", "NGINX Ingress Controller", nameLabel + "=nginx-ingress"},
	{"haproxy.org/ingress-controller", "HAProxy", nameLabel + "=kubernetes-ingress"},
	{"haproxy-ingress.github.io/controller", "HAProxy Ingress", nameLabel + "=haproxy-ingress"},
	{kongID, "Kong", nameLabel + "=kong"},
	{"projectcontour.io/", "Contour", nameLabel + "=contour,app.kubernetes.io/component=envoy"},
	{"istio.io/ingress-controller", "Istio", "istio=ingressgateway"},
	{"ingress.k8s.aws/alb", awsController, ""},
	{"azure/application-gateway", azureGateway, ""},
}

// controllerOf falls back on the class's own labels, which a chart gives its Service too.
func controllerOf(class *networkingv1.IngressClass) controller {
	for _, c := range controllers {
		if strings.HasPrefix(class.Spec.Controller, c.id) {
			return c
		}
	}
	return controller{name: oneLine(class.Spec.Controller), selector: labelled(class, nameLabel)}
}

// controllerSelector selects the Services of the installation that a class belongs to. It is empty if nothing can.
func controllerSelector(class *networkingv1.IngressClass) string {
	product := controllerOf(class).selector
	if product == "" {
		return ""
	}
	if release := labelled(class, nameLabel, instanceLabel); release != "" {
		product = release
		// Kong's chart "ingress" has two parts: "controller" brings the class, and "gateway" the Service.
		if class.Spec.Controller == kongID && class.Labels[nameLabel] == "controller" {
			product = nameLabel + "=gateway," + labelled(class, instanceLabel)
		}
	}
	return product + "," + notACharm
}

// labelled returns a selector for the class's values of all the keys, or nothing if it lacks one.
func labelled(class *networkingv1.IngressClass, keys ...string) string {
	set := labels.Set{}
	for _, key := range keys {
		if set[key] = class.Labels[key]; set[key] == "" {
			return ""
		}
	}
	return set.String()
}

// controllerService picks the Service that takes a controller's web traffic. It returns nil if
// the candidates belong to several installations, because the wrong one would not have the
// route.
func controllerService(class *networkingv1.IngressClass, services []corev1.Service) *corev1.Service {
	releaseNamespace := class.Annotations[helmNamespace]
	inRelease := func(s corev1.Service) bool { return s.Namespace == releaseNamespace }
	releaseKnown := releaseNamespace != "" && slices.ContainsFunc(services, inRelease)
	matching := slices.DeleteFunc(slices.Clone(services), func(s corev1.Service) bool {
		http, https := webPorts(&s)
		// A webhook or a metrics endpoint may be on port 443 too, but only inside the cluster.
		exposesHTTPS := https.Port != 0 && exposure(s) > 0
		servesWeb := http.Port != 0 || exposesHTTPS
		inOtherNamespace := releaseKnown && !inRelease(s)
		return !servesWeb || inOtherNamespace
	})
	if !every(matching, func(s corev1.Service) bool {
		return s.Namespace == matching[0].Namespace && s.Labels[instanceLabel] == matching[0].Labels[instanceLabel]
	}) {
		return nil
	}
	return new(slices.MinFunc(matching, func(a, b corev1.Service) int {
		return cmp.Or(cmp.Compare(exposure(b), exposure(a)), cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	}))
}

// exposure ranks a Service by how far it can be reached: 0 inside the cluster only, 1 for
// NodePort and 2 for LoadBalancer.
func exposure(s corev1.Service) int {
	return 1 + slices.Index([]corev1.ServiceType{corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer}, s.Spec.Type)
}

// webPorts finds a Service's ports for HTTP and HTTPS, by name or else by number. A missing one is zero.
func webPorts(svc *corev1.Service) (http, https corev1.ServicePort) {
	find := func(number int32, names ...string) (found corev1.ServicePort) {
		for _, p := range svc.Spec.Ports {
			switch {
			case cmp.Or(p.Protocol, corev1.ProtocolTCP) != corev1.ProtocolTCP:
			case slices.Contains(names, strings.TrimSuffix(p.Name, "-"+strconv.Itoa(int(p.Port)))): // HAProxy Ingress has http-8080
				return p
			case p.Port == number:
				found = p
			}
		}
		return found
	}
	return find(80, "web", "http", "http2", "kong-proxy"), find(443, "websecure", "https", "kong-proxy-tls")
}

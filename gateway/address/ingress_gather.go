package address

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/lintel/lintel/charm/kube"
)

const (
	classList          lookup = "IngressClasses"
	ingressEventList   lookup = "the Ingress's Events"
	controllerServices lookup = "the controller's Services"
)

// IngressFacts is what was observed about an Ingress. [GatherIngress] fills it.
type IngressFacts struct {
	Ingress *networkingv1.Ingress
	// Classes are the cluster's.
	Classes []networkingv1.IngressClass
	// Events are those about the Ingress.
	Events []corev1.Event
	// Controller is about the controller's own Service, which is nil if none was found.
	Controller Facts

	services []corev1.Service // all that have the controller's labels
	outcomes map[lookup]outcome
}

// GatherIngress reads what the diagnosis of ing depends on. ing may be nil. A
// look-up that is forbidden is recorded and is no error.
func GatherIngress(ctx context.Context, c *kube.Client, ing *networkingv1.Ingress) (IngressFacts, error) {
	g := newGatherer(c, nil)
	f := IngressFacts{Ingress: ing, outcomes: g.outcomes}
	if ing == nil {
		return f, nil
	}
	list(ctx, g, classList, &f.Classes, kube.Query{Kind: kube.IngressClass})
	list(ctx, g, ingressEventList, &f.Events, kube.Query{
		Kind: kube.Event, Namespace: ing.Namespace, Fields: "involvedObject.uid=" + string(ing.UID),
	})
	class, _ := f.class()
	if class == nil || controllerSelector(class) == "" {
		return f, g.err
	}
	list(ctx, g, controllerServices, &f.services, kube.Query{Kind: kube.Service, Labels: controllerSelector(class)})
	if g.err != nil {
		return f, g.err
	}

	proxy := newGatherer(c, controllerService(class, f.services))
	f.Controller.Service = proxy.Service
	if proxy.Service != nil && len(f.published()) == 0 {
		proxy.forDiagnosis(ctx)
		if isPending(proxy.Service) {
			proxy.forNodePort(ctx)
		}
		f.Controller = proxy.Facts
	}
	return f, proxy.err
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
	knownMissing := class == nil && f.outcomes[classList] != forbidden
	return needsClass && knownMissing
}

func isPending(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && len(candidates(Facts{Service: svc})) == 0
}

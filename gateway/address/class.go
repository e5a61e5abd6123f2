package address

import (
	"fmt"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"
)

const (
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

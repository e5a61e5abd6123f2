package gateway

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
)

// How the istio-pilot and istio-gateway charms mark what they make.
const (
	legacyManager  = "lightkube"
	legacyInstance = "app.kubernetes.io/instance"
	legacyScope    = "kubernetes-resource-handler-scope"
	legacyWorkload = "istio-ingressgateway-workload"
	legacyMetrics  = "istio-gateway-metrics"
)

// relic is an object of the Python charms, with the set that it will join.
type relic struct {
	set  kube.Set
	kind kube.Kind
	name string
}

// legacy is what the Python charms have left for this application.
type legacy struct {
	// relics is in the order of adoption. The Service is last, so owning it
	// means that nothing is left.
	relics []relic
	// The names in use, each empty if there is no such object.
	gateway, filter, workload string
}

// findLegacy looks for the objects of an istio-pilot that this application was
// refreshed from, and of an istio-gateway whose name it has been given.
func (g *gateway) findLegacy(ctx context.Context) (found legacy, err error) {
	namespace := g.site.Namespace
	// add notes the query's objects that are still the Python charms', and returns the first one's name.
	add := func(set kube.Set, q kube.Query) (first string) {
		q.Namespace = namespace
		objects, failure := kube.List[metav1.PartialObjectMetadata](ctx, g.kube, q)
		if err == nil && !errors.Is(failure, kube.ErrNoKind) {
			err = failure
		}
		for _, object := range objects {
			if slices.ContainsFunc(object.ManagedFields, func(e metav1.ManagedFieldsEntry) bool { return e.Manager == legacyManager }) {
				found.relics = append(found.relics, relic{set, q.Kind, object.Name})
				first = cmp.Or(first, object.Name)
			}
		}
		return first
	}

	pilot := legacyInstance + "=" + g.site.App + "-" + namespace + "," + legacyScope
	if len(g.site.App)+1+len(namespace) <= validation.LabelValueMaxLength {
		found.filter = add(guardSet, kube.Query{Kind: istio.EnvoyFilter, Name: istio.FilterName(g.site.App)})
		found.gateway = add(routesSet, kube.Query{Kind: istio.Gateway, Labels: pilot})
		add(routesSet, kube.Query{Kind: kube.Secret, Labels: pilot})
		add(routesSet, kube.Query{Kind: istio.VirtualService, Labels: pilot})
	}

	name := g.options.Name
	if len(found.relics) > 0 {
		name = legacyWorkload // istio-pilot's Gateway selects these pods, whatever the options say
	}
	if !strings.HasSuffix(name, "gateway-workload") {
		return found, err
	}
	for _, q := range []kube.Query{
		{Kind: kube.ServiceAccount, Name: name + "-service-account"},
		{Kind: kube.Role, Name: istio.RoleName(name)},
		{Kind: kube.RoleBinding, Name: istio.RoleName(name)},
		{Kind: kube.PodDisruptionBudget, Name: name},
		{Kind: kube.Deployment, Name: name},
	} {
		found.workload = cmp.Or(add(proxySet, q), found.workload)
	}
	if name == legacyWorkload {
		add(serviceSet, kube.Query{Kind: kube.Service, Name: legacyMetrics})
	}
	found.workload = cmp.Or(add(serviceSet, kube.Query{Kind: kube.Service, Name: name}), found.workload)
	return found, err
}

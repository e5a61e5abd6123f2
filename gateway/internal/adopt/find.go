package adopt

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/istioapi"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// How the istio-pilot and istio-gateway charms mark what they make.
const (
	legacyManager  = "lightkube"
	legacyInstance = "app.kubernetes.io/instance"
	legacyScope    = "kubernetes-resource-handler-scope"
	legacyWorkload = "istio-ingressgateway-workload"
	legacyMetrics  = "istio-gateway-metrics"
)

// legacyObject is an object of the Python charms, with the set that it will join.
type legacyObject struct {
	set  kube.Set
	kind kube.Kind
	name string
}

// Legacy is what the Python charms have left for this application.
type Legacy struct {
	// objects is in the order of adoption. The Service is last, so owning it
	// means that nothing is left.
	objects []legacyObject
	// The names in use, each empty if there is no such object.
	gateway, filter, workload string
}

// Any reports whether there is anything to adopt.
func (l Legacy) Any() bool { return len(l.objects) > 0 }

// Find looks for the objects of an istio-pilot that this application was
// refreshed from, and of an istio-gateway whose name it has been given.
func Find(ctx context.Context, cluster backend.Cluster, config spec.Config) (found Legacy, err error) {
	namespace := cluster.Namespace
	// add notes the query's objects that are still the Python charms', and returns the first one's name.
	add := func(set kube.Set, q kube.Query) (first string) {
		q.Namespace = namespace
		listed, failure := kube.List[metav1.PartialObjectMetadata](ctx, cluster.Kube, q)
		if err == nil && !errors.Is(failure, kube.ErrNoKind) {
			err = failure
		}
		for _, object := range listed {
			if slices.ContainsFunc(object.ManagedFields, func(e metav1.ManagedFieldsEntry) bool { return e.Manager == legacyManager }) {
				found.objects = append(found.objects, legacyObject{set, q.Kind, object.Name})
				first = cmp.Or(first, object.Name)
			}
		}
		return first
	}

	pilot := legacyInstance + "=" + cluster.App + "-" + namespace + "," + legacyScope
	if len(cluster.App)+1+len(namespace) <= validation.LabelValueMaxLength {
		found.filter = add(backend.AuthSet, kube.Query{Kind: istioapi.EnvoyFilter, Name: istioapi.FilterName(cluster.App)})
		found.gateway = add(backend.RoutesSet, kube.Query{Kind: istioapi.Gateway, Labels: pilot})
		add(backend.RoutesSet, kube.Query{Kind: kube.Secret, Labels: pilot})
		add(backend.RoutesSet, kube.Query{Kind: istioapi.VirtualService, Labels: pilot})
	}

	name := config.Name
	if len(found.objects) > 0 {
		name = legacyWorkload // istio-pilot's Gateway selects these pods, whatever the options say
	}
	if !strings.HasSuffix(name, "gateway-workload") {
		return found, err
	}
	for _, q := range []kube.Query{
		{Kind: kube.ServiceAccount, Name: name + "-service-account"},
		{Kind: kube.Role, Name: istioapi.RoleName(name)},
		{Kind: kube.RoleBinding, Name: istioapi.RoleName(name)},
		{Kind: kube.PodDisruptionBudget, Name: name},
		{Kind: kube.Deployment, Name: name},
	} {
		found.workload = cmp.Or(add(backend.ProxySet, q), found.workload)
	}
	if name == legacyWorkload {
		add(backend.ServiceSet, kube.Query{Kind: kube.Service, Name: legacyMetrics})
	}
	found.workload = cmp.Or(add(backend.ServiceSet, kube.Query{Kind: kube.Service, Name: name}), found.workload)
	return found, err
}

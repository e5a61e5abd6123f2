package gateway_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func gatewayAPI(resource string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: gatewayv1.GroupName, Version: "v1", Resource: resource}
}

var (
	apiGateways = gatewayAPI("gateways")
	httpRoutes  = gatewayAPI("httproutes")
	tlsPolicies = gatewayAPI("backendtlspolicies")
	events      = schema.GroupVersionResource{Version: "v1", Resource: "events"}
)

// controller is the test's stand-in for one of Gateway API. It only writes statuses.
type controller struct {
	namespace
	id gatewayv1.GatewayController
}

// addGatewayClass makes a class that its controller has accepted.
func addGatewayClass(t *testing.T, c *cluster.Cluster, name string, id gatewayv1.GatewayController, features ...gatewayv1.FeatureName) {
	t.Helper()
	classes := namespace{t, c, ""}
	classes.apply(gatewayAPI("gatewayclasses"), fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %s}, spec: {controllerName: %s}}`, name, id))
	accepted := gatewayv1.GatewayClassStatus{Conditions: atGeneration(1, holds("Accepted"))}
	for _, feature := range features {
		accepted.SupportedFeatures = append(accepted.SupportedFeatures, gatewayv1.SupportedFeature{Name: feature})
	}
	setStatus(classes, gatewayAPI("gatewayclasses"), name, accepted)
}

// onGatewayAPI deploys the gateway with a class of its own, and a Service for its route.
func onGatewayAPI(t *testing.T, c *cluster.Cluster, id gatewayv1.GatewayController, features []gatewayv1.FeatureName, options ...string) (*charmtest.Model, controller) {
	m := charmtest.New(t, charmtest.Kubeconfig(c.Kubeconfig))
	home := controller{namespace{t, c, m.Name()}, id}
	addGatewayClass(t, c, m.Name(), id, features...)
	home.addService("hello", 8080, true)
	m.Deploy(edgeWith(append([]string{"backend=gateway-api", "class-name=" + m.Name()}, options...)...))
	m.Settle()
	return m, home
}

func holds(kind string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: kind}
}

func fails(kind, reason, message string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: metav1.ConditionFalse, Reason: reason, Message: message}
}

func atGeneration(generation int64, conditions ...metav1.Condition) []metav1.Condition {
	for i := range conditions {
		conditions[i].ObservedGeneration, conditions[i].LastTransitionTime = generation, metav1.NewTime(time.Now())
	}
	return conditions
}

func setStatus[T any](p namespace, kind schema.GroupVersionResource, name string, status T) {
	p.t.Helper()
	text, err := json.Marshal(status)
	require.NoError(p.t, err)
	_, err = p.all(kind).Patch(p.t.Context(), name, types.JSONPatchType, fmt.Appendf(nil, `[{"op": "add", "path": "/status", "value": %s}]`, text), metav1.PatchOptions{}, "status")
	require.NoError(p.t, err)
}

func listAs[T any](p namespace, kind schema.GroupVersionResource) (items []T) {
	p.t.Helper()
	list, err := p.all(kind).List(p.t.Context(), metav1.ListOptions{})
	require.NoError(p.t, err)
	text, err := json.Marshal(append([]unstructured.Unstructured{}, list.Items...))
	require.NoError(p.t, err)
	require.NoError(p.t, json.Unmarshal(text, &items))
	return items
}

func (c controller) gateway() gatewayv1.Gateway {
	c.t.Helper()
	all := listAs[gatewayv1.Gateway](c.namespace, apiGateways)
	require.Len(c.t, all, 1)
	return all[0]
}

// answer accepts the Gateway, its listeners and its routes.
func (c controller) answer(programmed metav1.Condition, addresses ...string) {
	c.t.Helper()
	gateway := c.gateway()
	status := gatewayv1.GatewayStatus{Conditions: atGeneration(gateway.Generation, holds("Accepted"), programmed)}
	for _, address := range addresses {
		status.Addresses = append(status.Addresses, gatewayv1.GatewayStatusAddress{Value: address})
	}
	for _, l := range gateway.Spec.Listeners {
		status.Listeners = append(status.Listeners, gatewayv1.ListenerStatus{
			Name: l.Name, Conditions: atGeneration(gateway.Generation, holds("Accepted"), holds("ResolvedRefs"), holds("Programmed")),
		})
	}
	setStatus(c.namespace, apiGateways, gateway.Name, status)
	for _, kind := range []schema.GroupVersionResource{httpRoutes, gatewayAPI("tcproutes"), gatewayAPI("udproutes")} {
		for _, route := range listAs[gatewayv1.TCPRoute](c.namespace, kind) {
			var status gatewayv1.RouteStatus
			for _, parent := range route.Spec.ParentRefs {
				conditions := atGeneration(route.Generation, holds("Accepted"), holds("ResolvedRefs"))
				status.Parents = append(status.Parents, gatewayv1.RouteParentStatus{ParentRef: parent, ControllerName: c.id, Conditions: conditions})
			}
			setStatus(c.namespace, kind, route.Name, status)
		}
	}
}

// serve answers as a controller does when all is well.
func (c controller) serve(m *charmtest.Model) {
	c.t.Helper()
	c.answer(holds("Programmed"), "192.0.2.10")
	m.Settle()
}

// refuseChanges starts a webhook that makes each object of a kind invalid, and returns once the named one is refused.
func (p namespace) refuseChanges(kind schema.GroupVersionResource, name string) *clustertest.Webhook {
	p.t.Helper()
	webhook := clustertest.Mutate(p.t, p.cluster.Client, p.name, kind.Resource, `[{"op": "add", "path": "/metadata/labels/not a name", "value": ""}]`)
	require.Eventually(p.t, func() bool {
		_, err := p.all(kind).Patch(p.t.Context(), name, types.MergePatchType, []byte("{}"), metav1.PatchOptions{})
		return err != nil
	}, time.Minute, 20*time.Millisecond)
	return webhook
}

// warn puts an Event on an object.
func (p namespace) warn(uid types.UID, source, reason, message string) {
	p.t.Helper()
	const form = `{apiVersion: v1, kind: Event, metadata: {name: warning}, involvedObject: {namespace: %s, uid: %s}, type: Warning,
source: {component: %s}, reason: %s, message: %q, lastTimestamp: %q}`
	p.apply(events, fmt.Sprintf(form, p.name, uid, source, reason, message, time.Now().UTC().Format(time.RFC3339)))
}

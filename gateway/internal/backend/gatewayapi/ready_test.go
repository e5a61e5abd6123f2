package gatewayapi

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/targets"
)

const (
	generation = 2
	controller = "example.com/controller"
)

var start = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func condition(kind string, status metav1.ConditionStatus, reason string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: status, Reason: reason, Message: "why", ObservedGeneration: generation, LastTransitionTime: metav1.NewTime(start)}
}

func good(kinds ...string) (conditions []metav1.Condition) {
	for _, kind := range kinds {
		conditions = append(conditions, condition(kind, metav1.ConditionTrue, kind))
	}
	return conditions
}

// healthy returns a Gateway with an HTTPS listener, a route and a policy, of which the controller has said only good.
func healthy() applied {
	meta := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: "shop", Name: name, Generation: generation, CreationTimestamp: metav1.NewTime(start)}
	}
	var a applied
	a.class = gatewayv1.GatewayClass{ObjectMeta: meta("only"), Spec: gatewayv1.GatewayClassSpec{ControllerName: controller}}
	a.class.Status.Conditions = []metav1.Condition{condition("Accepted", metav1.ConditionTrue, "Handled")}
	a.wantedClass = a.class.DeepCopy()
	a.gateway.ObjectMeta, a.gateway.Spec.Listeners = meta("edge"), []gatewayv1.Listener{{Name: "https", Port: 443, TLS: &gatewayv1.ListenerTLSConfig{}}}
	a.gateway.Status.Conditions = good("Accepted", "Programmed")
	a.gateway.Status.Listeners = []gatewayv1.ListenerStatus{{Name: "https", Conditions: good("Accepted", "ResolvedRefs", "Programmed")}}

	parent := gatewayv1.ParentReference{Name: "edge", SectionName: new(gatewayv1.SectionName("https"))}
	r := route{Kind: "HTTPRoute", ObjectMeta: meta("edge.cart")}
	r.Annotations, r.Spec.ParentRefs = map[string]string{sourceAnnotation: "cart (ingress:7)"}, []gatewayv1.ParentReference{parent}
	r.Spec.Rules = []gatewayv1.TCPRouteRule{{BackendRefs: []gatewayv1.BackendRef{{BackendObjectReference: gatewayv1.BackendObjectReference{Name: "cart"}}}}}
	r.Status.Parents = []gatewayv1.RouteParentStatus{{ParentRef: parent, ControllerName: controller, Conditions: good("Accepted", "ResolvedRefs")}}
	a.routes = []route{r}

	policy := &gatewayv1.BackendTLSPolicy{ObjectMeta: meta("cart")}
	policy.Status.Ancestors = []gatewayv1.PolicyAncestorStatus{{ControllerName: controller, Conditions: good("Accepted")}}
	a.policies = map[string]*gatewayv1.BackendTLSPolicy{"shop/cart": policy}
	return a
}

// place is where an object keeps its conditions.
type place func(*applied) *[]metav1.Condition

func ofClass(a *applied) *[]metav1.Condition    { return &a.wantedClass.Status.Conditions }
func ofGateway(a *applied) *[]metav1.Condition  { return &a.gateway.Status.Conditions }
func ofListener(a *applied) *[]metav1.Condition { return &a.gateway.Status.Listeners[0].Conditions }
func ofRoute(a *applied) *[]metav1.Condition    { return &a.routes[0].Status.Parents[0].Conditions }
func ofPolicy(a *applied) *[]metav1.Condition {
	return &a.policies["shop/cart"].Status.Ancestors[0].Conditions
}

type change func(*applied)

func set(in place, kind string, status metav1.ConditionStatus, reason string) change {
	return func(a *applied) {
		others := slices.DeleteFunc(*in(a), func(c metav1.Condition) bool { return c.Type == kind })
		*in(a) = append(others, condition(kind, status, reason))
	}
}

func stale(in place) change {
	return func(a *applied) {
		for i := range *in(a) {
			(*in(a))[i].ObservedGeneration = generation - 1
		}
	}
}

func silent(in place) change { return func(a *applied) { *in(a) = nil } }

func both(first, second change) change {
	return func(a *applied) { first(a); second(a) }
}

func TestStatusFromConditions(t *testing.T) {
	t.Parallel()
	const (
		yes, no = metav1.ConditionTrue, metav1.ConditionFalse
		active  = "^active"
	)
	notFound := set(ofRoute, "ResolvedRefs", no, "BackendNotFound")
	tests := map[string]struct {
		change change
		// first is the status at once, and later that after an hour, if it differs.
		first, later string
	}{
		"all is well":                    {change: func(*applied) {}, first: active},
		"an unsupported version":         {change: set(ofClass, "SupportedVersion", no, "UnsupportedVersion"), first: active},
		"a class with no controller":     {change: silent(ofClass), first: "^waiting: .* of class only to take its GatewayClass$", later: "^blocked: no controller has taken its GatewayClass"},
		"a Gateway with no controller":   {change: silent(ofGateway), first: "^waiting: .* to take Gateway edge$", later: "^blocked: no controller has taken Gateway edge; check that of class only$"},
		"an earlier generation":          {change: both(set(ofGateway, "Accepted", no, "Invalid"), stale(ofGateway)), first: "^waiting: .* to take Gateway edge$"},
		"an unknown status":              {change: set(ofGateway, "Programmed", metav1.ConditionUnknown, "Pending"), first: "^waiting: .* to take Gateway edge$"},
		"an old word for pending":        {change: set(ofGateway, "Accepted", no, "NotReconciled"), first: "^waiting: "},
		"a refused Gateway":              {change: set(ofGateway, "Accepted", no, "InvalidParameters"), first: `^blocked: Gateway edge is not accepted: "why"; `},
		"a reason of the controller's":   {change: set(ofGateway, "Accepted", no, "Whatever"), first: "^blocked: Gateway edge is not accepted"},
		"accepted despite its listeners": {change: set(ofGateway, "Accepted", yes, "ListenersNotValid"), first: active},
		"no resources":                   {change: set(ofGateway, "Programmed", no, "NoResources"), first: `^waiting: Gateway edge is not programmed: "why"$`, later: "^blocked: Gateway edge is not programmed"},
		"an unusable address":            {change: set(ofGateway, "Programmed", no, "AddressNotUsable"), first: "^blocked: Gateway edge is not programmed"},
		"an invalid Gateway":             {change: set(ofGateway, "Programmed", no, "Invalid"), first: "^blocked: "},
		"an invalid Gateway on GKE": {
			change: both(set(ofGateway, "Programmed", no, "Invalid"), func(a *applied) { a.class.Spec.ControllerName = gkeController }),
			first:  "^waiting: ", later: "^blocked: ",
		},
		"a Gateway's bad reference": {change: set(ofGateway, "ResolvedRefs", no, "RefNotPermitted"), first: "^blocked: Gateway edge has a bad reference"},
		"reserved and old types":    {change: both(set(ofGateway, "Ready", no, "ListenersNotReady"), set(ofGateway, "Scheduled", no, "NoResources")), first: active},

		"a listener with no status": {change: silent(ofListener), first: "^waiting: .* to take listener https$", later: "^blocked: no controller has taken listener https"},
		"a port that is taken": {
			change: both(set(ofListener, "Accepted", no, "PortUnavailable"), set(ofGateway, "Accepted", no, "ListenersNotValid")),
			first:  "^blocked: listener https cannot have port 443; give it another in listeners$",
		},
		"a detached listener":      {change: set(ofListener, "Detached", yes, "UnsupportedProtocol"), first: "^blocked: listener https is not accepted"},
		"a conflict":               {change: set(ofListener, "Conflicted", yes, "HostnameConflict"), first: "^blocked: listener https conflicts with another"},
		"no conflict":              {change: set(ofListener, "Conflicted", no, "NoConflicts"), first: active},
		"overlapping certificates": {change: set(ofListener, "OverlappingTLSConfig", yes, "OverlappingHostnames"), first: active},
		"a pending listener":       {change: set(ofListener, "Programmed", no, "Pending"), first: "^waiting: .* to take listener https$"},
		"a Secret that was not seen": {
			change: both(set(ofListener, "ResolvedRefs", no, "InvalidCertificateRef"), set(ofGateway, "Accepted", no, "ListenersNotValid")),
			first:  "^waiting: listener https has a bad reference", later: "^blocked: listener https has a bad reference.*; check the certificate$",
		},

		"a route with no status": {change: silent(ofRoute), first: `^waiting: .* to take the HTTPRoute for cart \(ingress:7\)$`, later: "^blocked: no controller has taken the HTTPRoute"},
		"another controller's word": {
			change: func(a *applied) { a.routes[0].Status.Parents[0].ControllerName = "example.com/other" }, first: "^waiting: ", later: "^blocked: no controller",
		},
		"a word on another Gateway": {
			change: func(a *applied) { a.routes[0].Status.Parents[0].ParentRef.Name = "other" }, first: "^waiting: ", later: "^blocked: no controller",
		},
		"a refused route":                           {change: set(ofRoute, "Accepted", no, "UnsupportedValue"), first: `^blocked: the HTTPRoute for cart \(ingress:7\) is not accepted`},
		"dropped rules":                             {change: set(ofRoute, "PartiallyInvalid", yes, "UnsupportedValue"), first: "^blocked: the HTTPRoute for cart .* is partly invalid"},
		"a grant that is not seen":                  {change: set(ofRoute, "ResolvedRefs", no, "RefNotPermitted"), first: "^waiting: ", later: "^blocked: the HTTPRoute .* has a bad reference"},
		"a Service that only the controller misses": {change: notFound, first: `^waiting: the HTTPRoute for cart .* has no backend: "why"$`},
		"a namespace that is missing": {
			change: both(set(ofRoute, "ResolvedRefs", no, "RefNotPermitted"), func(a *applied) { a.targets = targets.NewSnapshot("shop", nil, nil) }), first: active,
		},
		"a Service that is missing": {
			change: both(notFound, func(a *applied) { a.targets = targets.NewSnapshot("shop", []corev1.Service{}, nil) }), first: active,
		},

		"a policy with no status": {change: silent(ofPolicy), first: "^waiting: .* to take BackendTLSPolicy shop/cart$", later: "^blocked: class only ignores BackendTLSPolicy"},
		"a refused policy":        {change: set(ofPolicy, "Accepted", no, "NoValidCACertificate"), first: "^waiting: ", later: "^blocked: BackendTLSPolicy shop/cart is not accepted"},
	}
	var in backend.Input
	in.AddressTimeout = 10 * time.Minute
	at := backend.Address{Result: &address.Result{State: address.Ready}}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := healthy()
			tt.change(&a)
			first := a.readiness(in, at, start)
			assert.Regexp(t, tt.first, first.Status)
			assert.Equal(t, tt.first == active, first.Serving)
			if tt.later == "" {
				assert.Equal(t, first, a.readiness(in, at, start.Add(time.Hour)))
				return
			}
			assert.Equal(t, first.Status, a.readiness(in, at, start.Add(first.Recheck-time.Second)).Status)
			assert.Regexp(t, tt.later, a.readiness(in, at, start.Add(first.Recheck)).Status)
		})
	}
}

func TestAGatewayWithNoAddressDoesNotServe(t *testing.T) {
	t.Parallel()
	waiting := backend.Address{Result: &address.Result{State: address.Waiting}}
	assert.Equal(t, backend.Readiness{}, healthy().readiness(backend.Input{}, waiting, start))
}

func TestABusyControllerIsWaitedFor(t *testing.T) {
	t.Parallel()
	a := healthy()
	written := a.routes[0]
	written.ManagedFields = []metav1.ManagedFieldsEntry{{Subresource: "status", Time: new(metav1.NewTime(start.Add(time.Hour)))}}
	a.routes = append(a.routes, written)
	a.routes[0].Status = gatewayv1.RouteStatus{}
	assert.Regexp(t, "^waiting: ", a.readiness(backend.Input{}, backend.Address{}, start.Add(time.Hour+time.Second)).Status)
}

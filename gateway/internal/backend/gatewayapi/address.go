package gatewayapi

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/status"
)

// Address implements [backend.Backend]. It does not advise gateway_service_type, as the Service is the controller's.
func (Backend) Address(ctx context.Context, cluster backend.Cluster, query backend.AddressQuery) (backend.Address, error) {
	if query.Environment == nil {
		return backend.Address{}, nil
	}
	gateway, err := liveGateway(ctx, cluster, query.Config.Name)
	if err != nil {
		return backend.Address{}, err
	}
	// Until there is one, its class may be enough to find the controller's ports.
	gateway = cmp.Or(gateway, &gatewayv1.Gateway{
		ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: query.Config.Name},
		Spec:       gatewayv1.GatewaySpec{GatewayClassName: gatewayv1.ObjectName(query.Environment.Class)},
	})
	facts, err := address.GatherGateway(ctx, cluster.Kube, gateway)
	service := facts.Controller.Service
	if err == nil && cluster.Hints && service != nil {
		facts.Controller, err = address.GatherAll(ctx, cluster.Kube, service)
	}
	if err != nil {
		return backend.Address{}, err
	}
	query.Options.Since = query.Options.Now
	result := address.Result{State: address.Waiting, Cause: "NoGateway"} // it is made later in this reconcile, or another problem says why not
	if gateway.UID != "" {
		result = address.DiagnoseGateway(facts, query.Options)
	}

	listeners := query.Config.Listeners
	found := backend.Address{Result: &result, Stable: result.Addresses, Ports: backend.Ports{
		HTTP: facts.ClientPort(listener(listeners[0])), HTTPS: facts.ClientPort(listener(listeners[1])), Others: map[string]int{},
	}}
	for _, l := range listeners[2:] {
		found.Ports.Others[l.Name] = facts.ClientPort(listener(l))
	}
	if found.Ready() && service != nil && service.Spec.Type == corev1.ServiceTypeNodePort {
		found.Stable = []string{result.Address} // other nodes come and go
	}
	switch detail, cause := backend.Detail(result), status.Reason(result.Cause); result.State {
	case address.Blocked:
		found.Status = status.Blocked("no address available" + detail).Because(cause)
	case address.Waiting:
		found.Status = status.Waiting("waiting for LoadBalancer" + detail).Because(cause)
	case address.Ready:
	}
	return found, nil
}

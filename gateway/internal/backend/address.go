package backend

import (
	"cmp"
	"context"
	"net"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// AddressQuery is what [Backend.Address] needs.
type AddressQuery struct {
	Config spec.Config
	// Environment is from [Backend.Discover], and may be nil.
	Environment *Environment
	Options     address.Options
}

// Address is where clients reach the gateway in one cluster. The zero value means that nothing is known.
type Address struct {
	// Result is the diagnosis, or nil if there is nothing to have an address yet.
	Result *address.Result
	// Status is waiting or blocked if the lack of an address is a problem.
	Status status.Status
	// Optional means that requests may be served without one.
	Optional bool
	// AwaitsPod means that there is none only until a pod is ready, so related charms keep their URLs.
	AwaitsPod bool
	// Remedy is the setting that does without one, as in "external-hostname=NAME", if any helps.
	Remedy string
	Ports  Ports
	// Stable holds the addresses that are worth a place in a certificate.
	Stable []string
}

// Ready reports whether there is an address.
func (a Address) Ready() bool { return a.Result != nil && a.Result.State == address.Ready }

// Ports are those that clients use.
type Ports struct {
	HTTP, HTTPS int
	// Others holds those of the other listeners, by name.
	Others map[string]int
}

// ServiceAddress says why the gateway's Service has or lacks an address. The lack
// of one is a waiting or blocked status with its cause, and never an error.
func ServiceAddress(ctx context.Context, cluster Cluster, query AddressQuery) (Address, error) {
	service, err := cluster.Service(ctx, query.Config.Name)
	if service == nil {
		return Address{}, err
	}
	gather := query.Options.Memory.Gather
	switch {
	case cluster.Hints:
		gather = address.GatherAll
	case cluster.EveryNode:
		gather = address.Gather
	}
	facts, err := gather(ctx, cluster.Kube, service)
	if err != nil {
		return Address{}, err
	}
	result := address.Diagnose(facts, query.Options)
	found := Address{Result: &result, Ports: PortsOf(service), Stable: result.Addresses}
	balanced := service.Spec.Type == corev1.ServiceTypeLoadBalancer
	if balanced {
		found.Remedy = "gateway_service_type=NodePort"
	} else if service.Spec.Type == corev1.ServiceTypeNodePort {
		found.Stable = []string{result.Address} // other nodes come and go
		found.AwaitsPod = result.State == address.Waiting && service.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
	}

	switch detail, cause := Detail(result), status.Reason(result.Cause); {
	case result.State == address.Blocked:
		found.Status = status.Blocked("no address available; set gateway_service_type" + detail).Because(cause)
	case result.State == address.Waiting && balanced:
		found.Status = status.Waiting("waiting for LoadBalancer" + detail).Because(cause)
	case result.State == address.Waiting:
		found.Status = status.Waiting("waiting for an address" + detail).Because(cause)
	}
	return found, nil
}

// Detail returns a diagnosis's summary as the end of a status, or "" if it has none.
func Detail(result address.Result) string { return strings.TrimSuffix(" ("+result.Summary+")", " ()") }

// PortsOf takes the ports from a live Service, which is what is in effect. With none, they are the usual ones.
func PortsOf(service *corev1.Service) Ports {
	ports := Ports{HTTP: 80, HTTPS: 443, Others: map[string]int{}}
	for _, p := range cmp.Or(service, &corev1.Service{}).Spec.Ports {
		port := int(p.Port)
		if service.Spec.Type == corev1.ServiceTypeNodePort {
			port = int(p.NodePort)
		}
		switch p.TargetPort.IntValue() {
		case spec.HTTPPodPort:
			ports.HTTP = port
		case spec.HTTPSPodPort:
			ports.HTTPS = port
		default:
			ports.Others[p.Name] = port
		}
	}
	return ports
}

// Endpoint is the scheme, host and port that clients use. It is zero while there is no host.
type Endpoint struct {
	Scheme, Host string
	Port         int
}

// Endpoint returns the one that the options name or, if they name none, the one at the address itself.
func (a Address) Endpoint(in Input) Endpoint {
	if a.Result != nil && in.ExternalURL.Host != "" {
		return Endpoint(in.ExternalURL)
	}
	e := a.OwnEndpoint(in)
	if a.Result != nil {
		e.Host = cmp.Or(in.ExternalHostname, e.Host)
	}
	return e
}

// DirectEndpoint is [Address.Endpoint] for clients that do not come by way of external-url.
func (a Address) DirectEndpoint(in Input) Endpoint {
	e := a.OwnEndpoint(in)
	if a.Result != nil {
		e.Host = cmp.Or(in.ConfiguredHostname, e.Host)
	}
	return e
}

// OwnEndpoint returns the one at the address itself.
func (a Address) OwnEndpoint(in Input) Endpoint {
	switch {
	case a.Result == nil:
		return Endpoint{}
	case in.TLS != nil:
		return Endpoint{Scheme: "https", Host: a.Result.Address, Port: a.Ports.HTTPS}
	case in.TLSEndsInFront() && in.Can.OwnProxy:
		return Endpoint{Scheme: "http", Host: a.Result.Address, Port: a.Ports.HTTPS}
	}
	return Endpoint{Scheme: "http", Host: a.Result.Address, Port: a.Ports.HTTP}
}

// Authority returns the host with the port, unless that is the scheme's own.
func (e Endpoint) Authority() string {
	usual := ":80"
	if e.Scheme == "https" {
		usual = ":443"
	}
	return strings.TrimSuffix(net.JoinHostPort(e.Host, strconv.Itoa(e.Port)), usual)
}

// URL returns that of a path, under a route's own host if it has one. It is empty while there is no address.
func (e Endpoint) URL(routeHost, path string) string {
	if e.Host == "" {
		return ""
	}
	e.Host = cmp.Or(routeHost, e.Host)
	return e.Scheme + "://" + e.Authority() + path
}

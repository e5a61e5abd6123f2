package gateway

import (
	"cmp"
	"context"
	"net"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// findAddress looks once and returns, because a unit runs one hook at a time
// and a sleep would stall the rest. What it has read is watched.
func (g *gateway) findAddress(ctx context.Context, u *charm.Unit) (status.Status, error) {
	service, err := g.home.service(ctx, g.options.Name)
	if err != nil {
		return status.Status{}, err
	}
	gather := address.Gather
	if g.thorough {
		gather = address.GatherAll
	}
	facts, err := gather(ctx, g.kube, service)
	if err != nil {
		return status.Status{}, err
	}
	result := address.Diagnose(facts, address.Options{Now: u.Now(), Timeout: g.options.AddressTimeout, Memory: g.record.Address})
	g.address, g.record.Address = &result, result.Memory
	if result.Recheck > 0 {
		u.WakeAfter(result.Recheck)
	}
	if result.State == address.Ready {
		g.record.Addresses = result.Addresses
		if service.Spec.Type == corev1.ServiceTypeNodePort {
			g.record.Addresses = []string{result.Address} // other nodes come and go
		}
	}
	return addressStatus(result, service), nil
}

func addressStatus(result address.Result, service *corev1.Service) status.Status {
	detail := ""
	if result.Summary != "" {
		detail = " (" + result.Summary + ")"
	}
	switch reason := status.Reason(result.Cause); {
	case result.State == address.Ready:
		return status.Status{}
	case result.State == address.Blocked:
		return status.Blocked("no address available; set gateway_service_type" + detail).Because(reason)
	case service != nil && service.Spec.Type != corev1.ServiceTypeLoadBalancer:
		return status.Waiting("waiting for an address" + detail).Because(reason)
	default:
		return status.Waiting("waiting for LoadBalancer" + detail).Because(reason)
	}
}

// front is where clients reach the gateway.
type front struct {
	host        string // empty while there is none
	http, https int
	tls         bool
}

// newFront takes the ports from the live Service, which is what is in effect.
func newFront(s spec.Spec, service *corev1.Service, result *address.Result) front {
	f := front{host: s.ExternalHostname, http: 80, https: 443, tls: s.TLS != nil}
	if f.host == "" && result != nil {
		f.host = result.Address
	}
	if service == nil {
		return f
	}
	for _, p := range service.Spec.Ports {
		port := int(p.Port)
		if service.Spec.Type == corev1.ServiceTypeNodePort {
			port = int(p.NodePort)
		}
		switch p.TargetPort.IntValue() {
		case spec.HTTPPodPort:
			f.http = port
		case spec.HTTPSPodPort:
			f.https = port
		}
	}
	return f
}

// authority returns a host with the port that clients use, unless that is the scheme's own.
func (f front) authority(host string) string {
	port, usual := f.http, 80
	if f.tls {
		port, usual = f.https, 443
	}
	return strings.TrimSuffix(net.JoinHostPort(host, strconv.Itoa(port)), ":"+strconv.Itoa(usual))
}

// url returns the URL of a path, under the gateway's own host if host is empty.
// It is empty while the gateway has no address.
func (f front) url(host, path string) string {
	if f.host == "" {
		return ""
	}
	scheme := "http://"
	if f.tls {
		scheme = "https://"
	}
	return scheme + f.authority(cmp.Or(host, f.host)) + path
}

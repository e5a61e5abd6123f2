package gateway

import (
	"cmp"
	"context"
	"net"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// findAddress looks once and returns, because a unit runs one hook at a time
// and a sleep would stall the rest. What it has read is watched.
func (g *gateway) findAddress(ctx context.Context, u *charm.Unit) (status.Status, error) {
	s, _ := g.spec()
	options := address.Options{Now: u.Now(), Timeout: s.AddressTimeout, Memory: g.record.Address}
	result, verdict, err := g.home.findAddress(ctx, s, options, g.thorough)
	if err != nil {
		return status.Status{}, err
	}
	g.address, g.record.Address = &result, result.Memory
	if result.Recheck > 0 {
		u.WakeAfter(result.Recheck)
	}
	if result.State == address.Ready {
		g.record.Addresses = result.Addresses
		if s.ServiceType == corev1.ServiceTypeNodePort || result.HTTPPort != 0 {
			g.record.Addresses = []string{result.Address} // other nodes come and go
		}
	}
	return verdict, nil
}

// findAddress diagnoses the gateway's Service or Ingress. Thorough also gathers what hints need.
func (s site) findAddress(ctx context.Context, fitted spec.Spec, options address.Options, thorough bool) (address.Result, status.Status, error) {
	if usesIngress(fitted.Options) {
		ingress, err := s.ingress(ctx, fitted.Name)
		if err != nil {
			return address.Result{}, status.Status{}, err
		}
		if ingress == nil { // its class is enough to find the controller
			ingress = &networkingv1.Ingress{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: fitted.Name}}
		}
		ingress.Spec.IngressClassName = &fitted.Class
		facts, err := address.GatherIngress(ctx, s.kube, ingress)
		result := address.DiagnoseIngress(facts, options)
		return result, ingressStatus(result), err
	}
	service, err := s.service(ctx, fitted.Name)
	if err != nil {
		return address.Result{}, status.Status{}, err
	}
	gather := address.Gather
	if thorough {
		gather = address.GatherAll
	}
	facts, err := gather(ctx, s.kube, service)
	result := address.Diagnose(facts, options)
	return result, addressStatus(result, service), err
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
	if result != nil {
		f.host = cmp.Or(f.host, result.Address)
		f.http, f.https = cmp.Or(result.HTTPPort, f.http), cmp.Or(result.HTTPSPort, f.https)
	}
	if service == nil || usesIngress(s.Options) {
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

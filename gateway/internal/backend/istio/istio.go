// Package istio renders the gateway as an Envoy that istiod configures, under
// the names and labels that Charmed Kubeflow expects.
package istio

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Istio's kinds.
var (
	DestinationRule = kube.Kind{APIVersion: "networking.istio.io/v1", Name: "DestinationRule", Resource: "destinationrules"}
	EnvoyFilter     = kube.Kind{APIVersion: "networking.istio.io/v1alpha3", Name: "EnvoyFilter", Resource: "envoyfilters"}
	Gateway         = kube.Kind{APIVersion: "networking.istio.io/v1", Name: "Gateway", Resource: "gateways"}
	VirtualService  = kube.Kind{APIVersion: "networking.istio.io/v1", Name: "VirtualService", Resource: "virtualservices"}
)

// The ports of istiod.
const (
	DiscoveryPort = 15012
	MetricsPort   = 15014
)

// Backend implements [backend.Backend].
type Backend struct{}

// Fit implements [backend.Backend].
func (Backend) Fit(s spec.Spec) (_ spec.Spec, cannot []string) {
	s.Listeners = slices.DeleteFunc(slices.Clone(s.Listeners), func(l spec.Listener) bool {
		if l.Protocol == corev1.ProtocolUDP {
			cannot = append(cannot, fmt.Sprintf("backend=istio cannot carry UDP; remove listener %s, or set backend=traefik", l.Name))
		}
		return l.Protocol == corev1.ProtocolUDP
	})
	if check := s.Guard.Check; check != nil && (check.Scheme != "http" || serviceHost(check.Host) == "") {
		s.Guard = spec.Guard{Closed: true}
		cannot = append(cannot, "serving nothing: backend=istio needs an auth address like http://NAME.MODEL.svc; or set backend=traefik")
	}
	s.Table = slices.DeleteFunc(slices.Clone(s.Table), func(r spec.Route) bool {
		tooLong := slices.ContainsFunc(httpRoutes(r), httpRoute.hasLongPattern)
		if tooLong {
			cannot = append(cannot, fmt.Sprintf("backend=istio cannot rewrite so long a prefix; change %s, or set backend=traefik", r.Source))
		}
		return tooLong
	})
	if s.Mesh.Egress {
		if len(s.SourceRanges) > 0 {
			cannot = append(cannot, "kind=egress cannot filter sources; reset source-ranges, or set kind=ingress")
		}
		if len(s.Table) > 0 || len(s.Forwards()) > 0 || s.TLS != nil {
			cannot = append(cannot, "kind=egress has no routes, listeners or TLS; remove them, or set kind=ingress")
		}
		s.ServiceType, s.Table, s.TLS = corev1.ServiceTypeClusterIP, nil, nil
		s.Listeners = slices.DeleteFunc(s.Listeners, func(l spec.Listener) bool { return l.Forward != nil })
	}
	return s, cannot
}

// Service implements [backend.Backend].
func (Backend) Service(s spec.Spec) *corev1.Service {
	service := backend.Service(s)
	for i, port := range service.Spec.Ports {
		// Istio reads a port's protocol from its name, unless it is given.
		if port.Name == "http" {
			service.Spec.Ports[i].Name = "http2"
		} else if port.Name != "https" {
			service.Spec.Ports[i].AppProtocol = new("tcp")
		}
	}
	return service
}

// Routes implements [backend.Backend].
func (Backend) Routes(s spec.Spec) backend.Routes {
	var routes backend.Routes
	if !s.Guard.Open() {
		routes.Guard = []kube.Object{guardFilter(s)}
	}
	if !s.Guard.Closed && !s.Mesh.Egress {
		routes.Objects = slices.Concat(upstreamRules(s), gateways(s))
	}
	return routes
}

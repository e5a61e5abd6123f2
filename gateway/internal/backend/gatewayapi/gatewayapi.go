// Package gatewayapi renders the gateway as a Gateway and its routes, for the Gateway
// API controller that a cluster already has. It runs no proxy, and installs no CRDs.
package gatewayapi

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const name = "gateway-api"

// The limits of Gateway API's schemas.
const (
	maxRules           = 16 // in an HTTPRoute
	maxHostnames       = 16 // of an HTTPRoute
	maxBackends        = 16 // of a rule
	maxHeaders         = 16 // that a rule sets, and that it removes
	maxHeaderName      = 256
	maxAnnotations     = 8 // 16 after release 1.4
	maxAnnotationBytes = 4096
	// A route has at most 32 parents and a Gateway 64 listeners, two of which are http and https.
	maxCertificateHosts = 31
	maxForwards         = 31
)

const v1 = "gateway.networking.k8s.io/v1"

var (
	classKind     = kube.Kind{APIVersion: v1, Name: "GatewayClass", Resource: "gatewayclasses", ClusterScoped: true}
	gatewayKind   = kube.Kind{APIVersion: v1, Name: "Gateway", Resource: "gateways"}
	httpRouteKind = kube.Kind{APIVersion: v1, Name: "HTTPRoute", Resource: "httproutes"}
	tlsPolicyKind = kube.Kind{APIVersion: v1, Name: "BackendTLSPolicy", Resource: "backendtlspolicies"}
	// Clusters before Gateway API 1.5 serve no later version of this one.
	grantKind = kube.Kind{APIVersion: v1 + "beta1", Name: "ReferenceGrant", Resource: "referencegrants"}

	forwardKinds = map[corev1.Protocol]kube.Kind{
		corev1.ProtocolTCP: {APIVersion: v1, Name: "TCPRoute", Resource: "tcproutes"},
		corev1.ProtocolUDP: {APIVersion: v1, Name: "UDPRoute", Resource: "udproutes"},
	}
	protocols = slices.Sorted(maps.Keys(forwardKinds))
)

func typeOf(kind kube.Kind) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: kind.APIVersion, Kind: kind.Name}
}

// Backend implements [backend.Backend].
type Backend struct{}

// Describe implements [backend.Backend].
func (Backend) Describe() backend.Description {
	kinds := []kube.Kind{
		kube.ConfigMap, kube.Service, grantKind, tlsPolicyKind,
		gatewayKind, httpRouteKind, forwardKinds[corev1.ProtocolTCP], forwardKinds[corev1.ProtocolUDP],
	}
	return backend.Description{
		Capabilities: spec.Capabilities{
			Name: name, Classes: true, SetsHeaders: true, Protocols: protocols,
			CheckAuth: checkAuth, CheckRoute: checkRoute, CheckAnnotations: checkAnnotations,
			RouteBytes: func(spec.Route, spec.Options) int { return 0 }, // an object holds too few routes to reach the limit
		},
		Kinds:        backend.Kinds{Routes: []kube.Kind{kube.Secret}, Ingress: kinds, Optional: kinds},
		Certificates: backend.ReadTLSSecret,
	}
}

// Service implements [backend.Backend].
func (Backend) Service(spec.Config) *corev1.Service { return nil }

// checkAuth is about the public routes, as [checkRoute] refuses the others.
func checkAuth(auth spec.AuthService) error {
	if len(identityHeaders(auth)) > maxHeaders {
		return errors.New("cannot strip so many identity headers")
	}
	return nil
}

func checkRoute(r spec.Route) error {
	set, removed := responseHeaders(r)
	switch {
	case r.Access.NeedsAuth():
		return errors.New("cannot check auth")
	case len(r.Access.From) > 0:
		return errors.New("cannot filter sources")
	case r.RateLimit.Requests > 0:
		return errors.New("cannot limit rates")
	case r.Port != 0 && !r.TCP:
		return errors.New("cannot add a relation's HTTP ports")
	case r.NeedsStringPrefix():
		return errors.New("cannot match Kubeflow's plain prefixes")
	case r.MayBypassAccess():
		return errors.New("cannot open only part of a Service")
	case max(len(set), len(removed)) > maxHeaders:
		return fmt.Errorf("cannot set more than %d response headers", maxHeaders)
	case slices.ContainsFunc(set, func(h gatewayv1.HTTPHeader) bool { return len(h.Name) > maxHeaderName }):
		return errors.New("cannot set a response header with so long a name")
	}
	_, err := upstreamsOf(r)
	return err
}

func checkAnnotations(annotations map[string]string) error {
	if len(annotations) > maxAnnotations {
		return fmt.Errorf("a Gateway takes at most %d; remove some", maxAnnotations)
	}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if prefix, _, has := strings.Cut(key, "/"); has && prefix != strings.ToLower(prefix) {
			return fmt.Errorf("a Gateway takes no capitals before the slash of %q; use lower case", key)
		}
		if len(annotations[key]) > maxAnnotationBytes {
			return fmt.Errorf("%q is over a Gateway's limit of %d bytes; shorten it", key, maxAnnotationBytes)
		}
	}
	return nil
}

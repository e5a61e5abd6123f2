// Package traefik renders the gateway as a Traefik that reads a file. It needs
// nothing in the cluster, and its pods have no access to the Kubernetes API.
package traefik

import (
	"context"
	"encoding/json"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
)

const (
	name       = "traefik"
	configFile = "gateway.yaml"
)

// Backend implements [backend.Backend].
type Backend struct{ backend.OwnProxy }

// Capabilities implements [backend.Backend].
func (Backend) Capabilities() spec.Capabilities {
	return spec.Capabilities{
		Name: name, OwnProxy: true, Protocols: []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP},
		CheckRoute: func(spec.Route) error { return nil }, RouteBytes: routeBytes,
		CheckAuth: func(auth spec.AuthService) error {
			// Kubeflow's service needs the original method and path, and only its 200 may allow.
			if auth.Endpoint == spec.IngressAuthEndpoint {
				return errors.New("cannot check ingress-auth")
			}
			return nil
		},
	}
}

// Kinds implements [backend.Backend].
func (Backend) Kinds() backend.Kinds { return backend.Kinds{Routes: []kube.Kind{kube.Secret}} }

// Discover implements [backend.Backend]. It needs nothing.
func (Backend) Discover(_ context.Context, _ backend.Cluster, _ spec.Config, env backend.Environment) (*backend.Environment, error) {
	return &env, nil
}

// Service implements [backend.Backend].
func (Backend) Service(c spec.Config) *corev1.Service {
	service := backend.Service(c)
	for i, l := range c.Listeners {
		if l.Forward != nil {
			// By name, a new listener's traffic goes only to pods that have it.
			service.Spec.Ports[i].TargetPort = intstr.FromString(l.Name)
		}
	}
	return service
}

// Render implements [backend.Backend]. Routes, auth and certificate are one file
// in one Secret, so that no pod can see a route without the other two.
func (Backend) Render(in backend.Input) backend.Objects {
	file := render(in)
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: configName(in.App)}, Data: map[string][]byte{configFile: file}}
	objects := backend.Objects{Routes: []kube.Object{secret}, Proxy: proxy(in.Config)}
	objects.Proxy.Mounted = spec.Digest(file)
	return objects
}

// configName does not follow gateway-service-name, so that the pods of an earlier name get every change too.
func configName(app string) string { return app + "-proxy-config" }

// Certificate implements [backend.Backend].
func (Backend) Certificate(secret corev1.Secret) (chain, key string) {
	var f struct{ TLS tlsSection }
	_ = json.Unmarshal(secret.Data[configFile], &f) // a damaged file holds none
	return f.TLS.Stores["default"].Default.Chain, f.TLS.Stores["default"].Default.Key
}

// Metrics implements [backend.Backend].
func (Backend) Metrics(spec.Istiod) backend.Metrics {
	return backend.Metrics{Path: "/metrics", Subjects: []telemetry.Subject{telemetry.Traefik}}
}

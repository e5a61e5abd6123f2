// Package istio renders the gateway as an Envoy that istiod configures, under
// the names and labels that Charmed Kubeflow expects.
package istio

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/controlplane"
	"github.com/lintel/lintel/gateway/internal/istioapi"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
	"github.com/lintel/lintel/status"
)

// Backend implements [backend.Backend].
type Backend struct{ backend.OwnProxy }

// Describe implements [backend.Backend].
func (Backend) Describe() backend.Description {
	return backend.Description{
		Capabilities: spec.Capabilities{
			Name: name, OwnProxy: true, Mesh: true, ChecksAuth: true, CheckHasPath: true, SetsHeaders: true, Protocols: []corev1.Protocol{corev1.ProtocolTCP},
			CheckAuth: checkAuth, CheckRoute: checkRoute, RouteBytes: routeBytes,
		},
		Kinds: backend.Kinds{
			Auth:     []kube.Kind{istioapi.EnvoyFilter},
			Routes:   []kube.Kind{kube.Secret, istioapi.DestinationRule, istioapi.EnvoyFilter, istioapi.Telemetry, istioapi.VirtualService, istioapi.Gateway},
			Optional: []kube.Kind{istioapi.Telemetry},
		},
		Certificates: backend.ReadTLSSecret, MetricsPath: metricsPath, Telemetry: []telemetry.Subject{telemetry.Envoy, telemetry.Istiod},
	}
}

// Discover implements [backend.Backend]. It finds istiod.
func (Backend) Discover(ctx context.Context, cluster backend.Cluster, _ spec.Config, env backend.Environment) (*backend.Environment, error) {
	if env.Istiod == nil {
		found, err := controlplane.Find(ctx, cluster.Kube, cluster.Namespace)
		if found.Namespace == "" {
			missing := status.Blocked(fmt.Sprintf("no Service istiod in %s or istio-system; install Istio there", cluster.Namespace))
			return nil, cmp.Or(err, missing.Because(spec.Unsupported).Err())
		}
		env.Istiod = &found
	}
	if env.Istiod.Namespace == "" {
		return nil, nil // whoever looked for it has said why there is none
	}
	return &env, nil
}

// Service implements [backend.Backend].
func (Backend) Service(c spec.Config) *corev1.Service {
	service := backend.Service(c)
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

// Render implements [backend.Backend].
func (Backend) Render(in backend.Input) backend.Objects {
	objects := backend.Objects{Proxy: proxy(in)}
	// A Gateway selects the pods of one name, so it stays with the old ones until the new ones are ready.
	serving := in
	if in.EarlierName != "" {
		serving.Name = in.EarlierName
	}
	objects.Auth = accessFilters(in.Config)
	if serving.Name != in.Name {
		objects.Auth = append(objects.Auth, accessFilters(serving.Config)...)
	}
	objects.Routes = settings(serving.Config)
	if !in.HTTPAccess().Closed() && !in.Mesh.Egress {
		objects.Routes = slices.Concat(objects.Routes, upstreamRules(serving), gateways(serving))
	}
	return objects
}

func accessFilters(c spec.Config) []kube.Object {
	if c.HTTPAccess().Public {
		return routeFilters(c)
	}
	return append([]kube.Object{authFilter(c)}, routeFilters(c)...)
}

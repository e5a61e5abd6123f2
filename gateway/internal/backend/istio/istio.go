// Package istio renders the gateway as an Envoy that istiod configures, under
// the names and labels that Charmed Kubeflow expects.
package istio

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/interfaces/prometheusscrape"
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

// Capabilities implements [backend.Backend].
func (Backend) Capabilities() spec.Capabilities {
	return spec.Capabilities{
		Name: "istio", OwnProxy: true, Mesh: true, Protocols: []corev1.Protocol{corev1.ProtocolTCP},
		CheckRoute: checkRoute, RouteBytes: routeBytes,
		CheckAuth: func(auth spec.AuthService) error {
			if auth.Scheme != "http" || serviceHost(auth.Host) == "" {
				return errors.New("needs auth at http://NAME.MODEL.svc")
			}
			return nil
		},
	}
}

// Kinds implements [backend.Backend].
func (Backend) Kinds() backend.Kinds {
	return backend.Kinds{
		Auth:   []kube.Kind{istioapi.EnvoyFilter},
		Routes: []kube.Kind{kube.Secret, istioapi.DestinationRule, istioapi.VirtualService, istioapi.Gateway},
	}
}

// Discover implements [backend.Backend]. It finds istiod.
func (Backend) Discover(ctx context.Context, cluster backend.Cluster, _ spec.Config, env backend.Environment) (*backend.Environment, error) {
	if env.Istiod != nil {
		if env.Istiod.Namespace == "" {
			return nil, nil // whoever looked for it has said why there is none
		}
		return &env, nil
	}
	namespace, version, err := controlplane.Find(ctx, cluster.Kube, cluster.Namespace)
	if err != nil {
		return nil, err
	}
	if namespace == "" {
		return nil, status.Blocked(fmt.Sprintf("no Service istiod in %s or istio-system; install Istio there", cluster.Namespace)).Because(spec.Unsupported).Err()
	}
	env.Istiod = &spec.Istiod{Namespace: namespace, Version: version}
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
	if !in.HTTPAccess().Public {
		objects.Auth = []kube.Object{authFilter(in.Config)}
		if serving.Name != in.Name {
			objects.Auth = append(objects.Auth, authFilter(serving.Config))
		}
	}
	if !in.HTTPAccess().Closed() && !in.Mesh.Egress {
		objects.Routes = slices.Concat(upstreamRules(serving), gateways(serving))
	}
	return objects
}

// Certificate implements [backend.Backend].
func (Backend) Certificate(secret corev1.Secret) (chain, key string) {
	return backend.ReadTLSSecret(secret)
}

// Metrics implements [backend.Backend].
func (Backend) Metrics(istiod spec.Istiod) backend.Metrics {
	target := net.JoinHostPort(istiod.Host(), strconv.Itoa(istioapi.MetricsPort))
	return backend.Metrics{
		Path: metricsPath, Subjects: []telemetry.Subject{telemetry.Envoy, telemetry.Istiod},
		OtherJobs: []prometheusscrape.Job{{Name: "istiod", Path: "/metrics", Targets: []string{target}}},
	}
}

// Package traefik renders the gateway as a Traefik that reads a file. It needs
// nothing in the cluster, and its pods have no access to the Kubernetes API.
package traefik

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
)

const (
	name         = "traefik"
	configFile   = "gateway.yaml"
	defaultImage = "traefik:v3.7.1"
	configDir    = "/etc/gateway"
	nobody       = 65532
)

// Backend implements [backend.Backend].
type Backend struct{ backend.OwnProxy }

// Describe implements [backend.Backend].
func (Backend) Describe() backend.Description {
	return backend.Description{
		Capabilities: spec.Capabilities{
			Name: name, OwnProxy: true, Protocols: []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP},
			CheckAuth: checkAuth, CheckRoute: func(spec.Route) error { return nil }, RouteBytes: routeBytes,
		},
		Kinds: backend.Kinds{Routes: []kube.Kind{kube.Secret}}, Certificate: readCertificate,
		MetricsPath: "/metrics", Telemetry: []telemetry.Subject{telemetry.Traefik},
	}
}

// checkAuth refuses Kubeflow's service, which needs the original method and path, and of which only a 200 may allow.
func checkAuth(auth spec.AuthService) error {
	if auth.Endpoint == spec.IngressAuthEndpoint {
		return errors.New("cannot check ingress-auth")
	}
	return nil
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

func readCertificate(secret corev1.Secret) (chain, key string) {
	var f struct{ TLS tlsSection }
	_ = json.Unmarshal(secret.Data[configFile], &f) // a damaged file holds none
	return f.TLS.Stores["default"].Default.Chain, f.TLS.Stores["default"].Default.Key
}

func proxy(c spec.Config) *backend.Proxy {
	container := corev1.Container{
		Name:  "traefik",
		Image: cmp.Or(c.ProxyImage, defaultImage),
		Args: []string{
			"--global.checknewversion=false",
			"--global.sendanonymoususage=false",
			// A single file would be followed through only one of the kubelet's updates.
			"--providers.file.directory=" + configDir,
			"--providers.providersthrottleduration=200ms",
			"--ping.manualrouting=true",
			"--metrics.prometheus.entrypoint=metrics",
			"--accesslog=true",
		},
		// An injected proxy would get upstream requests, and its 200 would pass an auth check.
		Env:          []corev1.EnvVar{{Name: "NO_PROXY", Value: "*"}},
		VolumeMounts: []corev1.VolumeMount{{Name: "config", MountPath: configDir, ReadOnly: true}},
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("64Mi"),
		}},
	}
	listen := func(name string, port int, protocol corev1.Protocol) {
		container.Ports = append(container.Ports, corev1.ContainerPort{Name: name, ContainerPort: int32(port), Protocol: protocol})
		entry := "--entrypoints." + name
		container.Args = append(container.Args, fmt.Sprintf("%s.address=:%d/%s", entry, port, strings.ToLower(string(protocol))))
		if protocol == corev1.ProtocolTCP && port != spec.MetricsPort {
			container.Args = append(container.Args,
				// Nodes go on sending to a pod for a moment after it is told to stop.
				entry+".transport.lifecycle.requestacceptgracetimeout=3s",
				// The default of a minute would cut long uploads and gRPC streams.
				entry+".transport.respondingtimeouts.readtimeout=0")
		}
	}
	listen("health", spec.HealthPort, corev1.ProtocolTCP)
	listen("metrics", spec.MetricsPort, corev1.ProtocolTCP)
	for _, l := range c.Listeners {
		listen(l.Name, l.PodPort, l.Protocol)
	}

	return backend.NewProxy(c, corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{}, Annotations: map[string]string{backend.AccessAnnotation: accessDigest(c)}},
		Spec: corev1.PodSpec{
			AutomountServiceAccountToken: new(false),
			Containers:                   []corev1.Container{container},
			Volumes: []corev1.Volume{{Name: "config", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
				Sources: []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{
					LocalObjectReference: corev1.LocalObjectReference{Name: configName(c.App)},
				}}},
			}}}},
		},
	}, nobody)
}

// publicDigest and closedDigest are the [accessDigest] of a gateway that refuses nobody, and of one that refuses everyone.
const publicDigest = "open"

var closedDigest = digestAccess(spec.AuthState{Closed: true}, []spec.Listener{}, nil)

// accessDigest makes a change of access replace the pods. A reload cannot be confirmed
// from outside. A rollout can, and it also ends the connections that were made before.
func accessDigest(c spec.Config) string {
	access, exceptions := c.HTTPAccess(), c.RouteAccess()
	if access.Public && len(exceptions) == 0 {
		return publicDigest
	}
	return digestAccess(spec.AuthState{Closed: access.Closed(), Service: access.Auth}, c.OpenForwards(), exceptions)
}

// digestAccess keeps its field names, or refreshing the charm would replace the pods.
func digestAccess(auth spec.AuthState, open []spec.Listener, routes map[string]spec.Access) string {
	return spec.Digest(struct {
		Guard  spec.AuthState
		Open   []spec.Listener
		Routes map[string]spec.Access `json:",omitempty"`
	}{auth, open, routes})
}

var public = spec.Access{Public: true}

// Entrances implements [backend.Backend]. All Traefik pods read one Secret,
// whatever Deployment they belong to, so that says what they let through.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) ([]backend.Entrance, error) {
	workload, err := cluster.Workload(ctx)
	e := workload.Entrance(name)
	if len(e.Objects)+len(e.Pods) == 0 {
		return nil, err
	}
	secrets, secretsErr := kube.Members[corev1.Secret](ctx, cluster.Kube, backend.RoutesSet, kube.Secret)
	secret := backend.First(secrets, func(s corev1.Secret) bool { return s.Name == configName(cluster.App) })
	isPublic := func(d appsv1.Deployment) bool {
		return d.Spec.Template.Annotations[backend.AccessAnnotation] == publicDigest
	}
	var f file
	switch {
	case secretsErr != nil && !slices.ContainsFunc(workload.Deployments, isPublic):
	case secret == nil || json.Unmarshal(secret.Data[configFile], &f) != nil:
		e.Allows = []spec.Traffic{{Access: public}} // the pods go on with the last file that they read, which may be any
	default:
		e.Allows = f.allowed()
	}
	if _, closed := f.HTTP.Routers[closedName]; closed && len(e.Allows) == 0 {
		// A reload cannot be confirmed, so only a pod that started closed is known to be.
		e.Pods = slices.DeleteFunc(e.Pods, func(pod corev1.Pod) bool { return pod.Annotations[backend.AccessAnnotation] == closedDigest })
		if e.Reloading = len(e.Pods) > 0; e.Reloading {
			e.Allows = []spec.Traffic{{Access: spec.UnknownAuth}}
		}
	}
	return []backend.Entrance{e}, cmp.Or(err, secretsErr)
}

// allowed returns what reaches an upstream.
func (f file) allowed() (allowed []spec.Traffic) {
	for name, r := range f.HTTP.Routers {
		if _, leadsUpstream := f.HTTP.Services[r.Service]; leadsUpstream {
			traffic := spec.Traffic{Route: name[strings.LastIndex(name, "-")+1:], Access: public}
			if auth := f.HTTP.Middlewares["auth"].ForwardAuth; auth != nil && slices.Contains(r.Middlewares, "auth") {
				traffic.Access = spec.AuthAt(auth.Address)
			}
			allowed = append(allowed, traffic)
		}
	}
	for _, section := range []*streamSection{f.TCP, f.UDP} {
		for listener := range cmp.Or(section, &streamSection{}).Routers {
			allowed = append(allowed, spec.Traffic{Listener: listener, Access: public})
		}
	}
	return allowed
}

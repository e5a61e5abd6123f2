// Package traefik renders the gateway as a Traefik that reads a file. It needs
// nothing in the cluster, and its pods have no access to the Kubernetes API.
package traefik

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	defaultImage = "traefik:v3.7.1"
	configDir    = "/etc/gateway"
	configFile   = "gateway.yaml"
	nobody       = 65532
)

// Backend implements [backend.Backend].
type Backend struct{}

// Fit implements [backend.Backend].
func (Backend) Fit(s spec.Spec) (spec.Spec, []string) {
	cannot := backend.WithoutIstio(s)
	// Kubeflow's service needs the original method and path, and only its 200 may allow.
	if check := s.Guard.Check; check != nil && check.Endpoint == spec.IngressAuthEndpoint {
		s.Guard = spec.Guard{Closed: true} // the relation's own status names backend=istio
	}
	return s, cannot
}

// Service implements [backend.Backend].
func (Backend) Service(s spec.Spec) *corev1.Service {
	service := backend.Service(s)
	for i, l := range s.Listeners {
		if l.Forward != nil {
			// By name, a new listener's traffic goes only to pods that have it.
			service.Spec.Ports[i].TargetPort = intstr.FromString(l.Name)
		}
	}
	return service
}

// Routes implements [backend.Backend]. Routes and certificate are one file in
// one Secret, so that no pod can see a route to HTTPS without its certificate.
func (Backend) Routes(s spec.Spec) backend.Routes {
	file := render(s)
	return backend.Routes{
		Objects: []kube.Object{&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: configName(s)},
			Data:       map[string][]byte{configFile: file},
		}},
		Mounted: backend.Digest(file),
	}
}

// Certificate returns the PEM texts in a Secret that [Backend.Routes] made. They are empty if it holds none.
func Certificate(secret corev1.Secret) (chain, key string) {
	var f struct{ TLS tlsSection }
	_ = json.Unmarshal(secret.Data[configFile], &f) // a damaged file holds none
	return f.TLS.Stores["default"].Default.Chain, f.TLS.Stores["default"].Default.Key
}

// configName does not follow gateway-service-name, so that the pods of an
// earlier name get a new guard too.
func configName(s spec.Spec) string { return s.App + "-proxy-config" }

// Proxy implements [backend.Backend].
func (Backend) Proxy(s spec.Spec) *backend.Proxy {
	container := corev1.Container{
		Name:  "traefik",
		Image: cmp.Or(s.ProxyImage, defaultImage),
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
	for _, l := range s.Listeners {
		listen(l.Name, l.PodPort, l.Protocol)
	}

	// A reload cannot be confirmed from outside. A rollout can, and it also ends
	// the connections that were made under the old guard.
	guard := backend.Unguarded
	if !s.Guard.Open() {
		guard = backend.Digest(struct {
			Guard spec.Guard
			Open  []spec.Listener
		}{s.Guard, s.Forwards()})
	}
	proxy := backend.NewProxy(s, corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{}, Annotations: map[string]string{backend.GuardAnnotation: guard}},
		Spec: corev1.PodSpec{
			AutomountServiceAccountToken: new(false),
			Containers:                   []corev1.Container{container},
			Volumes: []corev1.Volume{{Name: "config", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
				Sources: []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{
					LocalObjectReference: corev1.LocalObjectReference{Name: configName(s)},
				}}},
			}}}},
		},
	}, nobody)
	proxy.MetricsPath = "/metrics"
	return proxy
}

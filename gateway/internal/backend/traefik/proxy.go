package traefik

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	// dialTimeout is short, so that a retry soon reaches another unit. It leaves time for one lost DNS query to be repeated.
	dialTimeout = "6s"
	// udpTimeout is that of a node's connection tracking. Traefik's 3 s would end quiet sessions, such as QUIC's.
	udpTimeout = "30s"
)

// textLogFields are those that a line of the text log shows. Traefik would copy twice as many for each request.
var textLogFields = []string{
	"ClientHost", "ClientUsername", "StartUTC", "RequestMethod", "RequestPath", "RequestProtocol",
	"DownstreamStatus", "DownstreamContentSize", "RequestCount", "RouterName", "ServiceURL", "Duration",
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
			"--serverstransport.forwardingtimeouts.dialtimeout=" + dialTimeout,
		},
		Env: []corev1.EnvVar{
			// An injected proxy would get upstream requests, and its 200 would pass an auth check.
			{Name: "NO_PROXY", Value: "*"},
			// Collecting garbage less often saves about a tenth of a request's CPU, for a larger heap.
			{Name: "GOGC", Value: "400"},
			memoryLimit(c.Resources),
		},
		VolumeMounts: []corev1.VolumeMount{{Name: "config", MountPath: configDir, ReadOnly: true}},
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("50m"), corev1.ResourceMemory: resource.MustParse("320Mi"),
		}},
	}
	switch c.AccessLog {
	case spec.TextLog:
		container.Args = append(container.Args, "--accesslog=true", "--accesslog.fields.defaultmode=drop")
		for _, field := range textLogFields {
			container.Args = append(container.Args, "--accesslog.fields.names."+field+"=keep")
		}
	case spec.JSONLog:
		container.Args = append(container.Args, "--accesslog=true", "--accesslog.format=json")
	case spec.NoLog:
	}
	own := []spec.Listener{
		{Name: "health", PodPort: spec.HealthPort, Protocol: corev1.ProtocolTCP},
		{Name: "metrics", PodPort: spec.MetricsPort, Protocol: corev1.ProtocolTCP},
	}
	for _, l := range slices.Concat(own, c.Listeners) {
		container.Ports = append(container.Ports, corev1.ContainerPort{Name: l.Name, ContainerPort: int32(l.PodPort), Protocol: l.Protocol})
		for _, setting := range entryPoint(c, l) {
			container.Args = append(container.Args, "--entrypoints."+l.Name+"."+setting)
		}
	}

	return backend.NewProxy(c, corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{}, Annotations: map[string]string{backend.AccessAnnotation: accessDigest(c)}},
		Spec: corev1.PodSpec{
			AutomountServiceAccountToken: new(false),
			Containers:                   []corev1.Container{container},
			Volumes: []corev1.Volume{{Name: "config", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
				Sources: []corev1.VolumeProjection{
					{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: configName(c.App)}}},
					// It is always listed, so that a first further certificate restarts no pod.
					{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: certificatesName(c.App)}, Optional: new(true)}},
				},
			}}}},
		},
	}, nobody)
}

// memoryLimit has Traefik collect garbage more often as it nears its container's limit, rather than be killed.
func memoryLimit(given *corev1.ResourceRequirements) corev1.EnvVar {
	if given != nil && !given.Limits.Memory().IsZero() {
		const share = 0.8 // the rest is for the program's code and the kernel's socket buffers
		return corev1.EnvVar{Name: "GOMEMLIMIT", Value: fmt.Sprintf("%.0f", share*given.Limits.Memory().AsApproximateFloat64())}
	}
	// A LimitRange may give it one. Otherwise this is the node's memory.
	return corev1.EnvVar{Name: "GOMEMLIMIT", ValueFrom: &corev1.EnvVarSource{
		ResourceFieldRef: &corev1.ResourceFieldSelector{Resource: "limits.memory", Divisor: resource.MustParse("1")},
	}}
}

// entryPoint returns the settings of a listener's entry point.
func entryPoint(c spec.Config, l spec.Listener) []string {
	settings := []string{fmt.Sprintf("address=:%d/%s", l.PodPort, strings.ToLower(string(l.Protocol)))}
	if l.PodPort == spec.MetricsPort {
		return settings
	}
	if l.Protocol == corev1.ProtocolUDP {
		return append(settings, "udp.timeout="+udpTimeout)
	}
	settings = append(settings,
		"transport.lifecycle.requestacceptgracetimeout="+backend.StopDelay.String(),
		"transport.lifecycle.gracetimeout="+c.DrainTimeout.String(),
		"transport.respondingtimeouts.readtimeout="+c.ReadTimeout.String())

	carriesRoutes, trusted := l.Forward == nil && l.PodPort != spec.HealthPort, strings.Join(c.TrustedProxies, ",")
	if carriesRoutes {
		settings = append(settings, "http.encodequerysemicolons=true") // or each would become an ampersand
	}
	if trusted != "" && carriesRoutes {
		settings = append(settings, "forwardedheaders.trustedips="+trusted)
	}
	// Traefik waits for a trusted client's first bytes, which would hang a protocol in which the server speaks first.
	if trusted != "" && (l.Forward == nil || c.ProxyProtocolAnnotation() != "") {
		settings = append(settings, "proxyprotocol.trustedips="+trusted)
	}
	return settings
}

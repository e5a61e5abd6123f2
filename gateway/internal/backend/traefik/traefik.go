// Package traefik renders the gateway as a Traefik that reads a file. It needs
// nothing in the cluster, and its pods have no access to the Kubernetes API.
package traefik

import (
	"encoding/json"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
)

const (
	name         = "traefik"
	configFile   = "gateway.yaml"
	sniFile      = "certificates.yaml"
	defaultImage = "traefik:v3.7.13"
	configDir    = "/etc/gateway"
	nobody       = 65532
)

// Backend implements [backend.Backend].
type Backend struct{ backend.OwnProxy }

// Describe implements [backend.Backend].
func (Backend) Describe() backend.Description {
	return backend.Description{
		Capabilities: spec.Capabilities{
			Name: name, OwnProxy: true, ChecksAuth: true, TrustsRanges: true, SetsHeaders: true, Protocols: []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP},
			CheckAuth: checkAuth, CheckRoute: func(spec.Route) error { return nil }, RouteBytes: routeBytes,
		},
		Kinds: backend.Kinds{Routes: []kube.Kind{kube.Secret}}, Certificates: readCertificates,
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
		if l.PodPort != spec.HTTPPodPort && l.PodPort != spec.HTTPSPodPort {
			// By name, a new listener's traffic goes only to pods that have it.
			service.Spec.Ports[i].TargetPort = intstr.FromString(l.Name)
		}
	}
	return service
}

// Render implements [backend.Backend]. Routes, auth and the main certificate are
// one file in one Secret, so that no pod can see a route without the other two.
// Further certificates have a Secret of their own, so that they take no room from the routes.
func (Backend) Render(in backend.Input) backend.Objects {
	secret := func(name, key string, file []byte) kube.Object {
		return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string][]byte{key: file}}
	}
	file := render(in)
	objects := backend.Objects{Routes: []kube.Object{secret(configName(in.App), configFile, file)}, Proxy: proxy(in.Config)}
	objects.Proxy.Mounted = spec.Digest(file)
	if len(in.Further) > 0 {
		file = renderFurther(in.Further)
		objects.Routes = append(objects.Routes, secret(certificatesName(in.App), sniFile, file))
		objects.Proxy.Mounted += spec.Digest(file)
	}
	return objects
}

// These names do not follow gateway-service-name, so that the pods of an earlier name get every change too.
func configName(app string) string       { return app + "-proxy-config" }
func certificatesName(app string) string { return app + "-proxy-certificates" }

func renderFurther(further []cert.Further) []byte {
	var f certificatesFile
	for _, c := range further {
		f.TLS.Certificates = append(f.TLS.Certificates, certificate{Chain: c.Chain, Key: c.Key})
	}
	text, _ := json.Marshal(f) // it holds only strings
	return text
}

// readCertificates finds none in a damaged file.
func readCertificates(secret corev1.Secret) []backend.Certificate {
	var config struct{ TLS tlsSection }
	var further certificatesFile
	_, _ = json.Unmarshal(secret.Data[configFile], &config), json.Unmarshal(secret.Data[sniFile], &further)
	main := config.TLS.Stores["default"].Default
	found := []backend.Certificate{{Chain: main.Chain, Key: main.Key}}
	for _, c := range further.TLS.Certificates {
		found = append(found, backend.Certificate{Chain: c.Chain, Key: c.Key, Further: true})
	}
	return found
}

// Package backend is what the gateway's backends have in common: the interface
// that they implement, and the Service and Deployment around their proxies.
package backend

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Backend renders a Spec as Kubernetes objects. Its methods are pure.
type Backend interface {
	// Fit returns the Spec without what the backend cannot express, and a
	// message for each such thing. Auth that it cannot express closes the guard.
	// The other methods take only a Spec that has been fitted.
	Fit(s spec.Spec) (fitted spec.Spec, cannot []string)
	// Service returns the Service that clients connect to, or nil if the backend has none.
	Service(s spec.Spec) *corev1.Service
	// Routes returns the proxy's configuration.
	Routes(s spec.Spec) Routes
	// Proxy returns the proxy, or nil if the backend runs none.
	Proxy(s spec.Spec) *Proxy
}

// Routes is a proxy's configuration.
type Routes struct {
	// Guard is applied before Objects, and deleted after them.
	Guard   []kube.Object
	Objects []kube.Object
	// Ingresses are applied after Objects, each on its own, and may be in any namespace.
	Ingresses []kube.Object
	// Mounted is a digest of what the proxy reads from a volume, if it does.
	Mounted string
}

// TLSSecret returns the Spec's pair as a Secret of Kubernetes' own type.
func TLSSecret(s spec.Spec, name string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{corev1.TLSCertKey: []byte(s.TLS.Chain), corev1.TLSPrivateKeyKey: []byte(s.TLS.Key)},
	}
}

// WithoutIstio names the options that only the istio backend can express.
func WithoutIstio(s spec.Spec) (cannot []string) {
	if s.Mesh.Egress {
		return []string{"kind=egress needs backend=istio; set that, or kind=ingress"}
	}
	return nil
}

// Digest returns a short fingerprint of a value's JSON.
func Digest[T any](value T) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(value) // callers pass plain data
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

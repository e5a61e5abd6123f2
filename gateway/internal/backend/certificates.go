package backend

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/cert"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// Certificate is the PEM texts that a live object holds.
type Certificate struct {
	Chain, Key string
	// Further means that it is not the main one.
	Further bool
}

// furtherInfix is in the name of a further certificate's Secret. No application's name has a dot.
const furtherInfix = ".sni-"

// MainSecretName returns the name of the main certificate's Secret, which an Ingress and a Gateway share.
func MainSecretName(app string) string { return app + "-tls" }

// FurtherSecretName returns a name that stays the same when the certificate is renewed.
func FurtherSecretName(app string, f cert.Further) string {
	return app + furtherInfix + spec.Digest(f.Name)
}

// TLSSecret returns a certificate and key as a Secret of Kubernetes' own type.
func TLSSecret(name string, pair tlscertificates.Pair) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{corev1.TLSCertKey: []byte(pair.Chain), corev1.TLSPrivateKeyKey: []byte(pair.Key)},
	}
}

// ReadTLSSecret undoes [TLSSecret].
func ReadTLSSecret(secret corev1.Secret) []Certificate {
	return []Certificate{{
		Chain: string(secret.Data[corev1.TLSCertKey]), Key: string(secret.Data[corev1.TLSPrivateKeyKey]),
		Further: strings.Contains(secret.Name, furtherInfix),
	}}
}

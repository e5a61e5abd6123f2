package cluster

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// tokenLifetime is longer than anyone keeps a sandbox.
const tokenLifetime = 7 * 24 * time.Hour

// The files of the API server's keys and certificates.
const (
	serverCertFile = "apiserver.crt"
	serverKeyFile  = "apiserver.key"
	adminCertFile  = "admin.crt" // it is its own CA
	tokenKeyFile   = "token.key"
)

// makeCredentials writes those files, and sets Config, Client and Kubeconfig.
func (c *Cluster) makeCredentials() error {
	chain, key, serverErr := cert.GenerateSelfSignedCertKey(
		c.Network.ControlPlane.String(), []net.IP{c.Network.APIService().AsSlice()}, []string{"kubernetes.default.svc", "localhost"})
	tokenKey, tokenErr := keyutil.MakeEllipticPrivateKeyPEM()
	admin, adminErr := newAdmin()
	if err := errors.Join(serverErr, tokenErr, adminErr); err != nil {
		return err
	}
	c.Config = &rest.Config{
		Host: "https://" + c.Network.endpoint(apiPort), QPS: -1, Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		TLSClientConfig: rest.TLSClientConfig{CAData: chain, CertData: admin.ClientCertificateData, KeyData: admin.ClientKeyData},
	}
	kubeconfig, err := c.kubeconfigOf("admin", "", admin)
	if err != nil {
		return err
	}
	c.Kubeconfig = c.kubeconfigPath()
	c.Client, err = kubernetes.NewForConfig(c.Config)
	return errors.Join(err, os.WriteFile(c.Kubeconfig, kubeconfig, 0o600),
		cert.WriteCert(c.dataPath(serverCertFile), chain), keyutil.WriteKey(c.dataPath(serverKeyFile), key),
		cert.WriteCert(c.dataPath(adminCertFile), admin.ClientCertificateData), keyutil.WriteKey(c.dataPath(tokenKeyFile), tokenKey))
}

func newAdmin() (*clientcmdapi.AuthInfo, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	certificate, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "admin", Organization: []string{"system:masters"}}, key)
	if err != nil {
		return nil, err
	}
	certPEM, certErr := cert.EncodeCertificates(certificate)
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	return &clientcmdapi.AuthInfo{ClientCertificateData: certPEM, ClientKeyData: keyPEM}, errors.Join(certErr, keyErr)
}

// ServiceAccountKubeconfig returns a kubeconfig with an inline token of an existing
// ServiceAccount. The audit log calls its user system:serviceaccount:NAMESPACE:NAME.
func (c *Cluster) ServiceAccountKubeconfig(ctx context.Context, namespace, name string) ([]byte, error) {
	request := &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(tokenLifetime.Seconds()))},
	}
	token, err := c.Client.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("cannot get a token for ServiceAccount %s/%s: %w", namespace, name, err)
	}
	return c.kubeconfigOf(name, namespace, &clientcmdapi.AuthInfo{Token: token.Status.Token})
}

func (c *Cluster) kubeconfigOf(name, namespace string, user *clientcmdapi.AuthInfo) ([]byte, error) {
	return clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"sandbox": {Server: c.Config.Host, CertificateAuthorityData: c.Config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: user},
		Contexts:       map[string]*clientcmdapi.Context{"sandbox": {Cluster: "sandbox", AuthInfo: name, Namespace: namespace}},
		CurrentContext: "sandbox",
	})
}

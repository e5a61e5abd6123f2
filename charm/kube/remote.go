package kube

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Credentials give access to a cluster. They are data only: using them runs no
// program and reads no file. They print as the server's address alone.
type Credentials struct {
	Server     string `json:"server"`
	ServerName string `json:"serverName,omitempty"`
	CA         []byte `json:"ca,omitempty"`
	Token      string `json:"token,omitempty"`
	Cert       []byte `json:"cert,omitempty"`
	Key        []byte `json:"key,omitempty"`
}

// String hides the secrets from logs and errors.
func (c Credentials) String() string { return c.Server }

// GoString hides them from %#v too.
func (c Credentials) GoString() string { return c.Server }

func (c Credentials) config() (*rest.Config, error) {
	return &rest.Config{
		Host: c.Server, BearerToken: c.Token,
		TLSClientConfig: rest.TLSClientConfig{ServerName: c.ServerName, CAData: c.CA, CertData: c.Cert, KeyData: c.Key},
	}, nil
}

// Context is one context of a kubeconfig.
type Context struct {
	Name        string
	Credentials Credentials
	// Err says why the context cannot be used. Credentials are then empty.
	Err error
}

// Contexts reads a kubeconfig that someone else has written, and returns its
// contexts by name. One that needs a program or a file is refused: whoever wrote
// it could otherwise run code in the charm, or have it send out its own token.
func Contexts(kubeconfig []byte) ([]Context, error) {
	config, err := clientcmd.Load(kubeconfig)
	if err != nil {
		// The parser's message could quote a key.
		return nil, errors.New("it is not a kubeconfig; make one with kubectl config view --flatten")
	}
	var contexts []Context
	for _, name := range slices.Sorted(maps.Keys(config.Contexts)) {
		context := config.Contexts[name]
		credentials, err := inlineCredentials(config.Clusters[context.Cluster], config.AuthInfos[context.AuthInfo])
		contexts = append(contexts, Context{Name: name, Credentials: credentials, Err: err})
	}
	return contexts, nil
}

func inlineCredentials(cluster *clientcmdapi.Cluster, user *clientcmdapi.AuthInfo) (Credentials, error) {
	if cluster == nil || user == nil {
		return Credentials{}, errors.New("its cluster or user is not in the kubeconfig; add it")
	}
	const flatten, token = "use kubectl config view --flatten", "give a token or a client certificate inline"
	for _, refused := range []struct {
		used          bool
		field, remedy string
	}{
		{user.Exec != nil, "exec", token},
		{user.AuthProvider != nil, "auth-provider", token},
		{user.TokenFile != "", "tokenFile", token},
		{user.ClientCertificate != "", "client-certificate", flatten},
		{user.ClientKey != "", "client-key", flatten},
		{cluster.CertificateAuthority != "", "certificate-authority", flatten},
		{user.Username != "", "username", token},
		{user.Impersonate != "", "as", token},
		{cluster.ProxyURL != "", "proxy-url", "give a server that can be reached directly"},
		{cluster.InsecureSkipTLSVerify, "insecure-skip-tls-verify", "give certificate-authority-data"},
		{!strings.HasPrefix(cluster.Server, "https://"), "a server without https", "give its https address"},
	} {
		if refused.used {
			return Credentials{}, fmt.Errorf("%s is not allowed; %s", refused.field, refused.remedy)
		}
	}
	credentials := Credentials{
		Server: cluster.Server, ServerName: cluster.TLSServerName, CA: cluster.CertificateAuthorityData,
		Token: strings.TrimSpace(user.Token), Cert: user.ClientCertificateData, Key: user.ClientKeyData,
	}
	hasClientCert := len(credentials.Cert) > 0 && len(credentials.Key) > 0
	if credentials.Token == "" && !hasClientCert {
		return Credentials{}, errors.New("its user has no credentials; " + token)
	}
	// Reject damaged TLS data now: a retry would not help, and it must not replace credentials
	// that work.
	config, err := credentials.config()
	if err == nil {
		_, err = rest.TLSConfigFor(config)
	}
	if err != nil {
		return Credentials{}, errors.New("its CA, client certificate or key is damaged; " + flatten)
	}
	return credentials, nil
}

// remotes are the clients that one client has made for other clusters.
type remotes struct {
	reporting sync.Mutex
	clients   []*Client
}

// Remote returns a client for another cluster, with the same owner and
// namespace. What it reads is watched too, and its changes are reported under
// the given name. Each remote client may have a goroutine of its own, as long as
// the step's own does nothing but wait for them.
func (c *Client) Remote(name string, credentials Credentials) *Client {
	if c.remotes == nil {
		c.remotes = &remotes{}
	}
	remote := &Client{
		app: c.app, namespace: c.namespace, planning: c.planning, now: c.now,
		changed: func(what string) {
			c.remotes.reporting.Lock()
			defer c.remotes.reporting.Unlock()
			c.changed(name + ": " + what)
		},
		credentials: &credentials, dial: credentials.config, listings: map[Query]*listing{},
	}
	if c.collected != nil { // what it is asked for is not read ahead
		remote.dial, remote.collected = nil, map[Query]*listing{}
	}
	c.remotes.clients = append(c.remotes.clients, remote)
	return remote
}

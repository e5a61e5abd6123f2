package charmtest

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"
)

// apiServer is a way to one API server, with credentials.
type apiServer struct {
	url       *url.URL
	token     string
	transport *http.Transport
}

// RoundTrip implements [http.RoundTripper].
func (s *apiServer) RoundTrip(r *http.Request) (*http.Response, error) {
	if s.token != "" {
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+s.token)
	}
	return s.transport.RoundTrip(r)
}

// kubeEntry is a named cluster, context or user. The settings that matter here are all scalars.
type kubeEntry struct {
	Name                   string
	Cluster, Context, User map[string]yaml.Node
}

func findEntry(entries []kubeEntry, name string) kubeEntry {
	for _, entry := range entries {
		if entry.Name == name {
			return entry
		}
	}
	return kubeEntry{}
}

func readKubeconfig(path string) (*apiServer, error) {
	var file struct {
		Current                   string `yaml:"current-context"`
		Clusters, Contexts, Users []kubeEntry
	}
	text, err := os.ReadFile(path)
	if err == nil {
		err = yaml.Unmarshal(text, &file)
	}
	if err != nil {
		return nil, err
	}
	current := findEntry(file.Contexts, file.Current).Context
	cluster, user := findEntry(file.Clusters, current["cluster"].Value).Cluster, findEntry(file.Users, current["user"].Value).User
	if cluster["server"].Value == "" {
		return nil, errors.New("its current-context names no server")
	}
	if user["exec"].Kind != 0 || user["auth-provider"].Kind != 0 {
		return nil, errors.New("its user needs a plugin; use a token or a client certificate")
	}

	var problems []error
	// content reads a setting that is either inline or the name of a file.
	content := func(settings map[string]yaml.Node, key string) []byte {
		data, err := base64.StdEncoding.DecodeString(settings[key+"-data"].Value)
		if name := settings[key].Value; name != "" && len(data) == 0 {
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(path), name)
			}
			data, err = os.ReadFile(name)
		}
		problems = append(problems, err)
		return data
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: cluster["tls-server-name"].Value}
	if ca := content(cluster, "certificate-authority"); len(ca) > 0 {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM(ca)
	}
	if certificate := content(user, "client-certificate"); len(certificate) > 0 {
		pair, err := tls.X509KeyPair(certificate, content(user, "client-key"))
		config.Certificates, problems = []tls.Certificate{pair}, append(problems, err)
	}
	s := &apiServer{
		token:     cmp.Or(user["token"].Value, strings.TrimSpace(string(content(user, "tokenFile")))),
		transport: &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true, DisableCompression: true},
	}
	s.url, err = url.Parse(cluster["server"].Value)
	return s, errors.Join(append(problems, err)...)
}

func writeKubeconfig(path, server string) error {
	const text = `{apiVersion: v1, kind: Config, current-context: test, clusters: [{name: test, cluster: {server: %q}}],
  contexts: [{name: test, context: {cluster: test}}]}`
	return os.WriteFile(path, fmt.Appendf(nil, text, server), 0o600)
}

// Package rig holds what the soak and the fault tests put around the gateway: a
// reader of what it has rendered, stand-ins for the cluster's controllers, and
// a certificate authority. It imports none of the charm's code.
package rig

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// App is the name under which the gateway must be deployed.
const App = "edge"

// Cluster is one model's namespace on an API server that has no controllers.
type Cluster struct {
	Namespace string
	// Balancer is the address that [Cluster.Tick] gives Services, Ingresses and Gateways. Empty takes it away.
	Balancer string
	// Stalled keeps new pods from becoming ready.
	Stalled bool

	api rest.Interface
	// mounted holds the configuration that each Traefik pod has last read, and served whether any that it read served.
	mounted map[string][]byte
	served  map[string]bool
	pods    int
}

// NewCluster returns the cluster, as seen from an existing namespace.
func NewCluster(config *rest.Config, namespace string) (*Cluster, error) {
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return &Cluster{Namespace: namespace, api: client.Discovery().RESTClient(), mounted: map[string][]byte{}, served: map[string]bool{}}, nil
}

// Path returns the API path of a resource in the namespace.
func (c *Cluster) Path(resource string) string {
	if resource == APIGateways || strings.HasSuffix(resource, "routes") {
		return "/apis/gateway.networking.k8s.io/v1/namespaces/" + c.Namespace + "/" + strings.TrimPrefix(resource, "api")
	}
	group := map[string]string{
		"deployments": "apis/apps/v1", "ingresses": "apis/networking.k8s.io/v1", "poddisruptionbudgets": "apis/policy/v1",
		"gateways": "apis/networking.istio.io/v1", "virtualservices": "apis/networking.istio.io/v1",
		"envoyfilters": "apis/networking.istio.io/v1alpha3", "rolebindings": "apis/rbac.authorization.k8s.io/v1",
		"endpointslices": "apis/discovery.k8s.io/v1",
	}[resource]
	if group == "" {
		group = "api/v1"
	}
	return "/" + group + "/namespaces/" + c.Namespace + "/" + resource
}

// Create makes an object from its JSON, unless it exists.
func (c *Cluster) Create(ctx context.Context, path, object string) error {
	err := c.api.Post().AbsPath(path).SetHeader("Content-Type", "application/json").Body([]byte(object)).Do(ctx).Error()
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// Patch sends a JSON merge patch, as kubectl patch does.
func (c *Cluster) Patch(ctx context.Context, path, patch string) error {
	return c.api.Patch("application/merge-patch+json").AbsPath(path).Param("fieldManager", "operator").Body([]byte(patch)).Do(ctx).Error()
}

// Delete removes an object, if it exists.
func (c *Cluster) Delete(ctx context.Context, path string) error {
	if err := c.api.Delete().AbsPath(path).Do(ctx).Error(); !apierrors.IsNotFound(err) {
		return err
	}
	return nil
}

// List decodes the items at path.
func List[T any](ctx context.Context, c *Cluster, path string, into *[]T) error {
	text, err := c.api.Get().AbsPath(path).SetHeader("Accept", "application/json").DoRaw(ctx)
	if err != nil {
		return fmt.Errorf("cannot list %s: %w", path, err)
	}
	return json.Unmarshal(text, &struct{ Items *[]T }{into})
}

// Forward returns a handler that passes each request on to the API server, with config's credentials.
func Forward(config *rest.Config) (http.Handler, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(config)
	return &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: transport,
		// The client sees the same as if its own connection had failed.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}, err
}

// NewServer returns a server on loopback that is yet to be started.
func NewServer(handler http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // clients hang up in the middle of handshakes
	server.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if secure, ok := conn.(*tls.Conn); ok {
			conn = secure.NetConn()
		}
		// A soak closes tens of thousands of connections, whose ports would each be held for a minute.
		if tcp, ok := conn.(*net.TCPConn); ok && state == http.StateNew {
			_ = tcp.SetLinger(0)
		}
	}
	return server
}

// Serve runs a handler on loopback, and writes a kubeconfig that leads to it.
func Serve(handler http.Handler, kubeconfig string) (*httptest.Server, error) {
	server := NewServer(handler)
	server.Start()
	const form = `{"apiVersion": "v1", "kind": "Config", "current-context": "c", "users": [{"name": "u", "user": {}}],
"contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}], "clusters": [{"name": "c", "cluster": {"server": %q}}]}`
	if err := os.WriteFile(kubeconfig, fmt.Appendf(nil, form, server.URL), 0o600); err != nil {
		server.Close()
		return nil, err
	}
	return server, nil
}

package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/status"
)

const (
	// requestTimeout limits one read. A hook reads before it writes, so this is how long an
	// unreachable server delays it.
	requestTimeout = 10 * time.Second
	// writeTimeout is longer than the default webhook timeout of ten seconds. Otherwise no
	// write would get past an unresponsive webhook that fails open.
	writeTimeout = 12 * time.Second
)

// accountDir is where the kubelet mounts the pod's credentials. Tests override it.
var accountDir = "/var/run/secrets/kubernetes.io/serviceaccount"

// Client talks to one cluster on behalf of one application. It reads each thing
// once in a reconcile. Use it from one goroutine.
type Client struct {
	app, namespace string
	planning       bool
	changed        func(what string)
	now            func() time.Time
	usesJujuTrust  bool // the client's permissions come from juju trust

	dial        func() (*rest.Config, error)
	api         *rest.RESTClient
	unreachable error // once set, every further request in this hook fails with it

	// slowestWrite is the longest that a write has taken in this reconcile.
	slowestWrite time.Duration

	listings map[Query]*listing
	// collected is set in the client that [Client.ReadAhead] passes on, and takes each query in place of the server.
	collected map[Query]*listing
	// plannedAdoptions holds the old field manager of each object that this plan has adopted.
	plannedAdoptions map[types.UID]string

	credentials *Credentials // nil for the charm's own cluster
	remotes     *remotes
}

// New returns a client for the cluster that the charm runs in. Put it in
// [charm.Charm.Cluster]. It connects on first use: by KUBECONFIG if that is
// set, and otherwise with the pod's service account.
func New() *Client { return &Client{} }

// Open implements [charm.Cluster].
func (c *Client) Open(u *charm.Unit) {
	*c = Client{
		app: u.App, namespace: u.Model, planning: u.Planning(), changed: u.Changed, now: u.Now, usesJujuTrust: true,
		dial: func() (*rest.Config, error) { return ownClusterConfig(u.Getenv) }, api: c.api, unreachable: c.unreachable,
		listings: map[Query]*listing{},
	}
}

// Connect returns a read-only client for use outside a charm. It caches the first answer to
// each query, so make a new client to read again.
func Connect(config *rest.Config) (*Client, error) {
	api, err := newAPI(config)
	if err != nil {
		return nil, err
	}
	return &Client{api: api, listings: map[Query]*listing{}}, nil
}

func ownClusterConfig(getenv func(string) string) (*rest.Config, error) {
	if path := getenv("KUBECONFIG"); path != "" {
		rules := &clientcmd.ClientConfigLoadingRules{Precedence: filepath.SplitList(path)}
		config, err := clientcmd.BuildConfigFromKubeconfigGetter("", rules.Load)
		if err != nil {
			return nil, fmt.Errorf("cannot use KUBECONFIG %s: %w", path, err)
		}
		return config, nil
	}
	host, port := getenv("KUBERNETES_SERVICE_HOST"), getenv("KUBERNETES_SERVICE_PORT")
	if host == "" || port == "" {
		return nil, errors.New("neither KUBERNETES_SERVICE_HOST nor KUBECONFIG is set")
	}
	return &rest.Config{
		Host:            "https://" + net.JoinHostPort(host, port),
		BearerTokenFile: filepath.Join(accountDir, "token"),
		TLSClientConfig: rest.TLSClientConfig{CAFile: filepath.Join(accountDir, "ca.crt")},
	}, nil
}

// newAPI returns a client that knows no types but the server's errors. The
// generated clientset would double the binary and its start-up time.
func newAPI(config *rest.Config) (*rest.RESTClient, error) {
	config = rest.CopyConfig(config)
	if config.Proxy == nil {
		// A model's http-proxy reaches hooks, and its no-proxy does not cover the API server.
		config.Proxy = func(*http.Request) (*url.URL, error) { return nil, nil }
	}
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	config.QPS = -1
	config.UserAgent = cmp.Or(config.UserAgent, "lintel")
	config.WarningHandlerWithContext = rest.NoWarnings{}
	api, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("cannot use the Kubernetes credentials: %w", err)
	}
	return api, nil
}

func (c *Client) connect() error {
	if c.api != nil {
		return nil
	}
	if c.dial == nil {
		return errors.New("the charm is faulty: its kube.Client is not in Charm.Cluster")
	}
	config, err := c.dial()
	if err != nil {
		return fmt.Errorf("cannot find the Kubernetes API server: %w", err)
	}
	c.api, err = newAPI(config)
	return err
}

// checkTime stops a run of writes before the context's deadline would cut one off, which would pass for an outage.
func (c *Client) checkTime(ctx context.Context) error {
	deadline, limited := ctx.Deadline()
	if !limited || c.slowestWrite == 0 || time.Until(deadline) > max(time.Second, 2*c.slowestWrite) {
		return nil
	}
	return &status.Error{Status: status.Waiting("more Kubernetes objects are still to be written"), Retry: true}
}

// send makes one request, without retries. Its errors carry a status.
func (c *Client) send(ctx context.Context, verb, what string, build func(*rest.RESTClient) *rest.Request) ([]byte, error) {
	if c.unreachable != nil {
		return nil, c.unreachable
	}
	if err := ctx.Err(); err != nil {
		return nil, c.withStatus(err, verb, what) // nothing was sent, so the server is not marked unreachable
	}
	if err := c.connect(); err != nil {
		return nil, err
	}
	timeout := writeTimeout
	if verb == "list" {
		timeout = requestTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	began := time.Now()
	result := build(c.api).MaxRetries(0).Do(ctx)
	if verb != "list" {
		c.slowestWrite = max(c.slowestWrite, time.Since(began))
	}
	if err := result.Error(); err != nil {
		explained := c.withStatus(err, verb, what)
		if errors.Is(explained, errUnreachable) {
			c.unreachable = explained
		}
		return nil, explained
	}
	return result.Raw()
}

package kube_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/cluster"
)

// The charm runs in a process of its own, as Go reads the proxy variables once.
// It exempts "localhost" from them, but not the same name in capitals.
func TestServiceAccountOfThePod(t *testing.T) {
	if dir := os.Getenv("LINTEL_TEST_ACCOUNT"); dir != "" {
		*kube.AccountDir = dir
		a := &app{t: t, name: "web", namespace: os.Getenv("LINTEL_TEST_NAMESPACE"), env: hooks.Env(os.Environ())}
		proxy, err := http.ProxyFromEnvironment(&http.Request{URL: &url.URL{Scheme: "https", Host: a.env.Get("KUBERNETES_SERVICE_HOST")}})
		require.NoError(t, err)
		require.NotNil(t, proxy, "another client would go through the proxy")

		first := a.run(syncing(configMaps, configMap("note", "one")))
		require.NoError(t, first.err)
		a.sync(configMaps, configMap("note", "two"))
		require.NoError(t, kube.New().Wait(t.Context(), a.env, first.wake.Seen))
		return
	}
	a := newApp(t)
	config, err := clientcmd.BuildConfigFromFlags("", a.kubeconfig)
	require.NoError(t, err)
	server, err := url.Parse(config.Host)
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "token"), []byte(config.BearerToken), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "ca.crt"), config.CAData, 0o600))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		t.Error("the proxy was used")
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer proxy.Close()

	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = []string{
		"LINTEL_TEST_ACCOUNT=" + dir, "LINTEL_TEST_NAMESPACE=" + a.namespace, "HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL,
		"KUBERNETES_SERVICE_HOST=LOCALHOST", "KUBERNETES_SERVICE_PORT=" + relay(t, server.Host, new(atomic.Int32), new(atomic.Int32)),
	}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, map[string]any{"key": "two"}, a.get(kube.ConfigMap, "note").Object["data"])
	a.eventually(func() bool {
		return slices.ContainsFunc(a.requests(1), cluster.Request.IsWrite)
	})
}

// relay returns a port of localhost that leads to the address, as the kubernetes Service would.
// It counts the connections that were made, and those still open.
func relay(t *testing.T, address string, made, open *atomic.Int32) (port string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	pipe := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", address); assert.NoError(t, err) {
				made.Add(1)
				open.Add(1)
				go pipe(client, server)
				go func() {
					defer open.Add(-1)
					pipe(server, client)
				}()
			}
		}
	}()
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	return port
}

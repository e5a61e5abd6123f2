package kube_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/status"
)

func TestMissingRightsNameJujuTrust(t *testing.T) {
	a := newApp(t)
	for _, account := range []string{"untrusted", "admission-webhook"} {
		result := a.as(account).run(syncing(configMaps, configMap("it", "1")))
		assert.Equal(t, status.Blocked("Kubernetes denied access; run juju trust web --scope=cluster").Because(status.Untrusted), result.Status)
		assert.ErrorIs(t, result.err, kube.ErrForbidden)
		assert.True(t, result.wake.Retry)
	}
}

func TestQuotaDoesNotNameJujuTrust(t *testing.T) {
	a, quota := newApp(t), kube.Kind{APIVersion: "v1", Name: "ResourceQuota", Resource: "resourcequotas"}
	a.create(quota, `{metadata: {name: q}, spec: {hard: {configmaps: "0"}}}`)
	a.edit(quota, "q", `status: {hard: {configmaps: "0"}, used: {configmaps: "0"}}`, "status")
	var result outcome
	a.eventually(func() bool {
		a.sync(configMaps)
		result = a.run(syncing(configMaps, configMap("it", "1")))
		return result.err != nil
	})
	assert.Equal(t, status.Refused, result.Status.Reason)
	assert.Contains(t, result.Status.Message, "Kubernetes refused ConfigMap it: ")
	assert.Contains(t, result.Status.Message, "quota")
	assert.NotErrorIs(t, result.err, kube.ErrForbidden)
	assert.True(t, result.wake.Retry)
}

func TestMissingCredentialsAreNamed(t *testing.T) {
	a := newApp(t)
	a.kubeconfig = ""
	assert.ErrorContains(t, a.run(syncing(configMaps)).err, "neither KUBERNETES_SERVICE_HOST nor KUBECONFIG is set")
	a.kubeconfig = filepath.Join(t.TempDir(), "absent")
	assert.ErrorContains(t, a.run(syncing(configMaps)).err, a.kubeconfig)
}

func TestOutage(t *testing.T) {
	t.Parallel()
	c := clustertest.Start(t, cluster.Options{})
	a, step := newAppIn(t, c), syncing(configMaps, configMap("it", "1"))
	unreachable := status.Waiting("cannot reach the Kubernetes API server; retrying").Because(status.Unreachable)
	// Later steps repeat the first one's error, so they sent nothing and waited for nothing.
	requireOneAttempt := func() {
		result := a.run(step, syncing(kube.Set{Name: "s", Kinds: []kube.Kind{kube.Secret}}))
		require.Equal(t, unreachable, result.Status)
		require.ErrorContains(t, result.err, "no answer")
		require.ErrorContains(t, result.err, "cannot list configmaps")
		require.True(t, result.wake.Retry)
	}
	before := a.run(step)
	woken := a.wait(before)

	require.NoError(t, c.HangAPIServer())
	requireOneAttempt()
	c.StopAPIServer()
	requireOneAttempt()
	require.NoError(t, <-woken, "an outage is news")

	require.NoError(t, c.StartAPIServer(t.Context()))
	a.eventually(func() bool { return a.run(step).err == nil })
	woken = a.wait(before)
	a.requireAsleep(woken)
	a.edit(kube.ConfigMap, "it", `data: {key: other}`)
	assert.NoError(t, <-woken)
}

// Go reads the proxy variables once, and never applies them to a loopback
// address. So a new process dials a name, which its dialer keeps on loopback.
func TestProxyVariablesAreIgnored(t *testing.T) {
	t.Parallel()
	if server := os.Getenv("LINTEL_TEST_SERVER"); server != "" {
		client, err := kube.Connect(&rest.Config{Host: "http://api.invalid", Dial: dialInstead(server)})
		require.NoError(t, err)
		_, err = kube.List[struct{}](t.Context(), client, kube.Query{Kind: kube.Node})
		require.NoError(t, err)
		return
	}
	var target atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target.Store(r.RequestURI)
		_, _ = w.Write([]byte("{}"))
	}))
	defer server.Close()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = []string{"LINTEL_TEST_SERVER=" + server.Listener.Addr().String(), "HTTP_PROXY=" + server.URL, "HTTPS_PROXY=" + server.URL}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, "/api/v1/nodes?limit=250", target.Load(), "a request to a proxy holds the whole URL")
}

func dialInstead(address string) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
}

// Package clustertest gives Go tests a real API server.
//
// The tests of a package share one, started on first use, and each works in a
// namespace of its own:
//
//	func TestMain(m *testing.M) { clustertest.Main(m) }
//
//	func TestApply(t *testing.T) {
//		c := clustertest.Shared(t)
//		namespace := clustertest.Namespace(t, c)
//		...
//	}
package clustertest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
)

var shared struct {
	options *cluster.Options
	once    sync.Once
	cluster *cluster.Cluster
	err     error
}

// Main runs a package's tests, then stops the cluster if [Shared] started it. Call it from TestMain.
func Main(m *testing.M) { MainWith(m, cluster.Options{}) }

// MainWith is [Main] for tests that share more than an API server.
func MainWith(m *testing.M, opts cluster.Options) {
	shared.options = &opts
	m.Run()
	if shared.cluster != nil {
		shared.cluster.Stop()
	}
}

// Shared returns the package's cluster. Tests must not stop or hang its API server: use [Start] for that.
func Shared(t testing.TB) *cluster.Cluster {
	t.Helper()
	require.NotNil(t, shared.options, "call clustertest.Main from TestMain")
	shared.once.Do(func() { shared.cluster, shared.err = cluster.Start(context.Background(), *shared.options) })
	require.NoError(t, shared.err)
	return shared.cluster
}

// Start runs a cluster for this test alone.
func Start(t testing.TB, opts cluster.Options) *cluster.Cluster {
	t.Helper()
	c, err := cluster.Start(t.Context(), opts)
	require.NoError(t, err)
	t.Cleanup(c.Stop)
	return c
}

// Namespace creates a fresh namespace, with its default ServiceAccount, and returns its name.
func Namespace(t testing.TB, c *cluster.Cluster) string {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	namespace, err := c.Client.CoreV1().Namespaces().Create(t.Context(), namespace, metav1.CreateOptions{})
	require.NoError(t, err)
	ensureAccount(t, c, namespace.Name, "default")
	return namespace.Name
}

// ServiceAccount creates a ServiceAccount with no rights. It returns the name by
// which RBAC and the audit log know it, and the path of a kubeconfig for it.
func ServiceAccount(t testing.TB, c *cluster.Cluster, namespace, name string) (user, kubeconfig string) {
	t.Helper()
	ensureAccount(t, c, namespace, name)
	content, err := c.ServiceAccountKubeconfig(t.Context(), namespace, name)
	require.NoError(t, err)
	kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, content, 0o600))
	return "system:serviceaccount:" + namespace + ":" + name, kubeconfig
}

func ensureAccount(t testing.TB, c *cluster.Cluster, namespace, name string) {
	t.Helper()
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}}
	_, err := c.Client.CoreV1().ServiceAccounts(namespace).Create(t.Context(), account, metav1.CreateOptions{})
	if !apierrors.IsAlreadyExists(err) {
		require.NoError(t, err)
	}
}

// Requests returns every finished request by user so far, oldest first.
func Requests(t testing.TB, c *cluster.Cluster, user string) []cluster.Request {
	t.Helper()
	requests, err := cluster.ReadAudit(c.AuditLog)
	require.NoError(t, err)
	return slices.DeleteFunc(requests, func(r cluster.Request) bool { return r.User != user })
}

// Writes returns those of [Requests] that asked for a stored change.
func Writes(t testing.TB, c *cluster.Cluster, user string) []cluster.Request {
	t.Helper()
	return slices.DeleteFunc(Requests(t, c, user), func(r cluster.Request) bool { return !r.IsWrite() })
}

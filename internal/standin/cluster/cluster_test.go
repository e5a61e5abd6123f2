package cluster_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func TestServiceAccountsAreHeldToRBACAndAudited(t *testing.T) {
	t.Parallel()
	c := clustertest.Shared(t)
	namespace := clustertest.Namespace(t, c)
	user, kubeconfig := clustertest.ServiceAccount(t, c, namespace, "untrusted")
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	require.NoError(t, err)
	client, err := kubernetes.NewForConfig(config)
	require.NoError(t, err)

	configMaps := client.CoreV1().ConfigMaps(namespace)
	object := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}}
	_, err = configMaps.Get(t.Context(), "a", metav1.GetOptions{})
	assert.True(t, apierrors.IsForbidden(err), "%v", err)
	_, err = configMaps.Update(t.Context(), object, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
	assert.True(t, apierrors.IsForbidden(err), "%v", err)
	_, err = configMaps.Update(t.Context(), object, metav1.UpdateOptions{})
	assert.True(t, apierrors.IsForbidden(err), "%v", err)

	assert.Len(t, clustertest.Requests(t, c, user), 3)
	writes := clustertest.Writes(t, c, user)
	require.Len(t, writes, 1)
	assert.Equal(t, "update /api/v1/namespaces/"+namespace+"/configmaps/a (403)", writes[0].String())
}

func TestAPIServerFaults(t *testing.T) {
	t.Parallel()
	c := clustertest.Start(t, cluster.Options{})
	namespace := clustertest.Namespace(t, c)
	get := func(ctx context.Context) error {
		_, err := c.Client.CoreV1().Namespaces().Get(ctx, namespace, metav1.GetOptions{})
		return err
	}

	require.NoError(t, c.HangAPIServer())
	assert.Eventually(t, func() bool {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		return get(ctx) != nil && ctx.Err() != nil
	}, patience, tick)
	require.NoError(t, c.ResumeAPIServer())
	require.NoError(t, get(t.Context()))

	c.StopAPIServer()
	assert.Error(t, get(t.Context()))
	assert.ErrorContains(t, c.HangAPIServer(), "it is stopped")
	require.NoError(t, c.StartAPIServer(t.Context()))
	assert.NoError(t, get(t.Context()))
}

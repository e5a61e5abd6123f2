package address

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func TestOnlyThePublishedNodeIsReadWhileItTakesTraffic(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Start(t, cluster.Options{}))
	nodes := s.Client.CoreV1().Nodes()
	for _, n := range pending(node("a", "10.1.0.1", ""), node("b", "10.1.0.2", ""), node("c", "10.1.0.3", ""), node("d", "10.1.0.4", ""), node("e", "10.1.0.5", "")).Nodes {
		_, err := nodes.Create(t.Context(), &n, metav1.CreateOptions{})
		require.NoError(t, err)
	}
	patch := func(name, body string, subresource ...string) {
		_, err := nodes.Patch(t.Context(), name, types.MergePatchType, []byte(body), metav1.PatchOptions{}, subresource...)
		require.NoError(t, err)
	}
	svc, memory := s.create(s.manifest("edge", "NodePort")), Memory{}
	expect := func(address string, nodesRead int) {
		t.Helper()
		few, err := memory.Gather(t.Context(), s.connect(), svc)
		require.NoError(t, err)
		all, err := Gather(t.Context(), s.connect(), svc)
		require.NoError(t, err)
		result := Diagnose(few, Options{Memory: memory})
		assert.Equal(t, Diagnose(all, Options{Memory: memory}).Memory, result.Memory)
		assert.Equal(t, address, result.Address)
		assert.Len(t, few.Nodes, nodesRead)
		memory = result.Memory
	}

	expect("10.1.0.1", 5)
	expect("10.1.0.1", 1)
	patch("a", `{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}`, "status")
	expect("10.1.0.2", 5)
	patch("b", `{"metadata": {"labels": {"`+excludeNode+`": ""}}}`)
	expect("10.1.0.3", 5)
	patch("c", `{"status": {"addresses": [{"type": "InternalIP", "address": "10.1.0.9"}]}}`, "status")
	expect("10.1.0.4", 5)
	require.NoError(t, nodes.Delete(t.Context(), "d", metav1.DeleteOptions{}))
	expect("10.1.0.5", 4)
	expect("10.1.0.5", 1)
	svc.Spec.ExternalTrafficPolicy = "Local" // and no node has a pod
	expect("", 4)
}

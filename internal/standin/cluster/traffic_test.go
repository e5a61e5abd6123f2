package cluster_test

import (
	"os"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

func TestTraefikReachesUpstreamsByClusterName(t *testing.T) {
	t.Parallel()
	s := newSpace(t, clustertest.Shared(t))
	s.apply("traefik")
	s.awaitPods("proxy", 1, isWaiting("ContainerCreating"))
	s.apply("routes", "whoami")
	proxy := s.nodePort("proxy", 0)

	awaitAnswer(t, "http://"+proxy+"/web/a%2Fb?c=d", "200 OK\nName: web\n")
	assert.Contains(t, get("http://"+proxy+"/web/a%2Fb?c=d"), "\nGET /web/a%2Fb?c=d HTTP/1.1\nHost: "+proxy+"\n")
	awaitAnswer(t, "http://"+proxy+"/pod", "Hostname: web-1\nGET /pod HTTP/2.0\n")
	awaitEcho(t, "udp", s.nodePort("proxy", 1))
	awaitEcho(t, "tcp", s.service("web").Spec.ClusterIP+":9000")

	socket, response, err := new(websocket.Dialer).DialContext(t.Context(), "ws://"+proxy+"/web", nil)
	require.NoError(t, err)
	defer response.Body.Close()
	defer socket.Close()
	require.NoError(t, socket.WriteMessage(websocket.TextMessage, []byte("hello")))
	_, message, err := socket.ReadMessage()
	require.NoError(t, err)
	assert.Equal(t, "hello", string(message))

	log, err := os.ReadFile(s.PodLog(s.namespace, "web-1"))
	require.NoError(t, err)
	assert.Contains(t, string(log), "request GET /pod\n")
}

func TestVolumeStaysOldUntilThePodIsAnnotated(t *testing.T) {
	t.Parallel()
	s := newSpace(t, clustertest.Shared(t))
	s.apply("routes", "traefik")
	proxy := "http://" + s.nodePort("proxy", 0)
	awaitAnswer(t, proxy+"/web", "502 Bad Gateway")

	// The Service's arrival rewrites the volume, yet with the old routes.
	s.apply("more-routes", "whoami")
	awaitAnswer(t, proxy+"/web", "200 OK")
	assert.Contains(t, get(proxy+"/more"), "404 Not Found")

	s.kubectl("", "annotate", "pods", "--selector", "app=proxy", "nudge=1")
	awaitAnswer(t, proxy+"/more", "200 OK")
	assert.Contains(t, get(proxy+"/web"), "404 Not Found")
	assert.Zero(t, s.awaitPods("proxy", 1, isReady)[0].Status.ContainerStatuses[0].RestartCount)
}

func TestRolloutReplacesThePodAndEndsItsProcess(t *testing.T) {
	t.Parallel()
	s := newSpace(t, clustertest.Shared(t))
	s.apply("routes", "traefik", "whoami")
	old := s.awaitPods("proxy", 1, isReady)[0]
	require.NotEmpty(t, processesMentioning(t, string(old.UID)))

	s.kubectl("", "rollout", "restart", "deployment/proxy")
	s.awaitPods("proxy", 1, func(t *assert.CollectT, pod corev1.Pod) {
		isReady(t, pod)
		assert.NotEqual(t, old.Status.PodIP, pod.Status.PodIP)
	})
	assert.Empty(t, processesMentioning(t, string(old.UID)))
	awaitAnswer(t, "http://"+s.nodePort("proxy", 0)+"/web", "200 OK")
}

func TestNodeOutlastsTheAPIServerAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	s := newSpace(t, clustertest.Start(t, cluster.Options{Node: true, VolumeSyncPeriod: 2 * time.Second}))
	s.apply("routes", "traefik", "whoami")
	proxy := "http://" + s.nodePort("proxy", 0)
	awaitAnswer(t, proxy+"/web", "200 OK")

	s.StopAPIServer()
	assert.Contains(t, get(proxy+"/web"), "200 OK")
	require.NoError(t, s.StartAPIServer(t.Context()))

	s.apply("more-routes")
	awaitAnswer(t, proxy+"/more", "200 OK") // With no annotation: the sync period brings it.
	s.kubectl("", "scale", "deployment/proxy", "--replicas=2")
	s.awaitPods("proxy", 2, isReady)

	require.NoError(t, s.HangAPIServer())
	assert.Contains(t, get(proxy+"/more"), "200 OK")
	s.Stop()
	awaitNoProcess(t, s.Dir)
	assert.Contains(t, get(proxy), "connection refused")
	assert.NoDirExists(t, s.Dir)
}

func TestMetalLBServesOneServiceFromAOneAddressPool(t *testing.T) {
	t.Parallel()
	s := newSpace(t, clustertest.Start(t, cluster.Options{Node: true, MetalLB: true}))
	address := s.Network.LoadBalancers.Addr().Next().String()
	expose := func(name string) {
		s.kubectl("", "expose", "service/web", "--name", name, "--type=LoadBalancer", "--port=8080", "--target-port=http", "--protocol=TCP")
	}
	s.apply("whoami")
	expose("first")
	require.NoError(t, s.SetMetalLBPool(t.Context(), address+"/32"))
	awaitAnswer(t, "http://"+address+":8080", "Name: web")

	expose("second")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		events, err := s.Client.CoreV1().Events(s.namespace).
			List(t.Context(), metav1.ListOptions{FieldSelector: "involvedObject.name=second,reason=AllocationFailed"})
		require.NoError(c, err)
		require.NotEmpty(c, events.Items)
		assert.Contains(c, events.Items[0].Message, "no available IPs")
	}, patience, tick)

	s.kubectl("", "delete", "service/first")
	s.kubectl("", "wait", "service/second", "--for=jsonpath={.status.loadBalancer.ingress[0].ip}="+address, "--timeout="+patience.String())
	s.Stop()
	awaitNoProcess(t, s.Dir)
}

func TestStartRefusesAPoolOffLoopback(t *testing.T) {
	t.Parallel()
	for _, pool := range []string{"192.0.2.0/28", "127.0.0.1/4", "127.64.0.9-127.64.0.1", "127.64.0.1", "many"} {
		_, err := cluster.Start(t.Context(), cluster.Options{MetalLBPool: pool})
		assert.ErrorContains(t, err, "give a loopback range", pool)
	}
}

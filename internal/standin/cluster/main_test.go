package cluster_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/internal/standin/programs"
)

const (
	patience = 3 * time.Minute
	tick     = 100 * time.Millisecond
)

func TestMain(m *testing.M) {
	if dir := os.Getenv(doomedVariable); dir != "" {
		runDoomedCluster(dir)
		return
	}
	clustertest.MainWith(m, cluster.Options{Node: true, VolumeSyncPeriod: time.Hour})
}

// space is a test's own namespace.
type space struct {
	*cluster.Cluster
	t         *testing.T
	namespace string
}

func newSpace(t *testing.T, c *cluster.Cluster) space {
	return space{Cluster: c, t: t, namespace: clustertest.Namespace(t, c)}
}

func (s space) kubectl(stdin string, args ...string) {
	s.t.Helper()
	path, err := programs.Find(s.t.Context(), programs.Kubectl, nil)
	require.NoError(s.t, err)
	cmd := exec.CommandContext(s.t.Context(), path, append(args, "--namespace", s.namespace)...)
	cmd.Env = []string{"KUBECONFIG=" + s.Kubeconfig, "HOME=" + s.Dir}
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	require.NoError(s.t, err, "%s", out)
}

// apply takes the names of files in testdata, where NAMESPACE stands for the namespace.
func (s space) apply(names ...string) {
	s.t.Helper()
	var documents []string
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join("testdata", name+".yaml"))
		require.NoError(s.t, err)
		documents = append(documents, string(content))
	}
	s.applyYAML(strings.Join(documents, "---\n"))
}

func (s space) applyYAML(manifest string) {
	s.t.Helper()
	s.kubectl(strings.ReplaceAll(manifest, "NAMESPACE", s.namespace), "apply", "--server-side", "--validate=false", "-f", "-")
}

func (s space) service(name string) *corev1.Service {
	s.t.Helper()
	service, err := s.Client.CoreV1().Services(s.namespace).Get(s.t.Context(), name, metav1.GetOptions{})
	require.NoError(s.t, err)
	return service
}

// nodePort returns the address on the first node of a Service's port, given by its index.
func (s space) nodePort(service string, index int) string {
	return fmt.Sprintf("%s:%d", s.Network.Node, s.service(service).Spec.Ports[index].NodePort)
}

// awaitPods waits for check to pass on the Pods labelled app, and returns them.
func (s space) awaitPods(app string, count int, check func(*assert.CollectT, corev1.Pod)) (pods []corev1.Pod) {
	s.t.Helper()
	require.EventuallyWithT(s.t, func(t *assert.CollectT) {
		list, err := s.Client.CoreV1().Pods(s.namespace).List(s.t.Context(), metav1.ListOptions{LabelSelector: "app=" + app})
		require.NoError(t, err)
		require.Len(t, list.Items, count)
		for _, pod := range list.Items {
			check(t, pod)
		}
		pods = list.Items
	}, patience, tick)
	return pods
}

func condition(pod corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, c := range pod.Status.Conditions {
		if c.Type == kind {
			return c
		}
	}
	return corev1.PodCondition{}
}

func isReady(t *assert.CollectT, pod corev1.Pod) {
	assert.Equal(t, corev1.PodRunning, pod.Status.Phase)
	assert.Equal(t, corev1.ConditionTrue, condition(pod, corev1.PodReady).Status, "%v", pod.Status)
}

func isWaiting(reason string) func(*assert.CollectT, corev1.Pod) {
	return func(t *assert.CollectT, pod corev1.Pod) {
		require.NotEmpty(t, pod.Status.ContainerStatuses)
		require.NotNil(t, pod.Status.ContainerStatuses[0].State.Waiting)
		assert.Equal(t, reason, pod.Status.ContainerStatuses[0].State.Waiting.Reason)
	}
}

// get returns the status line and body, or the error's text. Each call makes a new connection.
func get(url string) string {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: patience}
	response, err := client.Get(url)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.Status + "\n" + string(body)
}

func awaitAnswer(t *testing.T, url, want string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Contains(t, get(url), want) }, patience, tick)
}

func awaitEcho(t *testing.T, network, address string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		conn, err := net.Dial(network, address)
		require.NoError(t, err)
		defer conn.Close()
		require.NoError(t, conn.SetDeadline(time.Now().Add(2*time.Second)))
		_, err = io.WriteString(conn, "ping")
		require.NoError(t, err)
		answer := make([]byte, 4)
		_, err = io.ReadFull(conn, answer)
		require.NoError(t, err)
		assert.Equal(t, "ping", string(answer))
	}, patience, tick)
}

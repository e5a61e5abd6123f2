package address

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

// A site is a namespace on a real API server.
type site struct {
	*cluster.Cluster
	t         *testing.T
	namespace string
	config    *rest.Config
}

func newSite(t *testing.T, c *cluster.Cluster) site {
	t.Helper()
	return site{c, t, clustertest.Namespace(t, c), c.Config}
}

// connect returns a new client, since one answers a repeated query from memory.
func (s site) connect() *kube.Client {
	client, err := kube.Connect(s.config)
	require.NoError(s.t, err)
	return client
}

// asStranger returns the site as an account with no rights sees it, and that account's name.
func (s site) asStranger() (site, string) {
	user, kubeconfig := clustertest.ServiceAccount(s.t, s.Cluster, s.namespace, "stranger")
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	require.NoError(s.t, err)
	s.config = config
	return s, user
}

func (s site) manifest(name string, kind corev1.ServiceType) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name},
		Spec:       corev1.ServiceSpec{Type: kind, Selector: map[string]string{"app": name}, Ports: []corev1.ServicePort{{Name: "http", Port: 80}}},
	}
}

func (s site) create(svc *corev1.Service) *corev1.Service {
	svc, err := s.Client.CoreV1().Services(s.namespace).Create(s.t.Context(), svc, metav1.CreateOptions{})
	require.NoError(s.t, err)
	return svc
}

func (s site) report(svc *corev1.Service, reason, message string) {
	_, err := s.Client.CoreV1().Events(s.namespace).Create(s.t.Context(), &corev1.Event{
		ObjectMeta:     metav1.ObjectMeta{GenerateName: "event-"},
		InvolvedObject: corev1.ObjectReference{Kind: "Service", Namespace: s.namespace, Name: svc.Name, UID: svc.UID},
		Source:         corev1.EventSource{Component: "metallb-controller"},
		Reason:         reason, Message: message,
	}, metav1.CreateOptions{})
	require.NoError(s.t, err)
}

func (s site) runPod(labels map[string]string, status corev1.PodStatus) {
	pods := s.Client.CoreV1().Pods(s.namespace)
	pod, err := pods.Create(s.t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "pod-", Labels: labels},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "main"}}},
	}, metav1.CreateOptions{})
	require.NoError(s.t, err)
	pod.Status = status
	_, err = pods.UpdateStatus(s.t.Context(), pod, metav1.UpdateOptions{})
	require.NoError(s.t, err)
}

// verdict is the one given when all waiting is over.
func (s site) verdict(svc *corev1.Service) Result {
	f, err := Gather(s.t.Context(), s.connect(), svc)
	require.NoError(s.t, err)
	return after(timeout, f)
}

func TestGatherFindsEventsByUID(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	svc := s.create(s.manifest("edge", "LoadBalancer"))
	r := s.verdict(svc)
	assert.Equal(t, Cause("Unclaimed"), r.Cause)
	assert.Contains(t, r.Evidence, "the cluster does not serve MetalLB pools")

	s.report(svc, "AllocationFailed", "no available IPs")
	assert.Equal(t, Cause("PoolExhausted"), s.verdict(svc).Cause)

	require.NoError(t, s.Client.CoreV1().Services(s.namespace).Delete(t.Context(), "edge", metav1.DeleteOptions{}))
	assert.Equal(t, Cause("Unclaimed"), s.verdict(s.create(s.manifest("edge", "LoadBalancer"))).Cause)
}

func TestGatherFindsTheK3sPod(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	s.runPod(map[string]string{k3sName: "edge", k3sNamespace: s.namespace}, corev1.PodStatus{
		Phase: corev1.PodPending, Conditions: []corev1.PodCondition{{Type: corev1.PodScheduled, Status: "False", Message: noFreePorts}},
	})
	assert.Equal(t, "k3s port clash on 80; free it or use another", s.verdict(s.create(s.manifest("edge", "LoadBalancer"))).Summary)
	assert.Equal(t, Cause("Unclaimed"), s.verdict(s.create(s.manifest("other", "LoadBalancer"))).Cause)
}

func TestGatherFindsANode(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	n := pending(node(s.namespace, "10.1.0.1", "192.0.2.1")).Nodes[0]
	_, err := s.Client.CoreV1().Nodes().Create(t.Context(), &n, metav1.CreateOptions{})
	require.NoError(t, err)
	assert.Contains(t, s.verdict(s.create(s.manifest("edge", "NodePort"))).Addresses, "192.0.2.1")
}

func TestGatherWithoutRights(t *testing.T) {
	t.Parallel()
	s, user := newSite(t, clustertest.Shared(t)).asStranger()
	r := s.verdict(s.create(s.manifest("edge", "LoadBalancer")))
	assert.Equal(t, Cause("Unclaimed"), r.Cause)
	assert.Contains(t, r.Evidence, "listing MetalLB pools was refused, so they are unknown")

	named := metav1.ObjectMeta{Name: "pods"}
	_, err := s.Client.RbacV1().Roles(s.namespace).Create(t.Context(), &rbacv1.Role{
		ObjectMeta: named, Rules: []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"list"}}},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	_, err = s.Client.RbacV1().RoleBindings(s.namespace).Create(t.Context(), &rbacv1.RoleBinding{
		ObjectMeta: named, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: "pods"}, Subjects: []rbacv1.Subject{{Kind: "User", Name: user}},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	s.runPod(map[string]string{"app": "port"}, corev1.PodStatus{HostIP: "10.1.0.9"})
	svc := s.create(s.manifest("port", "NodePort"))
	require.Eventually(t, func() bool { return s.verdict(svc).Address == "10.1.0.9" }, time.Minute, 50*time.Millisecond)
}

func TestGatherReadsOnlyWhatItNeeds(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Shared(t))
	ended, cancel := context.WithCancel(t.Context())
	cancel() // Any request would now fail.
	for _, f := range []Facts{pending(ofType("ClusterIP")), pending(assigned)} {
		_, err := Gather(ended, s.connect(), f.Service)
		require.NoError(t, err)
	}
	_, err := Gather(ended, s.connect(), pending().Service)
	assert.ErrorContains(t, err, "cannot read the Service's Events")
}

func TestRealMetalLB(t *testing.T) {
	t.Parallel()
	s := newSite(t, clustertest.Start(t, cluster.Options{MetalLB: true}))
	services := s.Client.CoreV1().Services(s.namespace)
	memories := map[string]Memory{}
	await := func(name string, state State, cause Cause) (r Result) {
		t.Helper()
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			svc, err := services.Get(t.Context(), name, metav1.GetOptions{})
			require.NoError(c, err)
			f, err := GatherAll(t.Context(), s.connect(), svc)
			require.NoError(c, err)
			r = Diagnose(f, Options{Now: start, Timeout: timeout, Memory: memories[name]}) // Time stands still.
			memories[name] = r.Memory
			assert.Equal(c, state, r.State)
			assert.Equal(c, cause, r.Cause)
		}, 3*time.Minute, 100*time.Millisecond)
		return r
	}
	request := func(pool string) {
		patch := `{"metadata":{"annotations":{"metallb.io/address-pool":` + pool + `}}}`
		_, err := services.Patch(t.Context(), "edge", types.MergePatchType, []byte(patch), metav1.PatchOptions{})
		require.NoError(t, err)
	}

	holder := s.create(s.manifest("holder", "LoadBalancer"))
	await("holder", Waiting, "NoPool")
	assert.Equal(t, "MetalLB has no pool; create an IPAddressPool", s.verdict(holder).Summary)

	require.NoError(t, s.SetMetalLBPool(t.Context(), "127.64.0.9/32"))
	await("holder", Ready, "")
	s.create(s.manifest("edge", "LoadBalancer"))
	assert.Contains(t, await("edge", Blocked, "PoolExhausted").Evidence, "LoadBalancer Services with an address: "+s.namespace+"/holder (127.64.0.9)")

	request(`"absent"`)
	await("edge", Blocked, "PoolMismatch")
	request("null")
	await("edge", Blocked, "PoolExhausted")

	require.NoError(t, services.Delete(t.Context(), "holder", metav1.DeleteOptions{}))
	r := await("edge", Ready, "")
	assert.Equal(t, "127.64.0.9", r.Address)
	assert.Contains(t, strings.Join(r.Hints, "\n"), "without an L2Advertisement")
}

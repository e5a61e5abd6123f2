package conformance

import (
	"context"
	"io"
	"log"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/restmapper"

	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/internal/standin/cluster/node"
	"github.com/lintel/lintel/internal/standin/cluster/whoami"
)

const (
	patience = 2 * time.Minute
	pause    = 100 * time.Millisecond
	echoPort = 7000
)

// world is a cluster with a node and the upstreams of all cases.
type world struct {
	*cluster.Cluster
	dynamic dynamic.Interface
	mapper  meta.RESTMapper
	// pair is the gateway's certificate, that of the secure upstreams, and their CA.
	pair *tlscertificates.Pair
	// upstreams holds each Service's cluster IP, by its name in the cluster's DNS.
	upstreams map[string]string
}

func newWorld(t *testing.T, options cluster.Options) *world {
	options.Node = true
	w := &world{Cluster: clustertest.Start(t, options), upstreams: map[string]string{}}
	groups, err := restmapper.GetAPIGroupResources(w.Client.Discovery())
	require.NoError(t, err)
	w.dynamic, w.mapper = dynamic.NewForConfigOrDie(w.Config), restmapper.NewDiscoveryRESTMapper(groups)

	shop, depot := w.addHost(t, "shop"), w.addHost(t, "depot")
	at := func(host netip.Addr, port int) netip.AddrPort { return netip.AddrPortFrom(host, uint16(port)) }
	for name := range strings.FieldsSeq("a b c d marker dashboard dex gatekeeper jupyter katib kfp volumes tensorboards envoy mlflow") {
		w.addService(t, "shop", name, port, backendtest.Serve(t, at(shop, 0).String(), nil, backendtest.Echo(name)))
	}
	w.addService(t, "depot", "a", port, backendtest.Serve(t, at(depot, 0).String(), nil, backendtest.Echo("depot-a")))
	w.addService(t, "shop", "auth", port, backendtest.Serve(t, at(shop, 0).String(), nil, backendtest.Decide))

	// The node puts addresses in place of names, so the certificate is for those.
	w.pair = backendtest.NewPair(t, w.addService(t, "shop", "secure", port, 7001), w.addService(t, "shop", "secure-auth", port, 7002))
	backendtest.Serve(t, at(shop, 7001).String(), w.pair, backendtest.Echo("secure"))
	backendtest.Serve(t, at(shop, 7002).String(), w.pair, backendtest.Decide)

	w.addService(t, "shop", "echo", echoPort, echoPort)
	echo := whoami.Server{Log: log.New(io.Discard, "", 0)}
	for _, listen := range []func(context.Context, netip.AddrPort) (io.Closer, error){echo.ListenTCP, echo.ListenUDP} {
		socket, err := listen(t.Context(), at(shop, echoPort))
		require.NoError(t, err)
		t.Cleanup(func() { socket.Close() })
	}
	return w
}

var upstreamLabels = map[string]string{"role": "upstream"}

// addHost makes a namespace with a Pod that runs nothing, and returns its address for the test to serve at.
func (w *world) addHost(t *testing.T, namespace string) (address netip.Addr) {
	core := w.Client.CoreV1()
	_, err := core.Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}, metav1.CreateOptions{})
	require.NoError(t, err)
	clustertest.ServiceAccount(t, w.Cluster, namespace, "default")
	_, err = core.Pods(namespace).Create(t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "host", Labels: upstreamLabels, Annotations: map[string]string{node.ExternalAnnotation: "true"}},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "host", Image: "host"}}},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		pod, err := core.Pods(namespace).Get(t.Context(), "host", metav1.GetOptions{})
		require.NoError(c, err)
		address, err = netip.ParseAddr(pod.Status.PodIP)
		require.NoError(c, err)
	}, patience, pause)
	return address
}

func (w *world) addService(t *testing.T, namespace, name string, port int32, target int) net.IP {
	ports := []corev1.ServicePort{{Name: "tcp", Port: port, TargetPort: intstr.FromInt(target)}}
	if port == echoPort {
		ports = append(ports, corev1.ServicePort{Name: "udp", Port: port, Protocol: corev1.ProtocolUDP})
	}
	service, err := w.Client.CoreV1().Services(namespace).Create(t.Context(), &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.ServiceSpec{Selector: upstreamLabels, Ports: ports},
	}, metav1.CreateOptions{})
	require.NoError(t, err)
	w.upstreams[name+"."+namespace+".svc.cluster.local"] = service.Spec.ClusterIP
	return net.ParseIP(service.Spec.ClusterIP)
}

func (w *world) client(t *testing.T, o object) dynamic.ResourceInterface {
	mapping, err := w.mapper.RESTMapping(o.GroupVersionKind().GroupKind(), o.GroupVersionKind().Version)
	require.NoError(t, err)
	return w.dynamic.Resource(mapping.Resource).Namespace(o.GetNamespace())
}

// tryCreate makes an object until the test ends. An unknown field is an error.
func (w *world) tryCreate(t *testing.T, o object) (object, error) {
	client := w.client(t, o)
	stored, err := client.Create(t.Context(), o, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict})
	if err == nil {
		t.Cleanup(func() { assert.NoError(t, client.Delete(context.Background(), o.GetName(), metav1.DeleteOptions{})) })
	}
	return stored, err
}

// create returns the objects as the API server has stored them.
func (w *world) create(t *testing.T, objects []object) (stored []object) {
	t.Helper()
	for _, o := range objects {
		live, err := w.tryCreate(t, o)
		require.NoError(t, err, id(o))
		stored = append(stored, live)
	}
	return stored
}

package soak

import (
	"context"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	standin "github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// cluster is the model's own cluster or the member.
type cluster struct {
	*rig.Cluster
	name  string
	front *front
	door  *httptest.Server // the hooks' way to the front

	node   string // its address, or empty if there is no node
	istiod bool

	rendered   *rig.Rendered
	renderedAt int // how many writes it reflects
}

func (w *world) addClusters() {
	homeServer := clustertest.Shared(w.t)
	namespace := clustertest.Namespace(w.t, homeServer)
	w.home, w.member = &cluster{name: "home"}, &cluster{name: "member"}
	w.connect(w.home, homeServer, namespace)
	w.connect(w.member, memberServer, namespace)
	const theirs = `{"apiVersion": "networking.istio.io/v1", "kind": "Gateway", "metadata": {"name": %q},
"spec": {"selector": {"app": "theirs"}, "servers": [{"hosts": ["*"], "port": {"name": "http", "number": 80, "protocol": "HTTP"}}]}}`
	w.must(w.home.Create(w.t.Context(), w.home.Path("gateways"), fmt.Sprintf(theirs, takenGateway)))
	w.t.Cleanup(func() {
		// A later test could be given one of these node ports at home, and would need it here too.
		services := memberServer.Client.CoreV1().RESTClient().Delete().Namespace(namespace).Resource("services").Body(&metav1.DeleteOptions{})
		assert.NoError(w.t, services.Do(context.Background()).Error())
	})
}

// connect puts a front before an API server, and gives the cluster what the four backends need.
func (w *world) connect(c *cluster, server *standin.Cluster, namespace string) {
	forward, err := rig.Forward(server.Config)
	require.NoError(w.t, err)
	c.front = &front{server: forward, answers: map[string]map[string]*httptest.ResponseRecorder{}}
	if c == w.home {
		c.door = w.serve("hook", c.front.forCharm)
	} else {
		c.door = rig.NewServer(http.HandlerFunc(c.front.forCharm))
		c.door.StartTLS() // the charm takes no member without it
	}
	w.t.Cleanup(c.door.Close)
	own := rig.NewServer(c.front)
	own.Start()
	w.t.Cleanup(own.Close)
	c.Cluster, err = rig.NewCluster(&rest.Config{Host: own.URL, QPS: -1, WarningHandler: rest.NoWarnings{}}, namespace)
	require.NoError(w.t, err)

	w.must(c.Create(w.t.Context(), "/api/v1/namespaces", `{"metadata": {"name": "istio-system"}}`))
	w.must(c.Create(w.t.Context(), "/apis/networking.k8s.io/v1/ingressclasses", `{"metadata": {"name": "plain"}, "spec": {"controller": "example.com/plain"}}`))
	const classes = "/apis/gateway.networking.k8s.io/v1/gatewayclasses"
	w.must(c.Create(w.t.Context(), classes, fmt.Sprintf(`{"apiVersion": "gateway.networking.k8s.io/v1", "kind": "GatewayClass",
"metadata": {"name": "plain"}, "spec": {"controllerName": %q}}`, rig.GatewayController)))
	w.must(rig.SetStatus(w.t.Context(), c.Cluster, classes+"/plain", gatewayv1.GatewayClassStatus{Conditions: rig.Holding(1, "Accepted")}))
	w.setIstiod(c, true)
	w.setBalancer(c, "192.0.2.1")
	w.setNode(c, "198.51.100.1")
}

// serve runs a handler, and writes a kubeconfig of the given name that leads to it.
func (w *world) serve(kubeconfig string, handler http.HandlerFunc) *httptest.Server {
	server, err := rig.Serve(handler, filepath.Join(w.dir, kubeconfig))
	require.NoError(w.t, err)
	return server
}

func (w *world) clusters() []*cluster { return []*cluster{w.home, w.member} }

// anyCluster picks among the clusters that the gateway was asked to run in.
func (w *world) anyCluster() *cluster {
	if w.listed && w.chance(40) {
		return w.member
	}
	return w.home
}

// look returns what is in a cluster now.
func (w *world) look(c *cluster) *rig.Rendered {
	if at := len(c.front.written()); c.rendered == nil || c.renderedAt != at {
		rendered, err := c.Look(w.t.Context())
		w.must(err)
		c.rendered, c.renderedAt = rendered, at
	}
	return c.rendered
}

func (w *world) lookAtAll() map[*cluster]*rig.Rendered {
	return map[*cluster]*rig.Rendered{w.home: w.look(w.home), w.member: w.look(w.member)}
}

// writeCounts marks the present, for [world.writesSince].
func (w *world) writeCounts() (counts []int) {
	for _, c := range w.clusters() {
		counts = append(counts, len(c.front.written()))
	}
	return counts
}

func (w *world) writesSince(counts []int) (all []string) {
	for i, c := range w.clusters() {
		for _, write := range c.front.written()[counts[i]:] {
			all = append(all, c.name+" "+write)
		}
	}
	return all
}

func (w *world) anyMember() {
	switch {
	case !w.listed:
		w.addMember()
	case w.chance(50):
		w.dropMember()
	default:
		w.setOutage(w.member, outage{down: true})
	}
}

func (w *world) addMember() {
	w.tell("add the member")
	if w.memberSecret == "" {
		const form = `{"apiVersion": "v1", "kind": "Config", "users": [{"name": "u", "user": {"token": "unchecked"}}],
"contexts": [{"name": "eu", "context": {"cluster": "c", "user": "u"}}],
"clusters": [{"name": "c", "cluster": {"server": %q, "certificate-authority-data": %q}}]}`
		ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: w.member.door.Certificate().Raw})
		kubeconfig := fmt.Sprintf(form, w.member.door.URL, base64.StdEncoding.EncodeToString(ca))
		var err error
		w.memberSecret, err = w.juju.AddSecret(sim.SecretArgs{Content: map[string]string{"kubeconfig": kubeconfig}})
		w.must(err)
		w.must(w.juju.GrantSecret(w.memberSecret, rig.App))
	}
	w.listed = true
	w.must(w.setOption("member-clusters", w.memberSecret))
}

func (w *world) dropMember() {
	w.tell("drop the member")
	w.listed = false
	w.must(w.juju.SetConfig(sim.ConfigArgs{App: rig.App, Reset: []string{"member-clusters"}}))
}

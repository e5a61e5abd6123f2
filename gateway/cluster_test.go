package gateway_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/gateway"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/status"
)

var (
	services       = schema.GroupVersionResource{Version: "v1", Resource: "services"}
	secrets        = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
	nodes          = schema.GroupVersionResource{Version: "v1", Resource: "nodes"}
	ingressClasses = schema.GroupVersionResource{Group: "networking.k8s.io", Version: "v1", Resource: "ingressclasses"}
	deployments    = schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"}
	roles          = schema.GroupVersionResource{Group: "rbac.authorization.k8s.io", Version: "v1", Resource: "roles"}
	ingresses      = schema.GroupVersionResource{Group: "networking.k8s.io", Version: "v1", Resource: "ingresses"}
	gateways       = schema.GroupVersionResource{Group: "networking.istio.io", Version: "v1", Resource: "gateways"}
	filters        = schema.GroupVersionResource{Group: "networking.istio.io", Version: "v1alpha3", Resource: "envoyfilters"}
)

const istiod = `{apiVersion: v1, kind: Service, metadata: {name: istiod}, spec: {ports: [{port: 15012}]}}`

// namespace is a model's namespace in one cluster.
type namespace struct {
	t       *testing.T
	cluster *cluster.Cluster
	name    string
}

// newModel returns a model on the shared cluster, where no controller runs.
func newModel(t *testing.T) (*charmtest.Model, namespace) {
	c := withLogin(t, clustertest.Shared(t))
	m := charmtest.New(t, charmtest.Kubeconfig(c.Kubeconfig))
	return m, namespace{t, c, m.Name()}
}

// withLogin gives a cluster the Service that the charm login names, with a ready pod.
func withLogin(t *testing.T, c *cluster.Cluster) *cluster.Cluster {
	namespace{t, c, ""}.apply(schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}, `{apiVersion: v1, kind: Namespace, metadata: {name: auth}}`)
	namespace{t, c, "auth"}.addService("login", 4456, true)
	return c
}

// addClass gives a cluster its only IngressClass, until the test ends.
func addClass(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	class := &networkingv1.IngressClass{ObjectMeta: metav1.ObjectMeta{Name: "only"}, Spec: networkingv1.IngressClassSpec{Controller: "example.com/only"}}
	classes := c.Client.NetworkingV1().IngressClasses()
	_, err := classes.Create(t.Context(), class, metav1.CreateOptions{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, classes.Delete(context.Background(), class.Name, metav1.DeleteOptions{})) })
}

func (p namespace) all(kind schema.GroupVersionResource) dynamic.ResourceInterface {
	return dynamic.NewForConfigOrDie(p.cluster.Config).Resource(kind).Namespace(p.name)
}

// apply writes an object as the Python charms do.
func (p namespace) apply(kind schema.GroupVersionResource, manifest string) {
	p.t.Helper()
	var object unstructured.Unstructured
	require.NoError(p.t, yaml.Unmarshal([]byte(manifest), &object.Object))
	_, err := p.all(kind).Apply(p.t.Context(), object.GetName(), &object, metav1.ApplyOptions{FieldManager: "lightkube"})
	require.NoError(p.t, err)
}

func (p namespace) patch(kind schema.GroupVersionResource, name, patch string) {
	p.t.Helper()
	_, err := p.all(kind).Patch(p.t.Context(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	require.NoError(p.t, err)
}

func (p namespace) remove(kind schema.GroupVersionResource, name string) {
	p.t.Helper()
	require.NoError(p.t, p.all(kind).Delete(p.t.Context(), name, metav1.DeleteOptions{}))
}

func (p namespace) names(kind schema.GroupVersionResource) (names []string) {
	p.t.Helper()
	list, err := p.all(kind).List(p.t.Context(), metav1.ListOptions{})
	require.NoError(p.t, err)
	for _, object := range list.Items {
		names = append(names, object.GetName())
	}
	return names
}

// show returns an object as YAML, without its metadata.
func (p namespace) show(kind schema.GroupVersionResource, name string) string {
	p.t.Helper()
	object, err := p.all(kind).Get(p.t.Context(), name, metav1.GetOptions{})
	require.NoError(p.t, err)
	text, err := yaml.Marshal(object.Object["spec"])
	require.NoError(p.t, err)
	return string(text)
}

// publish gives the gateway's Service or Ingress an address, as a load balancer does.
func (p namespace) publish(kind schema.GroupVersionResource, address string) {
	p.t.Helper()
	patch := fmt.Appendf(nil, `{"status": {"loadBalancer": {"ingress": [{"ip": %q}]}}}`, address)
	_, err := p.all(kind).Patch(p.t.Context(), workloadName, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	require.NoError(p.t, err)
}

// checked reports whether Traefik's configuration asks the auth service.
func (p namespace) checked() bool {
	p.t.Helper()
	return strings.Contains(p.traefikFile(), "login.auth.svc")
}

func (p namespace) traefikFile() string {
	p.t.Helper()
	return p.secret("edge-proxy-config")
}

// secret returns a Secret's keys and values as text.
func (p namespace) secret(name string) string {
	p.t.Helper()
	secret, err := p.cluster.Client.CoreV1().Secrets(p.name).Get(p.t.Context(), name, metav1.GetOptions{})
	require.NoError(p.t, err)
	return fmt.Sprintf("%s", secret.Data)
}

// startPod makes a ready pod from a Deployment, under the given name.
func (p namespace) startPod(deployment, name string) {
	p.t.Helper()
	client, ctx := p.cluster.Client, p.t.Context()
	from, err := client.AppsV1().Deployments(p.name).Get(ctx, deployment, metav1.GetOptions{})
	require.NoError(p.t, err)
	pod := &corev1.Pod{ObjectMeta: from.Spec.Template.ObjectMeta, Spec: from.Spec.Template.Spec}
	pod.Name = name
	pod, err = client.CoreV1().Pods(p.name).Create(ctx, pod, metav1.CreateOptions{})
	require.NoError(p.t, err)
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	_, err = client.CoreV1().Pods(p.name).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	require.NoError(p.t, err)
}

func (p namespace) stopPod(name string) {
	p.t.Helper()
	require.NoError(p.t, p.cluster.Client.CoreV1().Pods(p.name).Delete(p.t.Context(), name, metav1.DeleteOptions{}))
}

// edgeWith is one unit of the gateway with one route, and the options given as "name=value".
func edgeWith(options ...string) charmtest.App {
	config := map[string]string{"gateway_service_type": "ClusterIP", "routes": "[{prefix: /, service: hello, port: 8080}]"}
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		config[name] = value
	}
	return charmtest.App{Charm: gateway.New, Name: "edge", Config: config}
}

// beforeEachStep makes the charm call a function of the test's ahead of each step.
func beforeEachStep(app charmtest.App, do func(step string)) charmtest.App {
	app.Charm = func() charm.Charm {
		c := gateway.New()
		for i, step := range slices.Clone(c.Steps) {
			c.Steps[i].Run = func(ctx context.Context, u *charm.Unit) (status.Status, error) {
				do(step.Name)
				return step.Run(ctx, u)
			}
		}
		return c
	}
	return app
}

package soak

import (
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/tests/internal/rig"
)

// The operations on the clusters.

func (w *world) anyAddress() {
	noBalancer := func(c *cluster) { w.setBalancer(c, "") }
	pick(w, w.newBalancer, w.newNode, noBalancer, noBalancer, func(c *cluster) { w.setNode(c, "") })(w.anyCluster())
}

func (w *world) newBalancer(c *cluster) { w.setBalancer(c, fmt.Sprint("192.0.2.", 1+w.rand.IntN(3))) }

func (w *world) newNode(c *cluster) { w.setNode(c, fmt.Sprint("198.51.100.", 1+w.rand.IntN(3))) }

func (w *world) setBalancer(c *cluster, address string) {
	w.tell("%s: the balancer gives %q", c.name, address)
	c.Balancer = address
}

func (w *world) setNode(c *cluster, address string) {
	w.tell("%s: the node has %q", c.name, address)
	const nodes = "/api/v1/nodes"
	if c.node = address; address == "" {
		w.must(c.Delete(w.t.Context(), nodes+"/only"))
		return
	}
	w.must(c.Create(w.t.Context(), nodes, `{"metadata": {"name": "only"}}`))
	w.must(c.Patch(w.t.Context(), nodes+"/only/status",
		fmt.Sprintf(`{"status": {"addresses": [{"type": "InternalIP", "address": %q}], "conditions": [{"type": "Ready", "status": "True"}]}}`, address)))
}

// written holds, by backend, the resources that its access depends on.
var written = map[string][]string{
	"traefik":  {"secrets", "secrets", "services", "deployments", "pods"},
	"istio":    {"envoyfilters", "gateways", "virtualservices", "secrets", "services", "deployments"},
	"ingress":  {"ingresses", "ingresses", "services"},
	gatewayAPI: {"httproutes", "httproutes", "gateways", "tcproutes", "services", "secrets"},
}

// anyFault puts something in the charm's way. A fault shows only when the charm has work to do, so some often follows.
func (w *world) anyFault() {
	c := w.anyCluster()
	switch n := w.rand.IntN(10); {
	case n < 3 && len(w.look(c).Ingresses) > 0:
		w.setFinalizers(c, true)
	case n < 2:
		w.setIstiod(c, !c.istiod)
	case n < 5:
		w.setStalled(c, true)
	default:
		w.setOutage(c, outage{refused: pick(w, written[w.backend()]...)})
	}
	pick(w, w.anyAccess, w.anyAccess, w.anyBackend, func() {})()
}

func (w *world) setOutage(c *cluster, o outage) {
	w.tell("%s: outage %+v", c.name, o)
	c.front.current.Store(&o)
}

func (w *world) setStalled(c *cluster, stalled bool) {
	w.tell("%s: rollouts stall: %t", c.name, stalled)
	c.Stalled = stalled
}

func (w *world) setIstiod(c *cluster, present bool) {
	w.tell("%s: istiod is there: %t", c.name, present)
	const services = "/api/v1/namespaces/istio-system/services"
	if c.istiod = present; present {
		w.must(c.Create(w.t.Context(), services, `{"metadata": {"name": "istiod"}, "spec": {"ports": [{"port": 15012}]}}`))
	} else {
		w.must(c.Delete(w.t.Context(), services+"/istiod"))
	}
}

// setFinalizers puts a finalizer on each Ingress, or takes it off.
func (w *world) setFinalizers(c *cluster, held bool) {
	list := map[bool]string{true: `["example.com/hold"]`, false: "null"}[held]
	for _, ingress := range w.look(c).Ingresses {
		w.edit(c, "ingresses", ingress.Name, `{"metadata": {"finalizers": `+list+`}}`)
	}
}

// edits holds a harmful merge patch for some of the resources.
var edits = map[string]string{
	"services":        `{"spec": {"selector": {"lintel.dev/proxy": "nobody"}}}`,
	"deployments":     `{"spec": {"replicas": 0}}`,
	"secrets":         `{"data": {"gateway.yaml": "e30=", "tls.crt": "e30="}}`,
	"ingresses":       `{"spec": {"rules": [{"host": "elsewhere.example.com"}], "tls": null}}`,
	"gateways":        `{"spec": {"selector": {"lintel.dev/proxy": "nobody"}}}`,
	rig.APIGateways:   `{"spec": {"gatewayClassName": "nobody"}}`,
	"httproutes":      `{"spec": {"hostnames": null, "rules": [{"backendRefs": [{"name": "elsewhere", "port": 1}]}]}}`,
	"virtualservices": `{"spec": {"http": null}}`,
	"envoyfilters":    `{"spec": {"workloadSelector": {"labels": {"lintel.dev/proxy": "nobody"}}}}`,
}

const widenRanges = `{"spec": {"loadBalancerSourceRanges": ["0.0.0.0/0"]}}`

// anyEdit edits or deletes one of the gateway's objects.
func (w *world) anyEdit() {
	type object struct{ resource, name string }
	var objects []object
	c := w.anyCluster()
	for _, resource := range []string{
		"services", "deployments", "pods", "secrets", "serviceaccounts", "poddisruptionbudgets", "rolebindings",
		"ingresses", "gateways", "virtualservices", "envoyfilters", rig.APIGateways, "httproutes", "tcproutes",
	} {
		for _, name := range w.names(c, resource) {
			objects = append(objects, object{resource, name})
		}
	}
	if len(objects) == 0 {
		return
	}
	switch o := pick(w, objects...); {
	case o.name == recordName:
		// It holds the last good values and the pair in use, so only a gateway that needs neither can do without it.
		if w.judge(); len(w.problems()) == 0 && (w.provider == nil || w.issued() != nil && w.runsProxy()) {
			w.edit(c, o.resource, o.name, "")
			w.judge()
		}
	case o.resource != "pods" && w.chance(10):
		// An object is known by its labels, so the gateway can restore them only while it still wants it.
		if w.judge(); len(w.problems()) == 0 {
			w.edit(c, o.resource, o.name, `{"metadata": {"labels": null}}`)
			w.judge()
		}
	case o.resource == "services" && w.hasRanges(c, o.name) && w.chance(50):
		w.edit(c, o.resource, o.name, widenRanges)
	case w.chance(50):
		w.edit(c, o.resource, o.name, edits[o.resource])
	default:
		w.edit(c, o.resource, o.name, "")
	}
}

// names lists the gateway's objects of one resource.
func (w *world) names(c *cluster, resource string) (all []string) {
	var found []metav1.PartialObjectMetadata
	w.must(rig.List(w.t.Context(), c.Cluster, c.Path(resource), &found))
	for _, o := range found {
		if o.Name != "default" && o.Name != takenGateway && o.Labels[rig.UpstreamLabel] == "" {
			all = append(all, o.Name)
		}
	}
	return all
}

func (w *world) hasRanges(c *cluster, name string) bool {
	service := w.look(c).Service(name)
	return service != nil && len(service.Spec.LoadBalancerSourceRanges) > 0
}

// edit patches an object if it is still there, or with no patch deletes it.
func (w *world) edit(c *cluster, resource, name, patch string) {
	path := c.Path(resource) + "/" + name
	if patch == "" {
		w.tell("%s: delete %s/%s", c.name, resource, name)
		w.must(c.Delete(w.t.Context(), path))
		return
	}
	w.tell("%s: patch %s/%s %s", c.name, resource, name, patch)
	if err := c.Patch(w.t.Context(), path, patch); !apierrors.IsNotFound(err) {
		w.must(err)
	}
}

package soak

import (
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/tests/internal/rig"
)

// The operations on the cluster.

func (w *world) anyAddress() {
	pick(w, w.newBalancer, w.newNode, func() { w.setBalancer("") }, func() { w.setBalancer("") }, func() { w.setNode("") })()
}

func (w *world) newBalancer() { w.setBalancer(fmt.Sprint("192.0.2.", 1+w.rand.IntN(3))) }

func (w *world) newNode() { w.setNode(fmt.Sprint("198.51.100.", 1+w.rand.IntN(3))) }

func (w *world) setBalancer(address string) {
	w.tell("the balancer gives %q", address)
	w.home.Balancer = address
}

func (w *world) setNode(address string) {
	w.tell("the node has %q", address)
	const nodes = "/api/v1/nodes"
	if w.node = address; address == "" {
		w.must(w.home.Delete(w.t.Context(), nodes+"/only"))
		return
	}
	w.must(w.home.Create(w.t.Context(), nodes, `{"metadata": {"name": "only"}}`))
	w.must(w.home.Patch(w.t.Context(), nodes+"/only/status",
		fmt.Sprintf(`{"status": {"addresses": [{"type": "InternalIP", "address": %q}], "conditions": [{"type": "Ready", "status": "True"}]}}`, address)))
}

// edits holds a harmful merge patch for some of the resources.
var edits = map[string]string{
	"services":        `{"spec": {"selector": {"lintel.dev/proxy": "nobody"}}}`,
	"deployments":     `{"spec": {"replicas": 0}}`,
	"secrets":         `{"data": {"gateway.yaml": "e30=", "tls.crt": "e30="}}`,
	"ingresses":       `{"spec": {"rules": [{"host": "elsewhere.example.com"}], "tls": null}}`,
	"gateways":        `{"spec": {"selector": {"lintel.dev/proxy": null}}}`,
	"virtualservices": `{"spec": {"http": null}}`,
	"envoyfilters":    `{"spec": {"workloadSelector": {"labels": {"lintel.dev/proxy": "nobody"}}}}`,
}

// anyEdit edits or deletes one of the gateway's objects.
func (w *world) anyEdit() {
	type object struct{ resource, name string }
	var objects []object
	for _, resource := range []string{
		"services", "deployments", "pods", "secrets", "serviceaccounts", "poddisruptionbudgets", "rolebindings",
		"ingresses", "gateways", "virtualservices", "envoyfilters",
	} {
		var found []metav1.PartialObjectMetadata
		w.must(rig.List(w.t.Context(), w.home, w.home.Path(resource), &found))
		for _, o := range found {
			if o.Name != "default" {
				objects = append(objects, object{resource, o.Name})
			}
		}
	}
	switch o := pick(w, objects...); {
	case o.name == rig.App+"-record":
		// It holds the last good values and the pair in use, so only a gateway that needs neither can do without it.
		if w.judge(); len(w.problems()) == 0 && (w.provider == nil || w.issued() != nil && w.backend() != "ingress") {
			w.edit(o.resource, o.name, "")
			w.judge()
		}
	case o.resource != "pods" && w.chance(10):
		// An object is known by its labels, so the gateway can restore them only while it still wants it.
		if w.judge(); len(w.problems()) == 0 {
			w.edit(o.resource, o.name, `{"metadata": {"labels": null}}`)
			w.judge()
		}
	case w.chance(50):
		w.edit(o.resource, o.name, edits[o.resource])
	default:
		w.edit(o.resource, o.name, "")
	}
}

// edit patches an object if it is still there, or with no patch deletes it.
func (w *world) edit(resource, name, patch string) {
	path := w.home.Path(resource) + "/" + name
	w.exposed = w.exposed || resource == "envoyfilters"
	if patch == "" {
		w.tell("delete %s/%s", resource, name)
		w.must(w.home.Delete(w.t.Context(), path))
		return
	}
	w.tell("patch %s/%s %s", resource, name, patch)
	if err := w.home.Patch(w.t.Context(), path, patch); !apierrors.IsNotFound(err) {
		w.must(err)
	}
}

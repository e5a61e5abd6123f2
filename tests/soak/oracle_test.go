package soak

import (
	"cmp"
	cryptotls "crypto/tls"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/tests/internal/rig"
)

// judge lets the model settle, and checks the invariants that must then hold.
func (w *world) judge() {
	for _, step := range []func(){w.settle, w.judgeRoutes, w.judgeProxy, w.judgeKey, w.judgeURLs, w.judgeStatus, w.judgeQuiet} {
		if w.failure == nil {
			step()
		}
	}
}

func (w *world) judgeRoutes() {
	port, closed := w.authService()
	wanted, _ := w.table()
	if closed {
		wanted = nil
	}
	for backend := range w.look().Configs {
		if backend != w.backend() {
			w.failf("the %s configuration is left over", backend)
		}
	}
	config := w.look().Configs[w.backend()]
	if !maps.Equal(config.Routes, wanted) {
		w.failf("wrong routes: rendered %v, asked for %v", config.Routes, wanted)
	}
	if len(wanted) > 0 && config.Auth != port {
		w.failf("wrong auth service: port %d, not %d", config.Auth, port)
	}
}

func (w *world) judgeProxy() {
	r := w.look()
	for _, pod := range r.Pods {
		if w.authRequired() && rig.Ready(pod) && w.home.Mounted(pod).Open {
			w.failf("open while auth is required: pod %s goes on serving unchecked", pod.Name)
		}
	}
	if w.backend() == "ingress" {
		if len(r.Services)+len(r.Deployments) > 0 {
			w.failf("a Service or a Deployment is left over")
		}
		return
	}
	service := r.Service(w.serviceName())
	if service == nil || !w.is("gateway_service_type", string(service.Spec.Type)) {
		w.failf("no Service %s of the type asked for", w.serviceName())
		return
	}
	if w.inForce["proxy-image"] == rig.MissingImage {
		return // what served before stays
	}
	serving := slices.DeleteFunc(slices.Clone(r.Pods), func(pod corev1.Pod) bool {
		return !rig.Ready(pod) || rig.BackendOf(pod) != w.backend() || !labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(pod.Labels))
	})
	if strconv.Itoa(len(serving)) != w.inForce["replicas"] || len(r.Pods) != len(serving) || len(r.Services) != 1 {
		w.failf("wrong proxy: %d of %d pods are behind the Service, which is one of %d", len(serving), len(r.Pods), len(r.Services))
	}
}

func (w *world) judgeKey() {
	config, rendered := w.look().Configs[w.backend()]
	if !rendered {
		return
	}
	leaf := rig.Leaf(config.Chain)
	if _, err := cryptotls.X509KeyPair([]byte(config.Chain), []byte(config.Key)); err != nil && config.Chain+config.Key != "" {
		w.failf("wrong key: %v", err)
	}
	switch issued, offered := w.issued(), w.offered(); {
	case w.secret == nil && w.provider == nil && leaf != nil:
		w.failf("wrong key: one is served, though TLS has no source")
	case w.secret == nil && issued != nil && !issued.Equal(leaf):
		w.failf("wrong key: the provider's is not served")
	case offered != nil && issued == nil && !offered.Equal(leaf):
		w.failf("wrong key: the secret's is not served")
	}
	if w.served = leaf; w.provider == nil {
		return
	}
	name := cmp.Or(w.inForce["csr-domain-name"], w.host())
	if issued := w.issued(); issued != nil && name != "" && issued.VerifyHostname(name) != nil {
		w.failf("wrong request: the certificate is not for %s", name)
	}
	for _, unit := range w.app().Units {
		if bag, _ := w.juju.RelationData(w.provider.relation, unit.Name); (rig.Requested(bag) != "") != unit.Leader {
			w.failf("wrong request: the leader must ask, and no other unit; see %s", unit.Name)
		}
	}
}

// host returns where clients find the gateway, if anywhere.
func (w *world) host() string {
	address := w.home.Balancer
	switch service := w.look().Service(w.serviceName()); {
	case service == nil:
	case service.Spec.Type == corev1.ServiceTypeNodePort:
		address = w.node
	case service.Spec.Type == corev1.ServiceTypeClusterIP:
		address = service.Spec.ClusterIP
	}
	if _, closed := w.authService(); closed && w.backend() == "ingress" {
		address = "" // there is no Ingress to have one
	}
	return cmp.Or(w.inForce["external-hostname"], address)
}

func (w *world) judgeURLs() {
	_, refused := w.table()
	for _, web := range w.webs {
		bag, err := w.juju.RelationData(web.relation, rig.App)
		w.must(err)
		url, due := bag["ingress"], web.dialect != "kubeflow" && !slices.Contains(refused, web) && w.host() != ""
		if due != (url != "") || due && (!strings.Contains(url, w.host()) || !strings.Contains(url, web.where[1:])) {
			w.failf("wrong URL: %s has %q, and the gateway is at %q", web.app, url, w.host())
		}
	}
}

func (w *world) judgeStatus() {
	var wrong []string
	for _, p := range w.problems() {
		wrong = append(wrong, p.what)
	}
	app, shown := w.app(), w.shown(w.leader())
	w.verdicts[w.backend()+" "+app.Status.Current]++
	switch active := app.Status.Current == "active"; {
	case shown != app.Status.Current+": "+app.Status.Message:
		w.failf("the leader says %q, and the application %q", shown, app.Status.Message)
	case strings.Contains(shown, "bug in the charm"):
		w.failf("a step panicked: %s", shown)
	case active && len(wrong) > 0:
		w.failf("active while broken: %q despite %q", shown, wrong)
	case !active && len(wrong) == 0:
		w.failf("not active though nothing is wrong: %q", shown)
	}
	for _, unit := range app.Units {
		if !unit.Leader && w.shown(unit.Name) != "active: standby" {
			w.failf("the follower %s says %q", unit.Name, w.shown(unit.Name))
		}
	}
}

// judgeQuiet runs one more hook on the leader, and on any unit.
func (w *world) judgeQuiet() {
	for _, unit := range slices.Compact([]string{w.leader(), pick(w, w.app().Units...).Name}) {
		writes, shown, told := len(w.front.written()), w.shown(unit), len(w.story)
		run := w.fire(unit, "config-changed")
		if wrote := append(run.Writes, w.front.written()[writes:]...); len(wrote) > 0 {
			w.failf("a settled hook wrote: %v", wrote)
		}
		if now := w.shown(unit); now != shown {
			w.failf("the status was stale: %q became %q", shown, now)
		}
		if w.failure == nil {
			w.story = w.story[:told]
		}
	}
}

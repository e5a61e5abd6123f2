package soak

import (
	"cmp"
	cryptotls "crypto/tls"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/lintel/lintel/tests/internal/rig"
)

// judge lets the model settle, and checks the invariants that must then hold.
func (w *world) judge() {
	for _, step := range []func(){w.settle, w.judgeClusters, w.judgeRequest, w.judgeURLs, w.judgeStatus, w.judgeClosedStatus, w.judgeQuiet} {
		if w.failure == nil {
			step()
		}
	}
}

// judgeClusters checks that each cluster has what was asked. One that the charm
// is kept from changing need not, as long as the unit is not active.
func (w *world) judgeClusters() {
	for _, c := range w.clusters() {
		switch {
		case w.hindered(c) && w.app().Status.Current != "active":
		case c == w.member && !w.listed:
			w.judgeDropped()
		default:
			w.judgeRoutes(c)
			w.judgeProxy(c)
			w.judgeLeftovers(c)
			w.judgeKey(c)
		}
	}
	w.judgeTakenGateway()
}

func (w *world) judgeDropped() {
	if !isEmpty(w.look(w.member)) {
		w.failf("member: it was dropped, but the gateway is still there")
	}
}

func isEmpty(r *rig.Rendered) bool {
	return len(r.Services)+len(r.ForRoutes)+len(r.APIRoutes)+len(r.Deployments)+len(r.Configs) == 0 && r.Placeholder == nil
}

func (w *world) judgeTakenGateway() {
	var gateways []metav1.PartialObjectMetadata
	w.must(rig.List(w.t.Context(), w.home.Cluster, w.home.Path("gateways"), &gateways))
	if !slices.ContainsFunc(gateways, func(g metav1.PartialObjectMetadata) bool { return g.Name == takenGateway && g.Generation == 1 }) {
		w.failf("someone else's Gateway was changed")
	}
}

func (w *world) judgeRoutes(c *cluster) {
	r := w.look(c)
	port, closed := w.authService()
	routes, listeners := w.table(c == w.member), w.listeners()
	config, _ := w.configOf(r)
	if closed || w.runsProxy() && w.tooWide(r) {
		routes, listeners = nil, nil
	}
	if w.backend() == gatewayAPI {
		w.judgeServicesOfRoutes(c)
		if closed && !config.Public {
			config.Routes = nil // its routes stay, and answer 503
		}
		if !config.Open {
			config.Auth = port // it has stripped the identity headers, and has no route that needs more
		}
	}
	if !maps.Equal(config.Routes, routes) {
		w.failf("%s: wrong routes: rendered %+v, asked for %+v", c.name, config.Routes, routes)
	}
	if !slices.Equal(config.Listeners, listeners) {
		w.failf("%s: wrong listeners: rendered %v, asked for %v", c.name, config.Listeners, listeners)
	}
	reachesUpstream := slices.ContainsFunc(slices.Collect(maps.Values(routes)), rig.Route.Serves)
	if reachesUpstream && (config.Auth != port || config.Open != (port == 0)) {
		w.failf("%s: wrong auth service: port %d, not %d; open %t", c.name, config.Auth, port, config.Open)
	}
	if w.backend() != "ingress" {
		return
	}
	needed := slices.ContainsFunc(slices.Collect(maps.Values(r.Configs["ingress"].Routes)), func(route rig.Route) bool { return !route.Serves() })
	selected := func(pod corev1.Pod) bool {
		selector := r.Placeholder.Spec.Selector
		return len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(pod.Labels))
	}
	// An old way in that is being kept may still need it.
	unneeded := !needed && r.Placeholder != nil && len(w.leftovers(r)) == 0
	if unneeded || needed && (r.Placeholder == nil || slices.ContainsFunc(r.Pods, selected)) {
		w.failf("%s: the Service for routes that answer 503 must have no pods, and exist only while they do", c.name)
	}
}

// judgeServicesOfRoutes checks that each related charm that a Gateway serves has a Service that selects its pods.
func (w *world) judgeServicesOfRoutes(c *cluster) {
	r := w.look(c)
	config, _ := w.configOf(r)
	served := 0
	for _, route := range w.routes() {
		if !route.toUnits || !config.Routes[route.where].Serves() {
			continue
		}
		served++
		selector := map[string]string{"app.kubernetes.io/name": route.service}
		leadsThere := func(s corev1.Service) bool {
			return maps.Equal(s.Spec.Selector, selector) && int(s.Spec.Ports[0].Port) == route.port
		}
		if !slices.ContainsFunc(r.ForRoutes, leadsThere) {
			w.failf("%s: no Service leads to the pods of %s", c.name, route.service)
		}
	}
	if w.newWayServes(c, r) && len(r.ForRoutes) != served {
		w.failf("%s: there are %d Services for %d routes to charms", c.name, len(r.ForRoutes), served)
	}
}

func (w *world) judgeProxy(c *cluster) {
	if !w.runsProxy() {
		return
	}
	r := w.look(c)
	service := r.Service(w.serviceName())
	if service == nil || !w.is("gateway_service_type", string(service.Spec.Type)) {
		w.failf("%s: no Service %s of the type asked for", c.name, w.serviceName())
		return
	}
	// With no source-ranges, the field is free for others to set, and an edit opens it to every source.
	ranges := slices.DeleteFunc(parseRanges(service.Spec.LoadBalancerSourceRanges...), func(p netip.Prefix) bool { return p.Bits() == 0 })
	if service.Spec.Type == corev1.ServiceTypeLoadBalancer && !slices.Equal(ranges, w.ranges()) {
		w.failf("%s: wrong source ranges: %v", c.name, service.Spec.LoadBalancerSourceRanges)
	}
	if atHome := w.look(w.home).Service(service.Name); atHome != nil && !slices.Equal(nodePorts(service), nodePorts(atHome)) {
		w.failf("%s: wrong node ports: %v, and at home %v", c.name, nodePorts(service), nodePorts(atHome))
	}
	if w.stalls(c) || w.inexpressible() {
		return // what served before stays
	}
	serving := 0
	for _, pod := range r.Pods {
		if rig.Ready(pod) && rig.BackendOf(pod) == w.backend() && rig.Selects(service.Spec.Selector, pod.Labels) {
			serving++
		}
	}
	if strconv.Itoa(serving) != w.inForce["replicas"] {
		w.failf("%s: wrong proxy: %d of %d pods are behind the Service", c.name, serving, len(r.Pods))
	}
}

func nodePorts(service *corev1.Service) (all []int32) {
	for _, port := range service.Spec.Ports {
		all = append(all, port.NodePort)
	}
	return all
}

// judgeLeftovers checks that nothing of an earlier backend or name outlasts its use.
func (w *world) judgeLeftovers(c *cluster) {
	r := w.look(c)
	if !w.newWayServes(c, r) {
		return
	}
	if old := w.leftovers(r); len(old) > 0 {
		w.failf("%s: left over: %v", c.name, old)
	}
	if _, closed := w.authService(); closed || w.tooWide(r) || w.backend() != "istio" {
		return
	}
	for _, pod := range r.Pods {
		if _, selected := r.Envoy(pod.Labels); !selected {
			w.failf("%s: no Gateway selects the pod %s", c.name, pod.Name)
		}
	}
}

func (w *world) judgeKey(c *cluster) {
	config, rendered := w.configOf(w.look(c))
	if !rendered {
		return
	}
	leaf := rig.Leaf(config.Chain)
	if _, err := cryptotls.X509KeyPair([]byte(config.Chain), []byte(config.Key)); err != nil && config.Chain+config.Key != "" {
		w.failf("%s: wrong key: %v", c.name, err)
	}
	switch issued, offered := w.issued(), w.offered(); {
	case w.secret == nil && w.provider == nil && leaf != nil:
		w.failf("%s: wrong key: one is served, though TLS has no source", c.name)
	case issued != nil && !issued.Equal(leaf):
		w.failf("%s: wrong key: the provider's is not served", c.name)
	case offered != nil && !offered.Equal(leaf):
		w.failf("%s: wrong key: the secret's is not served", c.name)
	}
	if c == w.home {
		w.served = leaf
	}
}

// judgeRequest checks what the certificate provider is asked for.
func (w *world) judgeRequest() {
	if _, rendered := w.look(w.home).Configs[w.backend()]; !rendered || w.hindered(w.home) {
		return
	}
	if w.provider == nil {
		return
	}
	name := cmp.Or(w.inForce["csr-domain-name"], w.host())
	if issued := w.issued(); issued != nil && name != "" && issued.VerifyHostname(name) != nil {
		w.failf("wrong request: the certificate is not for %s", name)
	}
	if w.secret == nil && w.request() == "" {
		w.failf("wrong request: the leader makes none")
	}
	for _, host := range w.providerHosts() {
		if w.requestFor(host) == "" {
			w.failf("wrong request: there is none for %s", host)
		}
	}
	for _, unit := range w.app().Units {
		if !unit.Leader && len(w.requestsOf(unit.Name)) > 0 {
			w.failf("wrong request: %s makes one, though it does not lead", unit.Name)
		}
	}
}

// host returns where clients find the gateway, if anywhere.
func (w *world) host() string {
	address := w.home.Balancer
	switch service := w.look(w.home).Service(w.serviceName()); {
	case service == nil || !w.runsProxy():
	case service.Spec.Type == corev1.ServiceTypeNodePort:
		address = w.home.node
	case service.Spec.Type == corev1.ServiceTypeClusterIP:
		address = service.Spec.ClusterIP
	}
	if _, closed := w.authService(); closed && w.backend() == "ingress" {
		address = "" // there is no Ingress to have one
	}
	return cmp.Or(w.inForce["external-hostname"], address)
}

func (w *world) urlOf(web *web) string {
	bag, err := w.juju.RelationData(web.relation, rig.App)
	w.must(err)
	return bag["ingress"]
}

func (w *world) judgeURLs() {
	if w.hindered(w.home) && w.app().Status.Current != "active" {
		return
	}
	if w.changing(w.home) {
		w.judgeURLsKept()
		return
	}
	for _, web := range w.webs {
		url, due := w.urlOf(web), w.needsURL(web) && w.host() != ""
		if web.hadURL = url != ""; due != web.hadURL || due && (!strings.Contains(url, w.host()) || !strings.Contains(url, web.served.where[1:])) {
			w.failf("wrong URL: %s has %q, and the gateway is at %q", web.app, url, w.host())
		}
	}
}

// judgeURLsKept checks that an application keeps its URL for as long as an old way in serves its route.
func (w *world) judgeURLsKept() {
	for _, web := range w.webs {
		serves := func(old way) bool {
			return old.lasts() && old.addressed && old.config.Routes[w.placed(*web.served).where].Serves()
		}
		if web.hadURL && w.needsURL(web) && slices.ContainsFunc(w.home.ways(w.look(w.home)), serves) && w.urlOf(web) == "" {
			w.failf("wrong URL: %s has lost its own, though the old way in serves", web.app)
		}
		web.hadURL = w.urlOf(web) != ""
	}
}

func (w *world) judgeStatus() {
	var wrong []string
	problems := w.problems()
	for _, p := range problems {
		if !p.harmless {
			wrong = append(wrong, p.what)
		}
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
	case !active && len(problems) == 0:
		w.failf("not active though nothing is wrong: %q", shown)
	}
	for _, unit := range app.Units {
		if !unit.Leader && w.shown(unit.Name) != "active: standby" {
			w.failf("the follower %s says %q", unit.Name, w.shown(unit.Name))
		}
	}
}

// judgeClosedStatus checks that a gateway which nothing keeps from closing says that it has.
func (w *world) judgeClosedStatus() {
	for _, c := range w.clusters() {
		if w.hindered(c) || w.stalls(c) || len(w.leftovers(w.look(c))) > 0 {
			return
		}
	}
	if w.says(stillOpen) {
		w.failf("it says %q, though nothing is in its way: %q", stillOpen, w.statuses)
	}
	if w.mustClose() && !w.says(servingNothing) {
		w.failf("it is closed, but does not say %q: %q", servingNothing, w.statuses)
	}
}

// judgeQuiet runs one more hook on the leader, and on any unit.
func (w *world) judgeQuiet() {
	for _, unit := range slices.Compact([]string{w.leader(), pick(w, w.app().Units...).Name}) {
		writes, shown, told := w.writeCounts(), w.shown(unit), len(w.story)
		run := w.fire(unit, "config-changed")
		if wrote := append(run.Writes, w.writesSince(writes)...); len(wrote) > 0 {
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

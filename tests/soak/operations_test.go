package soak

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// operate does one thing at random. Fixing is likely, or little would ever be active.
func (w *world) operate() {
	if w.juju.Idle() && w.chance(45) {
		if problems := w.problems(); len(problems) > 0 {
			pick(w, problems...).fix()
			return
		}
	}
	pick(w,
		w.anyOption, w.anyOption, w.anyOption, w.anyOption, w.anyOption, w.anyBackend,
		w.anyWeb, w.anyWeb, w.anyWeb, w.anyAuth, w.anyAuth, w.anyTLS, w.anyTLS,
		w.anyUnits, w.anyUnits, w.anyUnits, w.anyAddress, w.anyTime, w.anyEdit, w.anyEdit,
		w.anyPolicies, w.anyPolicies, w.anyPolicies, w.anyAccess, w.anyFault, w.anyFault, w.anyMember,
	)()
}

// anyAccess changes who may pass.
func (w *world) anyAccess() {
	anyOf := func(name string) func() { return func() { w.configure(name, pick(w, options[name].good...)) } }
	pick(w, anyOf("require-auth"), anyOf("listeners"), anyOf("source-ranges"), anyOf("auth-scope"), w.anyAuth, w.anyAuth, w.anyPolicies, w.anyPolicies, w.anyPolicies)()
}

func (w *world) anyData() data { return pick(w, good, good, good, good, bad, missing) }

func (w *world) anyBackend() { w.configure("backend", pick(w, options["backend"].good...)) }

func (w *world) anyOption() {
	name := pick(w, optionNames...)
	values := options[name].good
	if len(options[name].bad) > 0 && w.chance(20) {
		values = options[name].bad
	}
	w.configure(name, pick(w, values...))
}

func (w *world) configure(name, value string) {
	w.tell("config %s=%q", name, value)
	w.configured[name] = value
	w.must(w.setOption(name, value))
}

// setOption tells Juju, and not the oracle.
func (w *world) setOption(name, value string) error {
	return w.juju.SetConfig(sim.ConfigArgs{App: rig.App, Set: map[string]string{name: value}})
}

// relate integrates a new application, whose endpoint has the same name as the gateway's.
func (w *world) relate(app sim.ScriptedArgs, endpoint string) int {
	w.must(w.juju.DeployScripted(app))
	id, err := w.juju.Integrate(rig.App+":"+endpoint, app.Name)
	if err != nil { // the endpoint takes one relation, and the last is still being removed
		w.settle()
		id, err = w.juju.Integrate(rig.App+":"+endpoint, app.Name)
	}
	w.must(err)
	w.tell("integrate %s on %s:%d", app.Name, endpoint, id)
	return id
}

func (w *world) unrelate(app string) {
	w.tell("remove %s", app)
	w.must(w.juju.RemoveRelation(rig.App, app))
	w.must(w.juju.RemoveApplication(app, false))
}

func (w *world) anyWeb() {
	switch n := len(w.webs); {
	case w.rand.IntN(6) >= n:
		w.addWeb(pick(w, "kubeflow", "kubeflow", "v1", "v2", "v2"), w.anyData())
	case w.chance(50):
		w.fillWeb(pick(w, w.webs...), w.anyData())
	default:
		w.removeWeb(pick(w, w.webs...))
	}
}

func (w *world) addWeb(dialect string, content data) *web {
	added := &web{app: fmt.Sprint("web", w.next()), dialect: dialect}
	added.relation = w.relate(sim.ScriptedArgs{Name: added.app, Requires: map[string]string{"ingress": "ingress"}}, "ingress")
	w.webs = append(w.webs, added)
	w.fillWeb(added, content)
	return added
}

func (w *world) removeWeb(gone *web) {
	w.unrelate(gone.app)
	w.webs = slices.DeleteFunc(w.webs, func(other *web) bool { return other == gone })
	w.leaving = append(w.leaving, gone)
}

func (w *world) fillWeb(web *web, content data) {
	model := w.home.Namespace
	web.data, web.route = content, route{where: "/" + model + "-" + web.app, service: web.app, port: 1000 + w.next(), rewrites: w.chance(15), toUnits: true}
	if web.dialect == "kubeflow" {
		web.where, web.toUnits, web.stringPrefix = pick(w, "/a", "/b", "/c", "/"+web.app, "/"+web.app), false, true
	}
	w.sendRoute(web)
}

// moveWeb makes an application of Kubeflow's dialect ask for a prefix.
func (w *world) moveWeb(web *web, where string) {
	web.data, web.route = good, route{where: where, service: web.app, port: 1000 + w.next(), stringPrefix: true}
	w.sendRoute(web)
}

func (w *world) sendRoute(web *web) {
	model, content := w.home.Namespace, web.data
	port, host := strconv.Itoa(web.port), web.app+"-0."+web.app+"-endpoints."+model+".svc.cluster.local"
	if content == bad {
		port = "70000"
	}
	bag := map[string]string{"model": model, "name": web.app, "port": port, "strip-prefix": strconv.FormatBool(web.rewrites)}
	switch web.dialect {
	case "kubeflow":
		rewrite := map[bool]string{true: "/", false: web.where}[web.rewrites]
		bag = map[string]string{"_supported_versions": "- v1", "data": fmt.Sprintf("{service: %s, port: %s, prefix: %s, rewrite: %s}", web.app, port, web.where, rewrite)}
	case "v1":
		bag["host"] = host
	case "v2":
		bag["model"], bag["name"] = strconv.Quote(model), strconv.Quote(web.app)
		w.must(w.juju.SetRelationData(web.relation, web.app+"/0", map[string]string{"host": strconv.Quote(host)}))
	}
	w.tell("%s sends %s %s data: %+v", web.app, content, web.dialect, web.route)
	w.send(web.relation, web.app, bag, content)
}

func (w *world) send(relation int, app string, bag map[string]string, content data) {
	if content == missing {
		for key := range bag {
			bag[key] = ""
		}
	}
	w.must(w.juju.SetRelationData(relation, app, bag))
}

func (w *world) anyAuth() {
	switch n := len(w.auths); {
	case n == 0 && (w.backend() == "istio" && w.chance(50) || w.chance(10)):
		w.addAuth("ingress-auth", w.anyData())
	case n == 0:
		w.addAuth("forward-auth", w.anyData())
	case n == 1 && w.chance(15):
		w.addAuth("ingress-auth", w.anyData())
	case w.chance(15):
		w.setAuthReady(w.anyCluster(), pick(w, w.auths...), false)
	case w.chance(30):
		w.listApps(pick(w, w.auths...), w.anyApps()...)
	case w.chance(50):
		w.fillAuth(pick(w, w.auths...), w.anyData())
	default:
		w.removeAuth(pick(w, w.auths...))
	}
}

func (w *world) addAuth(endpoint string, content data) *auth {
	added := &auth{app: fmt.Sprint("auth", w.next()), endpoint: endpoint, apps: w.anyApps(), downIn: map[*cluster]bool{}}
	for _, c := range w.clusters() {
		w.must(c.SetUpstream(w.t.Context(), added.app, true))
	}
	app := sim.ScriptedArgs{Name: added.app, Provides: map[string]string{endpoint: "forward_auth"}}
	if endpoint == "ingress-auth" {
		app.Provides, app.Requires = nil, map[string]string{endpoint: "ingress-auth"}
	}
	added.relation = w.relate(app, endpoint)
	w.auths = append(w.auths, added)
	w.fillAuth(added, content)
	return added
}

func (w *world) setAuthReady(c *cluster, a *auth, ready bool) {
	w.tell("%s: the pod of %s is ready: %t", c.name, a.app, ready)
	a.downIn[c] = !ready
	w.must(c.SetUpstream(w.t.Context(), a.app, ready))
}

func (w *world) removeAuth(gone *auth) {
	w.unrelate(gone.app)
	w.auths = slices.DeleteFunc(w.auths, func(other *auth) bool { return other == gone })
	delete(w.told, gone.app)
}

func (w *world) fillAuth(a *auth, content data) {
	a.data, a.port = content, 1000+w.next()
	w.sendAuth(a)
}

// listApps changes a provider's app_names, and nothing else.
func (w *world) listApps(a *auth, apps ...string) {
	a.apps = append([]string{}, apps...)
	w.sendAuth(a)
}

func (w *world) sendAuth(a *auth) {
	w.tell("%s sends %s data, and lists %v", a.app, a.data, a.apps)
	apps, err := json.Marshal(a.apps)
	w.must(err)
	port := map[bool]int{true: 70000, false: a.port}[a.data == bad]
	bag := map[string]string{"decisions_address": fmt.Sprintf("http://%s.%s.svc:%d/check", a.app, w.home.Namespace, port), "app_names": string(apps)}
	if a.endpoint == "ingress-auth" {
		bag = map[string]string{"_supported_versions": "- v1", "data": fmt.Sprintf("{service: %s, port: %d, allowed-response-headers: [kubeflow-userid]}", a.app, port)}
	}
	w.send(a.relation, a.app, bag, a.data)
}

func (w *world) anyTLS() {
	mood := pick(w, "signs", "signs", "signs", "sleeps", "sleeps", "refuses", "babbles")
	newSecret := func() { w.newSecret(w.anyData(), w.chance(80)) }
	choices := []func(){newSecret}
	if w.secret != nil {
		choices = append(choices, w.resetSecret, w.resetSecret, func() { w.updateSecret(w.anyData()) })
	}
	if w.provider == nil {
		choices = append(choices, func() { w.addProvider(mood) })
	} else {
		choices = append(choices, w.removeProvider, w.revoke, func() { w.setMood(mood) }, func() { w.setMood(mood) })
	}
	pick(w, choices...)()
}

func (w *world) anyUnits() {
	live := slices.DeleteFunc(w.app().Units, func(u sim.UnitStatus) bool { return u.Life != "" })
	unit := pick(w, live...).Name
	switch n := w.rand.IntN(20); {
	case n < 6:
		w.scale(1 + w.rand.IntN(3))
	case n < 10:
		w.elect(unit)
	case n < 13 && len(w.app().Units) == len(live) && len(live) < 4:
		w.scale(len(live) + 1)
		w.elect(fmt.Sprint(rig.App, "/", len(live)))
	case n < 19:
		w.replacePod(unit, w.chance(50))
	default:
		w.replaceUnits()
	}
}

func (w *world) scale(units int) {
	w.tell("scale to %d", units)
	w.must(w.juju.Scale(rig.App, units))
}

func (w *world) elect(unit string) {
	w.tell("elect %s", unit)
	w.must(w.juju.SetLeader(unit))
}

func (w *world) replacePod(unit string, crash bool) {
	w.tell("replace the pod of %s, crash %t", unit, crash)
	delete(w.alarms, unit)
	w.must(w.juju.ReplacePod(unit, crash))
}

// replaceUnits goes through having no unit at all.
func (w *world) replaceUnits() {
	w.must(w.setOption("retain-on-remove", "true"))
	w.settle()
	w.scale(0)
	w.must(w.juju.Settle())
	w.scale(1)
	w.must(w.juju.SetConfig(sim.ConfigArgs{App: rig.App, Reset: []string{"retain-on-remove"}}))
}

func (w *world) anyTime() {
	w.advance(pick(w, 30*time.Second, 11*time.Minute, 3*time.Hour, 8*24*time.Hour, 21*24*time.Hour))
}

func (w *world) advance(d time.Duration) {
	w.tell("%s pass", d)
	w.juju.Advance(d)
}

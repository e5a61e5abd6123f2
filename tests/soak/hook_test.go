package soak

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// The invariants that hold after every hook.

// view is what Juju has shown one hook.
type view struct {
	leads bool        // and is not leaving
	auths []string    // relation IDs
	units map[int]int // how many each ingress relation has
}

func (v view) shows(web *web) bool {
	_, shown := v.units[web.relation]
	return shown
}

func (w *world) viewOf(c *sim.Context) view {
	list := func(tool string, args ...string) []string {
		_, out, _ := c.Call(tool, args, nil)
		return strings.Fields(string(out))
	}
	name := c.Getenv("JUJU_UNIT_NAME")
	unit := w.unit(func(u sim.UnitStatus) bool { return u.Name == name })
	v := view{leads: unit.Leader && unit.Life == "", units: map[int]int{}}
	v.auths = append(list("relation-ids", "forward-auth"), list("relation-ids", "ingress-auth")...)
	for _, id := range list("relation-ids", "ingress") {
		number, err := strconv.Atoi(strings.TrimPrefix(id, "ingress:"))
		w.must(err)
		v.units[number] = len(list("relation-list", "-r", id))
	}
	return v
}

func (w *world) judgeHook(v view, before map[*cluster]*rig.Rendered) {
	if !v.leads {
		if !maps.Equal(before, w.lookAtAll()) {
			w.failf("a unit that does not lead wrote to the cluster")
		}
		return
	}
	w.hear(v)
	limit := w.accessFor(v)
	for _, c := range w.clusters() {
		w.judgeServingNothing(c)
		if !c.front.outage().down {
			w.judgeAccess(c, limit)
		}
		if c == w.member && !w.listed {
			continue
		}
		w.judgeService(c, before[c].Service(w.serviceName()), w.look(c).Service(w.serviceName()))
		mayClose := w.mayClose(c, v, limit, before[c])
		w.judgeKeyKept(c, before[c], mayClose)
		if !mayClose {
			w.judgeRoutesKept(c, before[c])
			w.judgeWayKept(c, before[c])
		}
	}
}

// hear notes what the gateway has been told.
func (w *world) hear(v view) {
	w.resolveOptions()
	// A unit that has yet to meet its relations cannot tell which have gone, so their routes stay, each under its policies.
	if !w.says("waiting for Juju to list all ingress relations") {
		w.leaving = slices.DeleteFunc(w.leaving, func(web *web) bool { return !v.shows(web) })
	}
	w.resolveRoutes(v)
	for _, a := range w.auths {
		if slices.Contains(v.auths, a.id()) {
			w.told[a.app] = *a
		}
	}
}

// mayClose reports whether a hook had a reason to stop serving what a cluster served.
func (w *world) mayClose(c *cluster, v view, limit access, before *rig.Rendered) bool {
	// A relation that has been removed closes the gateway for as long as the unit is shown it.
	if limit.closed || slices.ContainsFunc(v.auths, w.removed) {
		return true
	}
	for _, config := range before.Configs {
		if limit.exceededBy(way{config: config}) != "" {
			return true
		}
	}
	// Without its Secret, nobody can tell whom Traefik lets through.
	_, known := before.Configs["traefik"]
	runsTraefik := slices.ContainsFunc(c.ways(before), func(way way) bool { return way.backend == "traefik" })
	if runsTraefik && !known && limit.restrictsRoutes() {
		return true
	}
	if _, serving := before.Configs[w.backend()]; serving && w.inexpressible() {
		return true
	}
	return w.tooWide(before) || slices.ContainsFunc(c.ways(before), func(way way) bool { return limit.exceededBy(way) != "" })
}

func (w *world) judgeService(c *cluster, before, after *corev1.Service) {
	switch {
	case before == nil || !w.runsProxy():
		return
	case after == nil || after.UID != before.UID || after.Spec.ClusterIP != before.Spec.ClusterIP:
		w.failf("%s: the Service was lost: %s is not the one it was", c.name, before.Name)
		return
	case after.Spec.Type == corev1.ServiceTypeLoadBalancer && rig.BalancerOf(after) != rig.BalancerOf(before):
		w.failf("%s: the Service lost its address %s", c.name, rig.BalancerOf(before))
	}
	if c == w.member {
		return // its node ports follow those at home
	}
	for _, old := range before.Spec.Ports {
		for _, port := range after.Spec.Ports {
			if port.Port == old.Port && port.NodePort != old.NodePort && port.NodePort != 0 && old.NodePort != 0 {
				w.failf("the Service lost its node port %d", old.NodePort)
			}
		}
	}
}

// judgeKeyKept checks that a hook took away no key that is still wanted.
func (w *world) judgeKeyKept(c *cluster, before *rig.Rendered, mayClose bool) {
	config, rendered := w.configOf(w.look(c))
	leaf := rig.Leaf(config.Chain)
	// A configuration that the charm cannot or need not write may be from before the key.
	current := !w.hindered(c) && !w.inexpressible()
	earlier, _ := w.configOf(before)
	takenAway := !mayClose && w.served != nil && w.served.Equal(rig.Leaf(earlier.Chain))
	switch {
	case leaf == nil && rendered && w.served != nil && (current || takenAway):
		w.failf("%s: the key was lost, though TLS has had a source ever since it was served", c.name)
	case leaf != nil && c == w.home && (w.served != nil && current || w.sourced(leaf)):
		w.served = leaf
	}
}

// judgeRoutesKept checks that a hook took away no route that is still wanted, and made none answer 503.
func (w *world) judgeRoutesKept(c *cluster, before *rig.Rendered) {
	had := []rig.Config{before.Configs[w.backend()]}
	for _, way := range c.ways(before) {
		if way.lasts() && way.config.Serves() {
			had = append(had, way.config)
		}
	}
	has := slices.Collect(maps.Values(w.look(c).Configs))
	if _, hadSecret := before.Configs["traefik"]; !hadSecret {
		for _, way := range c.ways(w.look(c)) {
			has = append(has, way.config) // pods go on serving a Secret that someone has deleted
		}
	}
	for where, wanted := range w.table(c == w.member) {
		wasThere := slices.ContainsFunc(had, func(config rig.Config) bool { return config.Routes[where].Port == wanted.Port })
		isThere := slices.ContainsFunc(has, func(config rig.Config) bool {
			route, there := config.Routes[where]
			return route.Serves() || there && !wanted.Serves()
		})
		if wasThere && !isThere && w.look(c) != before {
			w.failf("%s: the route %s was lost", c.name, where)
		}
	}
}

// judgeWayKept checks that a way in stays until the one that was asked for serves, and that another backend's stays as it was.
func (w *world) judgeWayKept(c *cluster, before *rig.Rendered) {
	working := slices.DeleteFunc(c.ways(before), func(old way) bool {
		return !old.lasts() || !old.addressed || !slices.ContainsFunc(slices.Collect(maps.Values(old.config.Routes)), rig.Route.Serves)
	})
	after := w.look(c)
	if len(working) == 0 || w.newWayServes(c, after) {
		return
	}
	kept := false
	for _, now := range c.ways(after) {
		for _, old := range working {
			if !now.lasts() || now.backend != old.backend || now.name != old.name {
				continue
			}
			kept = true
			if old.isControllers() && !w.runsProxy() {
				old.config.Chain, old.config.Key = now.config.Chain, now.config.Key // an Ingress and a Gateway share the Secret
			}
			if old.backend != w.backend() && !reflect.DeepEqual(now.config, old.config) {
				w.failf("%s: the old way in was changed: %s had %v, and has %v", c.name, old, old.config.Routes, now.config.Routes)
			}
		}
	}
	if !kept {
		w.failf("%s: the way in was lost: %s went before %s %s served", c.name, working[0], w.backend(), w.serviceName())
	}
}

func (a *auth) id() string { return fmt.Sprint(a.endpoint, ":", a.relation) }

func (w *world) removed(id string) bool {
	return !slices.ContainsFunc(w.auths, func(a *auth) bool { return id == a.id() })
}

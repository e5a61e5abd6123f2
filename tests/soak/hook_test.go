package soak

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// The invariants that hold after every hook.

// view is what Juju has shown one hook.
type view struct {
	leads bool     // and is not leaving
	auths []string // relation IDs
}

func (w *world) viewOf(c *sim.Context) (v view) {
	name := c.Getenv("JUJU_UNIT_NAME")
	unit := w.unit(func(u sim.UnitStatus) bool { return u.Name == name })
	v.leads = unit.Leader && unit.Life == ""
	for _, endpoint := range []string{"forward-auth", "ingress-auth"} {
		_, ids, _ := c.Call("relation-ids", []string{endpoint}, nil)
		v.auths = append(v.auths, strings.Fields(string(ids))...)
	}
	return v
}

func (w *world) judgeHook(v view, before, after *rig.Rendered) {
	if !v.leads {
		if before != after {
			w.failf("a unit that does not lead wrote to the cluster")
		}
	} else {
		w.hear(v)
	}
	for backend, config := range after.Configs {
		if config.Open && len(w.told) > 0 && !w.exposed {
			w.failf("open while auth is required: the %s configuration serves %v unchecked", backend, config.Routes)
		}
	}
	if v.leads {
		w.judgeService(before.Service(w.serviceName()), after.Service(w.serviceName()))
		w.judgeLosses(v, before, after)
	}
}

// hear notes what the gateway has been told.
func (w *world) hear(v view) {
	for name, text := range w.configured {
		if w.valid(name) {
			w.inForce[name] = text
		}
	}
	if w.exposed = false; w.is("require-auth", "true") {
		w.told["require-auth"] = true
	}
	for _, a := range w.auths {
		if slices.Contains(v.auths, fmt.Sprint(a.endpoint, ":", a.relation)) {
			w.told[a.app] = true
		}
	}
}

func (w *world) judgeService(before, after *corev1.Service) {
	switch {
	case before == nil || w.backend() == "ingress":
		return
	case after == nil || after.UID != before.UID || after.Spec.ClusterIP != before.Spec.ClusterIP:
		w.failf("the Service was lost: %s is not the one it was", before.Name)
		return
	case after.Spec.Type == corev1.ServiceTypeLoadBalancer && rig.BalancerOf(after) != rig.BalancerOf(before):
		w.failf("the Service lost its address %s", rig.BalancerOf(before))
	}
	for _, old := range before.Spec.Ports {
		for _, port := range after.Spec.Ports {
			if port.Port == old.Port && port.NodePort != old.NodePort && port.NodePort != 0 && old.NodePort != 0 {
				w.failf("the Service lost its node port %d", old.NodePort)
			}
		}
	}
}

// judgeLosses checks that a hook took away no route or key that is still wanted.
func (w *world) judgeLosses(v view, before, after *rig.Rendered) {
	config, rendered := after.Configs[w.backend()]
	leaf := rig.Leaf(config.Chain)
	switch {
	case leaf == nil && rendered && w.served != nil:
		w.failf("the key was lost, though TLS has had a source ever since it was served")
	case leaf != nil && (w.secret != nil || w.provider != nil) && (w.served != nil || w.sourced(leaf)):
		w.served = leaf
	}
	// A relation that has been removed closes the gateway for as long as the unit is shown it.
	if _, closed := w.authService(); closed || slices.ContainsFunc(v.auths, w.removed) {
		return
	}
	wanted, _ := w.table()
	for _, old := range before.Configs {
		for where, port := range old.Routes {
			if wanted[where] == port && config.Routes[where] == 0 {
				w.failf("the route %s was lost", where)
			}
		}
	}
}

func (w *world) removed(id string) bool {
	return !slices.ContainsFunc(w.auths, func(a *auth) bool { return id == fmt.Sprint(a.endpoint, ":", a.relation) })
}

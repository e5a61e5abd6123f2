package soak

import (
	"testing"

	"github.com/lintel/lintel/tests/internal/rig"
)

// TestSequences runs, under the soak's oracle, orders of events that chance seldom finds.
func TestSequences(t *testing.T) {
	tests := map[string]func(w *world){
		"closing takes away an Ingress that had an address": func(w *world) {
			w.configure("backend", "ingress")
			w.addWeb("v2", good)
			w.judge()
			w.configure("require-auth", "true")
		},
		"a revoked certificate is not replaced": func(w *world) {
			w.addProvider("signs")
			w.judge()
			w.setMood("sleeps")
			w.revoke()
			w.setMood("signs")
		},
		"auth comes while a change of name and backend has stalled": func(w *world) {
			w.configure("proxy-image", rig.MissingImage)
			w.configure("gateway-service-name", "front")
			w.configure("backend", "istio")
			w.judge()
			w.addAuth("forward-auth", good)
		},
		"auth returns to pods that were opened and then left behind": func(w *world) {
			first := w.addAuth("forward-auth", good)
			w.judge()
			w.configure("proxy-image", rig.MissingImage)
			w.removeAuth(first)
			w.judge()
			w.configure("backend", "istio")
			w.judge()
			w.addAuth("forward-auth", good)
		},
		"auth comes while a change of backend has stalled": func(w *world) {
			w.configure("proxy-image", rig.MissingImage)
			w.configure("backend", "istio")
			w.judge()
			w.addAuth("forward-auth", good)
		},
	}
	for name, sequence := range tests {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 1)
			w.configure("routes", twoRoutes)
			w.judge()
			sequence(w)
			w.judge()
			w.pass()
		})
	}
}

package soak

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/klog/v2"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
)

// alarm is what a unit's watcher would be waiting for.
type alarm struct {
	charm.Wake
	lookedAt map[*cluster]int // how many writes there had been when a cluster was last as seen
}

// soon is how far settling moves the clock to meet a timer.
const soon = 15 * time.Second

// settle runs hooks, watchers and controllers until none has anything to do.
func (w *world) settle() {
	retried := false
	for range 60 {
		w.must(w.juju.Settle())
		if w.failure != nil {
			return
		}
		if w.wake() || w.tick() || w.provide() || w.meetTimer() {
			retried = false
			continue
		}
		// A retry that changes nothing would be repeated for ever.
		if a := w.alarms[w.leader()]; a == nil || !a.Retry || retried {
			return
		}
		retried = true
		w.juju.Advance(time.Second)
		w.ring(w.leader())
	}
	w.failf("the model does not settle")
}

// stir lets a little happen, so that the next operation meets work half done.
func (w *world) stir() {
	for range w.rand.IntN(5) {
		switch w.rand.IntN(5) {
		case 0:
			w.tick()
		case 1, 2:
			w.wake()
		default:
			w.juju.Step()
		}
	}
}

func (w *world) tick() (changed bool) {
	for _, c := range w.clusters() {
		ticked, err := c.Tick(w.t.Context(), w.look(c))
		w.must(err)
		changed = changed || ticked
	}
	return changed
}

func (w *world) meetTimer() bool {
	a := w.alarms[w.leader()]
	if a == nil || a.At.IsZero() || a.At.Sub(w.juju.Now()) > soon {
		return false
	}
	w.juju.Advance(a.At.Sub(w.juju.Now()))
	return true
}

// wake does the watchers' work, and reports whether any of them rang.
func (w *world) wake() (rang bool) {
	for _, unit := range slices.Sorted(maps.Keys(w.alarms)) {
		if a := w.alarms[unit]; !a.At.IsZero() && !a.At.After(w.juju.Now()) || w.differs(a) {
			w.ring(unit)
			rang = true
		}
	}
	return rang
}

func (w *world) ring(unit string) {
	_, err := w.juju.Exec(w.t.Context(), unit, "JUJU_DISPATCH_PATH=hooks/lintel-wake ./dispatch")
	w.must(err)
}

// fire runs a hook after those that the unit is owed.
func (w *world) fire(unit, hook string) sim.Run {
	run, err := w.juju.Fire(w.t.Context(), sim.FireArgs{Unit: unit, Hook: hook})
	w.must(err)
	return run
}

// differs reports whether any cluster is no longer as the unit saw it.
func (w *world) differs(a *alarm) bool {
	if a.Seen == nil {
		return false
	}
	var views []json.RawMessage
	w.must(json.Unmarshal(a.Seen, &views))
	for _, view := range views {
		c := w.home
		if bytes.Contains(view, []byte(w.member.door.URL)) {
			c = w.member
		}
		writes := len(c.front.written())
		switch {
		case c.front.outage().down:
			return true // as the watcher would find after two tries, which take a second
		case a.lookedAt[c] == writes:
		case w.watcherWakes(c, view):
			return true
		}
		a.lookedAt[c] = writes
	}
	return false
}

// watcherWakes asks the charm's own watcher about its view of one cluster. The answer is
// yes when the watcher returns, and no once it has compared every query and begun to watch it.
func (w *world) watcherWakes(c *cluster, view []byte) bool {
	var queries struct{ Sightings []json.RawMessage }
	if err := json.Unmarshal(view, &queries); err != nil || len(queries.Sightings) == 0 {
		w.failf("cannot count the queries in %s", view)
		return false
	}
	ctx, cancel := context.WithCancel(klog.NewContext(w.t.Context(), klog.Logger{})) // client-go would log each read that is cut short
	var watches atomic.Int32
	// A server of its own counts no request that an earlier watcher left behind. It has
	// no TLS even for the member, as a handshake for each query would take a third of the soak's time.
	server := w.serve("watcher", func(rw http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("watch") {
			c.front.ServeHTTP(rw, r)
			return
		}
		if int(watches.Add(1)) == len(queries.Sightings) {
			cancel()
		}
		<-r.Context().Done()
	})
	seen := "[" + strings.ReplaceAll(string(view), c.door.URL, server.URL) + "]"
	defer server.Close()
	defer server.CloseClientConnections()
	defer cancel()
	err := gateway.New().Cluster.Wait(ctx, hooks.Env{"KUBECONFIG=" + filepath.Join(w.dir, "watcher")}, []byte(seen))
	if ctx.Err() != nil {
		return false
	}
	w.must(err)
	return true
}

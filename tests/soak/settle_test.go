package soak

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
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
	lookedAt int // how many writes there had been when the cluster was last as seen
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

func (w *world) tick() bool {
	changed, err := w.home.Tick(w.t.Context(), w.look())
	w.must(err)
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

// differs asks the charm's own watcher whether the cluster is as the unit saw
// it. The answer is yes when the watcher returns, and no once it has compared
// every query and begun to watch it.
func (w *world) differs(a *alarm) bool {
	writes := len(w.front.written())
	if a.Seen == nil || a.lookedAt == writes {
		return false
	}
	var views []struct{ Sightings []json.RawMessage }
	if err := json.Unmarshal(a.Seen, &views); err != nil || len(views) != 1 {
		w.failf("cannot count the queries in %s", a.Seen)
		return false
	}
	ctx, cancel := context.WithCancel(klog.NewContext(w.t.Context(), klog.Logger{})) // client-go would log each read that is cut short
	var watches atomic.Int32
	server := w.serve(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("watch") {
			w.front.ServeHTTP(rw, r)
			return
		}
		if int(watches.Add(1)) == len(views[0].Sightings) {
			cancel()
		}
		<-r.Context().Done()
	}), "watcher")
	defer server.Close()
	defer server.CloseClientConnections()
	defer cancel()
	err := gateway.New().Cluster.Wait(ctx, hooks.Env{"KUBECONFIG=" + filepath.Join(w.dir, "watcher")}, a.Seen)
	if ctx.Err() != nil {
		a.lookedAt = writes
		return false
	}
	w.must(err)
	return true
}

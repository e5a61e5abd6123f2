package charmtest

import (
	"fmt"
	"sync"
)

// call identifies one call to Juju or Kubernetes in a way that holds from run to run.
type call struct {
	unit, what string
	nth        int // among the unit's calls of the same description
}

// sighted is a call of a run without failures.
type sighted struct {
	call
	hook  string
	run   int // counts the hooks
	write bool
}

func (s sighted) String() string { return fmt.Sprintf("%s in %s on %s", s.what, s.hook, s.unit) }

// injector records calls, and decides which of them fail. The proxy's
// goroutines use it too.
type injector struct {
	mu         sync.Mutex
	unit, hook string
	run        int
	counts     map[call]int
	calls      []sighted
	planned    map[call]bool // each is deleted as it strikes
	struck     []string
	before     int // len(struck) at the start of the hook
	recovered  int // len(struck) at the last takeFresh
}

func (f *injector) lock() func() {
	f.mu.Lock()
	return f.mu.Unlock
}

func (f *injector) begin(unit, hook string) {
	defer f.lock()()
	f.unit, f.hook, f.before = unit, hook, len(f.struck)
	f.run++
}

// end returns the calls that failed in the hook.
func (f *injector) end() []string {
	defer f.lock()()
	return f.struck[f.before:]
}

// strikes notes a call, and reports whether it is to fail.
func (f *injector) strikes(what string, write bool) bool {
	defer f.lock()()
	if f.counts == nil {
		f.counts = map[call]int{}
	}
	kind := call{unit: f.unit, what: what}
	f.counts[kind]++
	c := call{f.unit, what, f.counts[kind]}
	f.calls = append(f.calls, sighted{c, f.hook, f.run, write})
	if !f.planned[c] {
		return false
	}
	delete(f.planned, c)
	f.struck = append(f.struck, what)
	return true
}

// disarm ends the failures, and returns the calls so far and the planned ones that never came.
func (f *injector) disarm() (calls []sighted, missed map[call]bool) {
	defer f.lock()()
	missed, f.planned = f.planned, nil
	return f.calls, missed
}

func (f *injector) history() []sighted {
	defer f.lock()()
	return f.calls
}

func (f *injector) count() int {
	defer f.lock()()
	return len(f.struck)
}

func (f *injector) used() bool { return f.count() > 0 }

// takeFresh reports whether a call has failed since it was last asked.
func (f *injector) takeFresh() bool {
	defer f.lock()()
	fresh := len(f.struck) > f.recovered
	f.recovered = len(f.struck)
	return fresh
}

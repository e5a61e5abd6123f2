package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

var errClosed = errors.New("cannot reach the model: it is closed")

// Model is one Juju model with its controller and unit agents.
type Model struct {
	opts    Options
	v4      bool
	ctx     context.Context // ends when the model closes
	cancel  context.CancelFunc
	workers sync.WaitGroup

	// mu guards everything below and all that it points to. It is released while
	// a charm, the Runtime or the Substrate runs.
	mu      sync.Mutex
	order   *rand.Rand // for hook orders and timers
	ids     *rand.Rand // for identifiers, so that making one changes no order
	clock   time.Time  // of a stepwise model
	changed chan struct{}
	config  map[string]string
	tempDir string

	apps      map[string]*application
	deploying map[string]bool
	agents    []*unit // the units that run hooks, oldest first
	relations map[int]*relation
	secrets   map[string]*secret
	labels    map[ownerLabel]*secret
	secretDue time.Time // no secret rotates or expires before this
	tasks     map[string]*task
	faults    []*fault
	networks  map[string]Network
	log       []LogEntry
	history   []Run

	chores     []func() error // calls to the Substrate, in order
	doingChore bool
	wake       chan struct{} // of the controller's goroutine

	last struct{ relation, task, storage, secret, pod, service, log, event int }
}

// New returns an empty model. Close it when done.
func New(opts Options) *Model {
	opts.Name, opts.Version = cmp.Or(opts.Name, "test"), cmp.Or(opts.Version, Juju36)
	m := &Model{
		opts:      opts,
		v4:        strings.HasPrefix(opts.Version, "4"),
		order:     rand.New(rand.NewPCG(opts.Seed, 1)),
		ids:       rand.New(rand.NewPCG(opts.Seed, 2)),
		clock:     opts.Start,
		config:    maps.Clone(modelDefaults),
		apps:      map[string]*application{},
		deploying: map[string]bool{},
		relations: map[int]*relation{},
		secrets:   map[string]*secret{},
		labels:    map[ownerLabel]*secret{},
		tasks:     map[string]*task{},
		networks:  map[string]Network{},
		wake:      make(chan struct{}, 1),
	}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	if m.clock.IsZero() {
		m.clock = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	if opts.UUID == "" {
		hex := func(n int) string { return m.randomText("0123456789abcdef", n) }
		m.opts.UUID = fmt.Sprintf("%s-%s-4%s-8%s-%s", hex(8), hex(4), hex(3), hex(3), hex(12))
	}
	if opts.Concurrent {
		m.workers.Go(m.runController)
	}
	return m
}

// Close stops the agents and every pod. It runs no hook.
func (m *Model) Close() {
	m.mu.Lock()
	m.cancel()
	m.mu.Unlock()
	m.workers.Wait()

	defer m.change()()
	for _, u := range slices.Clone(m.agents) {
		u.stopPod(true)
	}
	if m.tempDir != "" {
		m.report(os.RemoveAll(m.tempDir))
	}
}

// look locks the model, and returns the function that unlocks it.
func (m *Model) look() func() {
	m.mu.Lock()
	return m.mu.Unlock
}

// change is like look, but unlocking also has the agents look for work.
func (m *Model) change() func() {
	m.mu.Lock()
	return func() {
		m.wakeAll()
		m.mu.Unlock()
	}
}

// unlocked runs something slow without the lock that the caller holds.
func (m *Model) unlocked(f func()) {
	m.mu.Unlock()
	defer m.mu.Lock()
	f()
}

func (m *Model) wakeAll() {
	m.notify()
	if m.opts.Concurrent {
		signal(m.wake)
		for _, u := range m.agents {
			signal(u.wake)
		}
	}
}

func signal(ch chan struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}

func (m *Model) notify() {
	if m.changed != nil {
		close(m.changed)
		m.changed = nil
	}
}

// Changed returns a channel that is closed at the next change to the model or
// its log. Call it before looking, so as to miss nothing.
func (m *Model) Changed() <-chan struct{} {
	defer m.look()()
	return m.nextChange()
}

func (m *Model) nextChange() chan struct{} {
	if m.changed == nil {
		m.changed = make(chan struct{})
	}
	return m.changed
}

// Now returns the model's time.
func (m *Model) Now() time.Time {
	defer m.look()()
	return m.now()
}

func (m *Model) now() time.Time {
	if m.opts.Concurrent {
		return time.Now()
	}
	return m.clock
}

// due reports whether a timer is set and has run out.
func (m *Model) due(t time.Time) bool { return !t.IsZero() && !t.After(m.now()) }

// jittered returns the time d from now, give or take a fifth.
func (m *Model) jittered(d time.Duration) time.Time {
	return m.now().Add(time.Duration(float64(d) * (0.8 + 0.4*m.order.Float64())))
}

func (m *Model) randomText(alphabet string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[m.ids.IntN(len(alphabet))]
	}
	return string(text)
}

// inventAddress returns the next address of a range that is never routed.
func inventAddress(prefix string, counter *int) string {
	*counter++
	return fmt.Sprintf("%s.%d.%d", prefix, *counter/250%256, *counter%250+1)
}

func (m *Model) app(name string) (*application, error) {
	if a, ok := m.apps[name]; ok {
		return a, nil
	}
	return nil, fmt.Errorf("application %q not found", name)
}

// liveApp finds an application that is not being removed.
func (m *Model) liveApp(name string) (*application, error) {
	a, err := m.app(name)
	if err == nil && a.dying {
		return nil, fmt.Errorf("application %q is not alive", name)
	}
	return a, err
}

// agent finds a unit that runs hooks.
func (m *Model) agent(name string) (*unit, error) {
	app, number, _ := strings.Cut(name, "/")
	if a, ok := m.apps[app]; ok {
		for _, u := range a.units {
			if u.name != name && (number != "leader" || u != a.leader) {
				continue
			}
			if a.scripted {
				return nil, fmt.Errorf("unit %q is scripted and has no agent", name)
			}
			return u, nil
		}
	}
	return nil, fmt.Errorf("unit %q not found", name)
}

// withAgent runs f on a unit as one change to the model.
func (m *Model) withAgent(name string, f func(*unit) error) error {
	defer m.change()()
	u, err := m.agent(name)
	if err != nil {
		return err
	}
	return f(u)
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

// copyOf returns a copy that is never nil.
func copyOf[K comparable, V any](m map[K]V) map[K]V {
	out := make(map[K]V, len(m))
	maps.Copy(out, m)
	return out
}

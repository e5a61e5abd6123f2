package sim

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// storage is one volume of a unit. It is a real folder, but not at the
// location that the charm declares: nothing is mounted.
type storage struct {
	id, name, kind, location string
	announced                bool // storage-attached has run
}

// provideStorage gives the unit as many volumes as its charm needs.
func (u *unit) provideStorage() {
	declared := u.charm.Meta.Storage
	for _, name := range sortedKeys(declared) {
		u.addStorage(name, declared[name].Min-u.countStorage(name))
	}
}

func (u *unit) countStorage(name string) (n int) {
	for _, s := range u.storage {
		if s.name == name {
			n++
		}
	}
	return n
}

func (u *unit) addStorage(name string, count int) {
	for range count {
		number := strconv.Itoa(u.m.last.storage)
		u.m.last.storage++
		dir, err := u.makeDir("storage", name, number)
		u.m.report(err)
		u.storage = append(u.storage, &storage{id: name + "/" + number, name: name, kind: u.charm.Meta.Storage[name].Type, location: dir})
	}
}

// nextStorage returns a volume that is owed a hook.
func (u *unit) nextStorage() *storage {
	for _, s := range u.storage {
		if u.dying && s.announced || !u.dying && u.started && !s.announced {
			return s
		}
	}
	return nil
}

func (u *unit) runStorageHook() {
	s := u.nextStorage()
	h := s.hook("attached")
	h.done = func() { s.announced = true }
	if u.dying {
		h = s.hook("detaching")
		h.done = func() { u.storage = without(u.storage, s) }
	}
	u.runHook(h)
}

func (s *storage) hook(kind string) *hook {
	return &hook{name: s.name + "-storage-" + kind, storage: s, env: []string{
		"JUJU_STORAGE_ID=" + s.id, "JUJU_STORAGE_LOCATION=" + s.location, "JUJU_STORAGE_KIND=" + s.kind,
	}}
}

func storageList(c *call) error {
	if err := c.atMost(1); err != nil {
		return err
	}
	ids := []string{}
	for _, s := range c.unit.storage {
		if (c.arg(0) == "" || c.arg(0) == s.name) && (s.announced || s == c.hook.storage) {
			ids = append(ids, s.id)
		}
	}
	return c.print(ids)
}

func storageGet(c *call) error {
	s := c.hook.storage
	if id, ok := c.flags["s"]; ok {
		s = nil
		for _, candidate := range c.unit.storage {
			if candidate.id == id {
				s = candidate
			}
		}
		if s == nil {
			return usagef("invalid value %q for option -s: storage not found", id)
		}
	}
	if s == nil {
		return usagef("no storage instance specified")
	}
	if err := c.atMost(1); err != nil {
		return err
	}
	values := map[string]string{"kind": s.kind, "location": s.location}
	if len(c.args) == 0 {
		return c.print(values)
	}
	if value, ok := values[c.arg(0)]; ok {
		return c.print(value)
	}
	return fmt.Errorf("invalid storage attribute %q", c.arg(0))
}

func storageAdd(c *call) error {
	if len(c.args) == 0 {
		return usagef("storage add requires a storage directive")
	}
	counts := copyOf(c.pending.storage)
	for _, arg := range c.args {
		name, text, hasCount := strings.Cut(arg, "=")
		count, err := strconv.Atoi(text)
		if !hasCount {
			count = 1
		} else if err != nil || count < 1 {
			return usagef("only count can be specified for %q", name)
		}
		counts[name] += count
	}
	c.pending.storage = counts
	return nil
}

func (c *Context) checkStorage() error {
	for _, name := range sortedKeys(c.pending.storage) {
		declared, ok := c.unit.charm.Meta.Storage[name]
		if !ok {
			return fmt.Errorf("charm storage %q not found", name)
		}
		if total := c.unit.countStorage(name) + c.pending.storage[name]; declared.Max >= 0 && total > declared.Max {
			return fmt.Errorf("charm storage %q: at most %d instances supported, %d specified", name, declared.Max, total)
		}
		if c.unit.dying {
			return errors.New("cannot add storage: unit is not alive")
		}
	}
	return nil
}

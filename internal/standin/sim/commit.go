package sim

import (
	"cmp"
	"errors"
	"fmt"
)

const (
	maxBagSize   = 16 << 20
	maxStateSize = 2 << 20
)

var (
	errNotLeader  = errors.New("this unit is not the leader")
	errPermission = errors.New("permission denied")
)

// pending holds the writes that take effect when a run is committed.
type pending struct {
	bagOrder []*bagWrite
	bags     map[*bag]*bagWrite
	state    map[string]string // all of it; nil if untouched
	ports    map[openPort]bool // likewise
	storage  map[string]int

	secretOrder  []*secretWrite
	secrets      map[string]*secretWrite // by ID
	secretLabels map[string]*secretWrite
}

type bagWrite struct {
	end     *relationEnd
	bag     *bag
	changes map[string]string
}

// commit applies every pending write, or none.
func (c *Context) commit() error {
	u, p := c.unit, &c.pending
	if err := cmp.Or(c.checkBags(), c.checkStorage(), c.checkSecrets()); err != nil {
		return err
	}
	if size(p.state) > maxStateSize {
		return fmt.Errorf("max allowed size (%d) exceeded for charm state", maxStateSize)
	}
	for _, w := range p.bagOrder {
		w.bag.update(w.changes)
		w.end.other.changed()
	}
	if p.state != nil {
		u.state = p.state
	}
	if p.ports != nil {
		u.ports = p.ports
		u.app.publishPorts()
	}
	for _, name := range sortedKeys(p.storage) {
		u.addStorage(name, p.storage[name])
	}
	for _, w := range p.secretOrder {
		w.apply(u)
	}
	return nil
}

func (c *Context) checkBags() error {
	for _, w := range c.pending.bagOrder {
		switch {
		case w.end.relation.forgotten:
			return errPermission
		case w.bag == &w.end.appBag && !c.unit.isLeader():
			return fmt.Errorf("cannot write the application settings of relation %q: %w", w.end.relation, errNotLeader)
		case size(merged(w.bag.data, w.changes)) > maxBagSize:
			return fmt.Errorf("max allowed size (%d) exceeded for the settings of relation %q", maxBagSize, w.end.relation)
		}
	}
	return nil
}

func size(data map[string]string) (n int) {
	for key, value := range data {
		n += len(key) + len(value)
	}
	return n
}

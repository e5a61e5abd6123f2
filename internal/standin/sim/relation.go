package sim

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

type relation struct {
	m          *Model
	id         int
	ends       [2]*relationEnd // requirer and provider; one end twice for peers
	dying      bool
	dyingSince int // the model's event count when it began to die
	gone       bool
	forgotten  bool
}

// relationEnd is one application's side of a relation.
type relationEnd struct {
	relation *relation
	other    *relationEnd
	app      *application
	endpoint charmmeta.Endpoint
	appBag   bag
	unitBags map[string]*bag // of every unit that ever entered
	present  map[string]bool // the units that the other side should see
	inScope  []*membership   // the agents that have entered and not yet left
}

// bag is a databag. Its map is replaced, never changed, so readers may keep it.
type bag struct {
	data    map[string]string
	version int
}

// merged returns data after changes, in which an empty value deletes its key.
func merged(data, changes map[string]string) map[string]string {
	out := copyOf(data)
	for key, value := range changes {
		if value == "" {
			delete(out, key)
		} else {
			out[key] = value
		}
	}
	return out
}

func (b *bag) update(changes map[string]string) {
	if data := merged(b.data, changes); !maps.Equal(data, b.data) {
		b.data = data
		b.version++
	}
}

// String returns the relation's key, as Juju's messages show it.
func (r *relation) String() string {
	if r.ends[0].isPeer() {
		return r.ends[0].String()
	}
	return r.ends[0].String() + " " + r.ends[1].String()
}

func (r *relation) sides() []*relationEnd {
	if r.ends[0].isPeer() {
		return r.ends[:1]
	}
	return r.ends[:]
}

// String returns "app:endpoint".
func (e *relationEnd) String() string { return e.app.name + ":" + e.endpoint.Name }

func (e *relationEnd) isPeer() bool { return e.endpoint.Role == charmmeta.Peer }

// tag is the relation's ID as hook tools print it.
func (e *relationEnd) tag() string { return fmt.Sprintf("%s:%d", e.endpoint.Name, e.relation.id) }

// changed has the agents on this side work out what they owe.
func (e *relationEnd) changed() {
	for _, ms := range e.inScope {
		ms.review()
	}
}

func (m *Model) addRelation(requirer, provider *relationEnd) *relation {
	r := &relation{m: m, id: m.last.relation, ends: [2]*relationEnd{requirer, provider}}
	m.last.relation++
	m.relations[r.id] = r
	requirer.other, provider.other = provider, requirer
	for _, end := range r.sides() {
		end.relation, end.unitBags, end.present = r, map[string]*bag{}, map[string]bool{}
		end.app.ends = append(end.app.ends, end)
		for _, u := range end.app.units {
			u.invite(end)
		}
	}
	return r
}

// invite tells a unit of a relation. A scripted unit enters at once, an agent
// when it gets to it.
func (u *unit) invite(end *relationEnd) {
	switch {
	case u.dying || end.relation.dying:
	case u.app.scripted:
		end.admit(u)
	default:
		u.invitations = append(u.invitations, end)
	}
}

// admit gives a unit its databag and shows it to the other side.
func (e *relationEnd) admit(u *unit) {
	network := u.network()
	data := map[string]string{"egress-subnets": strings.Join(network.EgressSubnets, ",")}
	if len(network.IngressAddresses) > 0 {
		data["ingress-address"] = network.IngressAddresses[0]
		if !u.m.v4 {
			data["private-address"] = network.IngressAddresses[0]
		}
	}
	b := &bag{data: merged(nil, data), version: 1}
	if earlier := e.unitBags[u.name]; earlier != nil {
		b.version += earlier.version
	}
	e.unitBags[u.name], e.present[u.name] = b, true
	e.other.changed()
}

func (r *relation) destroy() {
	if r.dying {
		return
	}
	r.m.last.event++
	r.dying, r.dyingSince = true, r.m.last.event
	for _, end := range r.sides() {
		end.changed()
	}
	r.reap()
}

// reap deletes a dying relation once every agent has left it.
func (r *relation) reap() {
	if !r.dying || len(r.ends[0].inScope)+len(r.ends[1].inScope) > 0 {
		return
	}
	r.gone = true
	delete(r.m.relations, r.id)
	for _, end := range r.sides() {
		end.app.ends = without(end.app.ends, end)
		end.app.reap()
	}
}

// bagOf finds the databag of an application or a unit, and the side it is on.
func (r *relation) bagOf(owner string) (*relationEnd, *bag) {
	for _, end := range r.ends {
		if end.app.name == owner {
			return end, &end.appBag
		}
		if b, ok := end.unitBags[owner]; ok {
			return end, b
		}
	}
	return nil, nil
}

func (m *Model) findBag(id int, owner string) (*relationEnd, *bag, error) {
	r, ok := m.relations[id]
	if !ok {
		return nil, nil, fmt.Errorf("relation %d not found", id)
	}
	end, b := r.bagOf(owner)
	if b == nil {
		return nil, nil, fmt.Errorf("cannot find the databag of %q: it has not entered relation %q", owner, r)
	}
	return end, b, nil
}

// RelationData returns the databag of an application or a unit.
func (m *Model) RelationData(id int, owner string) (map[string]string, error) {
	defer m.look()()
	_, b, err := m.findBag(id, owner)
	if err != nil {
		return nil, err
	}
	return copyOf(b.data), nil
}

// SetRelationData merges data into the databag of an application or a unit, as
// if it had written it. An empty value deletes its key.
func (m *Model) SetRelationData(id int, owner string, data map[string]string) error {
	defer m.change()()
	end, b, err := m.findBag(id, owner)
	if err != nil {
		return err
	}
	b.update(data)
	end.other.changed()
	return nil
}

// ForgetRelation makes the controller deny a relation that agents still list,
// as after a forced removal. [Model.RemoveRelation] then lets them catch up.
func (m *Model) ForgetRelation(id int) error {
	defer m.change()()
	r, ok := m.relations[id]
	if !ok {
		return fmt.Errorf("relation %d not found", id)
	}
	r.forgotten = true
	return nil
}

// visibleEnds lists the application's relations that the controller still knows.
func (a *application) visibleEnds() []*relationEnd {
	return slices.DeleteFunc(slices.Clone(a.ends), func(e *relationEnd) bool { return e.relation.forgotten })
}

package sim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

// jujuInfo is the endpoint that every application has without declaring it.
var jujuInfo = charmmeta.Endpoint{Name: "juju-info", Role: charmmeta.Provider, Interface: "juju-info", Scope: "global"}

// Integrate relates two applications, each given as "app" or "app:endpoint",
// and returns the relation's ID.
func (m *Model) Integrate(a, b string) (id int, err error) {
	defer m.change()()
	requirer, provider, err := m.inferEnds(a, b)
	if err != nil {
		return 0, err
	}
	if err := checkNewRelation(requirer, provider); err != nil {
		return 0, fmt.Errorf("cannot add relation \"%s %s\": %w", requirer, provider, err)
	}
	return m.addRelation(requirer, provider).id, nil
}

func checkNewRelation(requirer, provider *relationEnd) error {
	if old := findRelation(requirer, provider); old != nil && old.dying {
		return fmt.Errorf("relation %s is dying, but not yet removed (already exists)", old)
	} else if old != nil {
		return fmt.Errorf("relation %s (already exists)", old)
	}
	for _, end := range []*relationEnd{requirer, provider} {
		limit := end.endpoint.Limit
		switch {
		case end.app.dying:
			return fmt.Errorf("application %q is not alive", end.app.name)
		case end.endpoint.Scope == "container":
			return errors.New("container scoped relation requires at least one subordinate application")
		case limit > 0 && len(end.app.endsOf(end.endpoint.Name)) >= limit:
			return fmt.Errorf("establishing a new relation for %s would exceed its maximum relation limit of %d", end, limit)
		}
	}
	return nil
}

// RemoveRelation starts the teardown of a relation.
func (m *Model) RemoveRelation(a, b string) error {
	defer m.change()()
	r, err := m.relationBetween(a, b)
	if err != nil {
		return err
	}
	if r.ends[0].isPeer() {
		return fmt.Errorf("cannot remove relation %q: it is a peer relation", r)
	}
	r.destroy()
	return nil
}

// FindRelation returns the ID of the relation between two endpoints. For a peer
// relation, give the same one twice.
func (m *Model) FindRelation(a, b string) (id int, err error) {
	defer m.look()()
	r, err := m.relationBetween(a, b)
	if err != nil {
		return 0, err
	}
	return r.id, nil
}

func (m *Model) relationBetween(a, b string) (*relation, error) {
	pairs, err := m.matchEnds(a, b)
	if err != nil {
		return nil, err
	}
	var found []*relation
	for _, pair := range pairs {
		if r := findRelation(pair[0], pair[1]); r != nil {
			found = append(found, r)
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("relation \"%s %s\" not found", a, b)
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("ambiguous relation: \"%s %s\" could refer to %q; name the endpoints", a, b, found)
}

func findRelation(a, b *relationEnd) *relation {
	if len(a.app.ends) > len(b.app.ends) {
		a, b = b, a
	}
	for _, end := range a.app.ends {
		if end.endpoint.Name == a.endpoint.Name && end.other.app == b.app && end.other.endpoint.Name == b.endpoint.Name {
			return end.relation
		}
	}
	return nil
}

func (m *Model) inferEnds(a, b string) (requirer, provider *relationEnd, err error) {
	pairs, err := m.matchEnds(a, b)
	if err != nil {
		return nil, nil, err
	}
	pairs = slices.DeleteFunc(pairs, func(p [2]*relationEnd) bool { return p[0].app == p[1].app })
	if explicit := slices.DeleteFunc(slices.Clone(pairs), func(p [2]*relationEnd) bool { return p[1].endpoint == jujuInfo }); len(explicit) > 0 {
		pairs = explicit
	}
	switch len(pairs) {
	case 0:
		return nil, nil, fmt.Errorf("no relations found between %q and %q: one must require an interface that the other provides", a, b)
	case 1:
		return pairs[0][0], pairs[0][1], nil
	}
	var choices []string
	for _, p := range pairs {
		choices = append(choices, fmt.Sprintf("\"%s %s\"", p[0], p[1]))
	}
	return nil, nil, fmt.Errorf("ambiguous relation: \"%s %s\" could refer to %s", a, b, strings.Join(choices, "; "))
}

// matchEnds lists the pairs of endpoints that fit each other, requirer first.
func (m *Model) matchEnds(a, b string) ([][2]*relationEnd, error) {
	left, err := m.candidateEnds(a)
	if err != nil {
		return nil, err
	}
	right, err := m.candidateEnds(b)
	if err != nil {
		return nil, err
	}
	var pairs [][2]*relationEnd
	for _, l := range left {
		for _, r := range right {
			switch roles := [2]charmmeta.Role{l.endpoint.Role, r.endpoint.Role}; {
			case l.endpoint.Interface != r.endpoint.Interface:
			case roles == [2]charmmeta.Role{charmmeta.Provider, charmmeta.Requirer}:
				pairs = append(pairs, [2]*relationEnd{r, l})
			case roles == [2]charmmeta.Role{charmmeta.Requirer, charmmeta.Provider},
				l.isPeer() && l.app == r.app && l.endpoint == r.endpoint:
				pairs = append(pairs, [2]*relationEnd{l, r})
			}
		}
	}
	return pairs, nil
}

func (m *Model) candidateEnds(spec string) ([]*relationEnd, error) {
	name, wanted, _ := strings.Cut(spec, ":")
	a, err := m.app(name)
	if err != nil {
		return nil, err
	}
	endpoints := copyOf(a.charm.Meta.Endpoints)
	endpoints[jujuInfo.Name] = jujuInfo
	var ends []*relationEnd
	for _, name := range sortedKeys(endpoints) {
		if wanted == "" || wanted == name {
			ends = append(ends, &relationEnd{app: a, endpoint: endpoints[name]})
		}
	}
	if len(ends) == 0 {
		return nil, fmt.Errorf("application %q has no %q relation", name, wanted)
	}
	return ends, nil
}

func (a *application) endsOf(endpoint string) []*relationEnd {
	var ends []*relationEnd
	for _, end := range a.ends {
		if end.endpoint.Name == endpoint {
			ends = append(ends, end)
		}
	}
	return ends
}

func (a *application) addPeerRelations() {
	endpoints := a.charm.Meta.Endpoints
	for _, name := range sortedKeys(endpoints) {
		alive := slices.ContainsFunc(a.endsOf(name), func(end *relationEnd) bool { return !end.relation.dying })
		if endpoints[name].Role == charmmeta.Peer && !alive {
			end := &relationEnd{app: a, endpoint: endpoints[name]}
			a.m.addRelation(end, end)
		}
	}
}

package charmtest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
)

// Relation is a relation as data: a remote application for [Model.Relate], or a part of a [State].
type Relation struct {
	// Endpoint is the charm's own, from metadata.yaml.
	Endpoint string

	// App names the other application, and is "remote-" and the endpoint if
	// empty. Among peers it must stay empty, and AppData is the shared databag.
	App     string
	AppData hooks.Databag
	// UnitData has an entry for each unit at the other end. Nil stands for one
	// unit that has written nothing, and among peers for none.
	UnitData []hooks.Databag

	// What the charm has written, for its application and for the unit.
	OwnAppData, OwnUnitData hooks.Databag
}

// Integrate relates two deployed applications, each given as "app" or
// "app:endpoint", and returns the relation's number.
func (m *Model) Integrate(a, b string) (relation int) {
	m.t.Helper()
	m.do("integrate "+a+" "+b, func() (err error) {
		relation, err = m.sim.Integrate(a, b)
		return err
	})
	return relation
}

// Relate deploys an application without code, relates it to app, writes its
// databags, and returns the relation's number. Its endpoint has the same name as app's.
func (m *Model) Relate(app string, r Relation) int {
	m.t.Helper()
	a, ok := m.apps[app]
	if !ok {
		m.must(fmt.Errorf("cannot relate to %q: deploy it first", app))
	}
	m.must(declared("endpoint", r.Endpoint, a.meta.Endpoints))
	endpoint := a.meta.Endpoints[r.Endpoint]
	switch {
	case endpoint.Role == charmmeta.Peer:
		m.must(fmt.Errorf("cannot script the peers of %s: they run the charm too; use Scale", app))
	case r.OwnAppData != nil || r.OwnUnitData != nil:
		m.must(fmt.Errorf("cannot script what %s writes itself; leave OwnAppData and OwnUnitData empty", app))
	case endpoint.Role == charmmeta.Provider:
		endpoint.Role = charmmeta.Requirer
	default:
		endpoint.Role = charmmeta.Provider
	}
	endpoint.Limit = 0

	name := r.remote()
	meta := &charmmeta.Charm{Metadata: charmmeta.Metadata{Name: name, Endpoints: map[string]charmmeta.Endpoint{r.Endpoint: endpoint}}}
	m.deploy(&application{App: App{Name: name, Units: len(r.UnitData)}, meta: meta})
	if r.UnitData != nil && len(r.UnitData) == 0 {
		m.Scale(name, 0)
	}
	id := m.Integrate(app+":"+r.Endpoint, name+":"+r.Endpoint)
	m.SetData(id, name, r.AppData)
	for i, data := range r.UnitData {
		m.SetData(id, unitName(name, i), data)
	}
	return id
}

func (r Relation) remote() string { return cmp.Or(r.App, "remote-"+r.Endpoint) }

func unitName(app string, number int) string { return fmt.Sprintf("%s/%d", app, number) }

// Peers returns the number of the peer relation of "app" or "app:endpoint".
func (m *Model) Peers(app string) int {
	m.t.Helper()
	id, err := m.sim.FindRelation(app, app)
	m.must(err)
	return id
}

// Unrelate removes a relation.
func (m *Model) Unrelate(relation int) {
	m.t.Helper()
	m.do(fmt.Sprint("remove relation ", relation), func() error {
		all := m.sim.Status().Relations
		i := slices.IndexFunc(all, func(r sim.RelationStatus) bool { return r.ID == relation })
		if i < 0 {
			return fmt.Errorf("relation %d not found", relation)
		}
		return m.sim.RemoveRelation(all[i].Requirer.String(), all[i].Provider.String())
	})
}

// SetData merges data into the databag of an application or a unit, as if that
// had written it. An empty value deletes its key.
func (m *Model) SetData(relation int, owner string, data hooks.Databag) {
	m.t.Helper()
	if len(data) > 0 {
		m.do(fmt.Sprintf("write for %s on relation %d", owner, relation), func() error {
			return m.sim.SetRelationData(relation, m.resolve(owner), data)
		})
	}
}

// Data returns the databag of an application or a unit, without the addresses
// that Juju itself puts in a unit's.
func (m *Model) Data(relation int, owner string) hooks.Databag {
	m.t.Helper()
	m.ensureSettled()
	data, err := m.data(relation, m.resolve(owner))
	m.must(err)
	return data
}

func (m *Model) data(relation int, owner string) (hooks.Databag, error) {
	data, err := m.sim.RelationData(relation, owner)
	if _, isApp := m.apps[owner]; !isApp {
		for _, key := range []string{"egress-subnets", "ingress-address", "private-address"} {
			delete(data, key)
		}
	}
	return data, err
}

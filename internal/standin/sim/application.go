package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

// kubernetesVersion is what a charm's "k8s-api" assumption is compared with.
const kubernetesVersion = "1.34.0"

type application struct {
	m         *Model
	name      string
	scripted  bool
	modelUUID string
	address   string
	trust     bool
	dying     bool
	removing  bool // its last chore is queued

	charm      Charm
	revision   int
	generation int // grows with each refresh and each attached resource
	forceUnits bool
	resources  map[string]*resource

	settings  map[string]any // what the operator set
	config    map[string]any // settings over defaults; replaced, never changed
	configKey string         // differs whenever config-changed is owed

	scale  int
	units  []*unit // by ordinal
	leader *unit
	ends   []*relationEnd // oldest first

	status         StatusInfo // empty until a leader sets it
	created        StatusInfo
	version        string
	ports          []Port
	leaderSettings bag
	secretEvents   []secretEvent // for whichever unit leads
}

// Deploy adds an application and its units.
func (m *Model) Deploy(ctx context.Context, charm Charm, args DeployArgs) error {
	if err := m.checkCharm(charm); err != nil {
		return fmt.Errorf("cannot deploy: %w", err)
	}
	name := cmp.Or(args.Name, charm.Meta.Name)
	if err := m.deploy(ctx, name, charm, args); err != nil {
		return fmt.Errorf("cannot add application %q: %w", name, err)
	}
	return nil
}

func (m *Model) deploy(ctx context.Context, name string, charm Charm, args DeployArgs) error {
	settings, err := parseSettings(charm.Meta.Config, nil, args.Config)
	if err != nil {
		return err
	}
	resources, err := readResources(charm.Meta, args.Resources)
	if err != nil {
		return err
	}
	defer m.change()()
	if err := m.checkNewApp(name, args.Units); err != nil {
		return err
	}
	a := &application{
		name: name, charm: charm, revision: charm.Meta.Revision, trust: args.Trust,
		settings: settings, resources: resources,
	}
	if substrate := m.opts.Substrate; substrate != nil {
		m.deploying[name] = true
		m.unlocked(func() { a.address, err = substrate.CreateApplication(ctx, name, args.Trust) })
		delete(m.deploying, name)
		if err != nil {
			return err
		}
	}
	m.addApp(a, args.Units)
	return nil
}

// DeployScripted adds an application with no code, whose databags the caller
// sets with [Model.SetRelationData].
func (m *Model) DeployScripted(args ScriptedArgs) error {
	defer m.change()()
	if err := m.checkNewApp(args.Name, args.Units); err != nil {
		return fmt.Errorf("cannot add application %q: %w", args.Name, err)
	}
	meta := &charmmeta.Charm{Metadata: charmmeta.Metadata{Name: args.Name, Endpoints: map[string]charmmeta.Endpoint{}}}
	for role, endpoints := range map[charmmeta.Role]map[string]string{charmmeta.Provider: args.Provides, charmmeta.Requirer: args.Requires} {
		for name, iface := range endpoints {
			if _, ok := meta.Endpoints[name]; ok {
				return fmt.Errorf("charm %q using a duplicated relation name: %q", args.Name, name)
			}
			meta.Endpoints[name] = charmmeta.Endpoint{Name: name, Role: role, Interface: iface, Scope: "global"}
		}
	}
	m.addApp(&application{name: args.Name, scripted: true, modelUUID: args.ModelUUID, charm: Charm{Meta: meta}}, args.Units)
	return nil
}

func (m *Model) checkCharm(charm Charm) error {
	switch {
	case charm.Meta == nil:
		return errors.New("the charm has no metadata")
	case charm.Func == nil && (charm.Path == "" || m.opts.Runtime == nil):
		return errors.New("the charm needs a Func, or a Path and a model with a Runtime")
	}
	return charm.Meta.CheckAssumes(map[string]string{"juju": m.opts.Version, "k8s-api": kubernetesVersion})
}

func (m *Model) checkNewApp(name string, units int) error {
	switch {
	case m.ctx.Err() != nil:
		return errClosed
	case !charmmeta.ValidName(name):
		return errors.New("invalid application name: use lower-case letters, digits and hyphens, with a letter in each part")
	case m.apps[name] != nil || m.deploying[name]:
		return errors.New("application already exists; deploy under another name, or remove it first")
	case units < 0:
		return errors.New("the number of units must be positive")
	}
	return nil
}

func (m *Model) addApp(a *application, units int) {
	a.m, a.scale, a.created = m, max(units, 1), m.newStatus("unknown", "")
	a.modelUUID = cmp.Or(a.modelUUID, m.opts.UUID)
	if a.address == "" {
		a.address = inventAddress("198.19", &m.last.service)
	}
	m.apps[a.name] = a
	a.applySettings()
	a.addPeerRelations()
	a.rescale()
}

// Scale sets the number of units. The highest ordinals leave first.
func (m *Model) Scale(app string, units int) error {
	defer m.change()()
	a, err := m.liveApp(app)
	if err != nil {
		return err
	}
	if units < 0 {
		return fmt.Errorf("cannot scale %q to %d: the scale must not be negative", app, units)
	}
	a.scale = units
	a.rescale()
	return nil
}

// rescale moves towards the wanted scale. An ordinal that is wanted again
// while its unit is still dying is filled once that unit is gone.
func (a *application) rescale() {
	for _, u := range slices.Clone(a.units) {
		if u.ordinal >= a.scale {
			u.destroy()
		}
	}
	for i := range a.scale {
		if i == len(a.units) || a.units[i].ordinal != i {
			a.units = slices.Insert(a.units, i, a.newUnit(i))
		}
	}
	if i := slices.IndexFunc(a.units, func(u *unit) bool { return !u.dying }); a.leader == nil && i >= 0 {
		a.leader = a.units[i]
	}
}

// RemoveApplication tears down an application's relations and units. With
// force, its units run no further hook.
func (m *Model) RemoveApplication(app string, force bool) error {
	defer m.change()()
	a, err := m.app(app)
	if err != nil {
		return err
	}
	a.dying, a.scale = true, 0
	for _, end := range slices.Clone(a.ends) {
		end.relation.destroy()
	}
	a.rescale()
	if force {
		for _, u := range a.units {
			u.forced = true
			u.interrupt()
		}
		a.ends = nil // the other sides finish their teardown alone
	}
	a.reap()
	return nil
}

// reap deletes a dying application once it has neither units nor relations.
func (a *application) reap() {
	m := a.m
	if !a.dying || a.removing || len(a.units) > 0 || len(a.ends) > 0 {
		return
	}
	a.removing = true
	m.forgetInSecrets(a.name)
	if a.scripted || m.opts.Substrate == nil {
		delete(m.apps, a.name)
		return
	}
	m.chores = append(m.chores, func() (err error) {
		m.unlocked(func() { err = m.opts.Substrate.RemoveApplication(m.ctx, a.name) })
		delete(m.apps, a.name)
		return err
	})
}

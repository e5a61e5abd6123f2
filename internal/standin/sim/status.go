package sim

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// severity orders unit statuses for an application whose leader has set none.
var severity = []string{"unknown", "terminated", "active", "waiting", "maintenance", "blocked", "error"}

func (m *Model) newStatus(current, message string) StatusInfo {
	return StatusInfo{Current: current, Message: message, Since: m.now()}
}

// Status returns a snapshot of the model.
func (m *Model) Status() Status {
	defer m.look()()
	s := Status{Name: m.opts.Name, UUID: m.opts.UUID, Version: m.opts.Version, Time: m.now()}
	keys := map[string]string{}
	for name, a := range m.apps {
		keys[name] = naturalKey(name)
		s.Applications = append(s.Applications, a.snapshot())
	}
	slices.SortFunc(s.Applications, func(a, b AppStatus) int {
		return cmp.Or(cmp.Compare(keys[a.Name], keys[b.Name]), cmp.Compare(a.Name, b.Name))
	})
	for _, id := range sortedKeys(m.relations) {
		if r := m.relations[id]; !r.forgotten {
			s.Relations = append(s.Relations, r.snapshot())
		}
	}
	return s
}

var digits = regexp.MustCompile(`\d+`)

// naturalKey pads numbers, so that "web2" sorts before "web10".
func naturalKey(name string) string {
	return digits.ReplaceAllStringFunc(name, func(n string) string { return strings.Repeat("0", max(20-len(n), 0)) + n })
}

func life(dying bool) string {
	if dying {
		return "dying"
	}
	return ""
}

func (a *application) snapshot() AppStatus {
	meta := a.charm.Meta
	s := AppStatus{
		Name: a.name, Charm: meta.Name, Revision: a.revision, Version: a.version, Status: a.shownStatus(),
		Scale: a.scale, Address: a.address, Trust: a.trust, Life: life(a.dying), Scripted: a.scripted,
		Endpoints: sortedKeys(meta.Endpoints),
	}
	if len(meta.Bases) > 0 {
		s.BaseName, s.BaseChannel = meta.Bases[0].Name, meta.Bases[0].Channel
	}
	for _, u := range a.units {
		s.Units = append(s.Units, u.snapshot())
		if u.up {
			s.Ready++
		}
	}
	return s
}

func (a *application) shownStatus() StatusInfo {
	if a.status.Current != "" {
		return a.status
	}
	worst := a.created
	for _, u := range a.units {
		if s := u.shownStatus(); slices.Index(severity, s.Current) > slices.Index(severity, worst.Current) {
			worst = s
		}
	}
	return worst
}

func (u *unit) shownStatus() StatusInfo {
	if u.failure != nil {
		return u.failure.status
	}
	return u.workload
}

func (u *unit) snapshot() UnitStatus {
	s := UnitStatus{
		Name: u.name, Leader: u.isLeader(), Workload: u.shownStatus(), PodName: u.podSpec().Name, Life: life(u.dying),
		Agent: StatusInfo{Current: "idle", Since: u.agentSince},
	}
	for _, p := range portsOf(u.ports) {
		s.Ports = append(s.Ports, p.String())
	}
	if !u.up {
		s.Agent.Current = "allocating"
		return s
	}
	s.Address = u.podInfo.Address
	switch c := u.running; {
	case c == nil:
		// Juju does not show idle in the gap between two hooks.
		if !u.app.scripted && (u.busy || u.next() != nil) {
			s.Agent.Current = "executing"
		}
	case c.run.Kind == KindHook:
		s.Agent.Current, s.Agent.Message, s.Running = "executing", "running "+c.run.Name+" hook", c.run.Name
	case c.run.Kind == KindAction:
		s.Agent.Current, s.Agent.Message, s.Running = "executing", "running action "+c.run.Name, c.run.Name
	default:
		s.Agent.Current, s.Agent.Message = "executing", "running commands"
	}
	return s
}

func (r *relation) snapshot() RelationStatus {
	requirer, provider := r.ends[0], r.ends[1]
	s := RelationStatus{
		ID: r.id, Interface: provider.endpoint.Interface, Scope: provider.endpoint.Scope, Type: "regular", Life: life(r.dying),
		Requirer: Endpoint{requirer.app.name, requirer.endpoint.Name},
		Provider: Endpoint{provider.app.name, provider.endpoint.Name},
	}
	if provider.isPeer() {
		s.Type = "peer"
	}
	return s
}

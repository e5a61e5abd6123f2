package charmtest

import (
	"fmt"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/status"
)

// Status returns the status of an application or a unit, with the reason that
// the charm gave. One that the charm has not set is waiting, with Juju's word
// for it, such as "unknown", as the message.
func (m *Model) Status(name string) status.Status {
	m.t.Helper()
	m.ensureSettled()
	for _, app := range m.sim.Status().Applications {
		if app.Name == name {
			return m.statusWithReason(app.Status, name+"/leader")
		}
	}
	return m.statusWithReason(m.unit(name).Workload, name)
}

func (m *Model) statusWithReason(shown sim.StatusInfo, unit string) status.Status {
	for level := status.LevelActive; level <= status.LevelBlocked; level++ {
		if level.String() != shown.Current {
			continue
		}
		s := status.Status{Level: level, Message: shown.Message}
		if p := m.pods[m.resolve(unit)]; p != nil && p.report.Status.String() == s.String() {
			s.Reason = p.report.Status.Reason
		}
		return s
	}
	return status.Waiting(shown.Current)
}

// Report returns the outcome of a unit's latest reconcile, step by step.
func (m *Model) Report(unit string) charm.Report {
	m.t.Helper()
	m.ensureSettled()
	return m.pod(unit).report
}

// Ports returns the ports that a unit has open, such as "80/tcp".
func (m *Model) Ports(unit string) []string {
	m.t.Helper()
	m.ensureSettled()
	return m.unit(unit).Ports
}

// Secret returns the newest content of the secret with an ID, a user's name for
// it, or its owner's label. It returns nil if there is none.
func (m *Model) Secret(name string) hooks.SecretContent {
	m.t.Helper()
	m.ensureSettled()
	var found *sim.SecretInfo
	for _, s := range m.secrets() {
		if s.Name != name && s.Label != name && !strings.HasSuffix(name, s.ID) {
			continue
		}
		if found != nil {
			m.must(fmt.Errorf("cannot tell which secret %q is: %s and %s both have one; read it with Exec", name, found.Owner, s.Owner))
		}
		found = &s
	}
	if found == nil {
		return nil
	}
	return found.Content
}

func (m *Model) secrets() []sim.SecretInfo {
	all := m.sim.Secrets()
	for i, s := range all {
		all[i], _ = m.sim.ShowSecret(s.URI, 0) // it has just been listed
	}
	return all
}

// Log returns what the charms have logged, as "unit LEVEL message".
func (m *Model) Log() []string {
	m.t.Helper()
	m.ensureSettled()
	var lines []string
	for _, entry := range m.sim.Log(0) {
		if strings.HasSuffix(entry.Module, ".juju-log") {
			lines = append(lines, entry.Unit+" "+entry.Level+" "+entry.Message)
		}
	}
	return lines
}

func (m *Model) findUnit(name string) (sim.UnitStatus, bool) {
	for _, app := range m.sim.Status().Applications {
		for _, unit := range app.Units {
			if unit.Name == name || unit.Leader && name == app.Name+"/leader" {
				return unit, true
			}
		}
	}
	return sim.UnitStatus{Name: name}, false
}

// resolve turns "app/leader" into a unit's name, and leaves other names alone.
func (m *Model) resolve(name string) string {
	unit, _ := m.findUnit(name)
	return unit.Name
}

func (m *Model) unit(name string) sim.UnitStatus {
	m.t.Helper()
	unit, ok := m.findUnit(name)
	if !ok {
		m.must(fmt.Errorf("cannot find %q in the model, whose units are %q", name, m.units()))
	}
	return unit
}

func (m *Model) pod(unit string) *pod {
	m.t.Helper()
	p := m.pods[m.unit(unit).Name]
	if p == nil {
		m.must(fmt.Errorf("cannot look inside %s: it is a scripted end", unit))
	}
	return p
}

package sim

import (
	"fmt"
	"slices"
)

// logLimit is how many entries the log keeps at least.
const logLimit = 100_000

// Log returns the entries that follow the one numbered after. Very old entries are dropped.
func (m *Model) Log(after int) []LogEntry {
	defer m.look()()
	dropped := m.last.log - len(m.log)
	return slices.Clone(m.log[min(max(after-dropped, 0), len(m.log)):])
}

// History returns the runs that ended after the one numbered after.
func (m *Model) History(after int) []Run {
	defer m.look()()
	return slices.Clone(m.history[min(max(after, 0), len(m.history)):])
}

func (m *Model) record(e LogEntry) {
	m.last.log++
	e.Seq, e.Time = m.last.log, m.now()
	if len(m.log) == 2*logLimit {
		m.log = slices.Delete(m.log, 0, logLimit)
	}
	m.log = append(m.log, e)
	if m.opts.OnLog != nil {
		m.opts.OnLog(e)
	}
	m.notify()
}

// report logs a failure that has no caller to return to.
func (m *Model) report(err error) {
	if err != nil {
		m.record(LogEntry{Level: "ERROR", Module: "juju.controller", Message: err.Error()})
	}
}

// logf logs as the unit's agent.
func (u *unit) logf(level, format string, args ...any) {
	u.m.record(LogEntry{Unit: u.name, Level: level, Module: "juju.worker.uniter", Message: fmt.Sprintf(format, args...)})
}

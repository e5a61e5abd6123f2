package sim

import (
	"fmt"
	"time"
)

const (
	firstRetryDelay = 5 * time.Second
	maxRetryDelay   = 5 * time.Minute
)

// hook is a hook to run, with the agent's bookkeeping around it.
type hook struct {
	name string
	env  []string

	relation   *membership
	kind       string // of a relation hook
	remoteUnit string
	storage    *storage

	before func() // before each attempt; may be nil
	done   func() // after success, or when the operator skips it; may be nil
}

// failure is the state of a unit in error.
type failure struct {
	hook        *hook
	status      StatusInfo
	delay       time.Duration
	retryAt     time.Time
	retry, skip bool // what the operator asked for
}

// runHook runs h, and puts the unit in error if it fails.
func (u *unit) runHook(h *hook) Run {
	previous := u.failure
	u.failure = nil
	run := u.attempt(h)
	if run.Code == 0 && run.Error == "" {
		return run
	}
	delay := firstRetryDelay
	if previous != nil {
		delay = min(2*previous.delay, maxRetryDelay)
	}
	u.failure = &failure{
		hook: h, status: u.m.newStatus("error", fmt.Sprintf("hook failed: %q", h.name)),
		delay: delay, retryAt: u.m.jittered(delay),
	}
	for _, r := range u.fired {
		r.done, r.err = true, u.inError()
	}
	u.fired = nil
	return run
}

// attempt runs h once and commits it if it exits 0.
func (u *unit) attempt(h *hook) Run {
	if h.before != nil {
		h.before()
	}
	if h.relation != nil {
		delete(h.relation.cache, h.remoteUnit)
	}
	c := u.newContext(KindHook, h.name, h)
	result := c.execute(nil)
	run := c.finish(result.Code, result.Code == 0)
	switch {
	case run.Code != 0:
		u.logf("ERROR", "hook %q failed: exit status %d", h.name, run.Code)
	case run.Error != "":
		u.logf("ERROR", "hook %q failed: %s", h.name, run.Error)
	default:
		u.logf("INFO", "ran %q hook", h.name)
		if h.done != nil {
			h.done()
		}
	}
	return run
}

func (u *unit) inError() error {
	return fmt.Errorf("cannot run a hook on %s: %s; resolve that first", u.name, u.failure.status.Message)
}

// Resolve ends a unit's error state by running the failed hook again, or
// without retry by skipping it.
func (m *Model) Resolve(name string, retry bool) error {
	return m.withAgent(name, func(u *unit) error {
		if u.failure == nil {
			return fmt.Errorf("unit %q is not in an error state", u.name)
		}
		u.failure.retry, u.failure.skip = retry, !retry
		return nil
	})
}

func (u *unit) retryFailed() { u.runHook(u.failure.hook) }

func (u *unit) skipFailed() {
	h := u.failure.hook
	u.failure = nil
	if h.done != nil {
		h.done()
	}
}

func (u *unit) setStatus(current, message string) { u.workload = u.m.newStatus(current, message) }

func (u *unit) runInstall() {
	if !u.statusSet {
		u.setStatus("maintenance", "installing charm software")
	}
	u.runHook(&hook{name: "install", done: func() { u.installed = true }})
}

func (u *unit) runUpgradeCharm() {
	u.upgradeDue, u.followUp = false, nil
	u.runHook(&hook{name: "upgrade-charm", done: func() { u.followUp = u.runConfigChanged }})
}

func (u *unit) runConfigChanged() {
	u.followUp = nil
	var seen string
	u.runHook(&hook{
		name:   "config-changed",
		before: func() { seen = u.app.configKey },
		done: func() {
			u.seenConfig = seen
			if u.startDue {
				u.followUp = func() { u.followUp = nil; u.runStart() }
			}
		},
	})
}

func (u *unit) runStart() {
	u.runHook(&hook{name: "start", done: func() {
		u.started, u.startDue = true, false
		u.scheduleUpdate()
		if !u.statusSet {
			u.setStatus("unknown", "")
		}
	}})
}

func (u *unit) stopHook(done func()) *hook {
	return &hook{
		name:   "stop",
		before: func() { u.setStatus("maintenance", "stopping charm software") },
		done: func() {
			u.setStatus("maintenance", "")
			done()
		},
	}
}

func (u *unit) runRemove() {
	u.setStatus("maintenance", "cleaning up prior to charm deletion")
	u.runHook(&hook{name: "remove", done: func() {
		u.removed = true
		u.setStatus("terminated", "")
	}})
}

func (u *unit) runLeaderElected() {
	u.knowsItLeads = true
	u.runHook(&hook{name: "leader-elected"})
}

func (u *unit) runLeaderSettingsChanged() {
	u.runHook(&hook{
		name:   "leader-settings-changed",
		before: func() { u.seenLeaderSettings = u.app.leaderSettings.version },
	})
}

func (u *unit) runPebbleHook() {
	h := u.pebbleHooks[0]
	u.pebbleHooks = u.pebbleHooks[1:]
	u.runHook(h)
}

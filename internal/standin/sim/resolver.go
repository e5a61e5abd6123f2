package sim

// next returns what the agent does next, or nil. It compares the model with
// what the charm has been told, so changes that came together share one hook.
// It changes nothing itself: asking whether a unit is idle alters no order.
func (u *unit) next() func() {
	switch {
	case u.dead:
		return nil
	case u.forced, u.dying && !u.installed && u.failure == nil:
		return u.finish
	case !u.up && !u.podRetryAt.IsZero() && !u.m.due(u.podRetryAt):
		return nil
	case !u.up:
		return u.startPod
	case u.replace != keepPod, u.mustUpgrade():
		return u.replacePod
	case u.failure != nil:
		return u.nextInError()
	case !u.installed:
		return u.runInstall
	}
	if work := u.nextUrgent(); work != nil {
		return work
	}
	if u.dying {
		return u.nextDying()
	}
	return u.nextRoutine()
}

func (u *unit) mustUpgrade() bool {
	return u.generation != u.app.generation && !u.dying && (u.failure == nil || u.app.forceUnits)
}

// nextInError lets only actions and commands past a failed hook. Juju asks about
// relation-created, leadership, Pebble, secrets and storage before it looks at
// the failure, but each of those declines while a hook is pending.
func (u *unit) nextInError() func() {
	switch f := u.failure; {
	case len(u.actions) > 0:
		return u.runAction
	case len(u.commands) > 0:
		return u.runCommand
	case f.skip:
		return u.skipFailed
	case f.retry, u.m.due(f.retryAt) && u.m.config[retryHooksKey] == "true":
		return u.retryFailed
	}
	return nil
}

// nextUrgent is the work that goes before teardown and before routine hooks.
func (u *unit) nextUrgent() func() {
	alive := !u.dying
	switch {
	case u.restartDue:
		return u.restartAgent
	case u.upgradeDue && alive:
		return u.runUpgradeCharm
	case len(u.invitations) > 0:
		return u.acceptInvitations
	case len(u.toCreate.items) > 0:
		return func() { u.toCreate.draw(u.m.order).runNext() }
	case alive && u.isLeader() && !u.knowsItLeads:
		return u.runLeaderElected
	case alive && !u.isLeader() && !u.m.v4 && u.seenLeaderSettings != u.app.leaderSettings.version:
		return u.runLeaderSettingsChanged
	case alive && len(u.pebbleHooks) > 0:
		return u.runPebbleHook
	case alive && len(u.secretEvents) > 0:
		return func() { u.runSecretHook(&u.secretEvents) }
	case alive && u.isLeader() && len(u.app.secretEvents) > 0:
		return func() { u.runSecretHook(&u.app.secretEvents) }
	case len(u.actions) > 0:
		return u.runAction
	case len(u.commands) > 0:
		return u.runCommand
	case u.nextStorage() != nil:
		return u.runStorageHook
	}
	return u.followUp
}

func (u *unit) nextDying() func() {
	switch {
	case len(u.toRun.items) > 0:
		return u.runRelationHook
	case u.started && !u.stopped:
		return func() { u.runHook(u.stopHook(func() { u.stopped = true })) }
	case !u.removed:
		return u.runRemove
	}
	return u.finish
}

func (u *unit) nextRoutine() func() {
	switch {
	case u.seenConfig != u.app.configKey:
		return u.runConfigChanged
	case len(u.toRun.items) > 0:
		return u.runRelationHook
	case len(u.fired) > 0:
		return u.runFired
	case u.m.due(u.updateAt):
		return func() { u.runHook(&hook{name: "update-status", done: u.scheduleUpdate}) }
	}
	return nil
}

func (u *unit) runRelationHook() { u.toRun.draw(u.m.order).runNext() }

// Package kube keeps a charm's Kubernetes objects as the charm declares them.
//
// [Client.Sync] makes one [Set] of objects match a list: it creates and repairs
// by server-side apply, and deletes what the set held before and no longer does.
// It writes nothing when nothing differs. A step that fails never reaches Sync,
// so what it owns stays.
//
// [Client.ReadAhead] makes several reads at once. Long lists are read in pages.
//
// Whatever a reconcile reads, through Sync, [List] or [Get], is watched until
// the next one, and a change wakes the charm. Keep queries narrow. These wait for
// the next hook instead: other writers' annotations, a missing kind's arrival, an autoscaler's
// status, and the status of a Node or a BackendTLSPolicy apart from its addresses and conditions.
//
// Errors carry their status. A 403 blocks the unit and names juju trust, a
// refused object blocks it with the server's reason, and anything else waits.
// After one request has gone unanswered the rest fail at once, so an unreachable API
// server delays a hook by one timeout.
package kube

// Package hooks is the boundary with Juju: the [Event] that a run was started
// for, and the hook tools as typed methods of a [Client].
//
// A Client calls the unit agent over its socket, which costs a fraction of
// starting a process and keeps values out of process listings. Where that is not
// possible it runs the tools on PATH, with the same results. Nothing is cached
// or held back here; package charm does that.
//
// Three kinds of tool have no method: juju-reboot, as a pod has no machine to
// reboot, and the leader settings and pod-spec tools, which Juju 4 has dropped.
package hooks

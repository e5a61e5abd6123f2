// Package workload runs a charm's sidecar containers, through Pebble.
//
// A step describes a whole [Container] and hands it to [Apply], which
// guarantees the following.
//
//   - A container that already matches is only read.
//   - One change restarts a service once, wherever an earlier hook was cut short.
//   - A restarted service is not active until the container's checks have passed.
//   - Files that are no longer declared are removed, and such services are stopped.
//   - While Pebble does not answer, the unit waits and tries again.
//   - A plan writes nothing. No file content or environment value is logged.
//
// [ApplyRolling] restarts an application's units one at a time, and [Exec] runs a command.
//
// The package links no Kubernetes code. It finds Pebble at
// /charm/containers/NAME/pebble.socket, or under the folder that the sandbox and
// package charmtest name in LINTEL_CONTAINERS.
package workload

import (
	"io/fs"
	"time"

	"github.com/lintel/lintel/status"
)

// The reasons of the statuses that [Apply] returns, besides [status.Unreachable].
const (
	ServiceDown  status.Reason = "ServiceDown"  // a service does not start, or keeps exiting
	CheckFailing status.Reason = "CheckFailing" // a check has reached its threshold
	Starting     status.Reason = "Starting"     // a check has not passed since a service started
)

// Container is everything that the charm wants in one container.
type Container struct {
	// Name is a key under containers in metadata.yaml.
	Name string
	// Files are keyed by absolute path. Missing folders are made.
	Files map[string]File
	// Services are kept running. One with the name of a service in the image replaces it,
	// unless it sets [Service.Extend].
	Services map[string]Service
	// Checks show in the status when they fail.
	Checks map[string]Check
	// LogTargets get the output of every service. Changing them restarts nothing.
	LogTargets []LogTarget
}

// LogTarget is a Loki server.
type LogTarget struct {
	// URL is that of the push API, such as http://loki:3100/loki/api/v1/push.
	URL string
	// Labels go on every line, beside Pebble's own pebble_service. Pebble replaces
	// $NAME in a value from the service's environment.
	Labels map[string]string
}

// File is a file in the container. A change to it restarts the container's
// services. If anything else alters it, it is put back without a restart.
type File struct {
	Content string
	// Mode holds the permission bits. Zero means 0o644.
	Mode fs.FileMode
	// User and Group own the file. They are names that the image knows. User defaults
	// to Pebble's own. Group needs a User, and defaults to that one's.
	User, Group string
	// NoRestart is for a file that the workload reads again by itself.
	NoRestart bool
}

// Service is a process that Pebble starts again whenever it exits.
type Service struct {
	// Extend starts from the image's service of this name, such as a rock's. Env, After and
	// RestartOn add to it, and each other field that is set replaces the image's.
	Extend bool
	// Command is the program and its arguments. No shell reads them.
	Command []string
	// Env adds to the image's environment.
	Env map[string]string
	// Dir is the working directory.
	Dir string
	// User and Group run the process, and are given as for a [File].
	User, Group string
	// After names the services that start, and have a second to come up, before this one.
	After []string
	// KillDelay is the time between SIGTERM and SIGKILL. Zero means 5 s.
	KillDelay time.Duration
	// RestartOn names the checks whose failure restarts the service.
	RestartOn []string
}

// Check is a health check that Pebble runs. Set one of HTTP, TCP and Exec.
type Check struct {
	// HTTP is a URL that must answer a GET with a 2xx status.
	HTTP string
	// TCP is a host:port that must take a connection.
	TCP string
	// Exec is a program and its arguments, which must exit 0.
	Exec []string

	// Period is the time between attempts. Zero means 10 s. After a restart, it may take
	// this long for the unit to be active.
	Period time.Duration
	// Timeout bounds one attempt. Zero means 3 s. It is cut to Period.
	Timeout time.Duration
	// Threshold is how many attempts in a row must fail. Zero means 3.
	Threshold int
	// Ready makes Kubernetes take the pod out of its Services while the check fails.
	Ready bool
}

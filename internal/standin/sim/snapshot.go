package sim

import "time"

// Status is a snapshot of the model. Applications and units are in natural order.
type Status struct {
	Name         string           `json:"name"`
	UUID         string           `json:"uuid"`
	Version      string           `json:"version"`
	Time         time.Time        `json:"time"`
	Applications []AppStatus      `json:"applications"`
	Relations    []RelationStatus `json:"relations"`
}

// StatusInfo is one status value.
type StatusInfo struct {
	Current string    `json:"current"`
	Message string    `json:"message,omitempty"`
	Since   time.Time `json:"since"`
}

// AppStatus describes an application.
type AppStatus struct {
	Name        string       `json:"name"`
	Charm       string       `json:"charm"` // the charm's name
	Revision    int          `json:"revision"`
	BaseName    string       `json:"base-name,omitempty"`
	BaseChannel string       `json:"base-channel,omitempty"`
	Version     string       `json:"version,omitempty"` // from application-version-set
	Status      StatusInfo   `json:"status"`
	Scale       int          `json:"scale"` // units wanted
	Ready       int          `json:"ready"` // units whose pod runs
	Address     string       `json:"address,omitempty"`
	Trust       bool         `json:"trust,omitempty"`
	Life        string       `json:"life,omitempty"` // "dying", or empty when alive
	Scripted    bool         `json:"scripted,omitempty"`
	Endpoints   []string     `json:"endpoints,omitempty"`
	Units       []UnitStatus `json:"units,omitempty"`
}

// UnitStatus describes a unit.
type UnitStatus struct {
	Name     string     `json:"name"`
	Leader   bool       `json:"leader,omitempty"`
	Workload StatusInfo `json:"workload"` // "error" while a hook has failed
	// Agent is "allocating", "idle" or "executing", the last with a message such
	// as "running config-changed hook", "running action x" or "running commands".
	Agent   StatusInfo `json:"agent"`
	Running string     `json:"running,omitempty"` // the hook or action that is executing
	Address string     `json:"address,omitempty"`
	PodName string     `json:"pod-name"`
	Ports   []string   `json:"ports,omitempty"` // such as "80/tcp"
	Life    string     `json:"life,omitempty"`
}

// RelationStatus describes a relation. Both ends of a peer relation are the same.
type RelationStatus struct {
	ID        int      `json:"id"`
	Provider  Endpoint `json:"provider"`
	Requirer  Endpoint `json:"requirer"`
	Interface string   `json:"interface"`
	Scope     string   `json:"scope"`
	Type      string   `json:"type"` // "regular" or "peer"
	Life      string   `json:"life,omitempty"`
}

// Endpoint is one end of a relation.
type Endpoint struct {
	App  string `json:"app"`
	Name string `json:"name"`
}

// String returns "app:name".
func (e Endpoint) String() string { return e.App + ":" + e.Name }

// LogEntry is a line of juju debug-log.
type LogEntry struct {
	Seq     int       `json:"seq"` // counts from 1
	Time    time.Time `json:"time"`
	Unit    string    `json:"unit"`   // "app/0", or empty for the controller
	Level   string    `json:"level"`  // TRACE, DEBUG, INFO, WARNING, ERROR or CRITICAL
	Module  string    `json:"module"` // such as "unit.app/0.juju-log"
	Message string    `json:"message"`
}

// Kinds of [Run].
const (
	KindHook   = "hook"
	KindAction = "action"
	KindExec   = "exec"
)

// Run records a finished hook, action or command.
type Run struct {
	Seq        int           `json:"seq"` // counts from 1
	Unit       string        `json:"unit"`
	Kind       string        `json:"kind"`
	Name       string        `json:"name"`               // the hook, the action or the command
	Relation   string        `json:"relation,omitempty"` // "endpoint:id"
	RemoteUnit string        `json:"remote-unit,omitempty"`
	Code       int           `json:"code"`
	Error      string        `json:"error,omitempty"` // why the commit was refused
	Started    time.Time     `json:"started"`
	Duration   time.Duration `json:"duration"`
	Calls      int           `json:"calls"` // of hook tools
	// Writes names each successful call of a tool that changes relation data,
	// state, secrets, ports or storage, in order.
	Writes []string `json:"writes,omitempty"`
}

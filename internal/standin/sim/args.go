package sim

import "time"

// DeployArgs are the arguments of juju deploy.
type DeployArgs struct {
	Name      string            `json:"name,omitempty"`  // the charm's name if empty
	Units     int               `json:"units,omitempty"` // 1 if zero
	Trust     bool              `json:"trust,omitempty"`
	Config    map[string]string `json:"config,omitempty"`    // as typed on a command line
	Resources map[string]string `json:"resources,omitempty"` // a file's absolute path, or an image
}

// RefreshArgs are the arguments of juju refresh.
type RefreshArgs struct {
	App        string            `json:"app"`
	ForceUnits bool              `json:"force-units,omitempty"` // also upgrade units in error
	Config     map[string]string `json:"config,omitempty"`
	Resources  map[string]string `json:"resources,omitempty"`
}

// ConfigArgs change an application's options, all or none.
type ConfigArgs struct {
	App   string            `json:"app"`
	Set   map[string]string `json:"set,omitempty"` // as typed on a command line
	Reset []string          `json:"reset,omitempty"`
}

// Setting is an option as juju config shows it.
type Setting struct {
	Type        string `json:"type" yaml:"type"`
	Description string `json:"description" yaml:"description"`
	Source      string `json:"source" yaml:"source"` // "user", "default" or "unset"
	Default     any    `json:"default,omitempty" yaml:"default,omitempty"`
	Value       any    `json:"value,omitempty" yaml:"value,omitempty"`
}

// ActionArgs are the arguments of juju run for one unit.
type ActionArgs struct {
	Unit   string         `json:"unit"`
	Name   string         `json:"name"`
	Params map[string]any `json:"params,omitempty"`
}

// Task is one run of an action.
type Task struct {
	ID        string `json:"id"`
	Operation string `json:"operation"`
	Unit      string `json:"unit"`
	Action    string `json:"action"`
	// Status is "pending", "running", "completed" or "failed".
	Status  string `json:"status"`
	Message string `json:"message,omitempty"`
	// Results holds what action-set gave, "return-code", and "stdout" and
	// "stderr" unless empty.
	Results   map[string]any `json:"results,omitempty"`
	Log       []TaskLog      `json:"log,omitempty"`
	Enqueued  time.Time      `json:"enqueued"`
	Started   time.Time      `json:"started,omitzero"`
	Completed time.Time      `json:"completed,omitzero"`
}

// Done reports whether the task has ended.
func (t Task) Done() bool { return t.Status == "completed" || t.Status == "failed" }

// TaskLog is one action-log message.
type TaskLog struct {
	Time    time.Time `json:"timestamp"`
	Message string    `json:"message"`
}

// ExecResult is how a command ended.
type ExecResult struct {
	Code   int    `json:"code"`
	Stdout []byte `json:"stdout,omitempty"`
	Stderr []byte `json:"stderr,omitempty"`
}

// SecretArgs are the arguments of juju add-secret and update-secret. In an
// update, empty fields stay as they are.
type SecretArgs struct {
	Name        string            `json:"name,omitempty"`
	Description string            `json:"description,omitempty"`
	Content     map[string]string `json:"content,omitempty"` // a key may end in "#base64"
	AutoPrune   bool              `json:"auto-prune,omitempty"`
}

// SecretInfo describes a secret, whoever owns it.
type SecretInfo struct {
	ID          string            `json:"id"`
	URI         string            `json:"uri"`
	Name        string            `json:"name,omitempty"`  // of a user's secret
	Label       string            `json:"label,omitempty"` // of a charm's secret
	Owner       string            `json:"owner"`           // "<model>", an application or a unit
	Description string            `json:"description,omitempty"`
	Revision    int               `json:"revision"`
	Revisions   []int             `json:"revisions"`
	Rotation    string            `json:"rotation,omitempty"`
	Expires     time.Time         `json:"expires,omitzero"`
	Created     time.Time         `json:"created"`
	Updated     time.Time         `json:"updated"`
	Access      []string          `json:"access,omitempty"`  // applications and units granted
	Content     map[string]string `json:"content,omitempty"` // only from ShowSecret
}

// ScriptedArgs describe an application with no code. It runs no hooks, has no
// pods, and its units join and leave relations at once.
type ScriptedArgs struct {
	Name     string            `json:"name"`
	Units    int               `json:"units,omitempty"`    // 1 if zero
	Provides map[string]string `json:"provides,omitempty"` // endpoint to interface
	Requires map[string]string `json:"requires,omitempty"`
	// ModelUUID, if set, is what relation-model-get tells the other side.
	ModelUUID string `json:"model-uuid,omitempty"`
}

// Fault makes matching hook-tool calls fail.
type Fault struct {
	Target string `json:"target,omitempty"` // a unit or an application; all if empty
	Tool   string `json:"tool,omitempty"`   // all if empty
	Args   string `json:"args,omitempty"`   // a regular expression over the arguments joined by spaces
	Stderr string `json:"stderr,omitempty"` // the text after "ERROR "
	Code   int    `json:"code,omitempty"`   // 1 if zero
	Skip   int    `json:"skip,omitempty"`   // matching calls to let through first
	Count  int    `json:"count,omitempty"`  // calls to fail; until cleared if zero
}

// Network is what network-get answers.
type Network struct {
	BindAddresses    []string `json:"bind-addresses,omitempty"`
	IngressAddresses []string `json:"ingress-addresses,omitempty"`
	EgressSubnets    []string `json:"egress-subnets,omitempty"`
}

// FireArgs name a hook to run although nothing has changed. For a relation
// hook, Relation defaults to the endpoint's oldest and RemoteUnit to its first member.
type FireArgs struct {
	Unit       string `json:"unit"`
	Hook       string `json:"hook"` // in full, such as "ingress-relation-changed"
	Relation   *int   `json:"relation,omitempty"`
	RemoteUnit string `json:"remote-unit,omitempty"`
	Secret     string `json:"secret,omitempty"`   // the URI, for a secret hook
	Revision   int    `json:"revision,omitempty"` // for secret-remove and secret-expired
}

// Notice is a Pebble custom notice.
type Notice struct {
	ID  string `json:"id"`
	Key string `json:"key"`
}

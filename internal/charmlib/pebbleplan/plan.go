// Package pebbleplan is the part of Pebble's layer format that package workload
// writes. Every field in it is known to the Pebble of Juju 3.4.
package pebbleplan

// Record names a service that never runs. Its description holds what package
// workload must remember, for exactly as long as Pebble remembers the plan.
const Record = "lintel-record"

// Plan is a layer, or the combination of all layers.
type Plan struct {
	Services map[string]Service `yaml:"services,omitempty"`
	Checks   map[string]Check   `yaml:"checks,omitempty"`
}

// Service is a process that Pebble keeps running.
type Service struct {
	Override       string            `yaml:"override,omitempty"`
	Description    string            `yaml:"description,omitempty"`
	Startup        string            `yaml:"startup,omitempty"`
	Command        string            `yaml:"command,omitempty"`
	Environment    map[string]string `yaml:"environment,omitempty"`
	WorkingDir     string            `yaml:"working-dir,omitempty"`
	User           string            `yaml:"user,omitempty"`
	Group          string            `yaml:"group,omitempty"`
	After          []string          `yaml:"after,omitempty"`
	KillDelay      string            `yaml:"kill-delay,omitempty"`
	OnCheckFailure map[string]string `yaml:"on-check-failure,omitempty"`
}

// Check is a health check, with one of HTTP, TCP and Exec.
type Check struct {
	Override  string `yaml:"override,omitempty"`
	Level     string `yaml:"level,omitempty"`
	Period    string `yaml:"period,omitempty"`
	Timeout   string `yaml:"timeout,omitempty"`
	Threshold int    `yaml:"threshold,omitempty"`
	HTTP      HTTP   `yaml:"http,omitempty"`
	TCP       TCP    `yaml:"tcp,omitempty"`
	Exec      Exec   `yaml:"exec,omitempty"`
}

// HTTP passes on a 2xx answer.
type HTTP struct {
	URL string `yaml:"url,omitempty"`
}

// TCP passes when the port takes a connection.
type TCP struct {
	Host string `yaml:"host,omitempty"`
	Port int    `yaml:"port,omitempty"`
}

// Exec passes when the command exits 0.
type Exec struct {
	Command string `yaml:"command,omitempty"`
}

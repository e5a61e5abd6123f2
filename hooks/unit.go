package hooks

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/lintel/lintel/status"
)

// maxText is the longest argument that Linux passes to a program.
const maxText = 131071

// IsLeader reports whether this unit leads its application. A true answer holds
// for about 30 seconds.
func (c *Client) IsLeader(ctx context.Context) (bool, error) {
	return query[bool](ctx, c, "is-leader")
}

// Config returns each option as JSON. Options with neither a value nor a
// default are left out.
func (c *Client) Config(ctx context.Context) (map[string]json.RawMessage, error) {
	return query[map[string]json.RawMessage](ctx, c, "config-get")
}

// SetUnitStatus sets the unit's status at once, even if the hook then fails.
func (c *Client) SetUnitStatus(ctx context.Context, s status.Status) error {
	return c.do(ctx, "status-set", "--", s.Level.String(), text(s.Message))
}

// SetAppStatus sets the application's status at once. Only the leader may.
func (c *Client) SetAppStatus(ctx context.Context, s status.Status) error {
	return c.do(ctx, "status-set", "--application", "--", s.Level.String(), text(s.Message))
}

// SetAppVersion sets the workload version that juju status shows. On
// Kubernetes a version with spaces shows as "...".
func (c *Client) SetAppVersion(ctx context.Context, version string) error {
	return c.do(ctx, "application-version-set", "--", version)
}

// LogLevel is the severity of a line in juju debug-log.
type LogLevel string

// The levels of juju debug-log.
const (
	LogDebug   LogLevel = "DEBUG"
	LogInfo    LogLevel = "INFO"
	LogWarning LogLevel = "WARNING"
	LogError   LogLevel = "ERROR"
)

// Log writes to juju debug-log. A very long message becomes several lines.
func (c *Client) Log(ctx context.Context, level LogLevel, message string) error {
	for {
		line := message[:min(len(message), maxText)]
		if err := c.do(ctx, "juju-log", "--log-level", string(level), "--", text(line)); err != nil {
			return err
		}
		if message = message[len(line):]; message == "" {
			return nil
		}
	}
}

// text makes free text fit to be an argument.
func text(s string) string { return withoutNUL(s[:min(len(s), maxText)]) }

func withoutNUL(s string) string { return strings.ReplaceAll(s, "\x00", " ") }

// GoalState is what the model should come to, as far as this application goes.
type GoalState struct {
	// Units holds the application's units, leaving ones included.
	Units map[string]Goal `json:"units"`
	// Relations maps each endpoint to the related applications and their units.
	// An application has the relation's status, such as "joining" or "joined", even
	// while that is dying. One in another model goes by its offer's URL. Peers and
	// the consumers of this application's own offers are left out.
	Relations map[string]map[string]Goal `json:"relations"`
}

// Goal is the state of one unit or application in a [GoalState].
type Goal struct {
	Status string `json:"status"`
}

// Dying reports whether the unit is being removed.
func (g Goal) Dying() bool { return g.Status == "dying" || g.Status == "dead" }

// GoalState returns the units and relations that the application is to have.
// It gives [ErrNotFound] while a relation names an application that was removed by force.
func (c *Client) GoalState(ctx context.Context) (GoalState, error) {
	return query[GoalState](ctx, c, "goal-state")
}

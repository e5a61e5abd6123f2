// Package status describes a unit's health as values.
//
// Each reconcile step returns a [Status], and [Summary] picks the one Juju shows.
// Nothing here calls Juju, so a later step cannot overwrite an earlier problem.
package status

import "fmt"

// Level is how well things stand. A greater level is worse.
type Level int

// The levels a charm may report, from best to worst.
const (
	LevelActive      Level = iota // all is well
	LevelWaiting                  // something else will act
	LevelMaintenance              // the charm is at work
	LevelBlocked                  // a person must act
)

var levelNames = [...]string{"active", "waiting", "maintenance", "blocked"}

// String returns Juju's name for the level.
func (l Level) String() string {
	if l < 0 || int(l) >= len(levelNames) {
		return fmt.Sprintf("Level(%d)", int(l))
	}
	return levelNames[l]
}

// Reason names the cause of a status for programs and tests, which should not
// have to match the wording of its message. Charms declare their own.
type Reason string

// The reasons that the framework gives.
const (
	Failed        Reason = "Failed"        // a step returned an error and will be retried
	Panicked      Reason = "Panicked"      // a step panicked
	Untrusted     Reason = "Untrusted"     // Kubernetes refused access
	Unreachable   Reason = "Unreachable"   // a server did not answer
	Refused       Reason = "Refused"       // Kubernetes refused an object
	NotOwned      Reason = "NotOwned"      // an object of that name belongs to someone else
	InvalidConfig Reason = "InvalidConfig" // an option has a value that the charm cannot use
	Standby       Reason = "Standby"       // the leader does the work
	Leaving       Reason = "Leaving"       // the unit is being removed
)

// Status is a level with its cause. The zero value is active, with no message.
type Status struct {
	Level   Level
	Reason  Reason
	Message string
}

// Active reports that all is well. The message may be empty.
func Active(message string) Status { return Status{Level: LevelActive, Message: message} }

// Waiting reports a problem that will pass without a person's help.
func Waiting(message string) Status { return Status{Level: LevelWaiting, Message: message} }

// Maintenance reports that the charm itself is still at work.
func Maintenance(message string) Status { return Status{Level: LevelMaintenance, Message: message} }

// Blocked reports that a person must act. Put the cause and the remedy first:
// juju status shows only 120 bytes.
func Blocked(message string) Status { return Status{Level: LevelBlocked, Message: message} }

// Because returns s with the given reason.
func (s Status) Because(reason Reason) Status {
	s.Reason = reason
	return s
}

// OK reports whether s is active.
func (s Status) OK() bool { return s.Level == LevelActive }

// String returns the level and the message, as in "blocked: no database".
func (s Status) String() string {
	if s.Message == "" {
		return s.Level.String()
	}
	return s.Level.String() + ": " + s.Message
}

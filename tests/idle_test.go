package tests

import (
	"errors"
	"fmt"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// quietPeriod is how long nothing must run for a model to count as idle.
const quietPeriod = 3 * time.Second

// cmdIdle waits until every agent is idle and nothing has run for a while.
func cmdIdle(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) == 0, "idle")
	var last string
	var since time.Time
	poll(ts, func() error {
		asked := time.Now()
		state, err := storyOf(ts).idleState()
		if err != nil || state != last {
			last, since = state, time.Now()
		}
		if err == nil && asked.Sub(since) < quietPeriod {
			return errors.New("hooks or commands keep running")
		}
		return err
	})
}

// idleState returns text that changes whenever a unit runs anything, or an error if one is busy.
func (s *story) idleState() (string, error) {
	units, err := s.units()
	if err != nil {
		return "", err
	}
	for name, unit := range units {
		if unit.Agent.Current != "idle" {
			return "", fmt.Errorf("the agent of %s is %s with %q", name, unit.Agent.Current, unit.Agent.Message)
		}
	}
	if realJuju {
		return fmt.Sprint(units), nil
	}
	runs, err := s.history()
	return fmt.Sprint(units, len(runs)), err
}

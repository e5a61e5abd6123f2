package tests

import (
	"fmt"

	"github.com/rogpeppe/go-internal/testscript"
)

// unitHook names a hook on a unit.
type unitHook struct{ unit, hook string }

// cmdFails waits for a hook to fail. That hook may then fail on that unit without failing the story.
func cmdFails(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) == 2, "fails UNIT HOOK")
	needSandbox(ts, "fails")
	s, want := storyOf(ts), unitHook{args[0], args[1]}
	s.excused = append(s.excused, want)
	poll(ts, func() error {
		runs, err := s.history()
		ts.Check(err)
		for _, run := range runs {
			if failedHook(run) && want == (unitHook{run.Unit, run.Name}) {
				return nil
			}
		}
		return fmt.Errorf("%s has not failed on %s", want.hook, want.unit)
	})
}

package tests

import (
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// cmdHolds checks that a workload status stays as it is for a while.
func cmdHolds(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) == 4, "holds DURATION APP|UNIT LEVEL REGEXP")
	duration, err := time.ParseDuration(args[0])
	ts.Check(err)
	re := compile(ts, args[3])
	for start := time.Now(); ; time.Sleep(pollInterval) {
		over := time.Since(start) >= duration
		_, err := storyOf(ts).checkStatus(args[1], args[2], re)
		ts.Check(err)
		if over {
			return
		}
	}
}

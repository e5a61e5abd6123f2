package tests

import (
	"os"
	"regexp"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

const pollInterval = 250 * time.Millisecond

// patience is how long a story waits for anything. It is no measure of speed, only
// a limit that a loaded machine stays within. LINTEL_PATIENCE overrides it.
func patience(ts *testscript.TestScript) time.Duration {
	if text := os.Getenv("LINTEL_PATIENCE"); text != "" {
		limit, err := time.ParseDuration(text)
		ts.Check(err)
		return limit
	}
	if realJuju {
		return 10 * time.Minute
	}
	return 3 * time.Minute
}

// poll repeats try until it succeeds, and fails the story with its last error if it never does.
func poll(ts *testscript.TestScript, try func() error) {
	limit := patience(ts)
	for start := time.Now(); ; time.Sleep(pollInterval) {
		err := try()
		if err == nil {
			return
		}
		if time.Since(start) > limit {
			ts.Fatalf("gave up after %s: %v", limit, err)
		}
	}
}

func compile(ts *testscript.TestScript, pattern string) *regexp.Regexp {
	re, err := regexp.Compile("(?m)" + pattern)
	ts.Check(err)
	return re
}

// exportGroups sets a variable for each named group of re, which matches text.
func exportGroups(ts *testscript.TestScript, re *regexp.Regexp, text string) {
	for i, value := range re.FindStringSubmatch(text) {
		if name := re.SubexpNames()[i]; name != "" {
			ts.Setenv(name, value)
		}
	}
}

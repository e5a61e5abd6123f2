package tests

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// cmdCapture sets a variable to the last command's stdout, trimmed.
func cmdCapture(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) == 1, "capture VAR")
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

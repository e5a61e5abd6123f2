package tests

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lintel/lintel/internal/standin/sim"
)

var writeVerbs = []string{"create", "update", "patch", "delete", "deletecollection"}

// mark is a position in the audit log and in the hook history.
type mark struct{ auditBytes, runs int }

// cmdMark sets the point from which nowrites looks.
func cmdMark(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, !neg && len(args) == 0, "mark")
	needSandbox(ts, "mark")
	runs, err := storyOf(ts).history()
	ts.Check(err)
	storyOf(ts).marked = &mark{auditBytes: len(auditLog(ts)), runs: len(runs)}
}

// cmdNoWrites checks that an application has written nothing to Kubernetes or Juju
// since the mark. With !, it checks that it has.
func cmdNoWrites(ts *testscript.TestScript, neg bool, args []string) {
	from := storyOf(ts).marked
	usage(ts, len(args) == 1 && from != nil, "[!] nowrites APP, after mark")
	app := args[0]
	runs, err := storyOf(ts).history()
	ts.Check(err)
	ofApp := func(run sim.Run) bool { return strings.HasPrefix(run.Unit, app+"/") }
	if !slices.ContainsFunc(runs, ofApp) {
		ts.Fatalf("cannot check %s: no such application has run a hook", app)
	}

	writes := apiWrites(ts, auditLog(ts)[from.auditBytes:], "system:serviceaccount:"+ts.Getenv("MODEL")+":"+app)
	for _, run := range runs[from.runs:] {
		if ofApp(run) && len(run.Writes) > 0 {
			writes = append(writes, fmt.Sprintf("%s in %s on %s", strings.Join(run.Writes, ", "), run.Name, run.Unit))
		}
	}
	switch {
	case neg && len(writes) == 0:
		ts.Fatalf("%s wrote nothing since the mark", app)
	case !neg && len(writes) > 0:
		ts.Fatalf("%s wrote since the mark:\n%s", app, strings.Join(writes, "\n"))
	}
}

// auditLog returns the whole lines of the API server's audit log.
func auditLog(ts *testscript.TestScript) string {
	log := ts.ReadFile(ts.Getenv("LINTEL_AUDIT_LOG"))
	return log[:strings.LastIndexByte(log, '\n')+1]
}

// apiWrites lists a user's write requests, refused ones and dry runs included.
func apiWrites(ts *testscript.TestScript, log, user string) []string {
	var writes []string
	for line := range strings.Lines(log) {
		var event struct {
			Verb       string
			RequestURI string
			User       struct{ Username string }
		}
		ts.Check(json.Unmarshal([]byte(line), &event))
		if event.User.Username == user && slices.Contains(writeVerbs, event.Verb) {
			writes = append(writes, event.Verb+" "+event.RequestURI)
		}
	}
	return writes
}

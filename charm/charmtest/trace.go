package charmtest

import (
	"fmt"
	"slices"
	"strings"
)

const traceLength = 20

// traceLine is one run of a charm, or one operation of the test.
type traceLine struct {
	operation string
	run       string
	outcome   string
	failed    []string // the calls that were made to fail
}

func (l traceLine) String() string {
	if l.operation != "" {
		return "> " + l.operation
	}
	text := "  " + l.run
	if len(l.failed) > 0 {
		text += " [FAILED " + strings.Join(l.failed, "; ") + "]"
	}
	if l.outcome != "" {
		text += " -> " + l.outcome
	}
	return text
}

func (m *Model) traceOperation(operation string) {
	m.trace = append(m.trace, traceLine{operation: operation})
}

// traceExcerpt shows the end of the trace, or the part around the first injected failure.
func (m *Model) traceExcerpt() string {
	if len(m.trace) == 0 {
		return ""
	}
	from := max(len(m.trace)-traceLength, 0)
	if i := slices.IndexFunc(m.trace, func(l traceLine) bool { return len(l.failed) > 0 }); i >= 0 {
		from = min(from, max(i-traceLength/4, 0))
	}
	to := min(from+traceLength, len(m.trace))
	text := fmt.Sprintf("\ntrace, lines %d to %d of %d:", from+1, to, len(m.trace))
	for _, line := range m.trace[from:to] {
		text += "\n  " + line.String()
	}
	return text
}

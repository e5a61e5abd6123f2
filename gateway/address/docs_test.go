package address

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDocsListEveryCause(t *testing.T) {
	t.Parallel()
	var rows []string
	for _, s := range slices.Concat(signals, fallbackSignals, []signal{timedOut}) {
		if s.blocked == "" && s.severity < transient {
			continue
		}
		when := "after the wait"
		if s.severity == needsAction {
			when = "at once"
		}
		summary := cmp.Or(strings.ReplaceAll(s.blocked, "{ports}", "PORTS"), "*its own message*")
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s | %s |\n", s.cause, cmp.Or(s.by, "any"), when, summary))
	}
	slices.Sort(rows)
	want := "| Cause | Implementation | Blocks | Summary |\n|---|---|---|---|\n" + strings.Join(slices.Compact(rows), "") + "\n"

	page, err := os.ReadFile("../../docs/addresses.md")
	require.NoError(t, err)
	assert.True(t, strings.Contains(string(page), want), "docs/addresses.md needs this table:\n%s", want)
	assert.Contains(t, string(page), fmt.Sprintf("| %.0f s,", unclaimedTimeout.Seconds()))
}

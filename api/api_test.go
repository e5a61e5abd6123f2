// Package api_test holds the charm and the command line to what releases have
// promised, in charm.txt and commands.txt. tools/apidiff does the same for go/.
package api_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/command/cli"
	"github.com/lintel/lintel/internal/standin/charmmeta"
)

var record = flag.Bool("record", false, "record additions")

func TestCharm(t *testing.T) {
	t.Parallel()
	charm, err := charmmeta.Load(os.DirFS(".."))
	require.NoError(t, err)
	var lines []string
	for name, option := range charm.Config {
		lines = append(lines, "option "+name+" "+option.Type)
	}
	for name, e := range charm.Endpoints {
		lines = append(lines, fmt.Sprintf("endpoint %s %s %s limit=%d", name, e.Role, e.Interface, e.Limit))
	}
	for name, resource := range charm.Resources {
		lines = append(lines, "resource "+name+" "+resource.Type)
	}
	for name, action := range charm.Actions {
		// A newly required parameter changes this line, as it breaks callers.
		required, _ := action.Schema["required"].([]any)
		lines = append(lines, fmt.Sprintf("action %s required=%v", name, required))
		params, _ := action.Schema["properties"].(map[string]any)
		for param, schema := range params {
			lines = append(lines, fmt.Sprintf("parameter %s %s %s", name, param, schema.(map[string]any)["type"]))
		}
	}
	compare(t, "charm.txt", lines)
}

func TestCommands(t *testing.T) {
	t.Parallel()
	compare(t, "commands.txt", describe(cli.Commands()))
}

func describe(cmd *cobra.Command) []string {
	if cmd.Hidden {
		return nil
	}
	path := cmd.CommandPath()
	lines := []string{path}
	for _, alias := range cmd.Aliases {
		lines = append(lines, path+" alias "+alias)
	}
	cmd.InitDefaultVersionFlag()
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		lines = append(lines, path+" --"+f.Name+" "+f.Value.Type())
		if f.Shorthand != "" {
			lines = append(lines, path+" --"+f.Name+" -"+f.Shorthand)
		}
	})
	for _, sub := range cmd.Commands() {
		lines = append(lines, describe(sub)...)
	}
	return lines
}

func compare(t *testing.T, file string, current []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	require.Empty(t, without(promised, current), "these are promised in %s, and are gone or changed", file)
	if *record {
		slices.Sort(current)
		require.NoError(t, os.WriteFile(file, []byte(strings.Join(current, "\n")+"\n"), 0o644))
		return
	}
	require.Empty(t, without(current, promised), "these are new; if they are to be kept for ever, run make api-record")
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

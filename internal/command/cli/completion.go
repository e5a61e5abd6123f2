package cli

import (
	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/command/pack"
	"github.com/lintel/lintel/internal/standin/sim"
)

// addCompletion adds the completion command, and the values that shells offer for flags.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion := group(subcommand(root, "completion"))
	completion.Example = "  source <(lintel completion bash)"
	for shell, example := range map[string]string{
		"bash":       "source <(lintel completion bash)",
		"zsh":        "source <(lintel completion zsh)",
		"fish":       "lintel completion fish | source",
		"powershell": "lintel completion powershell | Out-String | Invoke-Expression",
	} {
		subcommand(completion, shell).Example = "  " + example
	}

	for _, f := range []struct {
		command, flag string
		complete      cobra.CompletionFunc
	}{
		{"init", "module", cobra.NoFileCompletions},
		{"pack", "arch", oneOf(pack.Archs()...)},
		{"pack", "name", cobra.NoFileCompletions},
		{"diagnose", "output", oneOf("text", "json")},
		{"sandbox", "dir", folders},
		{"sandbox up", "juju-version", oneOf(sim.Juju36, sim.Juju40)},
		{"sandbox up", "metallb", oneOf("auto", "none")},
		{"juju status", "format", oneOf("tabular", "json", "yaml")},
	} {
		if err := subcommand(root, f.command).RegisterFlagCompletionFunc(f.flag, f.complete); err != nil {
			panic(err)
		}
	}
}

func oneOf(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

func folders(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

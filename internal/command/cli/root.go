package cli

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/jujucli"
)

// Commands returns the tree of commands, to be read and not run.
func Commands() *cobra.Command { return new(invocation).root(io.Discard, io.Discard) }

// root returns the whole tree of commands.
func (in *invocation) root(stdout, stderr io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "lintel",
		Short: "Start and pack Juju charms, run them in a local sandbox, and diagnose missing addresses",
		Example: `  lintel init hello
  lintel pack hello
  lintel sandbox up && eval "$(lintel sandbox env)"
  juju deploy ./hello/dist/hello_amd64.charm`,
		Version:       version(debug.ReadBuildInfo()),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetVersionTemplate("lintel {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		cmd.PrintErrf("ERROR %v; see %s --help\n", err, cmd.CommandPath())
		return exitCode(2)
	})

	juju, sandbox := jujucli.New(in.session()), in.sandboxCommand()
	in.inSandbox(juju.Commands()...)
	needLinux(runtime.GOOS, juju, sandbox)
	root.AddCommand(initCommand(), packCommand(), diagnoseCommand(), group(sandbox), group(juju))
	addCompletion(root)
	addHelp(root)
	explainArgs(root)
	return root
}

// version is the module's version, or else the commit that it was built from.
func version(info *debug.BuildInfo, ok bool) string {
	if !ok {
		return "devel"
	}
	if v := info.Main.Version; v != "" && v != "(devel)" {
		return v
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	switch revision := settings["vcs.revision"]; {
	case revision == "":
		return "devel"
	case settings["vcs.modified"] == "true":
		return revision + "+dirty"
	default:
		return revision
	}
}

// group makes a command fail on an unknown subcommand, where cobra would show help and succeed.
func group(cmd *cobra.Command) *cobra.Command {
	cmd.Args = nil
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("cannot run %q: there is no such command; see %s --help", args[0], cmd.CommandPath())
		}
		return cmd.Help()
	}
	return cmd
}

// addHelp adds cobra's help command, and makes it fail on an unknown topic.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help := subcommand(root, "help")
	help.Example = "  lintel help sandbox up"
	help.Args = func(_ *cobra.Command, args []string) error {
		if cmd, rest, err := root.Find(args); err != nil || cmd.HasSubCommands() && len(rest) > 0 {
			return fmt.Errorf("there is no command %q", strings.Join(args, " "))
		}
		return nil
	}
}

// explainArgs adds the usage line to every complaint about arguments.
func explainArgs(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if err := check(cmd, args); err != nil {
				return fmt.Errorf("cannot run %s: %w; usage: %s", cmd.Name(), err, cmd.UseLine())
			}
			return nil
		}
	}
	for _, sub := range cmd.Commands() {
		explainArgs(sub)
	}
}

// needLinux makes the commands of the groups refuse to run on another system. Their help stays.
func needLinux(goos string, groups ...*cobra.Command) {
	if goos == "linux" {
		return
	}
	for _, group := range groups {
		for _, cmd := range group.Commands() {
			cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
				return fmt.Errorf("cannot run %s on %s: the sandbox needs Linux; use a Linux machine or VM", cmd.CommandPath(), goos)
			}
		}
	}
}

// subcommand returns the command at a path such as "sandbox up", which must exist.
func subcommand(root *cobra.Command, path string) *cobra.Command {
	cmd, rest, err := root.Find(strings.Fields(path))
	if err != nil || len(rest) > 0 {
		panic("lintel has no command " + path)
	}
	return cmd
}

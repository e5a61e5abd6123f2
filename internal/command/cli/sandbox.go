package cli

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/programs"
	"github.com/lintel/lintel/internal/standin/sandbox/daemon"
)

func (in *invocation) sandboxCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sandbox",
		Short: "Run a simulated Juju model on a real, local Kubernetes API",
		Example: `  lintel sandbox up --metallb auto
  eval "$(lintel sandbox env)"
  juju status
  lintel sandbox down`,
	}
	cmd.PersistentFlags().StringVar(&in.dirFlag, "dir", "", "the sandbox's folder (default $"+daemon.Variable+", or lintel/sandbox in the user's cache)")
	add := func(title string, cmds ...*cobra.Command) {
		cmd.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, sub := range cmds {
			sub.GroupID = title
			cmd.AddCommand(sub)
		}
	}
	add("Commands", append(in.inSandbox(in.env()), in.up(), in.serve(), in.down(), whichCommand())...)
	add("Controls for tests", in.inSandbox(
		in.hook(), in.elect(), in.apiServer(), in.fail(), in.networkAddress(), in.history(), in.fake(), in.databag(),
	)...)
	return cmd
}

func (in *invocation) down() *cobra.Command {
	return &cobra.Command{
		Use:     "down",
		Short:   "Stop the sandbox and every process it started",
		Example: "  lintel sandbox down",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := daemon.Locate(in.dirFlag)
			if err != nil {
				return err
			}
			running, err := dir.Stop(cmd.Context())
			switch {
			case err != nil:
				return err
			case running:
				cmd.Println("Sandbox stopped")
			default:
				cmd.Println("No sandbox is running in", dir)
			}
			return nil
		},
	}
}

func (in *invocation) env() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "env",
		Short:   "Print the shell exports that lead juju and kubectl to the sandbox",
		Example: `  eval "$(lintel sandbox env)"`,
		Args:    cobra.NoArgs,
	}
	asJSON := cmd.Flags().Bool("json", false, "print a JSON object")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		env := maps.Clone(in.sandbox.Env)
		rest := slices.DeleteFunc(filepath.SplitList(in.Path), func(dir string) bool { return dir == env["PATH"] })
		env["PATH"] = strings.Join(slices.Insert(rest, 0, env["PATH"]), string(os.PathListSeparator))
		if *asJSON {
			return printJSON(cmd, env)
		}
		for _, name := range slices.Sorted(maps.Keys(env)) {
			cmd.Printf("export %s='%s'\n", name, strings.ReplaceAll(env[name], "'", `'\''`))
		}
		return nil
	}
	return cmd
}

func whichCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "which PROGRAM",
		Short:   "Print the path of a program that the sandbox or the tests use, installing it if need be",
		Example: "  lintel sandbox which traefik",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := programs.Find(cmd.Context(), args[0], cmd.ErrOrStderr())
			if err == nil {
				cmd.Println(path)
			}
			return err
		},
	}
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

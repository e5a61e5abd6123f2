package jujucli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

func (s Session) exec() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "exec --unit UNIT [--] COMMAND...",
		Short:   "Run a command in a unit's hook environment",
		Example: "  juju exec --unit edge/0 -- relation-ids certificates",
		Args:    cobra.MinimumNArgs(1),
	}
	format := formatFlag(cmd, "plain")
	units := cmd.Flags().StringSliceP("unit", "u", nil, "units to run on")
	apps := cmd.Flags().StringSliceP("application", "a", nil, "applications to run on every unit of")
	wait := cmd.Flags().Duration("wait", 5*time.Minute, "how long to wait for the results")
	cmd.Flags().SetInterspersed(false)
	cmd.MarkFlagsOneRequired("unit", "application")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		for _, name := range *apps {
			app, err := s.application(name)
			if err != nil {
				return err
			}
			for _, unit := range app.Units {
				*units = append(*units, unit.Name)
			}
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), *wait)
		defer cancel()
		var tasks []sim.Task
		for _, unit := range *units {
			result, err := s.Model.Exec(ctx, unit, shellCommand(args))
			if err != nil {
				return err
			}
			tasks = append(tasks, execTask(unit, result))
			if format.structured() {
				continue
			}
			if len(*units) > 1 {
				fmt.Fprintf(cmd.OutOrStdout(), "%s:\n", unit)
			}
			fmt.Fprint(cmd.OutOrStdout(), string(result.Stdout))
			cmd.PrintErr(string(result.Stderr))
		}
		if format.structured() {
			return errors.Join(printTasks(cmd.OutOrStdout(), format, tasks), failedTasks(tasks))
		}
		return failedTasks(tasks)
	}
	return cmd
}

// shellCommand takes one argument as a script, and several as words.
func shellCommand(args []string) string {
	if len(args) == 1 {
		return args[0]
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}

func execTask(unit string, result sim.ExecResult) sim.Task {
	results := map[string]any{"return-code": result.Code}
	for name, text := range map[string][]byte{"stdout": result.Stdout, "stderr": result.Stderr} {
		if len(text) > 0 {
			results[name] = string(text)
		}
	}
	return sim.Task{Unit: unit, Status: "completed", Results: results}
}

package jujucli

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

// What the sandbox calls its controller and its cloud.
const (
	controllerName = "sandbox"
	cloudName      = "sandbox"
)

func (s Session) status() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status [APPLICATION|UNIT...]",
		Short:   "Show the model's applications and units",
		Example: "  juju status --relations\n  juju status edge --format json",
	}
	format := formatFlag(cmd, "tabular")
	relations := cmd.Flags().Bool("relations", false, "also show relations")
	cmd.Flags().BoolVar(relations, "integrations", false, "the same as --relations")
	cmd.RunE = func(cmd *cobra.Command, patterns []string) error {
		status := selectStatus(s.Model.Status(), patterns)
		if format.structured() {
			return format.write(cmd.OutOrStdout(), formatStatus(status))
		}
		_, err := fmt.Fprint(cmd.OutOrStdout(), tabularStatus(status, *relations))
		switch {
		case len(status.Applications) > 0:
		case len(patterns) > 0:
			cmd.PrintErrln("\nNothing matched specified filter.")
		default:
			cmd.PrintErrf("\nModel \"admin/%s\" is empty.\n", status.Name)
		}
		return err
	}
	return cmd
}

// selectStatus keeps the applications and units that match a pattern, if any is given.
func selectStatus(status sim.Status, patterns []string) sim.Status {
	if len(patterns) == 0 {
		return status
	}
	var apps []sim.AppStatus
	kept := map[string]bool{}
	for _, app := range status.Applications {
		if !matchesAny(patterns, app.Name) {
			app.Units = slices.DeleteFunc(app.Units, func(unit sim.UnitStatus) bool {
				return !matchesAny(patterns, unit.Name) && (!unit.Leader || !slices.Contains(patterns, app.Name+"/leader"))
			})
			if len(app.Units) == 0 {
				continue
			}
		}
		apps, kept[app.Name] = append(apps, app), true
	}
	status.Applications = apps
	status.Relations = slices.DeleteFunc(status.Relations, func(r sim.RelationStatus) bool {
		return !kept[r.Provider.App] && !kept[r.Requirer.App]
	})
	return status
}

// matchesAny reports whether name matches one of the shell patterns.
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(strings.TrimSpace(pattern), name)
		return ok
	})
}

package jujucli

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

func (s Session) integrate() *cobra.Command {
	return &cobra.Command{
		Use:     "integrate APPLICATION[:ENDPOINT] APPLICATION[:ENDPOINT]",
		Aliases: []string{"relate"},
		Short:   "Relate two applications",
		Example: "  juju integrate web:ingress edge",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			_, err := s.Model.Integrate(args[0], args[1])
			return err
		},
	}
}

func (s Session) removeRelation() *cobra.Command {
	return &cobra.Command{
		Use:     "remove-relation APPLICATION[:ENDPOINT] APPLICATION[:ENDPOINT]",
		Short:   "Remove the relation between two applications",
		Example: "  juju remove-relation web edge",
		Args:    cobra.ExactArgs(2),
		RunE:    func(_ *cobra.Command, args []string) error { return s.Model.RemoveRelation(args[0], args[1]) },
	}
}

func (s Session) scaleApplication() *cobra.Command {
	return &cobra.Command{
		Use:     "scale-application APPLICATION UNITS",
		Short:   "Set an application's number of units",
		Example: "  juju scale-application edge 3",
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			units, err := strconv.Atoi(args[1])
			if err != nil || units < 0 {
				return fmt.Errorf("cannot scale to %q: give a number of units, 0 or more", args[1])
			}
			if err := s.Model.Scale(args[0], units); err != nil {
				return err
			}
			cmd.PrintErrf("%s scaled to %d units\n", args[0], units)
			return nil
		},
	}
}

func (s Session) resolved() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resolved UNIT... | --all",
		Aliases: []string{"resolve"},
		Short:   "Retry or skip a failed hook",
		Example: "  juju resolved edge/0 --no-retry",
	}
	all := cmd.Flags().Bool("all", false, "resolve every unit in error")
	noRetry := cmd.Flags().Bool("no-retry", false, "skip the failed hook")
	cmd.RunE = func(_ *cobra.Command, units []string) error {
		if *all == (len(units) > 0) {
			return errors.New("cannot tell what to resolve: name units, or give --all")
		}
		for _, app := range s.Model.Status().Applications {
			for _, unit := range app.Units {
				if *all && unit.Workload.Current == "error" {
					units = append(units, unit.Name)
				}
			}
		}
		var errs []error
		for _, unit := range units {
			errs = append(errs, s.Model.Resolve(unit, !*noRetry))
		}
		return errors.Join(errs...)
	}
	return cmd
}

func (s Session) removeApplication() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "remove-application APPLICATION...",
		Short:   "Remove applications from the model",
		Example: "  juju remove-application edge --no-prompt",
		Args:    cobra.MinimumNArgs(1),
	}
	noPrompt := cmd.Flags().Bool("no-prompt", false, "do not ask for confirmation")
	force := cmd.Flags().Bool("force", false, "do not wait for failed hooks")
	cmd.PreRunE = func(cmd *cobra.Command, apps []string) error {
		// The question is asked where the command line is first parsed, which has the terminal.
		if *noPrompt || s.Model != nil {
			return nil
		}
		cmd.PrintErrf("This will remove %s. Continue [y/N]? ", strings.Join(apps, ", "))
		answer, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
		if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
			return errors.New("application removal: aborted; answer y, or give --no-prompt")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, apps []string) error {
		var errs []error
		for _, app := range apps {
			if err := s.Model.RemoveApplication(app, *force); err != nil {
				errs = append(errs, fmt.Errorf("removing application %s failed: %w", app, err))
				continue
			}
			cmd.PrintErrf("will remove application %s\n", app)
		}
		return errors.Join(errs...)
	}
	return cmd
}

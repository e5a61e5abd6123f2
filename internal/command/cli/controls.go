package cli

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

func (in *invocation) hook() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "hook UNIT NAME",
		Short:   "Run a hook although nothing has changed, and wait for it",
		Example: "  lintel sandbox hook edge/leader update-status",
		Args:    cobra.ExactArgs(2),
	}
	var fire sim.FireArgs
	cmd.Flags().StringVar(&fire.Secret, "secret", "", "the secret's URI, for a secret hook")
	cmd.Flags().IntVar(&fire.Revision, "revision", 0, "the secret's revision, for secret-remove and secret-expired")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		fire.Unit, fire.Hook = args[0], args[1]
		run, err := in.sandbox.Model.Fire(cmd.Context(), fire)
		if err == nil && (run.Code != 0 || run.Error != "") {
			return fmt.Errorf("hook %s failed on %s (%s); see juju debug-log", run.Name, run.Unit, outcome(run))
		}
		return err
	}
	return cmd
}

func (in *invocation) elect() *cobra.Command {
	return &cobra.Command{
		Use:     "elect UNIT",
		Short:   "Make a unit its application's leader",
		Example: "  lintel sandbox elect edge/1",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return in.sandbox.Model.SetLeader(args[0]) },
	}
}

func (in *invocation) apiServer() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "apiserver stop|start|hang|resume",
		Short:     "Kill or freeze the Kubernetes API server, or bring it back",
		Example:   "  lintel sandbox apiserver hang\n  lintel sandbox apiserver resume",
		ValidArgs: []string{"stop", "start", "hang", "resume"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
	}
	member := cmd.Flags().String("member", "", "act on a member cluster, such as member-1, instead of the model's")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := in.sandbox.Member(*member)
		if err != nil {
			return err
		}
		switch args[0] {
		case "stop":
			c.StopAPIServer()
			return nil
		case "start":
			return c.StartAPIServer(cmd.Context())
		case "hang":
			return c.HangAPIServer()
		default:
			return c.ResumeAPIServer()
		}
	}
	return cmd
}

func (in *invocation) fail() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "fail UNIT|APP TOOL [REGEXP] | --clear",
		Short:   "Make calls of a hook tool fail, if their arguments match",
		Example: "  lintel sandbox fail edge relation-get --message 'permission denied'\n  lintel sandbox fail --clear",
		Args:    cobra.MaximumNArgs(3),
	}
	var fault sim.Fault
	clearAll := cmd.Flags().Bool("clear", false, "let every call through again")
	cmd.Flags().StringVar(&fault.Stderr, "message", "connection is shut down", "the tool's error")
	cmd.Flags().IntVar(&fault.Count, "count", 0, "fail only this many calls")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case *clearAll && len(args) == 0:
			in.sandbox.Model.ClearFaults()
			return nil
		case *clearAll || len(args) < 2:
			return errors.New("cannot tell what should fail: name a unit or application and a tool, or give only --clear")
		case len(args) == 3:
			fault.Args = args[2]
		}
		fault.Target, fault.Tool = args[0], args[1]
		return in.sandbox.Model.AddFault(fault)
	}
	return cmd
}

func (in *invocation) networkAddress() *cobra.Command {
	return &cobra.Command{
		Use:     "network-address UNIT|APP VALUE",
		Short:   "Set the address that network-get answers with; an empty one restores it",
		Example: "  lintel sandbox network-address edge/0 lb.example.com",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			if args[1] == "" {
				return in.sandbox.Model.SetNetwork(args[0], nil)
			}
			return in.sandbox.Model.SetNetwork(args[0], &sim.Network{BindAddresses: args[1:], IngressAddresses: args[1:]})
		},
	}
}

func (in *invocation) history() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history",
		Short:   "List every hook, action and command that has run",
		Example: "  lintel sandbox history --json",
		Args:    cobra.NoArgs,
	}
	asJSON := cmd.Flags().Bool("json", false, "print a JSON list")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		runs := append([]sim.Run{}, in.sandbox.Model.History(0)...)
		if *asJSON {
			return printJSON(cmd, runs)
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "Started\tUnit\tKind\tName\tTook\tResult\tWrites")
		for _, run := range runs {
			name, _, _ := strings.Cut(run.Name, "\n")
			fmt.Fprintf(table, "%s\t%s\t%s\t%.60s\t%s\t%s\t%s\n", run.Started.Format(time.TimeOnly), run.Unit, run.Kind,
				name, run.Duration.Round(time.Millisecond), outcome(run), strings.Join(run.Writes, ","))
		}
		return table.Flush()
	}
	return cmd
}

func outcome(run sim.Run) string {
	switch {
	case run.Error != "":
		return run.Error
	case run.Code != 0:
		return fmt.Sprintf("exit code %d", run.Code)
	}
	return "ok"
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/command/scaffold"
)

func initCommand() *cobra.Command {
	opts := scaffold.Options{Parent: "."}
	cmd := &cobra.Command{
		Use:   "init NAME",
		Short: "Start a new charm in the folder NAME",
		Long: `Make the folder NAME with a small working charm: an option, a step, an action
and their tests. NAME is also the charm's name. The folder may exist if it is empty.`,
		Example:           "  lintel init hello\n  lintel init web --module example.com/team/web-charm",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			opts.Name = args[0]
			if err := scaffold.Write(opts); err != nil {
				return err
			}
			cmd.Printf("Made the charm %s.\n%s", opts.Name, scaffold.NextSteps(opts.Name, scaffold.Checkout()))
			return nil
		},
	}
	cmd.Flags().StringVar(&opts.Module, "module", "", "the Go module's `PATH` (default example.com/NAME)")
	return cmd
}

package jujucli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

var logLevels = []string{"TRACE", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"}

type logFilter struct {
	include, exclude []string
	level            string
}

func (s Session) debugLog() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "debug-log",
		Short:   "Show the model's log, and follow it on a terminal",
		Example: "  juju debug-log --replay --no-tail --include edge/0",
		Args:    cobra.NoArgs,
	}
	var filter logFilter
	flags := cmd.Flags()
	flags.StringArrayVarP(&filter.include, "include", "i", nil, "only this application or unit")
	flags.StringArrayVarP(&filter.exclude, "exclude", "x", nil, "not this application or unit")
	flags.StringVarP(&filter.level, "level", "l", "TRACE", "the lowest level to show")
	replay := flags.Bool("replay", false, "start from the first line")
	lines := flags.UintP("lines", "n", 10, "start this many lines from the end")
	limit := flags.Uint("limit", 0, "show this many of the last lines and exit")
	tail := flags.Bool("tail", false, "wait for new lines")
	noTail := flags.Bool("no-tail", false, "exit after the existing lines")
	cmd.MarkFlagsMutuallyExclusive("tail", "no-tail")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if filter.level = strings.ToUpper(filter.level); !slices.Contains(logLevels, filter.level) {
			return fmt.Errorf("level value %q is not one of %s", filter.level, strings.Join(logLevels, ", "))
		}
		follow := (*tail || s.Terminal) && !*noTail && *limit == 0
		if *limit > 0 {
			*lines = *limit
		}
		for seq, first := 0, true; ; first = false {
			changed := s.Model.Changed()
			var shown []string
			for _, entry := range s.Model.Log(seq) {
				if seq = entry.Seq; filter.admits(entry) {
					shown = append(shown, fmt.Sprintf("%s: %s %s %s %s\n", entity(entry), entry.Time.Format(time.TimeOnly), entry.Level, entry.Module, entry.Message))
				}
			}
			if first && !*replay {
				shown = shown[max(0, len(shown)-int(*lines)):]
			}
			if _, err := fmt.Fprint(cmd.OutOrStdout(), strings.Join(shown, "")); err != nil || !follow {
				return err
			}
			select {
			case <-changed:
			case <-cmd.Context().Done():
				return nil
			}
		}
	}
	return cmd
}

func (f logFilter) admits(entry sim.LogEntry) bool {
	app, _, _ := strings.Cut(entry.Unit, "/")
	named := func(patterns []string) bool {
		return matchesAny(patterns, app) || matchesAny(patterns, entry.Unit) || matchesAny(patterns, entity(entry))
	}
	return slices.Index(logLevels, entry.Level) >= slices.Index(logLevels, f.level) &&
		(len(f.include) == 0 || named(f.include)) && !named(f.exclude)
}

func entity(entry sim.LogEntry) string {
	if entry.Unit == "" {
		return "controller-0"
	}
	return unitTag(entry.Unit)
}

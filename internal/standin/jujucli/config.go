package jujucli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
)

func (s Session) config() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config APPLICATION [KEY | KEY=VALUE... | KEY=@FILE...]",
		Short: "Show, set or reset an application's options",
		Example: `  juju config edge gateway_service_type
  juju config edge gateway_service_type=NodePort routes=@routes.yaml
  juju config edge --reset routes`,
		Args: cobra.MinimumNArgs(1),
	}
	file := cmd.Flags().String("file", "", "a YAML file keyed by application name")
	reset := cmd.Flags().StringSlice("reset", nil, "options to return to their defaults")
	format := formatFlag(cmd, "yaml")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		app, args := args[0], args[1:]
		settings, err := s.Model.Config(app)
		if err != nil {
			return err
		}
		changing := *file != "" || len(*reset) > 0
		switch {
		case len(args) == 0 && !changing:
			return s.showConfig(cmd, format, app, settings)
		case len(args) == 1 && !strings.Contains(args[0], "=") && !changing:
			setting, ok := settings[args[0]]
			if !ok {
				return fmt.Errorf("key %q not found in %q application config or charm settings", args[0], app)
			}
			if setting.Value == nil {
				setting.Value = ""
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), setting.Value)
			return err
		}

		change := sim.ConfigArgs{App: app, Set: map[string]string{}}
		if *file != "" {
			options := charmmeta.Config{}
			for name, setting := range settings {
				options[name] = charmmeta.Option{Type: setting.Type}
			}
			if change, err = s.configFile(*file, app, options); err != nil {
				return err
			}
		}
		values, err := s.Values(args)
		if err != nil {
			return err
		}
		maps.Copy(change.Set, values)
		change.Reset = append(change.Reset, *reset...)
		for _, key := range change.Reset {
			if _, ok := change.Set[key]; ok {
				return fmt.Errorf("cannot set and reset key %q simultaneously", key)
			}
		}
		return s.Model.SetConfig(change)
	}
	return cmd
}

func (s Session) showConfig(cmd *cobra.Command, format *format, name string, settings map[string]sim.Setting) error {
	app, err := s.application(name)
	if err != nil {
		return err
	}
	trust := sim.Setting{Type: "bool", Description: "Whether the charm has full access to the cluster", Source: "default", Default: false, Value: app.Trust}
	if app.Trust {
		trust.Source = "user"
	}
	return format.write(cmd.OutOrStdout(), struct {
		Application string                 `json:"application"`
		Config      map[string]sim.Setting `json:"application-config"`
		Charm       string                 `json:"charm"`
		Settings    map[string]sim.Setting `json:"settings"`
	}{name, map[string]sim.Setting{"trust": trust}, app.Charm, settings})
}

// configFile reads an application's options from a YAML file. A string is parsed
// later like an argument, any other value must have the option's type, and null resets.
func (s Session) configFile(path, app string, options charmmeta.Config) (sim.ConfigArgs, error) {
	change := sim.ConfigArgs{App: app, Set: map[string]string{}}
	var apps map[string]map[string]any
	if err := s.readYAML(path, &apps); err != nil {
		return change, err
	}
	values, ok := apps[app]
	if !ok {
		return change, fmt.Errorf("no settings found for %q: put the options in %q under that key", app, path)
	}
	for key, value := range values {
		switch value := value.(type) {
		case nil:
			change.Reset = append(change.Reset, key)
		case string:
			change.Set[key] = value
		default:
			checked, err := options.Check(key, value)
			if err != nil {
				return change, err
			}
			change.Set[key] = fmt.Sprint(checked)
		}
	}
	return change, nil
}

func (s Session) modelConfig() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "model-config [KEY | KEY=VALUE...]",
		Short:   "Show or set the model's settings",
		Example: "  juju model-config update-status-hook-interval=1h",
	}
	format := formatFlag(cmd, "tabular")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		config := s.Model.ModelConfig()
		switch {
		case len(args) == 0 && format.structured():
			values := map[string]struct{ Value string }{}
			for key, value := range config {
				values[key] = struct{ Value string }{value}
			}
			return format.write(cmd.OutOrStdout(), values)
		case len(args) == 0:
			t := table{{"Attribute", "Value"}}
			for _, key := range slices.Sorted(maps.Keys(config)) {
				t.add(key, config[key])
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), t.render())
			return err
		case len(args) == 1 && !strings.Contains(args[0], "="):
			value, ok := config[args[0]]
			if !ok {
				return fmt.Errorf("%q is not a key of the model; juju model-config lists them", args[0])
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), value)
			return err
		}
		values, err := keyValues(args)
		if err != nil {
			return err
		}
		return s.Model.SetModelConfig(values)
	}
	return cmd
}

func (s Session) trust() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "trust APPLICATION",
		Short:   "Give an application full access to the cluster, or take it away",
		Example: "  juju trust edge --scope=cluster",
		Args:    cobra.ExactArgs(1),
	}
	scope := cmd.Flags().String("scope", "", "must be cluster, to confirm what is granted")
	remove := cmd.Flags().Bool("remove", false, "take the access away")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *scope != "cluster" && (*scope != "" || !*remove) {
			return errors.New("cannot change trust: it covers the whole cluster; confirm that with --scope=cluster")
		}
		return s.Model.Trust(cmd.Context(), args[0], !*remove)
	}
	return cmd
}

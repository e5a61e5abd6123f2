package jujucli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"gopkg.in/yaml.v3"

	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
)

// taskResult is a task as JSON or YAML.
type taskResult struct {
	ID      string            `json:"id,omitempty"`
	Log     []string          `json:"log,omitempty"`
	Message string            `json:"message,omitempty"`
	Results map[string]any    `json:"results"`
	Status  string            `json:"status"`
	Timing  map[string]string `json:"timing,omitempty"`
	Unit    string            `json:"unit"`
}

func (s Session) run() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run UNIT... ACTION [KEY=VALUE...]",
		Short:   "Run an action",
		Example: "  juju run edge/leader diagnose",
		Args:    cobra.MinimumNArgs(2),
	}
	format := formatFlag(cmd, "plain")
	paramsFile := cmd.Flags().String("params", "", "a YAML file of parameters, which arguments override")
	stringArgs := cmd.Flags().Bool("string-args", false, "take values as text, not as YAML")
	wait := cmd.Flags().Duration("wait", time.Minute, "how long to wait for the results")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		action := slices.IndexFunc(args, func(arg string) bool { return !strings.Contains(arg, "/") })
		if action < 1 {
			return errors.New("cannot tell what to run: name a unit and then an action, as in app/leader diagnose")
		}
		params := map[string]any{}
		if *paramsFile != "" {
			if err := s.readYAML(*paramsFile, &params); err != nil {
				return err
			}
		}
		params, err := addParams(params, args[action+1:], *stringArgs)
		if err != nil {
			return err
		}

		var tasks []sim.Task
		for _, unit := range args[:action] {
			task, err := s.Model.StartAction(sim.ActionArgs{Unit: unit, Name: args[action], Params: params})
			if err != nil {
				return err
			}
			tasks = append(tasks, task)
			cmd.PrintErrf("Running operation %s with 1 task\n  - task %s on %s\n\n", task.Operation, task.ID, unitTag(task.Unit))
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), *wait)
		defer cancel()
		for i, task := range tasks {
			cmd.PrintErrf("Waiting for task %s...\n", task.ID)
			if tasks[i], err = s.followTask(ctx, task.ID, cmd.ErrOrStderr()); err != nil {
				return err
			}
		}
		return errors.Join(printTasks(cmd.OutOrStdout(), format, tasks), failedTasks(tasks))
	}
	return cmd
}

// addParams sets key.subkey=value arguments in params.
func addParams(params map[string]any, args []string, asStrings bool) (map[string]any, error) {
	if params == nil {
		params = map[string]any{}
	}
	for _, arg := range args {
		path, text, ok := strings.Cut(arg, "=")
		if !ok {
			return nil, fmt.Errorf("argument %q must be of the form key.key.key...=value", arg)
		}
		var value any = text
		if !asStrings {
			var err error
			if value, err = parseParam(text); err != nil {
				return nil, fmt.Errorf("cannot parse the value of %s as YAML: %w; quote it, or give --string-args", path, err)
			}
		}
		keys := strings.Split(path, ".")
		parent := params
		for i, key := range keys {
			if !charmmeta.ValidActionName(key) {
				return nil, fmt.Errorf("key %q must start and end with lowercase alphanumeric, and contain only lowercase alphanumeric and hyphens", key)
			}
			if i == len(keys)-1 {
				parent[key] = value
				break
			}
			child, ok := parent[key].(map[string]any)
			if !ok {
				child = map[string]any{}
			}
			parent[key], parent = child, child
		}
	}
	return params, nil
}

// parseParam reads YAML 1.1, as Juju does, where a bare y or off is a boolean.
func parseParam(text string) (value any, err error) {
	var truth *bool
	if !strings.ContainsAny(text, `"'`) && yaml.Unmarshal([]byte(text), &truth) == nil && truth != nil {
		return *truth, nil
	}
	err = yaml.Unmarshal([]byte(text), &value)
	if _, isDate := value.(time.Time); isDate {
		return text, nil
	}
	return value, err
}

// followTask prints a task's log as it comes, and returns the finished task.
func (s Session) followTask(ctx context.Context, id string, progress io.Writer) (sim.Task, error) {
	for shown := 0; ; {
		changed := s.Model.Changed()
		task, err := s.Model.Task(id)
		if err != nil {
			return task, err
		}
		for ; shown < len(task.Log); shown++ {
			fmt.Fprintln(progress, task.Log[shown].Time.Format(time.TimeOnly), task.Log[shown].Message)
		}
		if task.Done() {
			return task, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return task, fmt.Errorf("timed out waiting for results from: unit %s", task.Unit)
		}
	}
}

func printTasks(w io.Writer, format *format, tasks []sim.Task) error {
	if !format.structured() && len(tasks) == 1 {
		return printPlain(w, format, tasks[0])
	}
	results := map[string]taskResult{}
	for _, task := range tasks {
		result := taskResult{ID: task.ID, Message: task.Message, Results: task.Results, Status: task.Status, Unit: task.Unit, Timing: map[string]string{}}
		for name, at := range map[string]time.Time{"enqueued": task.Enqueued, "started": task.Started, "completed": task.Completed} {
			if !at.IsZero() {
				result.Timing[name] = timestamp(at)
			}
		}
		for _, line := range task.Log {
			result.Log = append(result.Log, timestamp(line.Time)+" "+line.Message)
		}
		results[task.Unit] = result
	}
	return format.write(w, results)
}

func printPlain(w io.Writer, format *format, task sim.Task) error {
	if task.Status == "failed" {
		fmt.Fprintf(w, "Action id %s failed: %s\n", task.ID, task.Message)
	}
	results := maps.Clone(task.Results)
	var streams string
	for _, name := range []string{"stdout", "stderr"} {
		if text, ok := results[name].(string); ok {
			streams += strings.TrimSuffix(text, "\n") + "\n"
		}
		delete(results, name)
	}
	delete(results, "return-code")
	if len(results) > 0 {
		if err := format.write(w, results); err != nil {
			return err
		}
	}
	_, err := fmt.Fprint(w, streams)
	return err
}

// failedTasks reports non-zero exit codes. As in Juju, action-fail alone is not one.
func failedTasks(tasks []sim.Task) error {
	var lines string
	for _, task := range tasks {
		if code, ok := task.Results["return-code"]; ok && fmt.Sprint(code) != "0" {
			lines += fmt.Sprintf("\n - on %s with return code %v", task.Unit, code)
		}
	}
	if lines == "" {
		return nil
	}
	return errors.New("the following task failed:" + lines)
}

func timestamp(t time.Time) string { return t.UTC().Truncate(time.Second).String() }

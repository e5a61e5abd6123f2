package sim

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

var errNoAction = errors.New("not running an action")

func actionGet(c *call) error {
	if err := c.atMost(1); err != nil {
		return err
	}
	if c.task == nil {
		return errNoAction
	}
	var value any = c.task.params
	if path := c.arg(0); path != "" {
		for key := range strings.SplitSeq(path, ".") {
			parent, _ := value.(map[string]any)
			value = parent[key]
		}
	}
	return c.print(value)
}

func actionSet(c *call) error {
	for _, arg := range c.args {
		path, _, ok := strings.Cut(arg, "=")
		if !ok {
			return usagef("argument %q must be of the form key...=value", arg)
		}
		for key := range strings.SplitSeq(path, ".") {
			if !charmmeta.ValidActionName(key) {
				return usagef("key %q must start and end with lowercase alphanumeric, and contain only lowercase alphanumeric, hyphens and periods", key)
			}
			if slices.Contains([]string{"stdout", "stderr", "stdout-encoding", "stderr-encoding"}, key) {
				return usagef("cannot set reserved action key %q", key)
			}
		}
	}
	if c.task == nil {
		return errNoAction
	}
	for _, arg := range c.args {
		path, value, _ := strings.Cut(arg, "=")
		setNested(c.task.results, path, value)
	}
	return nil
}

func setNested(results map[string]any, path, value string) {
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		results[key] = value
		return
	}
	child, ok := results[key].(map[string]any)
	if !ok {
		child = map[string]any{}
		results[key] = child
	}
	setNested(child, rest, value)
}

func actionFail(c *call) error {
	if err := c.atMost(1); err != nil {
		return err
	}
	if c.task == nil {
		return errNoAction
	}
	c.task.failed = true
	c.task.Message = cmp.Or(c.arg(0), "action failed without reason given, check action for errors")
	return nil
}

func actionLog(c *call) error {
	if len(c.args) == 0 {
		return usagef("no message specified")
	}
	if c.task == nil {
		return errNoAction
	}
	c.task.Log = append(c.task.Log, TaskLog{Time: c.m.now(), Message: strings.Join(c.args, " ")})
	c.m.notify()
	return nil
}

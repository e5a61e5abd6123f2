package sim

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// parse splits the arguments into flags and the rest. Flags may stand anywhere before "--".
func (c *call) parse() error {
	for rest := c.request.Args; len(rest) > 0; {
		arg := rest[0]
		rest = rest[1:]
		if arg == "--" {
			c.args = append(c.args, rest...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			c.args = append(c.args, arg)
			continue
		}
		spelling, value, hasValue := arg[:2], arg[2:], len(arg) > 2
		if arg[1] == '-' {
			spelling, value, hasValue = strings.Cut(arg, "=")
		}
		key, takesValue := c.tool.flag(strings.TrimLeft(spelling, "-"))
		switch {
		case key == "":
			return usagef("option provided but not defined: %s", spelling)
		case !takesValue:
			on, err := strconv.ParseBool(value)
			if hasValue && err != nil {
				return usagef("invalid boolean value %q for option %s", value, spelling)
			}
			value = strconv.FormatBool(on || !hasValue)
		case !hasValue && len(rest) == 0:
			return usagef("option needs an argument: %s", spelling)
		case !hasValue:
			value, rest = rest[0], rest[1:]
		}
		if err := c.checkFlag(key, value); err != nil {
			return usagef("invalid value %q for option %s: %s", value, spelling, err)
		}
		c.flags[key] = value
	}
	return nil
}

func (t tool) flag(name string) (key string, takesValue bool) {
	flags := t.flags
	if t.format != "" {
		flags += " format= o|output="
	}
	for spec := range strings.FieldsSeq(flags) {
		spec, takesValue := strings.CutSuffix(spec, "=")
		if names := strings.Split(spec, "|"); slices.Contains(names, name) {
			return names[0], takesValue
		}
	}
	return "", false
}

func (c *call) checkFlag(key, value string) error {
	switch {
	case key == "r":
		_, err := c.findRelation(value)
		return err
	case key == "format" && c.tool.format != "" && !slices.Contains([]string{"json", "yaml", c.tool.format}, value):
		return fmt.Errorf("unknown format %q", value)
	}
	return nil
}

func (c *call) on(flag string) bool { return c.flags[flag] == "true" }

// arg returns a positional argument, or "".
func (c *call) arg(i int) string {
	if i < len(c.args) {
		return c.args[i]
	}
	return ""
}

func (c *call) atMost(n int) error {
	if len(c.args) > n {
		return usagef("unrecognized args: %q", c.args[n:])
	}
	return nil
}

// exactlyOne demands one positional argument.
func (c *call) exactlyOne(missing string) error {
	if len(c.args) == 0 {
		return usagef("%s", missing)
	}
	return c.atMost(1)
}

func (c *call) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.request.Dir, name)
}

// keyValues reads the YAML map of --file, and over it the key=value arguments.
func (c *call) keyValues() (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range c.args {
		key, value, ok := strings.Cut(arg, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			return nil, usagef(`expected "key=value", got %q`, arg)
		}
		if _, repeated := values[key]; repeated {
			return nil, usagef("key %q specified more than once", key)
		}
		values[key] = strings.TrimSpace(value)
	}
	data := c.request.Stdin
	switch file := c.flags["file"]; file {
	case "":
		return values, nil
	case "-":
	default:
		var err error
		if data, err = os.ReadFile(c.path(file)); err != nil {
			return nil, err
		}
	}
	var fromFile map[string]string
	if err := yaml.Unmarshal(data, &fromFile); err != nil {
		return nil, err
	}
	fromFile = copyOf(fromFile)
	maps.Copy(fromFile, values)
	return fromFile, nil
}

// print writes v in the format asked for, to standard output or the file of -o.
func (c *call) print(v any) error {
	var out []byte
	var err error
	switch cmp.Or(c.flags["format"], c.tool.format) {
	case "json":
		out, err = json.Marshal(v)
		out = append(out, '\n')
	case "yaml":
		out, err = formatYAML(v)
	default:
		out, err = formatSmart(v)
	}
	if err != nil {
		return err
	}
	if file := c.flags["o"]; file != "" {
		return os.WriteFile(c.path(file), out, 0o644)
	}
	c.stdout.Write(out)
	return nil
}

// printEntry prints the value of a key, or null if it has none.
func printEntry[V any](c *call, values map[string]V, key string) error {
	if value, ok := values[key]; ok {
		return c.print(value)
	}
	return c.print(nil)
}

func formatYAML(v any) ([]byte, error) {
	if v == nil {
		return nil, nil
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := cmp.Or(encoder.Encode(v), encoder.Close())
	return out.Bytes(), err
}

func formatSmart(v any) ([]byte, error) {
	var text string
	switch v := v.(type) {
	case string:
		text = v
	case []string:
		text = strings.Join(v, "\n")
	case bool:
		text = map[bool]string{true: "True", false: "False"}[v]
	default:
		return formatYAML(v)
	}
	if text == "" {
		return nil, nil
	}
	return []byte(text + "\n"), nil
}

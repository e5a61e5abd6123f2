package charmmeta

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// Config is the options of config.yaml, by name.
type Config map[string]Option

// Option is one option. Its values are string, int64, float64 or bool.
type Option struct {
	Type        string // "string", "int", "float", "boolean" or "secret"
	Description string
	Default     any // nil if there is none
}

var secretURI = regexp.MustCompile(`^secret:(//[0-9a-f-]{36}/)?[0-9a-v]{20}$`)

func parseConfig(data []byte) (Config, error) {
	var doc struct{ Options yaml.Node }
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return nil, fmt.Errorf("invalid config: %w", err)
	}
	if doc.Options.IsZero() {
		return nil, errors.New("invalid config: empty configuration")
	}
	var raw map[string]struct {
		Type, Description string
		Default           yaml.Node
	}
	if err := doc.Options.Decode(&raw); err != nil {
		return nil, fmt.Errorf("invalid config: %w", err)
	}
	config := Config{}
	for _, name := range sortedKeys(raw) {
		o := Option{Type: cmp.Or(raw[name].Type, "string"), Description: raw[name].Description}
		if !slices.Contains([]string{"string", "int", "float", "boolean", "secret"}, o.Type) {
			return nil, fmt.Errorf("invalid config: option %q has unknown type %q", name, o.Type)
		}
		value, err := decodeDefault(raw[name].Default)
		if err == nil && value != nil {
			o.Default, err = o.check(name, value)
		}
		if err != nil {
			return nil, fmt.Errorf("invalid config default: %w", err)
		}
		config[name] = o
	}
	return config, nil
}

// decodeDefault reads a value as Juju's YAML 1.1 parser does, where a bare yes
// or off is a boolean and a date is a string.
func decodeDefault(n yaml.Node) (value any, err error) {
	if n.IsZero() {
		return nil, nil
	}
	var truth bool
	switch tag := n.ShortTag(); {
	case tag == "!!timestamp":
		return n.Value, nil
	case tag == "!!str" && n.Style == 0 && n.Decode(&truth) == nil:
		return truth, nil
	}
	err = n.Decode(&value)
	return value, err
}

// Parse converts text from a command line to the value of the named option.
func (c Config) Parse(name, text string) (any, error) {
	o, ok := c[name]
	if !ok {
		return nil, fmt.Errorf("unknown option %q", name)
	}
	var value any
	var err error
	switch o.Type {
	case "int":
		value, err = strconv.ParseInt(text, 10, 64)
	case "float":
		value, err = strconv.ParseFloat(text, 64)
	case "boolean":
		value, err = strconv.ParseBool(text)
	default:
		return o.check(name, text)
	}
	if err != nil {
		return nil, fmt.Errorf("option %q expected %s, got %q", name, o.Type, text)
	}
	return value, nil
}

// Check returns a typed value, as from a YAML file, in the form the named
// option holds it, or an error if it is of another type.
func (c Config) Check(name string, value any) (any, error) {
	o, ok := c[name]
	if !ok {
		return nil, fmt.Errorf("unknown option %q", name)
	}
	return o.check(name, value)
}

func (o Option) check(name string, value any) (any, error) {
	if n, ok := value.(int); ok {
		value = int64(n)
	}
	ok := false
	switch v := value.(type) {
	case string:
		if !utf8.ValidString(v) {
			return nil, fmt.Errorf("value for option %q contains non-UTF-8 sequences", name)
		}
		ok = o.Type == "string" || o.Type == "secret" && (v == "" || secretURI.MatchString(v))
	case int64:
		if o.Type == "float" {
			return float64(v), nil
		}
		ok = o.Type == "int"
	case float64:
		ok = o.Type == "float"
	case bool:
		ok = o.Type == "boolean"
	}
	if !ok {
		return nil, fmt.Errorf("option %q expected %s, got %#v", name, o.Type, value)
	}
	return value, nil
}

package charmmeta

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

// Action is an entry of actions.yaml.
type Action struct {
	Description    string
	Parallel       bool
	ExecutionGroup string
	Schema         map[string]any // JSON Schema, draft 4, of the parameters
}

var actionName = regexp.MustCompile(`^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$`)

// ValidActionName reports whether name may name an action. Juju applies the
// same rule to parameters on a command line and to the keys of results.
func ValidActionName(name string) bool { return actionName.MatchString(name) }

func parseActions(charm string, data []byte) (map[string]Action, error) {
	var doc map[string]map[string]any
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return nil, err
	}
	actions := map[string]Action{}
	for _, name := range sortedKeys(doc) {
		switch {
		case !ValidActionName(name):
			return nil, fmt.Errorf("bad action name %s", name)
		case name == "juju" && reserved(charm, name):
			return nil, errors.New(`cannot use action name juju: "juju" is a reserved name`)
		case reserved(charm, name):
			return nil, fmt.Errorf(`cannot use action name %s: the "juju-" prefix is reserved`, name)
		}
		action, err := parseAction(name, doc[name])
		if err != nil {
			return nil, fmt.Errorf("invalid params schema for action schema %s: %w", name, err)
		}
		actions[name] = action
	}
	return actions, nil
}

func parseAction(name string, doc map[string]any) (Action, error) {
	a := Action{
		Description: "No description",
		Schema:      map[string]any{"type": "object", "title": name, "properties": map[string]any{}},
	}
	if err := refuseReferences(doc); err != nil {
		return a, err
	}
	for _, key := range sortedKeys(doc) {
		value, ok, want := doc[key], true, "string"
		switch key {
		case "description":
			a.Description, ok = value.(string)
		case "execution-group":
			a.ExecutionGroup, ok = value.(string)
		case "parallel":
			a.Parallel, ok = value.(bool)
			want = "bool"
		case "params":
			a.Schema["properties"], ok = value.(map[string]any)
			want = "map"
		case "required":
			var list []any
			if list, ok = value.([]any); len(list) > 0 {
				a.Schema[key] = list
			}
			want = "YAML list"
		default:
			a.Schema[key] = value
		}
		if !ok {
			return a, fmt.Errorf("value for schema key %q must be a %s", key, want)
		}
	}
	_, err := compile(a.Schema)
	return a, err
}

// refuseReferences keeps a schema from naming another document.
func refuseReferences(v any) error {
	var children []any
	switch v := v.(type) {
	case []any:
		children = v
	case map[string]any:
		for _, key := range sortedKeys(v) {
			if key == "$ref" || key == "$schema" {
				return fmt.Errorf("schema key %q not compatible with this version of juju", key)
			}
			children = append(children, v[key])
		}
	}
	for _, child := range children {
		if err := refuseReferences(child); err != nil {
			return err
		}
	}
	return nil
}

// Prepare validates params and returns a copy with the defaults filled in.
// With strict, as on Juju 4, an undeclared parameter is refused unless the
// action sets additionalProperties.
func (a Action) Prepare(params map[string]any, strict bool) (map[string]any, error) {
	doc := maps.Clone(a.Schema)
	if _, set := doc["additionalProperties"]; strict && !set {
		doc["additionalProperties"] = false
	}
	schema, err := compile(doc)
	if err != nil {
		return nil, err
	}
	if params == nil {
		params = map[string]any{}
	}
	value, err := asJSON(params)
	if err == nil {
		err = schema.Validate(value)
	}
	var invalid *jsonschema.ValidationError
	switch {
	case errors.As(err, &invalid):
		return nil, errors.New("validation failed: " + strings.Join(causes(invalid), "; "))
	case err != nil:
		return nil, fmt.Errorf("validation failed: %w", err)
	}
	if name := withoutProperties(doc, params); name != "" {
		return nil, fmt.Errorf("schema error caused a panic: Juju needs properties, if only {}, in the schema of the object %q", name)
	}
	return withDefaults(doc, params), nil
}

// withoutProperties names a declared parameter that was given an object, but whose
// schema has no properties key. Juju fails on that as it looks for defaults.
func withoutProperties(schema, given map[string]any) string {
	properties, _ := schema["properties"].(map[string]any)
	for _, name := range sortedKeys(properties) {
		property, _ := properties[name].(map[string]any)
		object, ok := given[name].(map[string]any)
		if !ok {
			continue
		}
		if property["properties"] == nil {
			return name
		}
		if inner := withoutProperties(property, object); inner != "" {
			return name + "." + inner
		}
	}
	return ""
}

func causes(err *jsonschema.ValidationError) []string {
	if len(err.Causes) == 0 {
		return []string{strings.Replace(err.Error(), "at '': ", "(root): ", 1)}
	}
	var all []string
	for _, cause := range err.Causes {
		all = append(all, causes(cause)...)
	}
	return all
}

func withDefaults(schema, given map[string]any) map[string]any {
	out := map[string]any{}
	maps.Copy(out, given)
	properties, _ := schema["properties"].(map[string]any)
	for name, p := range properties {
		property, _ := p.(map[string]any)
		value, isGiven := out[name]
		nested, isMap := value.(map[string]any)
		if def, ok := property["default"]; ok && !isGiven {
			out[name] = def
		} else if isMap || !isGiven {
			if filled := withDefaults(property, nested); len(filled) > 0 {
				out[name] = filled
			}
		}
	}
	return out
}

func compile(schema map[string]any) (*jsonschema.Schema, error) {
	doc, err := asJSON(schema)
	if err != nil {
		return nil, err
	}
	const location = "urn:action"
	c := jsonschema.NewCompiler()
	c.DefaultDraft(jsonschema.Draft4)
	if err := c.AddResource(location, doc); err != nil {
		return nil, err
	}
	return c.Compile(location)
}

// asJSON converts v to the types that the validator knows.
func asJSON(v any) (any, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(data))
}

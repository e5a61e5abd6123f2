package charmtest

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

// CheckTypes checks that a charm's Go types agree with its YAML files: the
// fields of [charm.Charm.Config] with config.yaml, and the actions and their
// parameters with actions.yaml, by name both ways and by type. A charm without
// a Config is taken to read its options itself. It then deploys two units,
// relates every endpoint and removes them, to find any name that the charm uses and
// metadata.yaml lacks.
func CheckTypes(t testing.TB, app App, opts ...Option) {
	t.Helper()
	a, err := load(app)
	if err != nil {
		t.Fatal(err)
	}
	built := a.Charm()
	var problems []string
	if built.Config != nil {
		problems = compareConfig(reflect.TypeOf(built.Config), a.meta.Config)
	}
	for _, name := range union(built.Actions, a.meta.Actions) {
		action, declared := a.meta.Actions[name]
		switch params := built.Actions[name].Params(); {
		case !declared:
			problems = append(problems, fmt.Sprintf("action %q is in Charm.Actions, but not in actions.yaml", name))
		case params == nil:
			problems = append(problems, fmt.Sprintf("action %q is in actions.yaml, but not in Charm.Actions", name))
		default:
			problems = append(problems, compareParams(name, params, action)...)
		}
	}
	app.Units = 2
	r := check{t, applyOptions(opts), func(m *Model) {
		m.Deploy(app)
		for i, name := range slices.Sorted(maps.Keys(a.meta.Endpoints)) {
			if e := a.meta.Endpoints[name]; e.Role != charmmeta.Peer && e.Scope == "global" {
				m.Relate(a.Name, Relation{Endpoint: name, App: fmt.Sprint("remote", i)})
			}
		}
		m.Remove(a.Name)
	}}.play(0, func(*Model) {}, func(*Model) {})
	if r.err != nil {
		problems = append(problems, r.err.Error())
	}
	if len(problems) > 0 {
		t.Errorf("the charm and its YAML files disagree:\n  %s", strings.Join(problems, "\n  "))
	}
}

func compareConfig(pointer reflect.Type, config charmmeta.Config) []string {
	if pointer.Kind() != reflect.Pointer {
		return []string{fmt.Sprintf("Charm.Config is a %s; make it a pointer to a struct", pointer)}
	}
	kinds := map[string]string{}
	for name, option := range config {
		kinds[name] = option.Type
	}
	return compareFields("option", "config.yaml", pointer.Elem(), kinds)
}

func compareParams(name string, params reflect.Type, action charmmeta.Action) []string {
	kinds := map[string]string{}
	properties, _ := action.Schema["properties"].(map[string]any)
	for param, schema := range properties {
		settings, _ := schema.(map[string]any)
		kinds[param], _ = settings["type"].(string)
	}
	return compareFields(name+" parameter", "actions.yaml", params, kinds)
}

// compareFields compares a struct with the names and types that a file declares.
func compareFields(noun, file string, target reflect.Type, kinds map[string]string) (problems []string) {
	fields, err := taggedFields(target)
	if err != nil {
		problems = append(problems, fmt.Sprintf("%ss: %v", noun, err))
	}
	for _, name := range union(fields, kinds) {
		field, inGo := fields[name]
		kind, inYAML := kinds[name]
		switch {
		case !inGo:
			problems = append(problems, fmt.Sprintf("%s %q is in %s, but no field has the tag json:%q", noun, name, file, name))
		case !inYAML:
			problems = append(problems, fmt.Sprintf("%s %q has the field %s, but is not in %s", noun, name, field.Name, file))
		case !canHold(field.Type, kind):
			problems = append(problems, fmt.Sprintf("%s %q is %s in %s, which the field %s %s cannot hold", noun, name, kind, file, field.Name, field.Type))
		}
	}
	return problems
}

func taggedFields(target reflect.Type) (map[string]reflect.StructField, error) {
	fields := map[string]reflect.StructField{}
	if target.Kind() != reflect.Struct {
		return fields, fmt.Errorf("%s is not a struct", target)
	}
	var problems []error
	for _, field := range reflect.VisibleFields(target) {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "-", name == "" && (field.Anonymous || !field.IsExported()):
		case name == "":
			problems = append(problems, fmt.Errorf(`the field %s is never filled; give it a json tag, or json:"-"`, field.Name))
		case !field.IsExported():
			problems = append(problems, fmt.Errorf("the field %s is never filled; export it", field.Name))
		default:
			fields[name] = field
		}
	}
	return fields, errors.Join(problems...)
}

// canHold reports whether a field can take the values of a type of config.yaml or JSON Schema.
func canHold(field reflect.Type, kind string) bool {
	text := kind == "string" || kind == "secret"
	switch pointer := reflect.PointerTo(field); {
	case kind == "", field.Kind() == reflect.Interface:
		return true
	case field == reflect.TypeFor[time.Duration]():
		return text
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return true // a custom unmarshaler may accept any type
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return text
	case field.Kind() == reflect.Pointer:
		// Only a Duration that is not behind a pointer is read from text.
		return field.Elem() != reflect.TypeFor[time.Duration]() && canHold(field.Elem(), kind)
	}
	zero := reflect.Zero(field)
	switch kind {
	case "int", "integer":
		return zero.CanInt() || zero.CanUint() || zero.CanFloat()
	case "float", "number":
		return zero.CanFloat()
	case "boolean":
		return field.Kind() == reflect.Bool
	case "array":
		return field.Kind() == reflect.Slice || field.Kind() == reflect.Array
	case "object":
		return field.Kind() == reflect.Map || field.Kind() == reflect.Struct
	}
	return text && field.Kind() == reflect.String
}

func union[A, B any](a map[string]A, b map[string]B) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.Compact(names)
}

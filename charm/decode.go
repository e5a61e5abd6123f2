package charm

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
)

// Validator is a config or parameter struct with rules of its own. Its error is
// shown to the operator, so it should name the option and the remedy.
type Validator interface {
	Validate() error
}

// decode fills the tagged fields of the struct that target points to, one at a
// time so that an error can name its option or parameter.
func decode(values map[string]json.RawMessage, target any, noun string) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("the charm is faulty: %ss go into a pointer to a struct, not %T", noun, target)
	}
	fields := pointer.Elem()
	fields.SetZero()
	var invalid error
	for _, field := range reflect.VisibleFields(fields.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		raw, ok := values[name]
		if !ok || !field.IsExported() {
			continue
		}
		if err := decodeField(raw, fields.FieldByIndex(field.Index).Addr().Interface()); err != nil && invalid == nil {
			invalid = fmt.Errorf("invalid %s %s: %w", noun, name, err)
		}
	}
	if validator, ok := target.(Validator); ok && invalid == nil {
		return validator.Validate()
	}
	return invalid
}

func decodeField(raw json.RawMessage, target any) error {
	if string(raw) == `""` {
		return nil // juju config name= is how operators clear an option
	}
	if duration, ok := target.(*time.Duration); ok {
		var text string
		err := json.Unmarshal(raw, &text)
		if err == nil {
			*duration, err = time.ParseDuration(text)
		}
		if err != nil {
			return fmt.Errorf("%s is not a duration; write it like 90s or 10m", raw)
		}
		return nil
	}
	err := json.Unmarshal(raw, target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s does not fit %s", raw, mismatch.Type)
	}
	return err
}

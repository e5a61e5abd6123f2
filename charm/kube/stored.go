package kube

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// parts holds an object's top-level fields, unparsed.
type parts map[string]json.RawMessage

// stored is an object as the server has it. Only its metadata is parsed at
// first: an object may be a megabyte long, and most are only compared.
type stored struct {
	metav1.ObjectMeta
	parts parts // all but metadata
}

func parseStored(raw []byte) (*stored, error) {
	var p parts
	if err := json.Unmarshal(raw, &p); err != nil {
		return nil, fmt.Errorf("cannot read the API server's answer: %w", err)
	}
	return p.stored()
}

func (p parts) stored() (*stored, error) {
	object := &stored{parts: p}
	if err := json.Unmarshal(p["metadata"], &object.ObjectMeta); err != nil {
		return nil, fmt.Errorf("cannot read an object's metadata: %w", err)
	}
	delete(p, "metadata")
	return object, nil
}

// shareFields lets objects that have the same managed fields, as those of one list often do, hold them once.
func (o *stored) shareFields(known map[string]*metav1.FieldsV1) {
	for i, entry := range o.ManagedFields {
		text := fieldsText(entry)
		if known[string(text)] == nil {
			known[string(text)] = entry.FieldsV1
		}
		o.ManagedFields[i].FieldsV1 = known[string(text)]
	}
}

func (o *stored) key() string { return o.Namespace + "/" + o.Name }

// content returns the object without its managedFields.
func (o *stored) content() (content map[string]any) {
	meta := o.ObjectMeta
	meta.ManagedFields = nil                        // often half of the object
	_ = utiljson.Unmarshal(o.join(&meta), &content) // it was already parsed as part of a list
	return content
}

func decodeAll[T any](objects []*stored) ([]T, error) {
	values, embeds := make([]T, len(objects)), embedsMetadata[T]()
	for i, object := range objects {
		var err error
		switch _, onlyMetadata := any(&values[i]).(*metav1.PartialObjectMetadata); {
		case !embeds:
			err = json.Unmarshal(object.join(&object.ObjectMeta), &values[i])
		case !onlyMetadata:
			err = json.Unmarshal(object.join(nil), &values[i])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s as %T: %w", object.key(), values[i], err)
		}
		if embeds {
			object.copyMetadata(reflect.ValueOf(&values[i]).Elem().FieldByName("ObjectMeta").Addr().Interface().(*metav1.ObjectMeta))
		}
	}
	return values, nil
}

// embedsMetadata reports whether T holds its metadata as Kubernetes' own types do, so that it need not be parsed again.
func embedsMetadata[T any]() bool {
	t := reflect.TypeFor[T]()
	if _, parsesItself := any(new(T)).(json.Unmarshaler); parsesItself || t.Kind() != reflect.Struct {
		return false
	}
	field, _ := t.FieldByName("ObjectMeta")
	key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return len(field.Index) == 1 && field.Type == reflect.TypeFor[metav1.ObjectMeta]() && key == "metadata"
}

func (o *stored) copyMetadata(into *metav1.ObjectMeta) {
	rest := o.ObjectMeta
	rest.ManagedFields = nil
	rest.DeepCopyInto(into)
	into.ManagedFields = slices.Clone(o.ManagedFields) // their texts are long, and nobody edits them in place
}

// join returns the object's JSON, with the given metadata. Unlike json.Marshal it does not check the parts again.
func (o *stored) join(meta *metav1.ObjectMeta) []byte {
	metadata := []byte("{}")
	if meta != nil {
		metadata, _ = json.Marshal(meta) // it came as JSON
	}
	pieces := append(make([][]byte, 0, 4*len(o.parts)+3), []byte(`{"metadata":`), metadata)
	for name, raw := range o.parts {
		key, _ := json.Marshal(name)
		pieces = append(pieces, []byte(","), key, []byte(":"), raw)
	}
	return slices.Concat(append(pieces, []byte("}"))...)
}

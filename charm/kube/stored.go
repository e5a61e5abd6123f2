package kube

import (
	"encoding/json"
	"fmt"
	"slices"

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
	values := make([]T, len(objects))
	for i, object := range objects {
		if err := decode(object, &values[i]); err != nil {
			return nil, fmt.Errorf("cannot read %s as %T: %w", object.key(), values[i], err)
		}
	}
	return values, nil
}

// decode copies the metadata, which is already parsed, into a type that embeds it.
func decode[T any](object *stored, into *T) error {
	var meta *metav1.ObjectMeta
	if embeds, ok := any(into).(metav1.ObjectMetaAccessor); ok {
		meta, _ = embeds.GetObjectMeta().(*metav1.ObjectMeta)
	}
	if meta == nil {
		return json.Unmarshal(object.join(&object.ObjectMeta), into)
	}
	shallow := object.ObjectMeta
	shallow.ManagedFields = nil
	shallow.DeepCopyInto(meta)
	meta.ManagedFields = slices.Clone(object.ManagedFields) // their texts are long, and nobody edits them in place
	if _, onlyMetadata := any(into).(*metav1.PartialObjectMetadata); onlyMetadata {
		return nil
	}
	return json.Unmarshal(object.join(nil), into)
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

package kube

import (
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// parts holds an object's top-level fields, unparsed.
type parts map[string]json.RawMessage

// stored is an object as the server has it. Only its metadata is parsed at
// first: an object may be a megabyte long, and most are only compared.
type stored struct {
	metav1.ObjectMeta
	parts parts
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
	return object, nil
}

func (o *stored) key() string { return o.Namespace + "/" + o.Name }

// content returns the object without its managedFields.
func (o *stored) content() map[string]any {
	content := make(map[string]any, len(o.parts))
	for name, raw := range o.parts {
		var value any
		if name == "metadata" {
			meta := o.ObjectMeta
			meta.ManagedFields = nil // often half of the object
			raw, _ = json.Marshal(meta)
		}
		_ = utiljson.Unmarshal(raw, &value) // it was already parsed as part of the whole object
		content[name] = value
	}
	return content
}

func decodeAll[T any](objects []*stored) ([]T, error) {
	values := make([]T, len(objects))
	for i, object := range objects {
		if partial, ok := any(&values[i]).(*metav1.PartialObjectMetadata); ok {
			object.DeepCopyInto(&partial.ObjectMeta)
		} else if err := json.Unmarshal(object.parts.join(), &values[i]); err != nil {
			return nil, fmt.Errorf("cannot read %s as %T: %w", object.key(), values[i], err)
		}
	}
	return values, nil
}

// join returns the whole object's JSON. Unlike json.Marshal it does not check the parts again.
func (p parts) join() []byte {
	text := []byte{'{'}
	for name, raw := range p {
		if len(text) > 1 {
			text = append(text, ',')
		}
		key, _ := json.Marshal(name)
		text = append(append(append(text, key...), ':'), raw...)
	}
	return append(text, '}')
}

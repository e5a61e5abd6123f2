package kube

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// fields is the tree of an object's fields that one manager owns, in the form of
// managedFields: "f:name" for a field, "k:{...}" and "v:..." for a list's items.
type fields map[string]fields

// current reports whether applying m again would change nothing.
//
// A dry run would tell, but is a write to the audit log, to admission and to
// quotas. Comparing values would mistake the server's defaults and spellings for
// drift. So this rests on what server-side apply guarantees: the digest says
// that m is what was last applied, and whoever changes or removes a field takes
// it from its manager.
func current(m *manifest, live *stored) bool {
	if live.Annotations[digestAnnotation] != m.GetAnnotations()[digestAnnotation] {
		return false
	}
	var owned fields
	if json.Unmarshal(live.ownedFields(), &owned) != nil {
		return false
	}
	wanted := maps.Clone(m.Object)
	delete(wanted, "apiVersion")
	delete(wanted, "kind")
	metadata := maps.Clone(wanted["metadata"].(map[string]any))
	delete(metadata, "name")
	delete(metadata, "namespace")
	wanted["metadata"] = metadata

	var actual map[string]any
	return json.Unmarshal(live.raw, &actual) == nil && owned.cover(wanted, actual)
}

// ownedFields returns the JSON of the fields that this package's applies hold.
func (o *stored) ownedFields() []byte {
	for _, entry := range o.ManagedFields {
		if entry.Manager == fieldManager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.FieldsV1 != nil {
			text, _ := entry.FieldsV1.MarshalJSON() // it returns the bytes that it holds
			return text
		}
	}
	return nil
}

// cover reports whether every part of wanted is owned.
func (f fields) cover(wanted, actual any) bool {
	switch wanted := wanted.(type) {
	case map[string]any:
		actual, _ := actual.(map[string]any)
		for key, value := range wanted {
			if len(f) == 0 {
				// Either the map is owned whole, or all its fields were taken.
				if _, ok := actual[key]; !ok && !blank(value) {
					return false
				}
			} else if child, ok := f["f:"+key]; ok && !child.cover(value, actual[key]) || !ok && !blank(value) {
				return false
			}
		}
	case []any:
		if len(f) == 0 {
			actual, _ := actual.([]any)
			return len(actual) >= len(wanted)
		}
		actual, _ := actual.([]any)
		for _, item := range wanted {
			if !f.coverItem(item, actual) {
				return false
			}
		}
	}
	return true
}

func (f fields) coverItem(item any, actual []any) bool {
	for key, child := range f {
		var id any
		if len(key) < 2 || json.Unmarshal([]byte(key[2:]), &id) != nil {
			continue
		}
		if strings.HasPrefix(key, "v:") && reflect.DeepEqual(id, item) {
			return true
		}
		if strings.HasPrefix(key, "k:") && identifies(id, item) {
			at := slices.IndexFunc(actual, func(other any) bool { return identifies(id, other) })
			if at >= 0 && child.cover(item, actual[at]) {
				return true
			}
		}
	}
	return false
}

// identifies reports whether a list item has the key fields of id. One that the
// item leaves out is a default, such as a port's protocol.
func identifies(id, item any) bool {
	keys, _ := id.(map[string]any)
	object, ok := item.(map[string]any)
	for key, value := range keys {
		if has, set := object[key]; set && !reflect.DeepEqual(has, value) {
			return false
		}
	}
	return ok
}

// blank reports whether the server may have dropped the value as unset.
func blank(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for _, child := range value {
			if !blank(child) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return false
}

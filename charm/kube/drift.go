package kube

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// fields is the tree of an object's fields that one manager owns, in the form of
// managedFields: "f:name" for a field, "k:{...}" and "v:..." for a list's items.
type fields map[string]fields

// ownership says who holds one part of an object. A nil tree holds none of it.
type ownership struct{ ours, theirs fields }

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
	wanted := maps.Clone(m.Object)
	delete(wanted, "apiVersion")
	delete(wanted, "kind")
	metadata := maps.Clone(wanted["metadata"].(map[string]any))
	delete(metadata, "name")
	delete(metadata, "namespace")
	wanted["metadata"] = metadata

	return live.ownership().covers(wanted, live.content())
}

func isOurs(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == fieldManager && entry.Operation == metav1.ManagedFieldsOperationApply
}

// ownedFields returns the JSON of the fields that this package's applies hold.
func (o *stored) ownedFields() []byte {
	if at := slices.IndexFunc(o.ManagedFields, isOurs); at >= 0 {
		return fieldsText(o.ManagedFields[at])
	}
	return nil
}

func fieldsText(entry metav1.ManagedFieldsEntry) []byte {
	if entry.FieldsV1 == nil {
		return nil
	}
	text, _ := entry.FieldsV1.MarshalJSON() // it returns the bytes that it holds
	return text
}

func (o *stored) ownership() ownership {
	var all ownership
	for _, entry := range o.ManagedFields {
		var tree fields
		switch {
		case utiljson.Unmarshal(fieldsText(entry), &tree) != nil:
		case isOurs(entry):
			all.ours = tree
		default:
			all.theirs = union(all.theirs, tree)
		}
	}
	return all
}

func union(into, from fields) fields {
	if into == nil {
		return from
	}
	for key, child := range from {
		into[key] = union(into[key], child)
	}
	return into
}

func (o ownership) at(key string) ownership { return ownership{o.ours[key], o.theirs[key]} }

// covers reports whether every part of wanted is still ours.
func (o ownership) covers(wanted, actual any) bool {
	switch wanted := wanted.(type) {
	case map[string]any:
		if actual, _ := actual.(map[string]any); len(wanted) > 0 {
			return o.coversMap(wanted, actual)
		}
	case []any:
		actual, _ := actual.([]any)
		return o.coversList(wanted, actual)
	}
	return o.ours != nil
}

func (o ownership) coversMap(wanted, actual map[string]any) bool {
	// A leaf is either a map that is owned whole, or one whose fields have all been
	// taken. Then each of them is someone else's, or is gone.
	leaf, intact := o.ours != nil && len(o.ours) == 0 && len(o.theirs) == 0, true
	for key, value := range wanted {
		if _, present := actual[key]; leaf && present {
			return true
		}
		intact = intact && o.at("f:"+key).covers(value, actual[key])
	}
	return intact
}

func (o ownership) coversList(wanted, actual []any) bool {
	if len(wanted) == 0 {
		// Nobody owns an empty list that merges by item, and others may add to it.
		return o.ours != nil || len(actual) == 0 || len(o.theirs) > 0
	}
	if len(o.ours) == 0 {
		return o.ours != nil && len(o.theirs) == 0 && len(actual) > 0 // owned whole
	}
	// Items that differ only in a defaulted key could stand in for each other.
	ids := make(map[string]any, len(o.ours))
	for key := range o.ours {
		var id any
		if len(key) > 2 && utiljson.Unmarshal([]byte(key[2:]), &id) == nil {
			ids[key] = id
		}
	}
	return len(ids) >= len(wanted) && !slices.ContainsFunc(wanted, func(item any) bool { return !o.coversItem(ids, item, actual) })
}

func (o ownership) coversItem(ids map[string]any, item any, actual []any) bool {
	for key, id := range ids {
		if strings.HasPrefix(key, "v:") && reflect.DeepEqual(id, item) {
			return true
		}
		if strings.HasPrefix(key, "k:") && identifies(id, item) {
			at := slices.IndexFunc(actual, func(other any) bool { return identifies(id, other) })
			if at >= 0 && o.at(key).covers(item, actual[at]) {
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

package kube

import (
	"maps"
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"
)

// upToDate reports whether applying m again would change nothing.
//
// A dry run would tell, but it counts as a write for the audit log, admission and
// quotas. Comparing values would mistake the server's defaulting and normalization
// for drift. So the check relies on two facts: the digest shows that m is what was
// last applied, and under server-side apply a manager loses a field when anyone
// else changes or removes it.
func upToDate(m *manifest, live *stored) bool {
	return wasApplied(m, live) && ownsAll(m, live, live.content())
}

// ownsAll reports whether we still own each field of m in the live object, which has the given content.
func ownsAll(m *manifest, live *stored, content map[string]any) bool {
	wanted := maps.Clone(m.Object)
	delete(wanted, "apiVersion")
	delete(wanted, "kind")
	metadata := maps.Clone(wanted["metadata"].(map[string]any))
	delete(metadata, "name")
	delete(metadata, "namespace")
	wanted["metadata"] = metadata

	return live.ownership().covers(wanted, content)
}

// wasApplied reports whether m is what was last applied to the object.
func wasApplied(m *manifest, live *stored) bool {
	return live.Annotations[digestAnnotation] == m.GetAnnotations()[digestAnnotation]
}

// covers reports whether we still own every part of wanted.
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
	return o.ours.listed
}

func (o ownership) coversMap(wanted, actual map[string]any) bool {
	// An atomic map looks the same in managedFields as a granular one whose fields
	// were all removed. It is atomic if any of its fields is still there.
	maybeAtomic := o.ownedAsLeaf()
	covered := true
	for name, child := range wanted {
		if _, present := actual[name]; maybeAtomic && present {
			return true
		}
		covered = covered && o.field(name).covers(child, actual[name])
	}
	return covered
}

func (o ownership) coversList(wanted, actual []any) bool {
	if len(wanted) == 0 {
		// Nobody owns an empty list that merges by item, and others may add to it.
		othersOwnItems := !o.theirs.children.Empty()
		return o.ours.listed || len(actual) == 0 || othersOwnItems
	}
	items := o.ours.elements()
	if len(items) == 0 {
		return o.ownedAsLeaf() && len(actual) > 0 // an atomic list
	}
	// Count them too: two wanted items that differ only in a defaulted key field
	// could both match the same owned item.
	if len(items) < len(wanted) {
		return false
	}
	return !slices.ContainsFunc(wanted, func(item any) bool { return !o.coversItem(items, item, actual) })
}

// coversItem reports whether one of the list items that we own covers wanted.
func (o ownership) coversItem(items []fieldpath.PathElement, wanted any, actual []any) bool {
	return slices.ContainsFunc(items, func(item fieldpath.PathElement) bool {
		if item.Value != nil {
			return value.Equals(*item.Value, value.NewValueInterface(wanted))
		}
		if item.Key == nil || !matchesKey(*item.Key, wanted) {
			return false
		}
		i := slices.IndexFunc(actual, func(other any) bool { return matchesKey(*item.Key, other) })
		return i >= 0 && o.at(item).covers(wanted, actual[i])
	})
}

// matchesKey reports whether a list item has the given merge key. A key field that
// the item omits matches, because the server defaults it, as with a port's protocol.
func matchesKey(key value.FieldList, item any) bool {
	object, ok := item.(map[string]any)
	for _, field := range key {
		if got, set := object[field.Name]; set && !value.Equals(field.Value, value.NewValueInterface(got)) {
			return false
		}
	}
	return ok
}

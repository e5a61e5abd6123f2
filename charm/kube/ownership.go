package kube

import (
	"bytes"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// ownership is what managedFields says about one path in an object, for this
// package's field manager and for all other managers together.
type ownership struct{ ours, theirs managedPath }

// managedPath is one path in a manager's field set.
type managedPath struct {
	listed   bool           // the set has this path, or one below it
	children *fieldpath.Set // the paths below it
}

// ownership returns the ownership of the object's root. It skips entries that cannot be parsed.
func (o *stored) ownership() ownership {
	ours, theirs := fieldpath.NewSet(), fieldpath.NewSet()
	for _, entry := range o.ManagedFields {
		switch fields, err := decodeFields(entry); {
		case err != nil:
		case isOurs(entry):
			ours = fields
		default:
			theirs = theirs.Union(fields)
		}
	}
	return ownership{managedPath{!ours.Empty(), ours}, managedPath{!theirs.Empty(), theirs}}
}

func (o ownership) field(name string) ownership { return o.at(fieldpath.FieldNameElement(name)) }

func (o ownership) at(element fieldpath.PathElement) ownership {
	return ownership{o.ours.at(element), o.theirs.at(element)}
}

// ownedAsLeaf reports whether we own this path and nobody owns anything below it.
func (o ownership) ownedAsLeaf() bool {
	return o.ours.listed && o.ours.children.Empty() && o.theirs.children.Empty()
}

func (p managedPath) at(element fieldpath.PathElement) managedPath {
	children := p.children.WithPrefix(element)
	return managedPath{listed: p.children.Members.Has(element) || !children.Empty(), children: children}
}

// elements returns the fields or list items directly below the path.
func (p managedPath) elements() []fieldpath.PathElement {
	elements := slices.Collect(p.children.Members.All())
	for element := range p.children.Children.All() {
		if !p.children.Members.Has(element) {
			elements = append(elements, element)
		}
	}
	return elements
}

func isOurs(entry metav1.ManagedFieldsEntry) bool {
	return entry.Manager == fieldManager && entry.Operation == metav1.ManagedFieldsOperationApply
}

// ownedFields returns the JSON of the fields that this package has applied, or nil if there are none.
func (o *stored) ownedFields() []byte {
	if i := slices.IndexFunc(o.ManagedFields, isOurs); i >= 0 {
		return fieldsText(o.ManagedFields[i])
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

func decodeFields(entry metav1.ManagedFieldsEntry) (*fieldpath.Set, error) {
	fields := fieldpath.NewSet()
	if err := fields.FromJSON(bytes.NewReader(fieldsText(entry))); err != nil {
		return nil, fmt.Errorf("cannot read the fields of manager %s: %w", entry.Manager, err)
	}
	return fields, nil
}

// withFields returns a copy of the entry that owns the given fields.
func withFields(entry metav1.ManagedFieldsEntry, fields *fieldpath.Set) (metav1.ManagedFieldsEntry, error) {
	text, err := fields.ToJSON()
	if err != nil {
		return entry, fmt.Errorf("cannot encode the fields of manager %s: %w", entry.Manager, err)
	}
	entry.FieldsV1 = new(metav1.FieldsV1)
	err = entry.FieldsV1.UnmarshalJSON(text)
	return entry, err
}

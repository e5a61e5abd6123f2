package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

const (
	// repairManager holds a replaced list until the apply that follows.
	repairManager = fieldManager + "-repair"
	// wipedManager is whom the server credits with an object that has no managedFields.
	wipedManager = "before-first-apply"
)

// write applies m over live, which is nil for a new object.
//
// Apply merges lists by key. An item whose key someone has edited, such as a
// renumbered port, stays beside the restored one, and the two may be invalid
// together. Only then is that list replaced whole.
func (c *Client) write(ctx context.Context, m *manifest, live *stored) (*stored, error) {
	send := func(how types.PatchType, manager string, object map[string]any) (*stored, error) {
		body, err := json.Marshal(object)
		if err != nil {
			return nil, fmt.Errorf("cannot encode %s: %w", m, err)
		}
		return c.patchAs(ctx, manager, m.kind, m.GetNamespace(), m.GetName(), how, body)
	}
	applied, err := send(types.ApplyPatchType, fieldManager, m.Object)
	if lists := contested(m, live, err); len(lists) > 0 {
		replaced, refusal := send(types.MergePatchType, repairManager, lists)
		switch {
		case refusal != nil:
			return nil, err
		case c.planning:
			return replaced, nil
		}
		applied, err = send(types.ApplyPatchType, fieldManager, m.Object)
	}
	if err != nil || c.planning {
		return applied, err
	}
	// A field that these managers shared could never be removed by a later apply.
	managers := slices.DeleteFunc(slices.Clone(applied.ManagedFields), func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == repairManager || entry.Manager == wipedManager
	})
	if len(managers) == len(applied.ManagedFields) {
		return applied, nil
	}
	// With no resourceVersion, a controller that writes meanwhile cannot make this fail.
	return send(types.MergePatchType, repairManager, map[string]any{"metadata": map[string]any{"managedFields": managers}})
}

// contested returns, as a merge patch, those lists of m which the server found
// invalid and which someone else has written to.
func contested(m *manifest, live *stored, err error) map[string]any {
	refusal, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || live == nil || !apierrors.IsInvalid(err) || refusal.ErrStatus.Details == nil {
		return nil
	}
	patch, owners := map[string]any{}, live.ownership()
	for _, cause := range refusal.ErrStatus.Details.Causes {
		field, _, _ := strings.Cut(cause.Field, "[")
		path, at := strings.Split(field, "."), owners
		for _, name := range path {
			at = at.at("f:" + name)
		}
		if list, found, _ := unstructured.NestedSlice(m.Object, path...); found && at.theirs != nil {
			_ = unstructured.SetNestedSlice(patch, list, path...) // m has maps all along this path, so patch does too
		}
	}
	return patch
}

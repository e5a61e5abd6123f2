package kube

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/lintel/lintel/status"
)

// Adopt makes an existing object a member of the set, in place. The fields of
// the given field managers become this client's, so the next [Client.Apply]
// drops those that it does not declare, and the next [Client.Prune] deletes the
// object if nothing declares it. An object that does not exist is no error; one
// that another Lintel application owns gives [ErrNotOwned]. An empty namespace
// means the model's.
func (c *Client) Adopt(ctx context.Context, set Set, kind Kind, namespace, name string, managers ...string) error {
	live, err := c.find(ctx, kind, namespace, name)
	if err != nil || live == nil || live.Labels[ownerLabel] == c.owner() {
		return err
	}
	if other := live.Labels[ownerLabel]; other != "" {
		message := fmt.Sprintf("%s %s belongs to %s, and cannot be adopted; choose another name", kind.Name, name, other)
		return &status.Error{Status: status.Blocked(message).Because(status.NotOwned), Cause: ErrNotOwned}
	}
	// Listed before the patch, the set also sees the result of a plan's dry run.
	if _, err := c.owned(ctx, set, kind); err != nil {
		return err
	}

	// Juju deletes an object with the application that this label names.
	labels := map[string]string{ownerLabel: c.owner(), setLabel: set.Name, jujuCreatorLabel: c.app}
	meta := metav1.ObjectMeta{ResourceVersion: live.ResourceVersion, Labels: labels}
	if meta.ManagedFields, err = inherit(live.ManagedFields, managers); err == nil {
		err = c.patchMeta(ctx, kind, live, meta)
	}
	if err != nil {
		return err
	}
	c.changed(fmt.Sprintf("adopt %s %s", kind.Name, name))
	return nil
}

// Retain keeps an object that the application has made by other means, such as
// in an earlier charm, out of Juju's sweep. See [Set.Retain]. An empty namespace
// means the model's.
func (c *Client) Retain(ctx context.Context, kind Kind, namespace, name string) error {
	live, err := c.find(ctx, kind, namespace, name)
	if err != nil || live == nil || live.Labels[jujuCreatorLabel] == "" {
		return err
	}
	// Kubernetes calls the webhook if either the old object or the new lacks the
	// opt-out, so the two labels cannot change together.
	if err := c.patchMeta(ctx, kind, live, metav1.ObjectMeta{Labels: map[string]string{jujuOptOutLabel: "true"}}); err != nil {
		return err
	}
	if err := c.dropCreator(ctx, kind, live); err != nil {
		return err
	}
	c.changed(fmt.Sprintf("keep %s %s out of Juju's sweep", kind.Name, name))
	return nil
}

// dropCreator removes the webhook's label. It belongs to no manager, so no apply would.
func (c *Client) dropCreator(ctx context.Context, kind Kind, live *stored) error {
	body := fmt.Appendf(nil, `{"metadata":{"labels":{%q:null}}}`, jujuCreatorLabel)
	_, err := c.patch(ctx, kind, live.Namespace, live.Name, types.MergePatchType, body)
	return err
}

func (c *Client) patchMeta(ctx context.Context, kind Kind, live *stored, meta metav1.ObjectMeta) error {
	body, err := json.Marshal(map[string]metav1.ObjectMeta{"metadata": meta})
	if err == nil {
		_, err = c.patch(ctx, kind, live.Namespace, live.Name, types.MergePatchType, body)
	}
	return err
}

// inherit merges the managers' entries into one for this package's applies.
func inherit(entries []metav1.ManagedFieldsEntry, managers []string) ([]metav1.ManagedFieldsEntry, error) {
	var (
		kept []metav1.ManagedFieldsEntry
		heir metav1.ManagedFieldsEntry
		tree fields
	)
	for _, entry := range entries {
		if entry.Subresource != "" || !isOurs(entry) && !slices.Contains(managers, entry.Manager) {
			kept = append(kept, entry)
			continue
		}
		var theirs fields
		if err := json.Unmarshal(fieldsText(entry), &theirs); err != nil {
			return nil, fmt.Errorf("cannot read the fields of manager %s: %w", entry.Manager, err)
		}
		heir, tree = entry, union(tree, theirs)
	}
	if tree == nil {
		return kept, nil
	}
	text, err := json.Marshal(tree)
	if err == nil {
		heir.Manager, heir.Operation, heir.FieldsV1 = fieldManager, metav1.ManagedFieldsOperationApply, new(metav1.FieldsV1)
		err = heir.FieldsV1.UnmarshalJSON(text)
	}
	return append(kept, heir), err
}

package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/lintel/lintel/status"
)

// Set names a group of objects that are declared together, usually by one step.
type Set struct {
	// Name is kept on the objects as a label, so it must stay the same in later
	// revisions of the charm.
	Name string
	// Kinds lists every kind that the set may hold. Keep a kind here for as long
	// as an earlier revision's objects of it may need pruning.
	Kinds []Kind
	// AllNamespaces lets the set hold objects outside the model's namespace.
	AllNamespaces bool
	// Retain stops Juju from deleting the objects with the application, as 3.6.11 and
	// later otherwise do. [Client.Prune] still deletes them.
	Retain bool
	// OnConflict, if set, is told of a field that a webhook rewrites, or that has had to be
	// repaired three times in a row. Unless it returns true, Apply then leaves the object
	// alone: while the webhook is there, or else for an hour, or until what is declared changes.
	OnConflict func(Conflict) (repair bool)
}

// Sync makes the set hold exactly the given objects: [Client.Apply], then
// [Client.Prune]. If an object cannot be applied, nothing is deleted.
func (c *Client) Sync(ctx context.Context, set Set, objects ...Object) error {
	if err := c.Apply(ctx, set, objects...); err != nil {
		return err
	}
	return c.Prune(ctx, set, objects...)
}

// Apply creates or repairs the objects in order, and stops at the first error.
// It leaves other writers' fields alone. An object that exists and is not this
// application's gives [ErrNotOwned]. If the step's time runs out, it stops with a
// waiting status, as Prune does, and a later reconcile goes on from there.
func (c *Client) Apply(ctx context.Context, set Set, objects ...Object) error {
	for _, object := range objects {
		m, err := c.prepare(set, object)
		if err != nil {
			return err
		}
		live, err := c.apply(ctx, set, m)
		hasCreatorLabel := live != nil && live.Labels[jujuCreatorLabel] != ""
		if err == nil && set.Retain && hasCreatorLabel {
			err = c.removeCreatorLabel(ctx, m.kind, live)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Prune deletes the set's objects, except those to keep. A teardown keeps none.
func (c *Client) Prune(ctx context.Context, set Set, keep ...Object) error {
	type identity struct {
		kind schema.GroupKind
		key  string
	}
	kept := map[identity]bool{}
	for _, object := range keep {
		m, err := c.identify(set, object)
		if err != nil {
			return err
		}
		kept[identity{m.kind.groupKind(), m.key()}] = true
	}
	for _, kind := range slices.Backward(set.Kinds) {
		members, err := c.members(ctx, set, kind)
		if err != nil {
			return err
		}
		for _, object := range members {
			if kept[identity{kind.groupKind(), object.key()}] || object.DeletionTimestamp != nil {
				continue
			}
			if err := c.delete(ctx, kind, object); err != nil {
				return err
			}
		}
	}
	return nil
}

// Members returns the set's objects of one kind as the cluster has them, with
// this reconcile's writes. A deleted one that a finalizer holds is still among
// them. It costs no request after a Sync of the set.
func Members[T any](ctx context.Context, c *Client, set Set, kind Kind) ([]T, error) {
	members, err := c.members(ctx, set, kind)
	if err != nil {
		return nil, err
	}
	return decodeAll[T](members)
}

// listOwned lists all the application's objects of a kind, so that sets share the request.
func (c *Client) listOwned(ctx context.Context, set Set, kind Kind) (*listing, error) {
	if c.app == "" {
		return nil, errNotOpened
	}
	q := Query{Kind: kind, Namespace: c.namespace, Labels: ownerLabel + "=" + c.owner()}
	if set.AllNamespaces {
		q.Namespace = ""
	}
	return c.list(ctx, q)
}

func (c *Client) members(ctx context.Context, set Set, kind Kind) ([]*stored, error) {
	owned, err := c.listOwned(ctx, set, kind)
	if errors.Is(err, ErrNoKind) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(owned.sorted(), func(o *stored) bool { return o.Labels[setLabel] != set.Name || o.createdByController() }), nil
}

// createdByController reports whether a controller created the object and copied the labels of
// one of ours to it. Pruning it would only make the controller create it again. Not every
// controller marks its owner reference as a controller's: Istio does not.
func (o *stored) createdByController() bool {
	writtenByUs := func(entry metav1.ManagedFieldsEntry) bool { return isOurs(entry) || entry.Manager == patchManager }
	return len(o.OwnerReferences) > 0 && !slices.ContainsFunc(o.ManagedFields, writtenByUs)
}

// apply returns the object as the server then has it.
func (c *Client) apply(ctx context.Context, set Set, m *manifest) (*stored, error) {
	if err := c.checkTime(ctx); err != nil {
		return nil, err
	}
	live, err := c.findOwned(ctx, set, m)
	switch {
	case err != nil:
		return nil, err
	case live != nil && live.DeletionTimestamp != nil:
		return nil, status.Waiting(fmt.Sprintf("waiting for the old %s to finish deleting", m)).Err()
	case live != nil && set.OnConflict != nil && wasApplied(m, live):
		if repair, err := c.needsRepair(ctx, set, m, live); !repair {
			return live, err
		}
	case live != nil && upToDate(m, live):
		return live, nil
	}
	applied, err := c.write(ctx, m, live)
	if c.planning && live == nil && apierrors.IsNotFound(err) {
		err = nil // it needs a namespace or a CRD, which the plan has not made
	}
	switch {
	case err != nil:
		return nil, err
	case live == nil:
		c.changed("create " + m.String())
	default:
		c.changed("update " + m.String() + describeChange(live, applied))
	}
	if set.OnConflict != nil && applied != nil {
		reportRewrite(set, m, applied)
	}
	return applied, nil
}

// findOwned returns the live object with m's name, or nil if there is none. It fails if the
// object belongs to someone else.
func (c *Client) findOwned(ctx context.Context, set Set, m *manifest) (*stored, error) {
	owned, err := c.listOwned(ctx, set, m.kind)
	if errors.Is(err, ErrNoKind) && c.planning {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if live, ok := owned.objects[m.key()]; ok {
		return live, nil
	}
	q := Query{Kind: m.kind, Namespace: m.GetNamespace(), Name: m.GetName()}
	named, err := c.list(ctx, q)
	if err != nil {
		return nil, err
	}
	live := named.objects[m.key()]
	if live == nil || c.owns(live) {
		delete(c.listings, q) // the owned listing watches it from now on
		return live, nil
	}
	message := fmt.Sprintf("%s exists and belongs to someone else; remove it or choose another name", m)
	return nil, &status.Error{Status: status.Blocked(message).Because(status.NotOwned), Cause: ErrNotOwned}
}

// owns reports whether the object is this application's. If someone has removed the
// owner label, our entry in managedFields still shows that it is.
func (c *Client) owns(live *stored) bool {
	if owner := live.Labels[ownerLabel]; owner != "" {
		return owner == c.owner()
	}
	return live.ownedFields() != nil
}

// patch changes fields that the charm does not declare, under a separate field manager.
func (c *Client) patch(ctx context.Context, kind Kind, namespace, name string, how types.PatchType, body []byte) (*stored, error) {
	return c.patchAs(ctx, patchManager, kind, namespace, name, how, body)
}

// patchAs sends a change, as a dry run in a plan, and caches the result.
func (c *Client) patchAs(ctx context.Context, manager string, kind Kind, namespace, name string, how types.PatchType, body []byte) (*stored, error) {
	if c.app == "" {
		return nil, errNotOpened
	}
	raw, err := c.send(ctx, "write", kind.Name+" "+name, func(api *rest.RESTClient) *rest.Request {
		request := api.Patch(how).AbsPath(kind.path(namespace), name).Param("fieldManager", manager).Body(body)
		if how == types.ApplyPatchType {
			request.Param("force", "true")
		}
		if c.planning {
			request.Param("dryRun", metav1.DryRunAll)
		}
		return request
	})
	if err != nil {
		return nil, err
	}
	result, err := parseStored(raw)
	if err == nil {
		c.updateCache(kind, result, true)
	}
	return result, err
}

func (c *Client) delete(ctx context.Context, kind Kind, object *stored) error {
	if err := c.checkTime(ctx); err != nil {
		return err
	}
	what := kind.Name + " " + object.Name
	exists := false
	if !c.planning {
		// The UID precondition protects a new object that has taken the name since the list
		// was read.
		body := fmt.Appendf(nil, `{"propagationPolicy":"Background","preconditions":{"uid":%q}}`, object.UID)
		answer, err := c.send(ctx, "delete", what, func(api *rest.RESTClient) *rest.Request {
			return api.Delete().AbsPath(kind.path(object.Namespace), object.Name).SetHeader("Content-Type", "application/json").Body(body)
		})
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
		// The answer is the object itself if a finalizer holds it.
		remaining, err := parseStored(answer)
		heldByFinalizer := err == nil && remaining.DeletionTimestamp != nil && len(remaining.Finalizers) > 0
		if heldByFinalizer {
			object, exists = remaining, true
		}
	}
	c.updateCache(kind, object, exists)
	c.changed("delete " + what)
	return nil
}

package kube

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	fieldselector "k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
)

// Query selects objects of one kind.
type Query struct {
	Kind      Kind   `json:"kind"`
	Namespace string `json:"namespace,omitempty"` // all if empty
	Name      string `json:"name,omitempty"`
	Labels    string `json:"labels,omitempty"` // a label selector
	Fields    string `json:"fields,omitempty"` // a field selector
	// WatchedLabel, if set, is the only label of the objects whose change wakes the charm.
	WatchedLabel string `json:"watchedLabel,omitempty"`
}

// pageSize bounds what the server and the charm hold for one answer.
const pageSize = "250"

// widened returns a query whose listing can answer for q: the same in all namespaces. With a field
// selector it is q itself, as such a listing does not gain the objects that the client creates.
func (q Query) widened() Query {
	if q.Fields == "" {
		q.Namespace = ""
	}
	return q
}

func (q Query) request(api *rest.RESTClient) *rest.Request {
	request := api.Get().AbsPath(q.Kind.path(q.Namespace))
	if q.Labels != "" {
		request.Param("labelSelector", q.Labels)
	}
	selector := q.Fields
	if q.Name != "" {
		selector = strings.TrimPrefix(selector+",metadata.name="+fieldselector.EscapeValue(q.Name), ",")
	}
	if selector != "" {
		request.Param("fieldSelector", selector)
	}
	return request
}

// List returns the objects that q selects, in order of namespace and name. T is
// any type that their JSON fits, such as corev1.Service or a struct with just
// the fields needed.
func List[T any](ctx context.Context, c *Client, q Query) ([]T, error) {
	found, err := c.list(ctx, q)
	if err != nil {
		return nil, err
	}
	return decodeAll[T](found.sorted())
}

// Get returns one object, or nil if it does not exist. An empty namespace means the model's.
func Get[T any](ctx context.Context, c *Client, kind Kind, namespace, name string) (*T, error) {
	if name == "" {
		return nil, nil // a Query would take it for any name
	}
	found, err := List[T](ctx, c, Query{Kind: kind, Namespace: cmp.Or(namespace, c.namespace), Name: name})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// find returns one object, or nil if it or its kind does not exist. It sends a request only if
// the object is in no cached list.
func (c *Client) find(ctx context.Context, kind Kind, namespace, name string) (*stored, error) {
	if namespace = cmp.Or(namespace, c.namespace); kind.ClusterScoped {
		namespace = ""
	}
	key := namespace + "/" + name
	for q, found := range c.listings {
		if object := found.objects[key]; q.Kind == kind && object != nil && !found.unused {
			return object, nil
		}
	}
	found, err := c.list(ctx, Query{Kind: kind, Namespace: namespace, Name: name})
	if errors.Is(err, ErrNoKind) {
		return nil, nil
	}
	return found.objects[key], err
}

// listing is the cached result of a query, kept up to date with the client's own writes.
type listing struct {
	objects map[string]*stored
	version string
	err     error
	// changedSinceRead means that the response to one of our writes showed a change by someone
	// else, which earlier steps did not see.
	changedSinceRead bool
	// unused means that it has only been read ahead.
	unused bool
}

func (l *listing) sorted() []*stored {
	objects := make([]*stored, 0, len(l.objects))
	for _, key := range slices.Sorted(maps.Keys(l.objects)) {
		objects = append(objects, l.objects[key])
	}
	return objects
}

// inNamespace returns a part of the listing, which shares its objects.
func (l *listing) inNamespace(namespace string) *listing {
	part := &listing{objects: maps.Clone(l.objects), changedSinceRead: l.changedSinceRead}
	maps.DeleteFunc(part.objects, func(_ string, object *stored) bool { return object.Namespace != namespace })
	return part
}

func (c *Client) list(ctx context.Context, q Query) (*listing, error) {
	if q.Kind.ClusterScoped {
		q.Namespace = ""
	}
	if c.collected != nil {
		c.collected[q] = &listing{}
		return &listing{}, nil
	}
	found, ok := c.listings[q]
	if all := c.listings[q.widened()]; !ok && all != nil && all.err == nil {
		found = all.inNamespace(q.Namespace)
		c.listings[q] = found
	} else if !ok {
		found = &listing{}
		found.err = c.fetch(ctx, q, found)
		cancelled := found.err != nil && ctx.Err() != nil // not cached: a later step has a new context
		if c.listings != nil && !cancelled {
			c.listings[q] = found
		}
	}
	if found.unused && errors.Is(found.err, errUnreachable) {
		c.unreachable = found.err
	}
	found.unused = false
	return found, found.err
}

func (c *Client) fetch(ctx context.Context, q Query, into *listing) error {
	if err := checkName(Namespace, q.Namespace); q.Namespace != "" && err != nil {
		return err
	}
	objects, page := map[string]*stored{}, metav1.ListMeta{}
	for more := true; more; more = page.Continue != "" {
		var err error
		if page, err = c.fetchPage(ctx, q, page.Continue, objects); err != nil {
			return err
		}
	}
	into.version, into.objects = page.ResourceVersion, objects
	return nil
}

func (c *Client) fetchPage(ctx context.Context, q Query, token string, into map[string]*stored) (page metav1.ListMeta, _ error) {
	body, err := c.send(ctx, "list", q.Kind.Resource, func(api *rest.RESTClient) *rest.Request {
		request := q.request(api).Param("limit", pageSize)
		if token != "" {
			request.Param("continue", token)
		}
		return request
	})
	if apierrors.IsNotFound(err) {
		return page, fmt.Errorf("cannot list %s of %s: %w", q.Kind.Resource, q.Kind.APIVersion, ErrNoKind)
	}
	if err != nil {
		return page, err
	}
	var answer struct {
		Metadata metav1.ListMeta
		Items    []parts
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return page, fmt.Errorf("cannot read the list of %s: %w", q.Kind.Resource, err)
	}
	apiVersion, kind := strconv.AppendQuote(nil, q.Kind.APIVersion), strconv.AppendQuote(nil, q.Kind.Name)
	fields := map[string]*metav1.FieldsV1{}
	for _, item := range answer.Items {
		object, err := item.stored()
		if err != nil {
			return page, err
		}
		item["apiVersion"], item["kind"] = apiVersion, kind // lists of built-in kinds omit these
		object.shareFields(fields)
		into[object.key()] = object
	}
	return answer.Metadata, nil
}

// updateCache applies one of this client's writes to the cached lists, so that later steps see
// it and it does not wake the charm.
func (c *Client) updateCache(kind Kind, object *stored, exists bool) {
	c.forgetRefusals()
	for q, found := range c.listings {
		if q.Kind != kind || found.err != nil {
			continue
		}
		before, listed := found.objects[object.key()]
		if listed {
			statusChanged := !bytes.Equal(before.parts["status"], object.parts["status"])
			deletionChanged := !before.DeletionTimestamp.Equal(object.DeletionTimestamp)
			if statusChanged || deletionChanged {
				found.changedSinceRead = true
			}
		}
		switch {
		case !exists:
			delete(found.objects, object.key())
		case listed || q.selects(object):
			found.objects[object.key()] = object
		}
	}
}

// selects reports whether the query is certain to find the object.
func (q Query) selects(object *stored) bool {
	selector, err := labels.Parse(q.Labels)
	if err != nil || q.Fields != "" {
		return false // only the server can evaluate a field selector
	}
	inNamespace := q.Namespace == "" || q.Namespace == object.Namespace
	hasName := q.Name == "" || q.Name == object.Name
	return inNamespace && hasName && selector.Matches(labels.Set(object.Labels))
}

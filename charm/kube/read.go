package kube

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
}

func (q Query) request(api *rest.RESTClient) *rest.Request {
	request := api.Get().AbsPath(q.Kind.path(q.Namespace))
	if q.Labels != "" {
		request.Param("labelSelector", q.Labels)
	}
	fields := q.Fields
	if q.Name != "" {
		fields = strings.TrimPrefix(fields+",metadata.name="+q.Name, ",")
	}
	if fields != "" {
		request.Param("fieldSelector", fields)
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

// Get returns one object, or nil if it does not exist.
func Get[T any](ctx context.Context, c *Client, kind Kind, namespace, name string) (*T, error) {
	found, err := List[T](ctx, c, Query{Kind: kind, Namespace: namespace, Name: name})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// listing is the answer to a query, kept current with the client's own writes.
type listing struct {
	objects map[string]*stored
	version string
	err     error
}

func (l *listing) sorted() []*stored {
	objects := make([]*stored, 0, len(l.objects))
	for _, key := range slices.Sorted(maps.Keys(l.objects)) {
		objects = append(objects, l.objects[key])
	}
	return objects
}

func (c *Client) list(ctx context.Context, q Query) (*listing, error) {
	if q.Kind.ClusterScoped {
		q.Namespace = ""
	}
	found, ok := c.listings[q]
	if !ok {
		found = &listing{}
		found.err = c.fetch(ctx, q, found)
		if c.listings != nil {
			c.listings[q] = found
		}
	}
	return found, found.err
}

func (c *Client) fetch(ctx context.Context, q Query, into *listing) error {
	body, err := c.send(ctx, "list", q.Kind.Resource, q.request)
	if apierrors.IsNotFound(err) {
		return fmt.Errorf("cannot list %s of %s: %w", q.Kind.Resource, q.Kind.APIVersion, ErrNoKind)
	}
	if err != nil {
		return err
	}
	var answer struct {
		Metadata metav1.ListMeta
		Items    []parts
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return fmt.Errorf("cannot read the list of %s: %w", q.Kind.Resource, err)
	}
	into.version, into.objects = answer.Metadata.ResourceVersion, make(map[string]*stored, len(answer.Items))
	for _, item := range answer.Items {
		object, err := item.stored()
		if err != nil {
			return err
		}
		into.objects[object.key()] = object
	}
	return nil
}

// remember brings the listings up to date with a write of this client's, so
// that later steps see it and the watcher does not take it for news.
func (c *Client) remember(kind Kind, object *stored, exists bool) {
	for q, found := range c.listings {
		if q.Kind != kind || found.err != nil {
			continue
		}
		_, listed := found.objects[object.key()]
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
	return err == nil && q.Fields == "" && selector.Matches(labels.Set(object.Labels)) &&
		(q.Namespace == "" || q.Namespace == object.Namespace) && (q.Name == "" || q.Name == object.Name)
}

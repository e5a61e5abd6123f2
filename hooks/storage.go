package hooks

import (
	"cmp"
	"context"
	"slices"
	"strconv"
)

// Storage is one attached instance of a storage in metadata.yaml.
type Storage struct {
	ID       string `json:"-"`        // such as "data/0"
	Kind     string `json:"kind"`     // "filesystem" or "block"
	Location string `json:"location"` // where the charm's own container has it
}

// StorageIDs lists the attached instances of a storage, oldest first.
func (c *Client) StorageIDs(ctx context.Context, name string) ([]string, error) {
	ids, err := query[[]string](ctx, c, "storage-list", name)
	slices.SortFunc(ids, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	return ids, err
}

// Storage describes an instance. One that is not attached gives [ErrNotFound].
func (c *Client) Storage(ctx context.Context, id string) (Storage, error) {
	storage, err := query[Storage](ctx, c, "storage-get", "-s", id)
	storage.ID = id
	return storage, err
}

// AddStorage asks for more instances of a storage when the hook ends well.
func (c *Client) AddStorage(ctx context.Context, name string, count int) error {
	return c.do(ctx, "storage-add", name+"="+strconv.Itoa(count))
}

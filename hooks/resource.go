package hooks

import "context"

// Resource returns the path of the unit's copy of a resource, which Juju first
// downloads if that copy is missing or out of date. A file is not executable.
// A resource that has never been attached gives [ErrNotFound].
func (c *Client) Resource(ctx context.Context, name string) (path string, err error) {
	return c.line(ctx, "resource-get", name)
}

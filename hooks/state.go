package hooks

import "context"

// State returns what this unit has stored with the controller, where it outlives the pod.
func (c *Client) State(ctx context.Context) (map[string]string, error) {
	return query[map[string]string](ctx, c, "state-get")
}

// SetState merges values into the unit's state when the hook ends well. An empty
// value is stored too. A key may have 256 bytes, and a value 64 KiB.
func (c *Client) SetState(ctx context.Context, values map[string]string) error {
	return c.send(ctx, "state-set", values)
}

// DeleteState removes a key, if it is there, when the hook ends well.
func (c *Client) DeleteState(ctx context.Context, key string) error {
	return c.do(ctx, "state-delete", "--", key)
}

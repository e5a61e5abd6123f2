package hooks

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
)

// ActionParams returns each parameter of the running action as JSON.
func (c *Client) ActionParams(ctx context.Context) (map[string]json.RawMessage, error) {
	return query[map[string]json.RawMessage](ctx, c, "action-get")
}

// SetActionResults adds to the running action's results. A key is made of
// lower-case letters, digits and inner hyphens, and dots in it nest. Results
// are visible to operators, and travel as arguments when tools are forked, which
// limits each to 128 KiB.
func (c *Client) SetActionResults(ctx context.Context, results map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(results)) {
		if err := c.do(ctx, "action-set", "--", withoutNUL(key+"="+results[key])); err != nil {
			return err
		}
	}
	return nil
}

// FailAction marks the running action as failed. Its writes are still committed.
func (c *Client) FailAction(ctx context.Context, message string) error {
	return c.do(ctx, "action-fail", "--", text(message))
}

// LogAction shows progress to the operator who is waiting for the action.
func (c *Client) LogAction(ctx context.Context, message string) error {
	return c.do(ctx, "action-log", "--", text(message))
}

package hooks

import "context"

// ShownStatus is a status as Juju has it. Besides the levels that a charm may
// set, it has those that Juju sets itself, such as "unknown" and "error".
type ShownStatus struct {
	Level   string `json:"status"`
	Message string `json:"message"`
}

// UnitStatus returns the unit's status as it was at the first such call of this run.
func (c *Client) UnitStatus(ctx context.Context) (ShownStatus, error) {
	return query[ShownStatus](ctx, c, "status-get", "--include-data")
}

// AppStatus returns the application's status, and each unit's by name. Only the leader may.
func (c *Client) AppStatus(ctx context.Context) (app ShownStatus, units map[string]ShownStatus, err error) {
	answer, err := query[struct {
		App struct {
			ShownStatus
			Units map[string]ShownStatus `json:"units"`
		} `json:"application-status"`
	}](ctx, c, "status-get", "--include-data", "--application")
	return answer.App.ShownStatus, answer.App.Units, err
}

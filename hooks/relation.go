package hooks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// RelationID identifies a relation. Numbers grow, so a lower one is older.
type RelationID struct {
	Endpoint string
	Number   int
}

// String returns Juju's form, such as "db:7".
func (id RelationID) String() string { return id.Endpoint + ":" + strconv.Itoa(id.Number) }

func parseRelationID(text string) (RelationID, error) {
	endpoint, digits, _ := strings.Cut(text, ":")
	number, err := strconv.Atoi(digits)
	if err != nil {
		return RelationID{}, fmt.Errorf("cannot read relation id %q: %w", text, err)
	}
	return RelationID{Endpoint: endpoint, Number: number}, nil
}

// Databag is what one unit or application has written on a relation.
type Databag map[string]string

// RelationIDs lists an endpoint's relations, oldest first.
func (c *Client) RelationIDs(ctx context.Context, endpoint string) ([]RelationID, error) {
	texts, err := query[[]string](ctx, c, "relation-ids", endpoint)
	if err != nil {
		return nil, err
	}
	ids := make([]RelationID, len(texts))
	for i, text := range texts {
		if ids[i], err = parseRelationID(text); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(ids, func(a, b RelationID) int { return cmp.Compare(a.Number, b.Number) })
	return ids, nil
}

// RemoteApp returns the application at the other end. Across models it is an alias.
func (c *Client) RemoteApp(ctx context.Context, id RelationID) (string, error) {
	return query[string](ctx, c, "relation-list", "-r", id.String(), "--app")
}

// RemoteModel returns the UUID of the model at the other end. It needs Juju 3.6.2.
func (c *Client) RemoteModel(ctx context.Context, id RelationID) (string, error) {
	model, err := query[struct{ UUID string }](ctx, c, "relation-model-get", "-r", id.String())
	return model.UUID, err
}

// RemoteUnits lists the units that have joined at the other end.
func (c *Client) RemoteUnits(ctx context.Context, id RelationID) ([]string, error) {
	return query[[]string](ctx, c, "relation-list", "-r", id.String())
}

// AppData reads an application's databag. Except among peers, only the leader
// may read its own application's.
func (c *Client) AppData(ctx context.Context, id RelationID, app string) (Databag, error) {
	return query[Databag](ctx, c, "relation-get", "-r", id.String(), "--app", "-", app)
}

// UnitData reads a unit's databag, which includes the addresses that Juju adds.
func (c *Client) UnitData(ctx context.Context, id RelationID, unit string) (Databag, error) {
	return query[Databag](ctx, c, "relation-get", "-r", id.String(), "-", unit)
}

// SetAppData merges changes into this application's databag when the hook ends
// well. An empty value deletes its key. Only the leader may.
func (c *Client) SetAppData(ctx context.Context, id RelationID, changes Databag) error {
	return c.send(ctx, "relation-set", changes, "-r", id.String(), "--app")
}

// SetUnitData merges changes into this unit's databag when the hook ends well.
// An empty value deletes its key.
func (c *Client) SetUnitData(ctx context.Context, id RelationID, changes Databag) error {
	return c.send(ctx, "relation-set", changes, "-r", id.String())
}

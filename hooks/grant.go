package hooks

import (
	"context"
	"slices"
)

// SecretIDs lists the secrets that this unit manages, sorted.
func (c *Client) SecretIDs(ctx context.Context) ([]string, error) {
	ids, err := query[[]string](ctx, c, "secret-ids")
	for i, id := range ids {
		ids[i] = secretURI(id)
	}
	slices.Sort(ids)
	return ids, err
}

// Grantee is the application at the other end of a relation, or one unit of it.
type Grantee struct {
	Relation RelationID
	Unit     string // empty for the whole application
}

func (g Grantee) args(id string) []string {
	args := []string{"--relation", g.Relation.String()}
	if g.Unit != "" {
		args = append(args, "--unit", g.Unit)
	}
	return append(args, "--", id)
}

// Grant is a right to read a secret, in Juju's tags.
type Grant struct {
	Target string `json:"target"` // such as "application-pg" or "unit-pg-0"
	Scope  string `json:"scope"`  // such as "relation-web.db#pg.db"
}

// GrantSecret lets another charm read a secret, from when the hook ends well
// until the relation does. Granting again is harmless.
func (c *Client) GrantSecret(ctx context.Context, id string, to Grantee) error {
	return c.do(ctx, "secret-grant", to.args(id)...)
}

// RevokeSecret ends a grant when the hook ends well.
func (c *Client) RevokeSecret(ctx context.Context, id string, from Grantee) error {
	return c.do(ctx, "secret-revoke", from.args(id)...)
}

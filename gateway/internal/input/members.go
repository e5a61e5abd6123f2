package input

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/members"
)

// Members reads the secret that member-clusters names. It returns nil if that names none.
func Members(ctx context.Context, u *charm.Unit, secretID string) *members.Secret {
	if secretID == "" {
		return nil
	}
	content, err := u.Secret(ctx, secretID)
	return &members.Secret{Kubeconfig: content["kubeconfig"], Annotations: content["annotations"], Err: err}
}

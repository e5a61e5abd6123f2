package controlplane

import (
	"context"

	"github.com/lintel/lintel/charm/kube"
)

// Find says where a cluster's istiod is, and its version if it tells. The
// namespace is empty if there is none.
func Find(ctx context.Context, c *kube.Client, model string) (namespace, version string, err error) {
	found, err := findOther(ctx, c, model)
	if found == nil {
		return "", "", err
	}
	return found.namespace, found.version, err
}

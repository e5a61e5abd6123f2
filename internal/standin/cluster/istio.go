package cluster

import (
	"context"
	"fmt"

	"github.com/lintel/lintel/internal/standin/programs"
)

func (c *Cluster) installIstioCRDs(ctx context.Context) error {
	fmt.Fprintln(c.progress, "Installing Istio's CRDs")
	path, err := programs.IstioCRDs(ctx)
	if err != nil {
		return err
	}
	return c.installCRDs(ctx, path)
}

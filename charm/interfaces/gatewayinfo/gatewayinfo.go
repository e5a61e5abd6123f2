// Package gatewayinfo is the provider's side of the istio-gateway-info interface,
// which tells other charms what Istio Gateway to attach their routes to.
package gatewayinfo

import (
	"context"
	"strconv"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
)

// Info names a Gateway of networking.istio.io, and says whether it serves.
type Info struct {
	Name, Namespace string
	Up              bool
}

// Publish writes the information. Call it even while the Gateway is down, as the
// other side waits for the name. Only the leader may call it.
func Publish(ctx context.Context, rel *charm.Relation, info Info) error {
	return rel.SetAppData(ctx, hooks.Databag{
		"gateway_name":      info.Name,
		"gateway_namespace": info.Namespace,
		"gateway_up":        strconv.FormatBool(info.Up), // absent would read as true
	})
}

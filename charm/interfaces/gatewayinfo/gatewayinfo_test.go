package gatewayinfo

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
)

func TestPublishSaysWhenTheGatewayIsDown(t *testing.T) {
	t.Parallel()
	info := Info{Name: "kubeflow-gateway", Namespace: "kubeflow"}
	link := wiretest.Relate(t, func(ctx context.Context, _ *charm.Unit, rel *charm.Relation) error {
		return Publish(ctx, rel, info)
	}, nil)
	assert.Equal(t, map[string]string{"gateway_name": "kubeflow-gateway", "gateway_namespace": "kubeflow", "gateway_up": "false"}, link.Bag("prov"))

	info.Up = true
	link.Again()
	assert.Equal(t, "true", link.Bag("prov")["gateway_up"])
}

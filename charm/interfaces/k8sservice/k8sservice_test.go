package k8sservice

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
)

func TestPublishSendsDataOnlyUnderACommonVersion(t *testing.T) {
	t.Parallel()
	var verdict string
	link := wiretest.Relate(t, func(ctx context.Context, _ *charm.Unit, rel *charm.Relation) error {
		verdict = wiretest.Verdict(Publish(ctx, rel, "istiod.shop.svc", 15012))
		return nil
	}, nil)
	versions := map[string]string{"_supported_versions": "- v1\n"}
	assert.Empty(t, verdict)
	assert.Equal(t, versions, link.Bag("prov"))

	link.Write("req", versions)
	assert.Empty(t, verdict)
	assert.JSONEq(t, `{"service-name": "istiod.shop.svc", "service-port": "15012"}`, link.Bag("prov")["data"])

	link.Write("req", map[string]string{"_supported_versions": "- v2\n"})
	assert.Equal(t, `invalid: no common version: it offers "v2", not v1`, verdict)
	assert.Equal(t, versions, link.Bag("prov"))
}

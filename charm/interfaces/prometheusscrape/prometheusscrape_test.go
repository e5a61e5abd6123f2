package prometheusscrape

import (
	"cmp"
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/sim"
)

func TestPublish(t *testing.T) {
	t.Parallel()
	jobs := []Job{{Name: "proxy", Targets: []string{"b:9", "a:9"}}, {Name: "no pods yet"}}
	alerts := []Alert{{Name: "Down", Expr: "up < 1", For: "5m", Severity: "critical", Summary: "It is down"}}
	var complaint string
	link := wiretest.Relate(t, func(ctx context.Context, u *charm.Unit, rel *charm.Relation) (err error) {
		complaint, err = Complaint(ctx, rel)
		return cmp.Or(err, Publish(ctx, u, rel, "gateway", jobs, alerts), PublishUnit(ctx, u, rel))
	}, nil)
	bag := link.Bag("prov")
	assert.JSONEq(t, `{"model": "shop", "model_uuid": "`+wiretest.UUID+`", "application": "prov", "charm_name": "gateway"}`, bag["scrape_metadata"])
	assert.JSONEq(t, `[{"job_name": "proxy", "metrics_path": "/metrics", "static_configs": [{"targets": ["a:9", "b:9"]}]}]`, bag["scrape_jobs"])
	assert.JSONEq(t, `{"groups": [{"name": "shop_0b1c2d3e_prov_alerts", "rules": [{
		"alert": "Down", "expr": "up < 1", "for": "5m", "annotations": {"summary": "It is down"},
		"labels": {"severity": "critical", "juju_model": "shop", "juju_model_uuid": "`+wiretest.UUID+`",
			"juju_application": "prov", "juju_charm": "gateway"}}]}]}`, bag["alert_rules"])
	assert.Empty(t, complaint)
	assert.Empty(t, link.Again())

	jobs, alerts = nil, nil
	require.NoError(t, link.SetNetwork("prov", &sim.Network{BindAddresses: []string{"pod.example"}, IngressAddresses: []string{"192.0.2.1"}}))
	link.Write("req", map[string]string{"event": `{"errors": "bad\nrule", "scrape_job_errors": "bad job"}`})
	assert.Equal(t, `scrape jobs refused: "bad job"; alert rules refused: "bad rule"`, complaint)
	assert.Equal(t, "[]", link.Bag("prov")["scrape_jobs"])
	assert.Equal(t, "{}", link.Bag("prov")["alert_rules"])
	assert.Equal(t, map[string]string{"prometheus_scrape_unit_address": "pod.example", "prometheus_scrape_unit_name": "prov/0"}, link.Bag("prov/0"))
}

func TestAnUnboundUnitGivesItsPodName(t *testing.T) {
	t.Parallel()
	got := unitAddress(hooks.Identity{Unit: "gw/1", App: "gw", Model: "shop"}, hooks.Network{Interfaces: []hooks.Interface{{Addresses: []hooks.Address{{}}}}})
	assert.Equal(t, "gw-1.gw-endpoints.shop.svc.cluster.local", got)
}

func FuzzComplaint(f *testing.F) {
	for _, event := range []string{"", "{}", "[", `{"errors": "a\u001b"}`, `{"scrape_job_errors": 1}`} {
		f.Add(event)
	}
	f.Fuzz(func(t *testing.T, event string) {
		complaint, err := parseComplaint(hooks.Databag{"event": event})
		wiretest.AssertSafeError(t, err)
		assert.NotRegexp(t, `[[:cntrl:]]`, complaint)
	})
}

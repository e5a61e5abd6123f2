package telemetry

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAlerts(t *testing.T) {
	t.Parallel()
	var names []string
	for _, alert := range Alerts([]Subject{Traefik}) {
		names = append(names, alert.Name)
		assert.NotContains(t, []string{alert.Expr, alert.For, alert.Severity, alert.Summary, alert.Description}, "", alert.Name)
	}
	assert.Equal(t, []string{"GatewayTargetDown", "GatewayTargetUnstable", "GatewayRouteFailing", "GatewayRouteSlow"}, names)
}

func TestDashboardLayout(t *testing.T) {
	t.Parallel()
	var d dashboard
	require.NoError(t, json.Unmarshal(Dashboards([]Subject{Traefik})["traefik"], &d))
	assert.Equal(t, "ingress-gateway-traefik", d.UID)
	require.Len(t, d.Panels, len(Traefik.graphs))
	assert.Equal(t, map[string]int{"x": 12, "y": 8, "w": 12, "h": 8}, d.Panels[3].Position)
	for i, p := range d.Panels {
		assert.Equal(t, Traefik.graphs[i].query, p.Targets[0].Query)
	}
}

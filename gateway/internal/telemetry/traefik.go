package telemetry

import "github.com/lintel/lintel/charm/interfaces/prometheusscrape"

// byApp keeps the labels by which an alert is traced to its application.
const byApp = "juju_model, juju_model_uuid, juju_application"

// Traefik is the proxy of the traefik backend.
var Traefik = Subject{
	id: "traefik", title: "Ingress gateway (Traefik)",
	alerts: []prometheusscrape.Alert{
		{
			Name: "GatewayRouteFailing", For: "5m", Severity: "warning",
			Expr: `sum by (` + byApp + `, service) (rate(traefik_service_requests_total{code=~"5.."}[5m]))` +
				` / sum by (` + byApp + `, service) (rate(traefik_service_requests_total[5m])) > 0.05`,
			Summary:     "Over 5% of requests to {{ $labels.service }} fail",
			Description: "The route's upstream is down or answers with server errors. The list-routes action shows where it leads.",
		},
		{
			Name: "GatewayRouteSlow", For: "10m", Severity: "warning",
			Expr: `histogram_quantile(0.99, sum by (` + byApp + `, service, le)` +
				` (rate(traefik_service_request_duration_seconds_bucket{protocol="http"}[5m]))) > 2`,
			Summary:     "Requests to {{ $labels.service }} are slow",
			Description: "One in a hundred has taken over 2 seconds for 10 minutes.",
		},
	},
	graphs: []graph{
		{"Requests by status", "reqps", `sum by (code) (rate(traefik_entrypoint_requests_total{entrypoint=~"https?"}[5m]))`, "{{code}}"},
		{"Requests by route", "reqps", `sum by (service) (rate(traefik_service_requests_total[5m]))`, "{{service}}"},
		{"Server errors by route", "reqps", `sum by (service) (rate(traefik_service_requests_total{code=~"5.."}[5m]))`, "{{service}}"},
		{"99th percentile by route", "s", `histogram_quantile(0.99, sum by (service, le) (rate(traefik_service_request_duration_seconds_bucket[5m])))`, "{{service}}"},
		{"Open connections by replica", "short", `sum by (instance) (traefik_open_connections)`, "{{instance}}"},
		{"Configuration reloads by replica", "short", `increase(traefik_config_reloads_total[5m])`, "{{instance}}"},
	},
}

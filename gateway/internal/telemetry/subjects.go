package telemetry

import "github.com/lintel/lintel/charm/interfaces/prometheusscrape"

// byApp lists the labels that identify an application, which an alert must keep.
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

// Envoy is the proxy of the istio backend.
var Envoy = Subject{
	id: "envoy", title: "Ingress gateway (Istio)",
	alerts: []prometheusscrape.Alert{
		{
			Name: "GatewayRouteFailing", For: "5m", Severity: "warning",
			Expr: `sum by (` + byApp + `, destination_service) (rate(istio_requests_total{response_code=~"5.."}[5m]))` +
				` / sum by (` + byApp + `, destination_service) (rate(istio_requests_total[5m])) > 0.05`,
			Summary:     "Over 5% of requests to {{ $labels.destination_service }} fail",
			Description: "The route's upstream is down or answers with server errors. The list-routes action shows where it leads.",
		},
		{
			Name: "GatewayRouteSlow", For: "10m", Severity: "warning",
			Expr: `histogram_quantile(0.99, sum by (` + byApp + `, destination_service, le)` +
				` (rate(istio_request_duration_milliseconds_bucket[5m]))) > 2000`,
			Summary:     "Requests to {{ $labels.destination_service }} are slow",
			Description: "One in a hundred has taken over 2 seconds for 10 minutes.",
		},
	},
	graphs: []graph{
		{"Requests by status", "reqps", `sum by (response_code) (rate(istio_requests_total[5m]))`, "{{response_code}}"},
		{"Requests by upstream", "reqps", `sum by (destination_service) (rate(istio_requests_total[5m]))`, "{{destination_service}}"},
		{"Requests that Envoy ended", "reqps", `sum by (response_flags) (rate(istio_requests_total{response_flags!="-"}[5m]))`, "{{response_flags}}"},
		{"99th percentile by upstream", "ms", `histogram_quantile(0.99, sum by (destination_service, le) (rate(istio_request_duration_milliseconds_bucket[5m])))`, "{{destination_service}}"},
	},
}

// Istiod is Istio's control plane.
var Istiod = Subject{
	id: "istiod", title: "Istio control plane",
	alerts: []prometheusscrape.Alert{
		{
			Name: "IstiodConfigRejected", Expr: `increase(pilot_total_xds_rejects[10m]) > 0`, For: "1m", Severity: "critical",
			Summary:     "Proxies reject the configuration that istiod sends",
			Description: "They keep their last one, so changes to routes and auth may not be in effect. The reason is in istiod's log.",
		},
		{
			Name: "IstiodDuplicateClusters", Expr: `pilot_duplicate_envoy_clusters > 0`, For: "5m", Severity: "warning",
			Summary:     "Two definitions claim one upstream",
			Description: "Look for ServiceEntries with the same host and port, with istioctl analyze.",
		},
		{
			Name: "IstiodSlowToConverge", For: "10m", Severity: "warning",
			Expr:        `histogram_quantile(0.99, sum by (` + byApp + `, le) (rate(pilot_proxy_convergence_time_bucket[5m]))) > 10`,
			Summary:     "Changes take over 10 seconds to reach proxies",
			Description: "istiod is short of CPU, or proxies are slow to answer.",
		},
	},
	graphs: []graph{
		{"Connected proxies", "short", `sum by (version) (pilot_xds)`, "{{version}}"},
		{"Pushes by type", "ops", `sum by (type) (rate(pilot_xds_pushes[5m]))`, "{{type}}"},
		{"Rejected pushes", "short", `sum by (type) (increase(pilot_total_xds_rejects[5m]))`, "{{type}}"},
		{"99th percentile to converge", "s", `histogram_quantile(0.99, sum by (le) (rate(pilot_proxy_convergence_time_bucket[5m])))`, "p99"},
		{"Sidecar injections", "ops", `sum(rate(sidecar_injection_success_total[5m]))`, "injected"},
		{"Certificates issued", "ops", `sum(rate(citadel_server_success_cert_issuance_count[5m]))`, "issued"},
	},
}

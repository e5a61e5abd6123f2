// Package telemetry holds the gateway's alert rules and dashboards.
package telemetry

import (
	"encoding/json"

	"github.com/lintel/lintel/charm/interfaces/prometheusscrape"
)

// Subject is a program that Prometheus scrapes, with its alert rules and graphs.
type Subject struct {
	id, title string
	alerts    []prometheusscrape.Alert
	graphs    []graph
}

// graph is one panel of a dashboard.
type graph struct{ title, unit, query, legend string }

// Alerts returns the rules for the subjects, and those that apply to every target.
func Alerts(subjects []Subject) []prometheusscrape.Alert {
	alerts := []prometheusscrape.Alert{
		{
			Name: "GatewayTargetDown", Expr: "up == 0", For: "3m", Severity: "critical",
			Summary:     "{{ $labels.instance }} of {{ $labels.juju_application }} does not answer scrapes",
			Description: "The pod has been unreachable for 3 minutes. Run the diagnose action on the leader.",
		},
		{
			Name: "GatewayTargetUnstable", Expr: "changes(up[15m]) > 4", For: "1m", Severity: "warning",
			Summary:     "{{ $labels.instance }} of {{ $labels.juju_application }} keeps going down",
			Description: "The pod has come and gone several times in 15 minutes. Look at its restarts and its memory.",
		},
	}
	for _, subject := range subjects {
		alerts = append(alerts, subject.alerts...)
	}
	return alerts
}

type dashboard struct {
	UID           string  `json:"uid"`
	Title         string  `json:"title"`
	SchemaVersion int     `json:"schemaVersion"`
	Version       int     `json:"version"`
	Refresh       string  `json:"refresh"`
	Panels        []panel `json:"panels"`
}

type panel struct {
	ID          int            `json:"id"`
	Type        string         `json:"type"`
	Title       string         `json:"title"`
	Datasource  string         `json:"datasource"`
	Position    map[string]int `json:"gridPos"`
	Targets     []target       `json:"targets"`
	FieldConfig struct {
		Defaults struct {
			Unit string `json:"unit"`
		} `json:"defaults"`
	} `json:"fieldConfig"`
}

type target struct {
	RefID  string `json:"refId"`
	Query  string `json:"expr"`
	Legend string `json:"legendFormat"`
}

// Dashboards returns a Grafana dashboard for each subject, by id, with the graphs two to a row.
// Grafana keeps the highest version of each uid, so raise the version whenever a graph changes.
func Dashboards(subjects []Subject) map[string][]byte {
	const width, height = 12, 8
	dashboards := map[string][]byte{}
	for _, s := range subjects {
		d := dashboard{UID: "ingress-gateway-" + s.id, Title: s.title, SchemaVersion: 39, Version: 1, Refresh: "1m"}
		for i, g := range s.graphs {
			p := panel{
				ID: i + 1, Type: "timeseries", Title: g.title, Datasource: "${prometheusds}",
				Position: map[string]int{"x": i % 2 * width, "y": i / 2 * height, "w": width, "h": height},
				Targets:  []target{{RefID: "A", Query: g.query, Legend: g.legend}},
			}
			p.FieldConfig.Defaults.Unit = g.unit
			d.Panels = append(d.Panels, p)
		}
		dashboards[s.id], _ = json.Marshal(d) // it holds only strings and numbers
	}
	return dashboards
}

// byApp lists the labels that identify an application, which an alert must keep.
const byApp = "juju_model, juju_model_uuid, juju_application"

// routeAlerts returns a proxy's rules. The label names a route, and the other arguments are its series.
func routeAlerts(label, requests, serverError, durations, twoSeconds string) []prometheusscrape.Alert {
	rate := func(labels, series string) string {
		return "sum by (" + byApp + ", " + labels + ") (rate(" + series + "[5m]))"
	}
	return []prometheusscrape.Alert{
		{
			Name: "GatewayRouteFailing", For: "5m", Severity: "warning",
			Expr:        rate(label, requests+serverError) + " / " + rate(label, requests) + " > 0.05",
			Summary:     "Over 5% of requests to {{ $labels." + label + " }} fail",
			Description: "The route's upstream is down or answers with server errors. The list-routes action shows where it leads.",
		},
		{
			Name: "GatewayRouteSlow", For: "10m", Severity: "warning",
			Expr:        "histogram_quantile(0.99, " + rate(label+", le", durations) + ") > " + twoSeconds,
			Summary:     "Requests to {{ $labels." + label + " }} are slow",
			Description: "One in a hundred has taken over 2 seconds for 10 minutes.",
		},
	}
}

// Traefik is the proxy of the traefik backend.
var Traefik = Subject{
	id: "traefik", title: "Ingress gateway (Traefik)",
	alerts: routeAlerts("service", "traefik_service_requests_total", `{code=~"5.."}`, `traefik_service_request_duration_seconds_bucket{protocol="http"}`, "2"),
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
	alerts: routeAlerts("destination_service", "istio_requests_total", `{response_code=~"5.."}`, "istio_request_duration_milliseconds_bucket", "2000"),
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

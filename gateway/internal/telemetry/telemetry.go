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

// Dashboards returns a Grafana dashboard for each subject, by id.
func Dashboards(subjects []Subject) map[string][]byte {
	dashboards := map[string][]byte{}
	for _, subject := range subjects {
		dashboards[subject.id] = subject.dashboard()
	}
	return dashboards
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

// dashboard lays the graphs out two to a row. Grafana keeps the highest version
// of each uid, so raise the version whenever a graph changes.
func (s Subject) dashboard() []byte {
	const width, height = 12, 8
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
	text, _ := json.Marshal(d) // it holds only strings and numbers
	return text
}

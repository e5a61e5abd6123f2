package jujucli

import (
	"fmt"

	"github.com/lintel/lintel/internal/standin/sim"
)

const sinceLayout = "02 Jan 2006 15:04:05Z07:00"

// These types are juju status as JSON or YAML.
type (
	fullStatus struct {
		Model        modelStatus          `json:"model"`
		Machines     struct{}             `json:"machines"`
		Applications map[string]appStatus `json:"applications"`
		Controller   controllerStatus     `json:"controller"`
	}
	modelStatus struct {
		Name       string     `json:"name"`
		Type       string     `json:"type"`
		Controller string     `json:"controller"`
		Cloud      string     `json:"cloud"`
		Version    string     `json:"version"`
		Status     statusInfo `json:"model-status"`
	}
	controllerStatus struct {
		Timestamp string `json:"timestamp"`
	}
	appStatus struct {
		Charm       string                      `json:"charm"`
		Base        base                        `json:"base,omitzero"`
		CharmOrigin string                      `json:"charm-origin"`
		CharmName   string                      `json:"charm-name"`
		CharmRev    int                         `json:"charm-rev"`
		Scale       int                         `json:"scale,omitempty"`
		Address     string                      `json:"address,omitempty"`
		Exposed     bool                        `json:"exposed"`
		Life        string                      `json:"life,omitempty"`
		Status      statusInfo                  `json:"application-status"`
		Relations   map[string][]relationStatus `json:"relations,omitempty"`
		Units       map[string]unitStatus       `json:"units,omitempty"`
		Version     string                      `json:"version,omitempty"`
		Bindings    map[string]string           `json:"endpoint-bindings,omitempty"`
	}
	base struct {
		Name    string `json:"name"`
		Channel string `json:"channel"`
	}
	relationStatus struct {
		Application string `json:"related-application"`
		Interface   string `json:"interface"`
		Scope       string `json:"scope"`
	}
	unitStatus struct {
		Workload   statusInfo `json:"workload-status"`
		Agent      statusInfo `json:"juju-status"`
		Leader     bool       `json:"leader,omitempty"`
		OpenPorts  []string   `json:"open-ports,omitempty"`
		Address    string     `json:"address,omitempty"`
		ProviderID string     `json:"provider-id,omitempty"`
	}
	statusInfo struct {
		Current string `json:"current"`
		Message string `json:"message,omitempty"`
		Since   string `json:"since,omitempty"`
		Version string `json:"version,omitempty"`
		Life    string `json:"life,omitempty"`
	}
)

func formatStatus(status sim.Status) fullStatus {
	full := fullStatus{
		Model: modelStatus{
			Name: status.Name, Type: "caas", Controller: controllerName, Cloud: cloudName,
			Version: status.Version, Status: statusInfo{Current: "available"},
		},
		Applications: map[string]appStatus{},
		Controller:   controllerStatus{Timestamp: status.Time.Format(clockLayout)},
	}
	for _, app := range status.Applications {
		full.Applications[app.Name] = formatApp(app, status)
	}
	return full
}

func formatApp(app sim.AppStatus, model sim.Status) appStatus {
	out := appStatus{
		Charm: fmt.Sprintf("local:%s-%d", app.Charm, app.Revision), CharmOrigin: "local", CharmName: app.Charm, CharmRev: app.Revision,
		Base: base{app.BaseName, app.BaseChannel}, Scale: app.Scale, Address: app.Address, Life: app.Life,
		Status: formatInfo(app.Status), Version: app.Version,
		Relations: map[string][]relationStatus{}, Units: map[string]unitStatus{}, Bindings: map[string]string{"": "alpha"},
	}
	for _, endpoint := range app.Endpoints {
		out.Bindings[endpoint] = "alpha"
	}
	for _, r := range model.Relations {
		own, other := r.Provider, r.Requirer
		if own.App != app.Name {
			own, other = other, own
		}
		if own.App == app.Name {
			out.Relations[own.Name] = append(out.Relations[own.Name], relationStatus{other.App, r.Interface, r.Scope})
		}
	}
	for _, unit := range app.Units {
		agent := formatInfo(unit.Agent)
		agent.Version, agent.Life = model.Version, unit.Life
		out.Units[unit.Name] = unitStatus{
			Workload: formatInfo(unit.Workload), Agent: agent, Leader: unit.Leader,
			OpenPorts: unit.Ports, Address: unit.Address, ProviderID: unit.PodName,
		}
	}
	return out
}

func formatInfo(info sim.StatusInfo) statusInfo {
	return statusInfo{Current: info.Current, Message: info.Message, Since: info.Since.Format(sinceLayout)}
}

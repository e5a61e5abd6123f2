package jujucli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lintel/lintel/internal/standin/sim"
)

const (
	clockLayout  = "15:04:05Z07:00"
	messageWidth = 120
	versionWidth = 30
)

var (
	// imageReference is roughly what Juju expects a workload version to be on Kubernetes.
	imageReference = regexp.MustCompile(`^[\w][\w.:/@-]*$`)
	// announcedHooks are the hooks whose name Juju puts before a unit's message.
	announcedHooks = []string{"install", "start", "config-changed", "upgrade-charm", "stop"}
)

func tabularStatus(status sim.Status, withRelations bool) string {
	model := table{
		{"Model", "Controller", "Cloud/Region", "Version", "Timestamp"},
		{status.Name, controllerName, cloudName, status.Version, status.Time.Format(clockLayout)},
	}
	if strings.HasPrefix(status.Version, "3.") {
		model[0], model[1] = slices.Insert(model[0], 4, "SLA"), slices.Insert(model[1], 4, "unsupported")
	}

	apps := table{{"App", "Version", "Status", "Scale", "Charm", "Channel", "Rev", "Address", "Exposed", "Message"}}
	units := table{{"Unit", "Workload", "Agent", "Address", "Ports", "Message"}}
	for _, app := range status.Applications {
		scale := strconv.Itoa(app.Scale)
		if app.Ready != app.Scale {
			scale = fmt.Sprintf("%d/%d", app.Ready, app.Scale)
		}
		apps.add(app.Name, workloadVersion(app.Version), app.Status.Current, scale, app.Charm, "",
			strconv.Itoa(app.Revision), app.Address, "no", cut(app.Status.Message, messageWidth))
		for _, unit := range app.Units {
			name := unit.Name
			if unit.Leader {
				name += "*"
			}
			units.add(name, unit.Workload.Current, unit.Agent.Current, unit.Address, strings.Join(unit.Ports, ","), unitMessage(unit))
		}
	}

	relations := table{{"Integration provider", "Requirer", "Interface", "Type", "Message"}}
	if withRelations {
		for _, r := range status.Relations {
			relations.add(r.Provider.String(), r.Requirer.String(), r.Interface, r.Type, "")
		}
		slices.SortFunc(relations[1:], slices.Compare)
	}

	var sections []string
	for _, t := range []table{model, apps, units, relations} {
		if len(t) > 1 {
			sections = append(sections, t.render("Scale", "Rev"))
		}
	}
	return strings.Join(sections, "\n")
}

func unitMessage(unit sim.UnitStatus) string {
	message := unit.Workload.Message
	if slices.Contains(announcedHooks, unit.Running) || strings.HasPrefix(unit.Agent.Message, "running action") {
		message = "(" + unit.Running + ") " + message
	}
	return cut(message, messageWidth)
}

func workloadVersion(version string) string {
	version, _, _ = strings.Cut(version, "\n")
	if version != "" && !imageReference.MatchString(version) {
		return "..."
	}
	return cut(version, versionWidth)
}

// cut shortens text by bytes, as Juju does.
func cut(text string, width int) string {
	if len(text) <= width {
		return text
	}
	return text[:width-len("...")] + "..."
}

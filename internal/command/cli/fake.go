package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

func (in *invocation) fake() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fake APP ENDPOINT:INTERFACE:provides|requires...",
		Short: "Deploy an application with no code, whose relation data is set by hand",
		Example: `  lintel sandbox fake ca certificates:tls-certificates:provides
  juju integrate edge ca`,
		Args: cobra.MinimumNArgs(2),
	}
	units := cmd.Flags().IntP("num-units", "n", 1, "number of units")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		roles := map[string]map[string]string{"provides": {}, "requires": {}}
		for _, endpoint := range args[1:] {
			parts := strings.Split(endpoint, ":")
			if len(parts) != 3 || roles[parts[2]] == nil {
				return fmt.Errorf("cannot read endpoint %q: write NAME:INTERFACE:provides or NAME:INTERFACE:requires", endpoint)
			}
			roles[parts[2]][parts[0]] = parts[1]
		}
		return in.sandbox.Model.DeployScripted(sim.ScriptedArgs{Name: args[0], Units: *units, Provides: roles["provides"], Requires: roles["requires"]})
	}
	return cmd
}

func (in *invocation) databag() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "databag APP|UNIT ENDPOINT [KEY=VALUE... | KEY=@FILE...]",
		Short: "Set or show a fake application's or unit's relation data",
		Long:  "Set relation data, where an empty value deletes its key. With no values, print the data as JSON.",
		Example: `  lintel sandbox databag web ingress port=8080 name=@name.json
  lintel sandbox databag ca certificates --remote`,
		Args: cobra.MinimumNArgs(2),
	}
	remote := cmd.Flags().Bool("remote", false, "print the other side's application and unit data")
	with := cmd.Flags().String("with", "", "the other application, if the endpoint has several relations")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		model, owner := in.sandbox.Model, args[0]
		app, _, _ := strings.Cut(owner, "/")
		id, other, err := findRelation(model.Status(), sim.Endpoint{App: app, Name: args[1]}, *with)
		if err != nil {
			return err
		}
		values, err := in.session().Values(args[2:])
		if err != nil {
			return err
		}
		if len(values) > 0 {
			if err := model.SetRelationData(id, owner, values); err != nil || !*remote {
				return err
			}
		}
		if *remote {
			return printBags(cmd, model, id, other)
		}
		data, err := model.RelationData(id, owner)
		if err != nil {
			return err
		}
		return printJSON(cmd, data)
	}
	return cmd
}

// findRelation returns the one relation of an endpoint, and the application at its other end.
func findRelation(status sim.Status, own sim.Endpoint, with string) (id int, other string, err error) {
	var found []string
	for _, r := range status.Relations {
		near, far := r.Provider, r.Requirer
		if near != own {
			near, far = far, near
		}
		if near == own && (with == "" || with == far.App) {
			id, found = r.ID, append(found, far.App)
		}
	}
	switch len(found) {
	case 0:
		return 0, "", fmt.Errorf("cannot find a relation on %s: make one with juju integrate", own)
	case 1:
		return id, found[0], nil
	}
	return 0, "", fmt.Errorf("cannot choose among the relations of %s to %s: name one with --with", own, strings.Join(found, ", "))
}

func printBags(cmd *cobra.Command, model *sim.Model, id int, app string) (err error) {
	bags := struct {
		Application map[string]string            `json:"application"`
		Units       map[string]map[string]string `json:"units"`
	}{Units: map[string]map[string]string{}}
	if bags.Application, err = model.RelationData(id, app); err != nil {
		return err
	}
	for _, status := range model.Status().Applications {
		if status.Name != app {
			continue
		}
		for _, unit := range status.Units {
			// A unit has no bag until it has entered the relation.
			if data, err := model.RelationData(id, unit.Name); err == nil {
				bags.Units[unit.Name] = data
			}
		}
	}
	return printJSON(cmd, bags)
}

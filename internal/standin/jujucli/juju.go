// Package jujucli is Juju's command line for a simulated model. It has Juju's
// flags and output, so that a script written for one works with the other.
package jujucli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

// Session is what one command works on.
type Session struct {
	// Model may be nil for a command line that is only parsed or explained.
	Model *sim.Model
	// CharmDir keeps a copy of each deployed charm, as a controller does.
	CharmDir string
	// WorkDir is where the caller's relative paths start.
	WorkDir string
	// Terminal is whether the caller's output is a terminal.
	Terminal bool
}

// New returns the juju command.
func New(s Session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "juju",
		Short: "Juju's command line, for the sandbox",
		Example: `  juju deploy ./dist/ingress-gateway_amd64.charm --trust
  juju config ingress-gateway gateway_service_type=NodePort
  juju status --relations`,
	}
	model := cmd.PersistentFlags().StringP("model", "m", "", "model to operate in; the sandbox has one")
	cmd.PersistentPreRunE = func(*cobra.Command, []string) error {
		if s.Model == nil || *model == "" {
			return nil
		}
		if name := s.Model.Status().Name; *model != name && *model != controllerName+":"+name {
			return fmt.Errorf("model %s:%s not found; the sandbox's model is %q", controllerName, *model, name)
		}
		return nil
	}
	cmd.AddCommand(
		s.deploy(), s.refresh(), s.attachResource(), s.config(), s.modelConfig(), s.trust(),
		s.status(), s.debugLog(), s.run(), s.exec(), s.resolved(),
		s.integrate(), s.removeRelation(), s.scaleApplication(), s.removeApplication(),
		s.addSecret(), s.updateSecret(), s.grantSecret(), s.revokeSecret(), s.removeSecret(), s.secrets(), s.showSecret(),
	)
	return cmd
}

// path resolves a path as the caller means it.
func (s Session) path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.WorkDir, path)
}

func (s Session) application(name string) (sim.AppStatus, error) {
	for _, app := range s.Model.Status().Applications {
		if app.Name == name {
			return app, nil
		}
	}
	return sim.AppStatus{}, fmt.Errorf("application %q not found", name)
}

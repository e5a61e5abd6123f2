package jujucli

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
)

// charmFlags are the flags that deploy and refresh share.
type charmFlags struct{ config, resources []string }

func (f *charmFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.config, "config", nil, "key=value, or a YAML file keyed by application name")
	cmd.Flags().StringArrayVar(&f.resources, "resource", nil, "name=file or name=image")
}

func (s Session) deploy() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "deploy CHARM [APPLICATION]",
		Short:   "Deploy a packed charm",
		Example: "  juju deploy ./dist/ingress-gateway_amd64.charm edge --trust --config replicas=2",
		Args:    cobra.RangeArgs(1, 2),
	}
	var flags charmFlags
	flags.add(cmd)
	trust := cmd.Flags().Bool("trust", false, "give the charm full access to the cluster")
	units := cmd.Flags().IntP("num-units", "n", 1, "number of units")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *units < 1 {
			return errors.New("--num-units must be a positive integer")
		}
		if !filepath.IsAbs(args[0]) && !strings.HasPrefix(args[0], ".") {
			return fmt.Errorf("cannot deploy %q: the sandbox has no Charmhub; give a packed charm's path, starting with ./ or /", args[0])
		}
		charm, err := s.upload(args[0])
		if err != nil {
			return err
		}
		deploy := sim.DeployArgs{Name: charm.Meta.Name, Units: *units, Trust: *trust}
		if len(args) == 2 {
			deploy.Name = args[1]
		}
		if deploy.Config, err = s.charmConfig(deploy.Name, charm.Meta.Config, flags.config); err != nil {
			return err
		}
		if deploy.Resources, err = s.resources(charm.Meta, flags.resources); err != nil {
			return err
		}
		if err := s.Model.Deploy(cmd.Context(), charm, deploy); err != nil {
			return err
		}
		app, err := s.application(deploy.Name)
		if err != nil {
			return err
		}
		cmd.PrintErrf("Located local charm %q, revision %d\n", app.Charm, app.Revision)
		cmd.PrintErrf("Deploying %q from local charm %q, revision %d on %s@%s/stable\n", app.Name, app.Charm, app.Revision, app.BaseName, app.BaseChannel)
		return nil
	}
	return cmd
}

func (s Session) refresh() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "refresh APPLICATION --path CHARM",
		Short:   "Replace an application's charm",
		Example: "  juju refresh edge --path ./dist/ingress-gateway_amd64.charm",
		Args:    cobra.ExactArgs(1),
	}
	var flags charmFlags
	flags.add(cmd)
	path := cmd.Flags().String("path", "", "the packed charm")
	force := cmd.Flags().Bool("force-units", false, "also refresh units that are in error")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *path == "" {
			return errors.New("cannot refresh a local charm without --path")
		}
		charm, err := s.upload(*path)
		if err != nil {
			return err
		}
		refresh := sim.RefreshArgs{App: args[0], ForceUnits: *force}
		if refresh.Config, err = s.charmConfig(args[0], charm.Meta.Config, flags.config); err != nil {
			return err
		}
		if refresh.Resources, err = s.resources(charm.Meta, flags.resources); err != nil {
			return err
		}
		if err := s.Model.Refresh(charm, refresh); err != nil {
			return err
		}
		app, err := s.application(args[0])
		if err != nil {
			return err
		}
		cmd.PrintErrf("Added local charm %q, revision %d, to the model\n", app.Charm, app.Revision)
		return nil
	}
	return cmd
}

func (s Session) attachResource() *cobra.Command {
	return &cobra.Command{
		Use:     "attach-resource APPLICATION NAME=FILE",
		Short:   "Give an application a new copy of a resource",
		Example: "  juju attach-resource edge istioctl=./istioctl",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			name, value, ok := strings.Cut(args[1], "=")
			if !ok {
				return fmt.Errorf("expected name=path, got %q", args[1])
			}
			// What is no file is taken for an image, and refused later if the resource is not one.
			if _, err := os.Stat(s.path(value)); err == nil || strings.HasPrefix(value, ".") {
				value = s.path(value)
			}
			return s.Model.AttachResource(args[0], name, value)
		},
	}
}

func runsHere(base charmmeta.Base) bool {
	return len(base.Architectures) == 0 || slices.Contains(base.Architectures, charmmeta.JujuArch(runtime.GOARCH))
}

// upload checks a charm and copies it, so that the original may change or go.
func (s Session) upload(path string) (sim.Charm, error) {
	if info, err := os.Stat(s.path(path)); err != nil {
		return sim.Charm{}, fmt.Errorf("no charm was found at %q", path)
	} else if info.IsDir() {
		return sim.Charm{}, fmt.Errorf("cannot deploy the folder %q: run lintel pack, and deploy the .charm file", path)
	}
	charm, err := sim.OpenCharm(s.path(path))
	if err != nil {
		return sim.Charm{}, err
	}
	if bases := charm.Meta.Bases; len(bases) > 0 && !slices.ContainsFunc(bases, runsHere) {
		return sim.Charm{}, fmt.Errorf("cannot run %q on this machine: it is packed for %s; run lintel pack --arch %s",
			path, strings.Join(bases[0].Architectures, ", "), charmmeta.JujuArch(runtime.GOARCH))
	}
	data, err := os.ReadFile(charm.Path)
	if err != nil {
		return sim.Charm{}, fmt.Errorf("cannot read the charm: %w", err)
	}
	charm.Path = filepath.Join(s.CharmDir, fmt.Sprintf("%x.charm", sha256.Sum256(data)))
	// A pod may be unpacking an earlier copy, so that one is replaced, not rewritten.
	tmp, err := os.CreateTemp(s.CharmDir, "upload")
	if err == nil {
		_, err = tmp.Write(data)
		err = cmp.Or(err, tmp.Close())
	}
	if err == nil {
		err = os.Rename(tmp.Name(), charm.Path)
	}
	if err != nil {
		return sim.Charm{}, fmt.Errorf("cannot store the charm: %w", err)
	}
	return charm, nil
}

// charmConfig merges --config arguments. A key=value beats a file.
func (s Session) charmConfig(app string, options charmmeta.Config, args []string) (map[string]string, error) {
	config := map[string]string{}
	var pairs []string
	for _, arg := range args {
		if strings.Contains(arg, "=") {
			pairs = append(pairs, arg)
			continue
		}
		fromFile, err := s.configFile(arg, app, options)
		if err != nil {
			return nil, err
		}
		maps.Copy(config, fromFile.Set)
	}
	values, err := s.Values(pairs)
	maps.Copy(config, values)
	return config, err
}

func (s Session) resources(meta *charmmeta.Charm, args []string) (map[string]string, error) {
	resources, err := keyValues(args)
	for name, value := range resources {
		if meta.Resources[name].Type == "file" {
			resources[name] = s.path(value)
		}
	}
	return resources, err
}

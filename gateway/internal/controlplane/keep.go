package controlplane

import (
	"context"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Istiod returns where the control plane is, for a backend.
func (s State) Istiod() spec.Istiod { return spec.Istiod{Namespace: s.Namespace, Version: s.Version} }

// Keep is [Ensure] with the gateway's options, if its backend uses a control plane.
func Keep(ctx context.Context, u *charm.Unit, c *kube.Client, config spec.Config, state *State, save func() error) (status.Status, error) {
	if !config.Can.Mesh || config.Lacks(spec.ForControlPlane) {
		return status.Status{}, nil
	}
	if mesh := config.Mesh; (mesh.CNIBinDir == "") != (mesh.CNIConfDir == "") {
		u.Report(status.Blocked("the CNI plugin needs both cni-bin-dir and cni-conf-dir; set both or neither").Because(status.InvalidConfig))
		if state.Installed {
			return status.Status{}, nil // rendering without the plugin would remove it
		}
	}
	return Ensure(ctx, u, c, OptionsOf(config.Mesh), config.Retain, state, save)
}

// OptionsOf returns the options that reach the control plane.
func OptionsOf(mesh spec.Mesh) Options {
	images := mesh.Images
	o := Options{Hub: images.Hub, Tag: images.Tag, Pilot: images.Pilot, Proxy: images.Proxy, ProxyInit: images.ProxyInit}
	if mesh.CNIBinDir != "" && mesh.CNIConfDir != "" {
		o.CNIBinDir, o.CNIConfDir = mesh.CNIBinDir, mesh.CNIConfDir
	}
	return o
}

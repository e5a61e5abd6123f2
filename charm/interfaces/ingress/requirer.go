package ingress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/internal/sdi"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

// Backend is how a gateway reaches this application.
type Backend struct {
	Port int
	// StripPrefix has the gateway remove /<model>-<application> from each path.
	StripPrefix bool
	// Scheme is http, which is the default, https or h2c.
	Scheme string
	// Host defaults to this unit's name in the cluster's DNS.
	Host string
}

// Ask requests a route in Traefik's v2 dialect, and returns its URL, which is
// empty until the gateway has published one. Call it on every unit.
func Ask(ctx context.Context, u *charm.Unit, rel *charm.Relation, b Backend) (url string, err error) {
	app, unit, err := b.bags(u.Identity)
	if err != nil {
		return "", fmt.Errorf("cannot ask for ingress: %w", err)
	}
	if err := rel.SetUnitData(ctx, unit); err != nil {
		return "", err
	}
	if u.Leader() {
		if err := rel.SetAppData(ctx, app); err != nil {
			return "", err
		}
	}
	bag, err := rel.AppData(ctx)
	if err != nil {
		return "", err
	}
	return parseURL(bag)
}

func (b Backend) bags(id hooks.Identity) (app, unit hooks.Databag, err error) {
	port := strconv.Itoa(b.Port)
	if _, err := wire.Port(port); err != nil {
		return nil, nil, err
	}
	// Values equal to their defaults are left out, as Python does.
	app = clearingOtherKeys(hooks.Databag{"model": wire.Encode(id.Model), "name": wire.Encode(id.App), "port": port})
	if b.StripPrefix {
		app["strip-prefix"] = "true"
	}
	if b.Scheme != "" && b.Scheme != "http" {
		app["scheme"] = wire.Encode(b.Scheme)
	}
	return app, hooks.Databag{"host": wire.Encode(cmp.Or(b.Host, wire.PodHost(id)))}, checkScheme(b.Scheme)
}

func parseURL(bag hooks.Databag) (string, error) {
	if err := wire.CheckSize(bag); err != nil {
		return "", err
	}
	var r reply
	if err := wire.Decode(bag, urlKey, "a JSON object with a url", &r); err != nil || r.URL == "" {
		return "", err
	}
	if err := wire.CheckURL("url", r.URL); err != nil {
		return "", err
	}
	return r.URL, nil
}

// KubeflowRoute is a request in Kubeflow's dialect. Its fields are those of [Request].
type KubeflowRoute struct {
	Namespace string `json:"namespace,omitempty"`
	Port      int    `json:"port"`
	Prefix    string `json:"prefix"`
	Rewrite   string `json:"rewrite,omitempty"`
	Service   string `json:"service"`
}

// AskKubeflow requests a route in Kubeflow's dialect, in which no URL comes back.
// It offers v1 at once, and reports whether the route has been sent, which it is
// once the gateway has listed its versions. Only the leader may call it.
func AskKubeflow(ctx context.Context, rel *charm.Relation, route KubeflowRoute) (sent bool, err error) {
	theirs, err := rel.AppData(ctx)
	if err != nil {
		return false, err
	}
	ours := clearingOtherKeys(hooks.Databag{sdi.VersionsKey: sdi.Versions("v1")})
	_, err = sdi.Agree(theirs, "v1")
	if sent = err == nil; sent {
		ours[sdi.DataKey] = wire.Encode(route)
	} else if errors.Is(err, interfaces.ErrIncomplete) {
		err = nil
	}
	return sent, cmp.Or(rel.SetAppData(ctx, ours), err)
}

// clearingOtherKeys adds an empty value for every other key that a requirer may have written,
// which deletes it. That lets a requirer change dialect on a live relation.
func clearingOtherKeys(bag hooks.Databag) hooks.Databag {
	all := hooks.Databag{
		sdi.VersionsKey: "", sdi.DataKey: "",
		"model": "", "name": "", "port": "", "host": "", "strip-prefix": "", "scheme": "",
	}
	maps.Copy(all, bag)
	return all
}

// Package ingress speaks the ingress interface, by which an application asks a
// gateway for an HTTP route.
//
// Kubeflow's charms and Traefik's libraries use that one name for unrelated
// formats. A provider tells them apart with [Read] and replies with [Answer].
// A requirer calls [Ask], or [AskKubeflow].
package ingress

import (
	"context"
	"fmt"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/sdi"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

// Dialect is the format that a requirer speaks.
type Dialect int

// The dialects.
const (
	Unknown   Dialect = iota // the requirer has not written enough to tell
	Kubeflow                 // serialized-data-interface, v1 or v2
	TraefikV1                // bare values, one host
	TraefikV2                // JSON values, a host for each unit
)

// String returns the dialect's name, such as "traefik-v2".
func (d Dialect) String() string {
	switch d {
	case Kubeflow:
		return "kubeflow"
	case TraefikV1:
		return "traefik-v1"
	case TraefikV2:
		return "traefik-v2"
	}
	return "unknown"
}

// Request is the route that a requirer asks for. Its strings are as they were
// sent: check their characters before they reach a proxy's configuration.
type Request struct {
	Dialect Dialect

	// Service is a Kubernetes Service for Kubeflow, and otherwise the
	// application's name with any "/" turned into "-".
	Service string
	// Namespace is the requirer's model. Kubeflow's v1 may leave it empty, which
	// means the provider's model.
	Namespace string
	// Prefix is the path to match. For Traefik's dialects it is /<model>-<name>.
	Prefix string
	// Rewrite replaces the prefix, for Kubeflow. Empty means no change.
	Rewrite string
	Port    int
	// Hosts are the backends for Traefik's dialects, sorted and without duplicates.
	Hosts       []string
	StripPrefix bool
	// Scheme is how to reach the backend: http, https or h2c.
	Scheme      string
	HealthCheck *HealthCheck
}

// HealthCheck is how the proxy should probe each host. Scheme, Hostname and Port
// are zero unless they were sent.
type HealthCheck struct {
	Path, Scheme, Hostname string
	Port                   int
	Interval, Timeout      time.Duration
}

// Read returns what the requirer asks for. With an error, only Dialect is set,
// if it is known. Units' databags are read only for a valid request in Traefik's
// v2, and a unit that has sent no host yet is left out.
func Read(ctx context.Context, rel *charm.Relation) (Request, error) {
	bag, err := rel.AppData(ctx)
	if err != nil {
		return Request{}, err
	}
	request, err := parse(bag)
	if err == nil && request.Dialect == TraefikV2 {
		request.Hosts, err = readHosts(ctx, rel)
	}
	if err != nil {
		return Request{Dialect: request.Dialect}, err
	}
	return request, nil
}

// Answer writes the provider's side in a dialect, and deletes what another
// dialect left. Only the leader may call it.
//
// Traefik's dialects get the URL, and an empty one withdraws it. Kubeflow's gets
// our versions whatever the URL, and sends no request until it has them. Unknown
// gets an empty databag, because a stray key breaks old Traefik libraries.
func Answer(ctx context.Context, rel *charm.Relation, d Dialect, url string) error {
	bag, err := answer(d, url)
	if err != nil {
		return fmt.Errorf("cannot answer on relation %s: %w", rel.ID, err)
	}
	return rel.SetAppData(ctx, bag)
}

const urlKey = "ingress"

// reply is the value of urlKey. It is always JSON, which v1 reads as YAML.
type reply struct {
	URL string `json:"url"`
}

func answer(d Dialect, url string) (hooks.Databag, error) {
	bag := hooks.Databag{sdi.VersionsKey: "", urlKey: ""}
	switch {
	case d == Kubeflow:
		bag[sdi.VersionsKey] = sdi.Versions(kubeflowVersions...)
	case d != Unknown && url != "":
		if err := wire.CheckURL("url", url); err != nil {
			return nil, err
		}
		bag[urlKey] = wire.Encode(reply{url})
	}
	return bag, nil
}

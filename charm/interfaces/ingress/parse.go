package ingress

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/sdi"
	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/hooks"
)

var (
	kubeflowVersions = []string{"v1", "v2"}

	errTraefikV0 = wire.Invalid("Traefik's ingress v0 is not supported; refresh that charm")
)

// parse reads the requirer's application databag. Dialect is set even with an error.
func parse(bag hooks.Databag) (Request, error) {
	dialect := classify(bag)
	var request Request
	err := wire.CheckSize(bag)
	switch {
	case err != nil:
	case dialect == Kubeflow:
		request, err = parseKubeflow(bag)
	case dialect == TraefikV2:
		request, err = parseV2(bag)
	case dialect == TraefikV1:
		request, err = parseV1(bag)
	default:
		err = wire.Incomplete("no request sent yet")
		if data, _ := sdi.Open(bag); data != nil && isTraefikV0(data) {
			err = errTraefikV0
		}
	}
	request.Dialect = dialect
	return request, err
}

func classify(bag hooks.Databag) Dialect {
	isJSONString := func(text string) bool {
		return strings.HasPrefix(strings.TrimSpace(text), `"`) && json.Valid([]byte(text))
	}
	switch {
	case bag[sdi.VersionsKey] != "":
		return Kubeflow
	case isJSONString(bag["model"]) && isJSONString(bag["name"]):
		return TraefikV2
	case bag["model"] != "" && bag["name"] != "" && bag["host"] != "" && bag["port"] != "":
		return TraefikV1
	}
	return Unknown
}

func isTraefikV0(data *sdi.Data) bool {
	return data.Has("model") && data.Has("name") && !data.Has("service")
}

func parseKubeflow(bag hooks.Databag) (Request, error) {
	version, err := sdi.Agree(bag, kubeflowVersions...)
	if err != nil {
		return Request{}, err
	}
	data, err := sdi.Open(bag)
	if err != nil {
		return Request{}, err
	}
	if isTraefikV0(data) {
		return Request{}, errTraefikV0
	}
	namespace := data.Required
	if version == "v1" {
		namespace = data.Optional
	}
	request := Request{
		Service:   data.Required("service"),
		Port:      data.Port(),
		Prefix:    data.Required("prefix"),
		Rewrite:   data.Optional("rewrite"),
		Namespace: namespace("namespace"),
		Scheme:    "http",
	}
	return request, data.Err()
}

// traefikRequest makes the part that both of Traefik's dialects share.
func traefikRequest(model, name, port string) (Request, error) {
	if model == "" || name == "" {
		return Request{}, wire.Invalid("model or name is empty")
	}
	name = strings.ReplaceAll(name, "/", "-")
	number, err := wire.Port(strings.TrimSpace(port))
	return Request{Service: name, Namespace: model, Prefix: "/" + model + "-" + name, Port: number, Scheme: "http"}, err
}

func parseV1(bag hooks.Databag) (Request, error) {
	request, err := traefikRequest(bag["model"], bag["name"], bag["port"])
	request.Hosts = []string{bag["host"]}
	request.StripPrefix = bag["strip-prefix"] == "true"
	return request, err
}

func parseV2(bag hooks.Databag) (Request, error) {
	if bag["port"] == "" {
		return Request{}, wire.Incomplete("no port sent yet")
	}
	var (
		model, name, scheme string
		strip               bool
		check               *healthParams
	)
	if err := cmp.Or(
		wire.Decode(bag, "model", "a JSON string", &model),
		wire.Decode(bag, "name", "a JSON string", &name),
		wire.Decode(bag, "scheme", "a JSON string", &scheme),
		wire.Decode(bag, "strip-prefix", "true or false", &strip),
		wire.Decode(bag, "healthcheck_params", "a health check", &check),
	); err != nil {
		return Request{}, err
	}
	request, err := traefikRequest(model, name, bag["port"])
	if err = cmp.Or(err, checkScheme(scheme)); err != nil {
		return Request{}, err
	}
	request.Scheme, request.StripPrefix = cmp.Or(scheme, "http"), strip
	if check != nil && *check != (healthParams{}) {
		if request.HealthCheck, err = check.parse(); err != nil {
			return Request{}, fmt.Errorf("healthcheck_params: %w", err)
		}
	}
	return request, nil
}

func checkScheme(scheme string) error {
	switch scheme {
	case "", "http", "https", "h2c":
		return nil
	}
	return wire.Invalid("scheme %s is not http, https or h2c", wire.Quote(scheme))
}

type healthParams struct {
	Path     string      `json:"path"`
	Scheme   string      `json:"scheme"`
	Hostname string      `json:"hostname"`
	Port     json.Number `json:"port"`
	Interval string      `json:"interval"`
	Timeout  string      `json:"timeout"`
}

func (p healthParams) parse() (*HealthCheck, error) {
	if p.Path == "" {
		return nil, wire.Invalid("path is missing")
	}
	check := &HealthCheck{Path: p.Path, Scheme: p.Scheme, Hostname: p.Hostname}
	var portErr, intervalErr, timeoutErr error
	if p.Port != "" {
		check.Port, portErr = wire.Port(p.Port.String())
	}
	check.Interval, intervalErr = duration("interval", cmp.Or(p.Interval, "30s"))
	check.Timeout, timeoutErr = duration("timeout", cmp.Or(p.Timeout, "5s"))
	return check, cmp.Or(checkScheme(p.Scheme), portErr, intervalErr, timeoutErr)
}

// duration reads a duration as Traefik does, for which a bare number is seconds.
func duration(name, text string) (time.Duration, error) {
	for _, unit := range []string{"", "s"} {
		if d, err := time.ParseDuration(text + unit); err == nil && d > 0 {
			return d, nil
		}
	}
	return 0, wire.Invalid("%s %s is not a duration such as 30s", name, wire.Quote(text))
}

func readHosts(ctx context.Context, rel *charm.Relation) ([]string, error) {
	units, err := rel.Units(ctx)
	if err != nil {
		return nil, err
	}
	var hosts []string
	for _, unit := range units {
		bag, err := rel.UnitData(ctx, unit)
		if err != nil {
			return nil, err
		}
		host, err := parseHost(bag)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", unit, err)
		}
		if host != "" {
			hosts = append(hosts, host)
		}
	}
	if len(hosts) == 0 {
		return nil, wire.Incomplete("no unit has sent its host yet")
	}
	return wire.Set(hosts), nil
}

// parseHost reads a unit's databag in v2. The host is empty if none was sent.
func parseHost(bag hooks.Databag) (host string, err error) {
	if err := wire.CheckSize(bag); err != nil {
		return "", err
	}
	err = wire.Decode(bag, "host", "a JSON string", &host)
	return host, err
}

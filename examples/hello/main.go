// Command hello is a charm that runs a web server in a sidecar container.
package main

import (
	"context"
	_ "embed"
	"errors"
	"net"
	"strconv"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/workload"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

const port = 8080

//go:embed server.py
var server string

func main() { charm.Main(newCharm) }

func newCharm() charm.Charm {
	var a app
	return charm.Charm{
		Config:  &a.config,
		Steps:   []charm.Step{{Name: "server", Run: a.serve}, {Name: "ingress", Run: a.publish}},
		Actions: map[string]charm.Action{"get-url": charm.ActionFunc(a.getURL)},
	}
}

type app struct {
	config config
	url    charm.Output[string] // of the ingress step; empty until a gateway has answered
}

type config struct {
	Greeting string `json:"greeting"`
	Token    string `json:"token"` // the ID of a secret
}

// Validate blocks the unit, with its error as the message, until the options are right.
func (c *config) Validate() error {
	if c.Greeting == "" {
		return errors.New("cannot greet with nothing; set greeting")
	}
	return nil
}

// serve declares the whole container. If it returns early, what runs there keeps running.
func (a *app) serve(ctx context.Context, u *charm.Unit) (status.Status, error) {
	env := map[string]string{"GREETING": a.config.Greeting, "TOKEN": ""}
	if a.config.Token != "" {
		secret, err := u.Secret(ctx, a.config.Token)
		if err != nil {
			return status.Status{}, err
		}
		if env["TOKEN"] = secret["token"]; env["TOKEN"] == "" {
			return status.Blocked("the secret has no key token; add one with juju update-secret"), nil
		}
	}
	host, err := u.Address(ctx, "ingress")
	if err != nil {
		return status.Status{}, err
	}
	if err := u.SetPorts(ctx, hooks.TCP(port)); err != nil {
		return status.Status{}, err
	}
	return workload.Apply(ctx, u, workload.Container{
		Name:  "web",
		Files: map[string]workload.File{"/srv/server.py": {Content: server}},
		Services: map[string]workload.Service{
			"hello": {Command: []string{"python3", "/srv/server.py", host, strconv.Itoa(port)}, Env: env},
		},
		Checks: map[string]workload.Check{"listening": {TCP: net.JoinHostPort(host, strconv.Itoa(port))}},
	})
}

func (a *app) publish(ctx context.Context, u *charm.Unit) (status.Status, error) {
	var url string
	gateways, err := u.Relations(ctx, "ingress")
	if len(gateways) > 0 {
		url, err = ingress.Ask(ctx, u, gateways[0], ingress.Backend{Port: port, StripPrefix: true})
	}
	a.url.Set(u, url)
	if url == "" {
		return status.Active("serving inside the cluster"), err
	}
	return status.Active("serving at " + url), err
}

// getURL runs the steps as a plan, which writes nothing, and reads the ingress step's output.
func (a *app) getURL(ctx context.Context, u *charm.Unit, _ struct{}) (charm.Results, error) {
	report, err := u.Plan(ctx, nil)
	url, ok := a.url.Get(u)
	switch {
	case !ok:
		return nil, errors.Join(err, report.Status.Err())
	case url == "":
		return nil, errors.New("cannot find a URL; run juju integrate with a gateway, and wait for it")
	}
	return charm.Results{"url": url}, err
}

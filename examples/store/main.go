// Command store is a charm for a clustered store. Its units share a password, each has a
// certificate, the leader migrates the data, and a change restarts one unit at a time.
package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/ingressperunit"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/workload"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

const port = 8443

//go:embed store.py
var program string

func main() { charm.Main(newCharm) }

type app struct {
	config struct {
		Pragma string `json:"pragma"` // only SQLite can tell whether it is valid
	}
	certificate charm.Output[tlscertificates.Certificate]
}

func newCharm() charm.Charm {
	var a app
	return charm.Charm{
		Config: &a.config,
		Steps: []charm.Step{
			{Name: "password", Run: makePassword},
			{Name: "certificate", Run: a.keepCertificate},
			{Name: "migrate", Run: migrate, Timeout: 30 * time.Minute},
			{Name: "serve", Needs: []string{"password", "certificate", "migrate"}, Run: a.serve},
			{Name: "version", Needs: []string{"serve"}, Run: showVersion},
			{Name: "ingress", Run: publish},
		},
		Actions: map[string]charm.Action{"get-password": charm.ActionFunc(getPassword)},
		Leave:   handOver,
	}
}

// makePassword has the leader make the secret, which every unit can then read.
func makePassword(ctx context.Context, u *charm.Unit) (status.Status, error) {
	return u.Once(ctx, "peers", "password", func() error {
		login, err := u.OwnSecret(ctx, "login")
		if err == nil && login == nil {
			_, err = u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"password": rand.Text()}})
		}
		return err
	})
}

func (a *app) keepCertificate(ctx context.Context, u *charm.Unit) (status.Status, error) {
	certificate, state, err := tlscertificates.Keep(ctx, u, "certificates")
	a.certificate.Set(u, certificate)
	return state, err
}

// migrate runs on the leader, and followers wait for it. The result reaches them by replication.
func migrate(ctx context.Context, u *charm.Unit) (status.Status, error) {
	return u.Once(ctx, "peers", "migration-1", func() error {
		_, err := workload.Exec(ctx, u, "store", workload.Command{Args: []string{"python3", "-", "migrate"}, Stdin: program})
		return err
	})
}

func (a *app) serve(ctx context.Context, u *charm.Unit) (status.Status, error) {
	login, loginErr := u.OwnSecret(ctx, "login")
	members, membersErr := otherMembers(ctx, u)
	if err := errors.Join(loginErr, membersErr, u.SetPorts(ctx, hooks.TCP(port))); err != nil {
		return status.Status{}, err
	}
	if login["password"] == "" {
		return status.Blocked("the password is gone; run secret-add --label login on the leader, with juju exec"), nil
	}
	certificate, _ := a.certificate.Get(u) // set, because this step needs "certificate"
	return workload.ApplyRolling(ctx, u, "peers", workload.Container{
		Name: "store",
		Files: map[string]workload.File{
			"/srv/store.py":        {Content: program},
			"/etc/store/key.pem":   {Content: certificate.Key, Mode: 0o600},
			"/etc/store/chain.pem": {Content: certificate.Chain},
			"/etc/store/ca.pem":    {Content: certificate.CA, NoRestart: true},
			"/etc/store/members":   {Content: members, NoRestart: true},
		},
		Services: map[string]workload.Service{"store": {
			Command: []string{"python3", "/srv/store.py", "serve", strconv.Itoa(port)},
			Env:     map[string]string{"PASSWORD": login["password"], "PRAGMA": a.config.Pragma},
		}},
		Checks: map[string]workload.Check{"listening": {TCP: fmt.Sprint("127.0.0.1:", port), Period: 3 * time.Second, Ready: true}},
	})
}

func showVersion(ctx context.Context, u *charm.Unit) (status.Status, error) {
	version, err := workload.Exec(ctx, u, "store", workload.Command{Args: []string{"python3", "/srv/store.py", "version"}, ReadOnly: true})
	if err != nil {
		return status.Status{}, err
	}
	return status.Active(""), u.SetVersion(ctx, strings.TrimSpace(version))
}

// publish asks a gateway for a TCP port for this unit, so that TLS still ends here.
func publish(ctx context.Context, u *charm.Unit) (status.Status, error) {
	gateways, err := u.Relations(ctx, "ingress")
	if len(gateways) == 0 {
		return status.Active(""), err
	}
	address, err := ingressperunit.Ask(ctx, u, gateways[0], ingressperunit.Backend{Port: port, TCP: true})
	return status.Active(address), err
}

// otherMembers returns the URL of each peer, one on a line.
func otherMembers(ctx context.Context, u *charm.Unit) (urls string, err error) {
	peers, err := u.Peers(ctx, "peers")
	if err != nil {
		return "", err
	}
	units, err := peers.Units(ctx)
	for _, unit := range units {
		urls += fmt.Sprintf("https://%s.%s-endpoints.%s.svc.cluster.local:%d\n", strings.ReplaceAll(unit, "/", "-"), u.App, u.Model, port)
	}
	return urls, err
}

// handOver sends the other members the writes that only this unit has.
func handOver(ctx context.Context, u *charm.Unit) error {
	_, err := workload.Exec(ctx, u, "store", workload.Command{Args: []string{"python3", "/srv/store.py", "hand-over"}, Service: "store"})
	return err
}

func getPassword(ctx context.Context, u *charm.Unit, _ struct{}) (charm.Results, error) {
	login, err := u.OwnSecret(ctx, "login")
	if err == nil && login == nil {
		return nil, errors.New("cannot find the password; wait until the leader has made it")
	}
	return charm.Results{"password": login["password"]}, err
}

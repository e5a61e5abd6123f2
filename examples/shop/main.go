// Command shop is a charm for a Flask application in a rock. The rock defines the service, and
// the charm adds to its environment: PostgreSQL, and Kafka and TLS if they are related.
package main

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/database"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/charm/workload"
	"github.com/lintel/lintel/status"
)

// user is the one that the rock's service runs as.
const user = "_daemon_"

func main() { charm.Main(newCharm) }

type environment = map[string]string

// Each output is empty while its relation has nothing to give.
type app struct {
	database, orders charm.Output[environment]
	certificate      charm.Output[tlscertificates.Certificate]
}

func newCharm() charm.Charm {
	var a app
	return charm.Charm{Steps: []charm.Step{
		{Name: "database", Run: a.prepareDatabase},
		{Name: "orders", Run: a.findTopic},
		{Name: "certificate", Run: a.keepCertificate},
		{Name: "server", Needs: []string{"orders", "certificate"}, Run: a.serve},
	}}
}

// prepareDatabase gives out the database only once the leader has made its tables.
func (a *app) prepareDatabase(ctx context.Context, u *charm.Unit) (status.Status, error) {
	a.database.Set(u, nil)
	relations, err := u.Relations(ctx, "database")
	if len(relations) == 0 {
		return status.Blocked("no database; run juju integrate with PostgreSQL"), err
	}
	db, ok, err := database.Ask(ctx, u, relations[0], database.Request{Name: "shop"})
	if !ok {
		return status.Waiting("waiting for the database"), err
	}
	if db.URI == "" {
		return status.Blocked("the database sends no connection string; refresh its charm"), nil
	}
	env := environment{"DATABASE_URL": db.URI, "DATABASE_REPLICAS": strings.Join(db.ReadOnlyEndpoints, ",")}
	// The name has the relation in it, as another relation may bring an empty database.
	migrated, err := u.Once(ctx, "peers", fmt.Sprint("migrating-", relations[0].ID), func() error {
		_, err := workload.Exec(ctx, u, "app", workload.Command{
			Args: []string{"bash", "migrate.sh"}, Dir: "/flask/app", Env: env, User: user, Group: user,
		})
		return err
	})
	if migrated.OK() {
		a.database.Set(u, env)
	}
	return migrated, err
}

func (a *app) findTopic(ctx context.Context, u *charm.Unit) (status.Status, error) {
	a.orders.Set(u, nil)
	relations, err := u.Relations(ctx, "orders")
	if len(relations) == 0 {
		return status.Active(""), err
	}
	topic, ok, err := database.Ask(ctx, u, relations[0], database.Request{Kind: "topic", Name: "orders", Roles: []string{"producer"}})
	if ok {
		a.orders.Set(u, environment{
			"KAFKA_SERVERS": strings.Join(topic.Endpoints, ","), "KAFKA_TOPIC": topic.Name,
			"KAFKA_USERNAME": topic.Username, "KAFKA_PASSWORD": topic.Password, "KAFKA_CA": topic.CA,
		})
	}
	return status.Active(""), err
}

func (a *app) keepCertificate(ctx context.Context, u *charm.Unit) (status.Status, error) {
	certificate, state, err := tlscertificates.Keep(ctx, u, "certificates")
	a.certificate.Set(u, certificate)
	if state.Reason == tlscertificates.NoProvider {
		return status.Active(""), err // serve plain HTTP
	}
	return state, err
}

// serve stops the server when the database is gone, and leaves it alone when that is not known.
func (a *app) serve(ctx context.Context, u *charm.Unit) (status.Status, error) {
	db, known := a.database.Get(u)
	if !known {
		return status.Active(""), nil // that step's status tells why
	}
	c := workload.Container{Name: "app"}
	if len(db) == 0 {
		return workload.Apply(ctx, u, c)
	}
	env := maps.Clone(db)
	orders, _ := a.orders.Get(u)
	maps.Copy(env, orders)
	if certificate, _ := a.certificate.Get(u); certificate.Chain != "" {
		env["GUNICORN_CMD_ARGS"] = "--certfile /flask/tls/chain.pem --keyfile /flask/tls/key.pem"
		c.Files = map[string]workload.File{
			"/flask/tls/chain.pem": {Content: certificate.Chain},
			"/flask/tls/key.pem":   {Content: certificate.Key, Mode: 0o600, User: user},
		}
	}
	c.Services = map[string]workload.Service{"flask": {Extend: true, Env: env}}
	return workload.Apply(ctx, u, c)
}

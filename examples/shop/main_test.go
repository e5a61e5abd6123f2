package main

import (
	"path"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/interfaces/database/databasetest"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates/tlscertificatestest"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

const (
	uri   = "postgresql://app:correct-horse@db.example:5432/shop"
	layer = `services: {flask: {override: replace, command: gunicorn app:app, environment: {FLASK_ENV: production}}}`
)

// shop has a rock with a migration at the given path. Running that notes the database in /migrated.
func shop(script string) charmtest.App {
	bash := func(p charmtest.Process) charmtest.Exit {
		if _, found := p.Files[path.Join(p.Dir, p.Args[1])]; !found {
			return charmtest.Exit{Code: 127, Stderr: p.Args[1] + ": No such file or directory\n"}
		}
		p.Files["/migrated"] = p.Env["DATABASE_URL"]
		return charmtest.Exit{}
	}
	return charmtest.App{Charm: newCharm, Images: map[string]charmtest.Image{"app": {
		Layer:    layer,
		Files:    map[string]string{script: "flask db upgrade"},
		Programs: map[string]charmtest.Program{"bash": bash},
	}}}
}

var (
	sound         = shop("/flask/app/migrate.sh")
	withoutScript = shop("/elsewhere/migrate.sh")
)

func deploy(m *charmtest.Model, app charmtest.App) (db int) {
	m.Deploy(databasetest.Provider("postgresql_client"))
	m.Configure("postgresql", map[string]string{"uris": uri, "read-only-endpoints": "replica.example:5432"})
	m.Settle()
	return m.Integrate(m.Deploy(app), "postgresql")
}

func TestAddsToTheRocksService(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t)
	db := deploy(m, sound)
	container := m.Container("shop/0", "app")
	plain := map[string]string{"FLASK_ENV": "production", "DATABASE_URL": uri, "DATABASE_REPLICAS": "replica.example:5432"}
	assert.Equal(t, status.Active(""), m.Status("shop"))
	assert.Equal(t, uri, container.Files()["/migrated"])
	assert.Equal(t, "gunicorn app:app", container.Service("flask").Command)
	assert.Equal(t, plain, container.Service("flask").Environment)

	orders := m.Integrate("shop", m.Deploy(databasetest.Provider("kafka_client")))
	certificates := m.Integrate("shop", m.Deploy(tlscertificatestest.Provider()))
	assert.Subset(t, m.Data(orders, "shop"), hooks.Databag{"topic": "orders", "extra-user-roles": "producer"})
	assert.Equal(t, "orders", container.Service("flask").Environment["KAFKA_TOPIC"])
	assert.Contains(t, container.Service("flask").Environment["GUNICORN_CMD_ARGS"], "--certfile")

	m.Unrelate(orders)
	m.Unrelate(certificates)
	assert.Equal(t, status.Active(""), m.Status("shop"))
	assert.Equal(t, plain, container.Service("flask").Environment)

	m.Unrelate(db)
	assert.False(t, container.Service("flask").Running)
}

func TestNewPasswordRestartsOnce(t *testing.T) {
	t.Parallel()
	out := charmtest.RunHook(t, sound, "database-relation-changed", charmtest.State{
		Pod: new(charmtest.Pod), Leader: true,
		Relations: []charmtest.Relation{
			{Endpoint: "database", AppData: hooks.Databag{"endpoints": "db.example", "username": "app", "password": "correct-horse", "uris": uri}},
			{Endpoint: "peers"},
		},
	})
	out.Relations[0].AppData["uris"] = "postgresql://app:new@db.example:5432/shop"
	out = charmtest.RunHook(t, sound, "database-relation-changed", out.State)
	assert.Equal(t, 2, out.Containers["app"].Service("flask").Starts)
}

func TestFailedMigrationStartsNothing(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t)
	deploy(m, withoutScript)
	assert.Contains(t, m.Status("shop").Message, "migrate.sh: No such file or directory")
	assert.False(t, m.Container("shop/0", "app").Service("flask").Running)

	charmtest.CheckOrders(t, func(m *charmtest.Model) { deploy(m, withoutScript) }, charmtest.AllowFailing("database"), charmtest.Runs(5))
}

func TestChecks(t *testing.T) {
	t.Parallel()
	scenario := func(m *charmtest.Model) {
		deploy(m, sound)
		m.Scale("shop", 2)
		m.Integrate("shop", m.Deploy(databasetest.Provider("kafka_client")))
	}
	charmtest.CheckTypes(t, sound)
	charmtest.CheckIdempotent(t, scenario)
	charmtest.CheckOrders(t, scenario, charmtest.Runs(20))
	charmtest.CheckFaults(t, scenario, charmtest.Runs(20))
}

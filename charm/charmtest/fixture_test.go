package charmtest_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/workload"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
	"github.com/lintel/lintel/status"
)

func TestMain(m *testing.M) { clustertest.Main(m) }

func files(metadata string) fstest.MapFS {
	return fstest.MapFS{
		"metadata.yaml": {Data: []byte("name: web\nsummary: s\ndescription: d\n" + metadata)},
		"config.yaml":   {Data: []byte("options: {port: {type: int, default: 80}, token: {type: secret}}")},
		"actions.yaml":  {Data: []byte("greet: {params: {name: {type: string, default: world}}, additionalProperties: false}")},
	}
}

const (
	endpoints = "requires: {db: sql}\nprovides: {site: http}\npeers: {peers: ring}\n"
	sidecar   = "containers: {app: {resource: image}}\nresources: {image: {type: oci-image}}\n"
)

type config struct {
	Port  int    `json:"port"`
	Token string `json:"token"`
}

type greeting struct {
	Name string `json:"name"`
}

var greet = charm.ActionFunc(func(_ context.Context, _ *charm.Unit, p greeting) (charm.Results, error) {
	if p.Name == "" {
		return nil, errors.New("cannot greet nobody")
	}
	return charm.Results{"say.text": "hello " + p.Name}, nil
})

// web is a sound charm. It serves with a database's host, and tells the database a password.
var web = charmtest.App{Files: files(endpoints + sidecar), Charm: func() charm.Charm {
	c := &config{}
	return charm.Charm{
		Config:  c,
		Actions: map[string]charm.Action{"greet": greet},
		Steps:   []charm.Step{{Name: "password", LeaderOnly: true, Run: sharePassword}, {Name: "serve", Run: c.serve}},
	}
}}

func sharePassword(ctx context.Context, u *charm.Unit) (status.Status, error) {
	content, err := u.OwnSecret(ctx, "login")
	if err != nil {
		return status.Status{}, err
	}
	if content == nil {
		content = hooks.SecretContent{"password": rand.Text()}
	}
	id, err := u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: content})
	if err != nil {
		return status.Status{}, err
	}
	return status.Status{}, publish(ctx, u, "db", hooks.Databag{"login": id})
}

func (c *config) serve(ctx context.Context, u *charm.Unit) (status.Status, error) {
	host, err := dbHost(ctx, u)
	if err != nil || host == "" {
		return status.Blocked("no database").Because("NoDatabase"), err
	}
	var token hooks.SecretContent
	if c.Token != "" {
		if token, err = u.Secret(ctx, c.Token); err != nil {
			return status.Status{}, err
		}
	}
	health, err := workload.Apply(ctx, u, workload.Container{Name: "app", Services: map[string]workload.Service{"web": {
		Command: []string{"serve", fmt.Sprint(c.Port)}, Env: map[string]string{"DB": host, "TOKEN": token["value"]},
	}}})
	if err != nil || !health.OK() {
		return health, err
	}
	return status.Active("using " + host), nil
}

func dbHost(ctx context.Context, u *charm.Unit) (string, error) {
	relations, err := u.Relations(ctx, "db")
	if err != nil || len(relations) == 0 {
		return "", err
	}
	data, err := relations[0].AppData(ctx)
	return data["host"], err
}

func publish(ctx context.Context, u *charm.Unit, endpoint string, data hooks.Databag) error {
	relations, err := u.Relations(ctx, endpoint)
	for _, relation := range relations {
		err = errors.Join(err, relation.SetAppData(ctx, data))
	}
	return err
}

var postgres = charmtest.Relation{Endpoint: "db", App: "postgres", AppData: hooks.Databag{"host": "pg"}}

func story(m *charmtest.Model) {
	m.Deploy(web)
	m.Relate("web", postgres)
	m.Configure("web", map[string]string{"port": "8080"})
	m.Advance(time.Minute)
}

type work = func(ctx context.Context, u *charm.Unit) error

// doing is a charm whose leader does one thing.
func doing(run work) charmtest.App {
	return charmtest.App{Files: files(endpoints), Charm: func() charm.Charm {
		return charm.Charm{Steps: []charm.Step{{Name: "work", LeaderOnly: true, Run: func(ctx context.Context, u *charm.Unit) (status.Status, error) {
			return status.Status{}, run(ctx, u)
		}}}}
	}}
}

// spy is a test that keeps its failures.
type spy struct {
	testing.TB
	said string
}

func (s *spy) Errorf(format string, args ...any) { s.said += fmt.Sprintf(format, args...) }
func (s *spy) Fatal(args ...any)                 { s.Fatalf("%s", fmt.Sprint(args...)) }
func (s *spy) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

// failure returns what a test fails with, or "" if it passes.
func failure(t *testing.T, test func(testing.TB)) string {
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(s)
	}()
	<-done
	return s.said
}

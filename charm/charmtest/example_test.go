package charmtest_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/hooks"
)

// exampleT stands in for the *testing.T that an example lacks.
type exampleT struct {
	testing.TB
	cleanups []func()
}

func (*exampleT) Helper()                           {}
func (*exampleT) Name() string                      { return "Example" }
func (*exampleT) Logf(string, ...any)               {}
func (*exampleT) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
func (*exampleT) Fatal(args ...any)                 { log.Panic(args...) }
func (*exampleT) Fatalf(format string, args ...any) { log.Panicf(format, args...) }
func (t *exampleT) Cleanup(f func())                { t.cleanups = append(t.cleanups, f) }

func (t *exampleT) end() {
	for _, f := range t.cleanups {
		f()
	}
}

func ExampleRunHook() {
	t := &exampleT{}
	defer t.end()

	out := charmtest.RunHook(t, web, "db-relation-changed", charmtest.State{
		Leader:    true,
		Config:    map[string]string{"port": "8080"},
		Relations: []charmtest.Relation{{Endpoint: "db", AppData: hooks.Databag{"host": "pg"}}},
	})
	fmt.Println(out.Status)
	fmt.Println(out.Relations[0].OwnAppData)
	fmt.Println(out.Containers["app"].Service("web").Command)
	// Output:
	// active: using pg
	// map[login:secret:login]
	// serve 8080
}

func ExampleModel() {
	t := &exampleT{}
	defer t.end()

	m := charmtest.New(t)
	m.Deploy(web)
	fmt.Println(m.Status("web"))

	m.Relate("web", charmtest.Relation{Endpoint: "db", AppData: hooks.Databag{"host": "pg"}})
	m.Scale("web", 3)
	m.Elect("web/2")
	fmt.Println(m.Status("web/2"))
	fmt.Println(m.Run("web/leader", "greet", nil))
	// Output:
	// blocked: no database
	// active: using pg
	// map[say.text:hello world] <nil>
}

// A check that passes prints nothing.
func ExampleScenario() {
	t := &exampleT{}
	defer t.end()

	scenario := func(m *charmtest.Model) {
		m.Deploy(web)
		m.Relate("web", postgres)
	}
	password := charmtest.Random("secret web login password")

	charmtest.CheckIdempotent(t, scenario)
	charmtest.CheckOrders(t, scenario, password)
	charmtest.CheckFaults(t, scenario, password)
	// Output:
}

func ExampleCheckTypes() {
	t := &exampleT{}
	defer t.end()

	app, changed := web, files(endpoints+sidecar)
	changed["config.yaml"].Data = []byte("options: {port: {type: string}, token: {type: secret}, debug: {type: boolean}}")
	app.Files = changed
	charmtest.CheckTypes(t, app)
	// Output:
	// the charm and its YAML files disagree:
	//   option "debug" is in config.yaml, but no field has the tag json:"debug"
	//   option "port" is string in config.yaml, which the field Port int cannot hold
}

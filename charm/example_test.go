package charm_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

// A charm that serves once it has a database. Its main is charm.Main(build).
func Example() {
	build := func() charm.Charm {
		var database charm.Output[string]
		findDatabase := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
			relations, err := u.Relations(ctx, "db")
			if err != nil || len(relations) == 0 {
				return status.Blocked("no database; run juju integrate"), err
			}
			name, err := relations[0].App(ctx)
			database.Set(u, name)
			return status.Active(""), err
		}
		serve := func(_ context.Context, u *charm.Unit) (status.Status, error) {
			name, _ := database.Get(u) // set, because this step needs "database"
			return status.Active("serving from " + name), nil
		}
		return charm.Charm{Steps: []charm.Step{
			{Name: "database", Run: findDatabase},
			{Name: "server", Needs: []string{"database"}, Run: serve},
		}}
	}

	deployThenIntegrate(build)
	// Output:
	// blocked: no database; run juju integrate
	// active: serving from postgres
}

// A step that can do without another step's result checks whether there is one,
// instead of listing that step in Needs.
func ExampleOutput() {
	build := func() charm.Charm {
		var database charm.Output[string]
		findDatabase := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
			relations, err := u.Relations(ctx, "db")
			if err != nil || len(relations) == 0 {
				return status.Active(""), err
			}
			name, err := relations[0].App(ctx)
			database.Set(u, name) // dropped if err is not nil
			return status.Active(""), err
		}
		serve := func(_ context.Context, u *charm.Unit) (status.Status, error) {
			if name, ok := database.Get(u); ok {
				return status.Active("serving from " + name), nil
			}
			return status.Active("serving static pages only"), nil
		}
		return charm.Charm{Steps: []charm.Step{{Name: "database", Run: findDatabase}, {Name: "server", Run: serve}}}
	}

	deployThenIntegrate(build)
	// Output:
	// active: serving static pages only
	// active: serving from postgres
}

// deployThenIntegrate prints the charm's status before and after it gets a database.
func deployThenIntegrate(build func() charm.Charm) {
	m := sim.New(sim.Options{})
	defer m.Close()
	must := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	show := func() {
		must(m.Settle())
		fmt.Println((&world{Model: m}).shown()[0])
	}
	meta, err := charmmeta.Load(fstest.MapFS{"metadata.yaml": {Data: []byte(files["metadata.yaml"])}})
	must(err)
	must(m.Deploy(context.Background(), sim.Charm{Meta: meta, Func: simtest.Func(m, build)}, sim.DeployArgs{}))
	show()
	must(m.DeployScripted(sim.ScriptedArgs{Name: "postgres", Provides: map[string]string{"db": "sql"}}))
	_, err = m.Integrate("web", "postgres")
	must(err)
	show()
}

package hooks_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
)

// A step gets its client from Unit.Tools, and a program without package charm
// from NewClient(Dial(ctx, os.Environ())).
func ExampleClient() {
	inHook(func(ctx context.Context, tools *hooks.Client) error {
		if err := tools.OpenPort(ctx, hooks.TCP(8080)); err != nil {
			return err
		}
		ports, err := tools.OpenedPorts(ctx)
		fmt.Println(ports)
		return err
	})
	// Output: [8080/tcp]
}

func ExampleClient_Secret() {
	inHook(func(ctx context.Context, tools *hooks.Client) error {
		login := hooks.SecretRef{Label: "login"}
		if _, err := tools.Secret(ctx, login, hooks.Refresh); errors.Is(err, hooks.ErrNotFound) {
			fmt.Println("no secret yet")
		}
		spec := hooks.SecretSpec{Label: login.Label, Owner: hooks.OwnerUnit, Content: hooks.SecretContent{"password": "hunter2"}}
		if _, err := tools.AddSecret(ctx, spec); err != nil {
			return err
		}
		content, err := tools.Secret(ctx, login, hooks.Refresh)
		fmt.Println(content, len(content["password"]))
		return err
	})
	// Output:
	// no secret yet
	// secret[password] 7
}

// inHook runs body as the install hook of a simulated unit.
func inHook(body func(context.Context, *hooks.Client) error) {
	must := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	m := sim.New(sim.Options{})
	defer m.Close()
	meta, err := charmmeta.Load(fstest.MapFS{"metadata.yaml": {Data: []byte("{name: web, summary: s, description: d}")}})
	must(err)
	must(m.Deploy(context.Background(), sim.Charm{Meta: meta, Func: func(c *sim.Context) int {
		if hooks.Env(c.Environ()).Event().Hook == "install" {
			must(body(context.Background(), hooks.NewClient(simtest.Transport{Context: c})))
		}
		return 0
	}}, sim.DeployArgs{}))
	must(m.Settle())
}

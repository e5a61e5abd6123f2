package ingress_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

// One step of an application asks for a route, and one step of a gateway answers.
func Example() {
	ask := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		relations, err := u.Relations(ctx, "ingress")
		if err != nil || len(relations) == 0 {
			return status.Active("not exposed"), err
		}
		url, err := ingress.Ask(ctx, u, relations[0], ingress.Backend{Port: 8080, StripPrefix: true})
		if err != nil || url == "" {
			return status.Waiting("waiting for a URL"), err
		}
		return status.Active("serving at " + url), nil
	}

	answer := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		relations, err := u.Relations(ctx, "ingress")
		for _, rel := range relations {
			request, err := ingress.Read(ctx, rel)
			if err == nil {
				err = ingress.Answer(ctx, rel, request.Dialect, "http://gateway.example.com"+request.Prefix)
			}
			if !errors.Is(err, interfaces.ErrIncomplete) {
				u.ReportError(err) // One bad relation holds up no other.
			}
		}
		return status.Active(""), err
	}

	fmt.Println(integrate(charm.Step{Name: "ask", Run: ask}, charm.Step{Name: "answer", Run: answer, LeaderOnly: true}))
	// Output: serving at http://gateway.example.com/shop-web
}

// integrate relates web to edge in the simulated model shop, and returns web's status message.
func integrate(requirer, provider charm.Step) string {
	m := sim.New(sim.Options{Name: "shop"})
	defer m.Close()
	must := func(err error) {
		if err != nil {
			log.Panic(err)
		}
	}
	deploy := func(name, role string, step charm.Step) {
		text := fmt.Appendf(nil, "{name: %s, summary: s, description: d, %s: {ingress: ingress}}", name, role)
		meta, err := charmmeta.Load(fstest.MapFS{"metadata.yaml": {Data: text}})
		must(err)
		build := func() charm.Charm { return charm.Charm{Steps: []charm.Step{step}} }
		must(m.Deploy(context.Background(), sim.Charm{Meta: meta, Func: simtest.Func(m, build)}, sim.DeployArgs{}))
	}
	deploy("edge", "provides", provider)
	deploy("web", "requires", requirer)
	_, err := m.Integrate("web", "edge")
	must(err)
	must(m.Settle())
	return m.Status().Applications[1].Status.Message
}

package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/status"
)

type noParams struct{}

// leaderOnly refuses to run on a follower, which knows nothing of the gateway.
func leaderOnly(u *charm.Unit) error {
	if !u.Leader() {
		return fmt.Errorf("cannot run on a follower; run it on %s/leader", u.App)
	}
	return nil
}

// look runs the steps without writing, so that their findings can be read from g.
func look(ctx context.Context, u *charm.Unit, options map[string]string) (charm.Report, error) {
	if err := leaderOnly(u); err != nil {
		return charm.Report{}, err
	}
	return u.Plan(ctx, options)
}

func reconcile(ctx context.Context, u *charm.Unit, _ noParams) (charm.Results, error) {
	if err := leaderOnly(u); err != nil {
		return nil, err
	}
	report, err := u.Reconcile(ctx)
	return charm.Results{"status": report.Status.String(), "changes": lines(report.Changes)}, err
}

type planParams struct {
	Options map[string]json.RawMessage `json:"options"`
}

func (g *gateway) plan(ctx context.Context, u *charm.Unit, params planParams) (charm.Results, error) {
	options := map[string]string{}
	for name, raw := range params.Options {
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw) // a number, or a structured option that juju run has parsed
		}
		options[name] = text
	}
	g.adopting = &adoptParams{} // so that a plan shows the takeover
	report, err := look(ctx, u, options)
	if err != nil {
		return nil, err
	}
	return charm.Results{"status": report.Status.String(), "changes": lines(report.Changes), "problems": lines(problems(report))}, nil
}

func (g *gateway) getAddress(ctx context.Context, u *charm.Unit, _ noParams) (charm.Results, error) {
	report, err := look(ctx, u, nil)
	switch {
	case err != nil:
		return nil, err
	case g.address == nil:
		return nil, errors.New("cannot find the address: " + report.Status.Message)
	case g.address.State != address.Ready:
		return charm.Results{"state": g.address.State.String(), "cause": string(g.address.Cause)},
			errors.New(addressStatus(*g.address, nil).Message)
	}
	return charm.Results{
		"state":     g.address.State.String(),
		"address":   g.address.Address,
		"addresses": strings.Join(g.address.Addresses, ","),
		"url":       g.front.url("", ""),
	}, nil
}

// pageBytes keeps one result within what Linux passes to a forked hook tool.
const pageBytes = 100 << 10

func (g *gateway) listRoutes(ctx context.Context, u *charm.Unit, _ noParams) (charm.Results, error) {
	report, err := look(ctx, u, nil)
	if err != nil {
		return nil, err
	}
	if !g.guarded {
		return nil, errors.New("cannot list the routes: " + report.Status.Message)
	}
	s, _ := g.spec()
	results := charm.Results{"count": strconv.Itoa(len(s.Table)), "problems": lines(problems(report))}
	var page []string
	size, key := 0, "routes"
	for _, route := range s.Table {
		line := route.String() + " for " + route.Source
		if size += len(line) + 1; size > pageBytes && len(page) > 0 {
			results[key] = lines(page)
			page, size, key = nil, len(line), "routes-"+strconv.Itoa(len(results)-1)
		}
		page = append(page, line)
	}
	results[key] = lines(page)
	return results, nil
}

func (g *gateway) diagnose(ctx context.Context, u *charm.Unit, _ noParams) (charm.Results, error) {
	g.thorough = true
	report, err := look(ctx, u, nil)
	if err != nil {
		return nil, err
	}
	var steps []string
	for _, step := range report.Steps {
		if step.Skipped != "" {
			steps = append(steps, step.Name+": skipped: "+step.Skipped)
		} else {
			steps = append(steps, step.Name+": "+status.Worst(step.Statuses...).String())
		}
	}
	results := charm.Results{
		"status": report.Status.String(), "steps": lines(steps), "problems": lines(problems(report)),
		"pending-changes": lines(report.Changes), "waking": "works",
	}
	if err := u.Waking(); err != nil {
		results["waking"] = err.Error() + "; changes wait for update-status"
	}
	var remedies []string
	if report.Status.Reason == status.Untrusted {
		remedies = append(remedies, fmt.Sprintf("juju trust %s --scope=cluster", u.App))
	}
	if g.unadopted {
		remedies = append(remedies, fmt.Sprintf("juju run %s/leader plan", u.App), fmt.Sprintf("juju run %s/leader adopt", u.App))
	}
	if g.address != nil {
		maps.Copy(results, addressResults("address.", *g.address))
		if g.address.State != address.Ready {
			remedies = append(slices.Clone(g.address.Remedies), fmt.Sprintf("juju config %s gateway_service_type=NodePort", u.App))
		}
	}
	results["remedies"] = lines(remedies)
	return results, nil
}

func addressResults(prefix string, result address.Result) charm.Results {
	results := charm.Results{
		prefix + "state": result.State.String(), prefix + "address": result.Address, prefix + "cause": string(result.Cause),
		prefix + "implementation": result.Implementation,
		prefix + "evidence":       strings.Join(result.Evidence, "\n"), prefix + "hints": strings.Join(result.Hints, "\n"),
	}
	maps.DeleteFunc(results, func(_, value string) bool { return value == "" })
	return results
}

// problems returns every status that is not active, in full and once.
func problems(report charm.Report) []string {
	var all []string
	seen := map[status.Status]bool{}
	for _, step := range report.Steps {
		for _, s := range step.Statuses {
			if !s.OK() && !seen[s] {
				seen[s] = true
				all = append(all, s.String())
			}
		}
	}
	return all
}

func lines(all []string) string {
	if len(all) == 0 {
		return "none"
	}
	return strings.Join(all, "\n")
}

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

type reconcileParams struct {
	Forget string `json:"forget-member"`
}

func (g *gateway) reconcile(ctx context.Context, u *charm.Unit, params reconcileParams) (charm.Results, error) {
	if err := leaderOnly(u); err != nil {
		return nil, err
	}
	g.forget = params.Forget
	report, err := u.Reconcile(ctx)
	if err == nil && g.forget != "" && !g.forgot {
		err = fmt.Errorf("cannot forget %q: it is not a dropped member that awaits cleaning; diagnose lists the members", g.forget)
	}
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
	return g.withMembers(charm.Results{"status": report.Status.String(), "changes": lines(report.Changes), "problems": lines(problems(report))}), nil
}

func (g *gateway) getAddress(ctx context.Context, u *charm.Unit, _ noParams) (charm.Results, error) {
	report, err := look(ctx, u, nil)
	switch {
	case err != nil:
		return nil, err
	case g.address == nil:
		return nil, errors.New("cannot find the address: " + report.Status.Message)
	}
	results := g.withMembers(charm.Results{
		"state": g.address.State.String(), "cause": string(g.address.Cause), "url": g.front.url("", ""),
		"address": g.address.Address, "addresses": strings.Join(g.address.Addresses, ","),
	})
	maps.DeleteFunc(results, func(_, value string) bool { return value == "" })
	switch {
	case g.address.State == address.Ready, usesIngress(g.options) && g.front.host != "":
		return results, nil
	case usesIngress(g.options):
		return results, errors.New("the ingress controller publishes no address; set external-hostname")
	}
	return results, errors.New(addressStatus(*g.address, nil).Message)
}

// withMembers adds a line for each member: how it stands, and where it is reached.
func (g *gateway) withMembers(results charm.Results) charm.Results {
	var all []string
	for _, o := range g.members {
		line := o.name + ": " + o.status().String()
		if o.cleared {
			line = o.name + ": dropped"
		}
		if o.url != "" {
			line += " at " + o.url
		}
		all = append(all, line)
		if g.thorough && o.address != nil {
			for _, detail := range slices.Concat(o.address.Evidence, o.address.Hints, o.address.Remedies) {
				all = append(all, "  "+detail)
			}
		}
	}
	if len(all) > 0 {
		results["members"] = lines(all)
	}
	return results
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
	report.Steps = slices.DeleteFunc(report.Steps, func(step charm.StepResult) bool {
		return !slices.Contains([]string{"options", "auth", "routes"}, step.Name) // the steps that can leave a route out
	})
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
			way := "gateway_service_type=NodePort"
			if usesIngress(g.options) {
				way = "external-hostname=NAME"
			}
			remedies = append(slices.Clone(g.address.Remedies), fmt.Sprintf("juju config %s %s", u.App, way))
		}
	}
	if len(remedies) == 0 && !report.Status.OK() {
		remedies = []string{"see problems"}
	}
	results["remedies"] = lines(remedies)
	return g.withMembers(results), nil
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

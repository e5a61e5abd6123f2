package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway/internal/members"
	"github.com/lintel/lintel/status"
)

// request is what an action asks of the steps, beyond what a hook does.
type request struct {
	adopt  *adoptParams // take over the Python charms' objects
	hints  bool         // gather the evidence that only diagnose and list-routes show
	insist bool         // repair even a field that a controller keeps changing
	forget string       // give up cleaning this dropped member

	everyNode  bool // find the addresses of all nodes, and not only the published one
	forgetAuth bool // give up the auth of an earlier application
}

func (r request) forgets(m members.Member) bool { return m.Dropped && m.Name == r.forget }

type noParams struct{}

// onFollower refuses an action there, as a follower knows nothing of the gateway.
func onFollower(u *charm.Unit) error {
	return fmt.Errorf("cannot run on a follower; run it on %s/leader", u.App)
}

// dryRun runs the steps without writing, so that their results can be read.
func dryRun(ctx context.Context, u *charm.Unit, options map[string]string) (charm.Report, error) {
	if !u.Leader() {
		return charm.Report{}, onFollower(u)
	}
	return u.Plan(ctx, options)
}

// runSteps runs them for real.
func runSteps(ctx context.Context, u *charm.Unit) (charm.Report, charm.Results, error) {
	if !u.Leader() {
		return charm.Report{}, nil, onFollower(u)
	}
	report, err := u.Reconcile(ctx)
	return report, charm.Results{"status": report.Status.String(), "changes": lines(report.Changes)}, err
}

type reconcileParams struct {
	Forget     string `json:"forget-member"`
	ForgetAuth bool   `json:"forget-auth"`
}

func (g *gateway) reconcile(ctx context.Context, u *charm.Unit, params reconcileParams) (charm.Results, error) {
	g.request.forget, g.request.forgetAuth, g.request.insist = params.Forget, params.ForgetAuth, true
	_, results, err := runSteps(ctx, u)
	if err == nil && params.ForgetAuth && !get(u, &g.authOwner).forgotten {
		err = errNoAuthToForget
	}
	if err != nil || params.Forget == "" {
		return results, err
	}
	named := func(m members.Member) bool { return m.Name == params.Forget }
	group, listed := g.group.Get(u)
	if !listed || !slices.ContainsFunc(g.loadedRecord(u).Members, named) || slices.ContainsFunc(group.Members, named) {
		err = fmt.Errorf("cannot forget %q: it is not a dropped member that awaits cleaning; diagnose lists the members", params.Forget)
	}
	return results, err
}

type adoptParams struct {
	ControlPlane bool `json:"control-plane"`
}

func (g *gateway) adopt(ctx context.Context, u *charm.Unit, params adoptParams) (charm.Results, error) {
	g.request.adopt = &params
	report, results, err := runSteps(ctx, u)
	if _, adopted := g.last.Get(u); err == nil && !adopted {
		err = errors.New("cannot adopt: " + report.Status.Message)
	}
	return results, err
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
	g.request.adopt = &adoptParams{} // so that a plan shows what adopting would do
	report, err := dryRun(ctx, u, options)
	if err != nil {
		return nil, err
	}
	// The steps have read the options that were tried, and the unit gives the configured ones.
	present := get(u, &g.built).inputs
	if present.Options, err = u.Options(ctx); err != nil {
		return nil, err
	}
	results := charm.Results{"status": report.Status.String(), "changes": lines(report.Changes), "problems": g.allProblems(u, report)}
	addPages(results, "becomes-public", g.config(u).NewlyPublic(g.build(u, present).config))
	return g.withMembers(u, results), nil
}

func (g *gateway) getAddress(ctx context.Context, u *charm.Unit, _ noParams) (charm.Results, error) {
	g.request.everyNode = true
	report, err := dryRun(ctx, u, nil)
	if err != nil {
		return nil, err
	}
	at, endpoint := g.address(u), g.publicEndpoint(u)
	if at.Result == nil {
		return nil, errors.New("cannot find the address: " + report.Status.Message)
	}
	results := g.withMembers(u, charm.Results{
		"state": at.Result.State.String(), "cause": string(at.Result.Cause), "url": endpoint.URL("", ""),
		"address": at.Result.Address, "addresses": strings.Join(at.Result.Addresses, ","),
	})
	maps.DeleteFunc(results, func(_, value string) bool { return value == "" })
	switch {
	case at.Ready(), at.Optional && endpoint.Host != "":
		return results, nil
	case at.Status.OK():
		return results, errors.New("the ingress controller publishes no address; set external-hostname")
	}
	return results, errors.New(at.Status.Message)
}

// withMembers adds a line for each member: how it stands, and where it is reached.
func (g *gateway) withMembers(u *charm.Unit, results charm.Results) charm.Results {
	var all []string
	for _, m := range get(u, &g.inMembers) {
		all = append(all, m.Name+": "+m.Summary)
		if result := m.Diagnosis; g.request.hints && result != nil {
			for _, detail := range slices.Concat(result.Evidence, result.Hints, result.Remedies) {
				all = append(all, "  "+detail)
			}
		}
	}
	if len(all) > 0 {
		results["members"] = lines(all)
	}
	return results
}

// problems returns every status that is not active, in full and once.
func problems(steps []charm.StepResult) (all []status.Status) {
	seen := map[status.Status]bool{}
	for _, step := range steps {
		for _, s := range step.Statuses {
			if !s.OK() && !seen[s] {
				all, seen[s] = append(all, s), true
			}
		}
	}
	return all
}

// allProblems lists the steps' problems, and then those that leave the unit active.
func (g *gateway) allProblems(u *charm.Unit, report charm.Report) string {
	var all []string
	for _, problem := range problems(report.Steps) {
		all = append(all, problem.String())
	}
	return lines(append(all, g.trafficProblems(u)...))
}

// lines prints each item on a line of its own.
func lines[T any](items []T) string {
	var text strings.Builder
	for _, item := range items {
		fmt.Fprintln(&text, item)
	}
	return cmp.Or(strings.TrimSuffix(text.String(), "\n"), "none")
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/status"
)

// table is a routing table in the making, with the holder of each match and port.
type table struct {
	matches map[string]Route
	ports   ports
}

func newTable(listeners []Listener) table { return table{map[string]Route{}, portsOf(listeners)} }

// checkFree lets an application ask for one route twice, and change both. Until the second is admitted, it has no Relation.
func (t table) checkFree(r Route) error {
	holder, held := t.matches[r.match()]
	isOwn := r.repeatable && holder.repeatable && holder.App == r.App
	isRepeated := isOwn && (holder.Relation == nil || holder.sameUpstream(r))
	if held && !isRepeated {
		return fmt.Errorf("%s already has %s; change or remove one", holder.Source, strings.Trim(quote(r.match()), `"`))
	}
	return nil
}

func (r Route) sameUpstream(other Route) bool {
	return r.String() == other.String() && r.Scheme == other.Scheme && r.StringPrefix == other.StringPrefix
}

func (t table) hold(r Route) {
	if t.matches[r.match()] = r; r.Port != 0 {
		t.ports[r.Port] = r
	}
}

// release frees what was held for the routes, unless another has it.
func (t table) release(routes []Route) {
	for _, r := range routes {
		if t.matches[r.match()].Source == r.Source {
			delete(t.matches, r.match())
		}
		if t.ports[r.Port].Source == r.Source {
			delete(t.ports, r.Port)
		}
	}
}

// admission decides which routes get into the table.
type admission struct {
	Config
	scope    Scope
	taken    table
	used     usage
	problems *Problems
}

// admitRoutes returns the routing table, and leaves in each claim's last the routes that it has there.
// Of two routes with one match, the option's wins, then one that a claim holds, and then the earlier claim's.
func admitRoutes(scope Scope, c Config, claims []claim, problems *Problems) (routes []Route) {
	a := admission{Config: c, scope: scope, taken: newTable(c.Listeners), problems: problems}
	for _, r := range c.ConfiguredRoutes {
		r = c.withPolicies(r)
		if r.Err = c.checkLoop(r); r.Err != nil {
			problems.Routes.Report(noRoute(r.Source, r.Err))
		}
		routes = append(routes, r)
		a.taken.hold(r)
	}
	for _, claim := range claims {
		if !claim.keepsItsRoutes() {
			continue
		}
		held, _ := claim.withOptions(c.Options, claim.last)
		for _, r := range held {
			if cmp.Or(a.taken.checkFree(r), a.taken.ports.checkFree(r)) == nil {
				a.taken.hold(r)
			}
		}
	}

	var reserved []usage
	a.used, reserved = reserve(scope, c.Options, claims)
	listed := map[string]bool{}
	for i := range claims {
		a.used = a.used.minus(reserved[i])
		for _, r := range a.admit(&claims[i], reserved[i]) {
			if !listed[r.match()] {
				routes, listed[r.match()] = append(routes, r), true
			}
		}
	}
	slices.SortFunc(routes, func(a, b Route) int {
		return cmp.Or(cmp.Compare(a.Port, b.Port), cmp.Compare(b.Rank(), a.Rank()), cmp.Compare(a.Host, b.Host), cmp.Compare(a.Prefix, b.Prefix))
	})
	return routes
}

// admit returns the routes that a claim gets: all that it asks for, or else its last ones, or else none.
func (a *admission) admit(c *claim, reserved usage) []Route {
	if c.keepsItsRoutes() {
		held, _ := c.withOptions(a.Options, c.last)
		a.taken.release(held)
	}
	routes, problem := c.Data, c.Err
	if len(routes) == 1 && routes[0].TCP {
		routes[0].Port = a.taken.ports.choose(routes[0], c.last)
	}
	size := reserved
	if problem == nil {
		// Measuring renders a route for each backend, so it is not done twice.
		if isMeasured := reserved.routes > 0 && reflect.DeepEqual(routes, c.last); !isMeasured {
			size = a.measure(*c, routes)
		}
		problem = invalid(cmp.Or(a.checkLoops(routes), a.check(*c, routes, size)))
	}
	if problem != nil {
		// With no last ones, routes that only loop take their place all the same, and answer 503.
		if c.last != nil || c.Err != nil {
			routes = c.last
		}
		if size = a.measure(*c, routes); a.check(*c, routes, size) != nil {
			routes, size = nil, usage{}
		}
		a.problems.Routes.Add(explainClaim(c.Name, problem, routes != nil && a.checkLoops(routes) == nil))
	}
	c.last, a.used = routes, a.used.plus(size)

	served, modeProblem := c.withOptions(a.Options, routes)
	a.problems.Routes.Report(modeProblem)
	for i, r := range served {
		served[i].Relation, served[i].Err = &c.Number, a.checkLoop(r)
		a.taken.hold(served[i])
	}
	return served
}

func (a *admission) measure(c claim, routes []Route) usage {
	served, _ := c.withOptions(a.Options, routes)
	return a.scope.usageOfAll(served, a.Options)
}

// check says why the routes cannot have their places, or the room that they need.
func (a *admission) check(c claim, routes []Route, size usage) error {
	served, _ := c.withOptions(a.Options, routes)
	err := a.checkPorts(served, a.taken.ports)
	for _, r := range served {
		err = cmp.Or(err, a.taken.checkFree(r))
	}
	return cmp.Or(err, a.used.plus(size).check())
}

func explainClaim(source string, problem error, keepsLast bool) error {
	switch {
	case errors.Is(problem, interfaces.ErrIncomplete):
		return status.Waiting("waiting for a route from " + source).Because(IncompleteRelation).Err()
	case !errors.Is(problem, interfaces.ErrInvalid):
		return problem
	case keepsLast:
		return status.Blocked(fmt.Sprintf("%s keeps its last route: %v", source, problem)).Because(InvalidRelation).Err()
	}
	return noRoute(source, problem).Err()
}

func noRoute(source string, cause error) status.Status {
	return status.Blocked(fmt.Sprintf("no route for %s: %v", source, cause)).Because(InvalidRelation)
}

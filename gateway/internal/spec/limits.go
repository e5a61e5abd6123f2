package spec

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lintel/lintel/status"
)

// Limits is what one cluster cannot do, though the backend can. The zero value has none.
type Limits struct {
	// Of names what has the limits, as in "class cilium".
	Of string
	// CheckRoute and CheckForward say why it cannot serve a route, or a TCP or UDP listener, as in "cannot carry UDP".
	CheckRoute   func(Route) error
	CheckForward func(Listener) error
}

// Within returns the Config without what is beyond the limits, and notes each such thing among the problems.
// A route then answers 503, and a listener is closed.
func (c Config) Within(limits Limits, problems *Outcome) Config {
	if limits.Of == "" {
		return c
	}
	explain := func(err error, remedy string) {
		problems.Report(status.Blocked(fmt.Sprintf("%s %v; %s", limits.Of, err, remedy)).Because(Unsupported))
	}
	checkRoute := c.Can.CheckRoute
	c.Can.CheckRoute = func(r Route) error { return cmp.Or(checkRoute(r), limits.CheckRoute(r)) }
	c.Listeners, c.Routes = slices.Clone(c.Listeners), slices.Clone(c.Routes)
	for i, r := range c.Routes {
		if r.Err != nil {
			continue
		}
		if err := limits.CheckRoute(r); err != nil {
			c.Routes[i].Err = err
			explain(err, c.Can.remedy(r))
		}
	}
	for i, l := range c.Listeners {
		if l.Forward == nil || !l.Access.Public {
			continue
		}
		err, remedy := limits.CheckForward(l), "remove listener "+l.Name
		if err == nil {
			continue
		}
		if c.Listeners[i].Access = (Access{}); l.Route != nil {
			refused := *l.Route
			refused.Err, remedy = err, "change "+refused.Source
			c.Listeners[i].Route = &refused
		}
		explain(err, remedy)
	}
	return c
}

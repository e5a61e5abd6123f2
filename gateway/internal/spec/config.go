package spec

import "slices"

// Config is the gateway as it is to be, within what its backend can express.
type Config struct {
	App, Namespace string
	Options
	// Can is what the backend in use can do.
	Can Capabilities `json:"-"`

	// Listeners holds http, https, and then the others by name.
	Listeners []Listener
	// Routes is in the order in which they are matched.
	Routes []Route
	// Policy is the access that was asked for. Listeners and Routes are stricter
	// where the backend cannot express it.
	Policy Policy

	// missing holds the parts that need an input which has no usable value.
	missing Part
}

// Part is something that the charm makes, and that some inputs are needed for.
type Part int

// The parts.
const (
	ForService Part = 1 << iota
	ForProxy
	ForRoutes
	ForCertificate
	ForControlPlane
	ForMembers
)

// Lacks reports whether the part needs an input that has no usable value, nor a
// last good one. Such a part is left as the cluster has it.
func (c Config) Lacks(part Part) bool { return c.missing&part != 0 }

// HTTPAccess returns the access of the http and https listeners. It covers
// whatever arrives there, even routes that others attach to the gateway.
func (c Config) HTTPAccess() Access { return c.Listeners[0].Access }

// WithAccess returns the Config with the given access on every route and listener.
func (c Config) WithAccess(access Access) Config {
	c.Listeners, c.Routes = slices.Clone(c.Listeners), slices.Clone(c.Routes)
	for i, l := range c.Listeners {
		c.Listeners[i].Access = l.accessUnder(access)
	}
	for i := range c.Routes {
		c.Routes[i].Access = access
	}
	return c
}

// WithUnavailable returns the Config with some routes answering 503.
func (c Config) WithUnavailable(unreachable func(Route) bool) Config {
	c.Routes = slices.Clone(c.Routes)
	for i, r := range c.Routes {
		c.Routes[i].Unavailable = r.Unavailable || unreachable(r)
	}
	return c
}

// OpenForwards returns the TCP and UDP listeners that take traffic.
func (c Config) OpenForwards() []Listener {
	return slices.DeleteFunc(slices.Clone(c.Listeners), func(l Listener) bool { return l.Forward == nil || !l.Access.Public })
}

// ServicePorts returns the listeners and, when a global balancer has several
// clusters to choose from, the port on which it can check this one.
func (c Config) ServicePorts() []Listener {
	if c.MemberSecretID == "" {
		return c.Listeners
	}
	return append(slices.Clone(c.Listeners), healthListener)
}

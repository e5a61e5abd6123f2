package spec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lintel/lintel/status"
)

// Traffic that is sent to the gateway's own Service comes back for ever.

var errLoop = errors.New("it leads back to the gateway; give another service")

// isOwnHost reports whether the cluster's DNS resolves a host to the gateway's Service.
func (c Config) isOwnHost(host string) bool {
	own := Target{Service: c.Name, Namespace: c.Namespace}.Host()
	return c.Can.OwnProxy && strings.HasPrefix(own+".", host+".")
}

func (c Config) routeLoops(r Route) bool {
	return c.isOwnHost(r.Target.Host()) || slices.ContainsFunc(r.Units, c.isOwnHost)
}

// listenerLoops allows one that leads to the gateway's own http or https port, which is a further port for the routes.
func (c Config) listenerLoops(l Listener) bool {
	toRoutes := func(to Listener) bool { return to.Forward == nil && to.Port == l.Forward.Port }
	return l.Forward != nil && c.isOwnHost(l.Forward.Host()) && !slices.ContainsFunc(c.ConfiguredListeners, toRoutes)
}

func closeLoopingListeners(c Config, problems *Problems) {
	for i, l := range c.Listeners {
		if c.listenerLoops(l) {
			c.Listeners[i].Access = Access{}
			problems.addRoute(status.Blocked(fmt.Sprintf("listener %s is closed: %v", l.Name, errLoop)).Because(status.InvalidConfig))
		}
	}
}

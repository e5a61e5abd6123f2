package sim

import (
	"fmt"
	"slices"
	"strings"
)

// SetNetwork overrides what network-get tells a unit, or all units of an
// application, and so what they put in the databags of relations they enter
// later. nil restores the default. No hook follows.
func (m *Model) SetNetwork(target string, n *Network) error {
	defer m.look()()
	if _, ok := m.apps[target]; !ok {
		u, err := m.agent(target)
		if err != nil {
			return fmt.Errorf("application or unit %q not found", target)
		}
		target = u.name
	}
	if n == nil {
		delete(m.networks, target)
	} else {
		m.networks[target] = *n
	}
	return nil
}

// network binds to the pod's address and is reached at the application's.
func (u *unit) network() Network {
	for _, target := range []string{u.name, u.app.name} {
		if n, ok := u.m.networks[target]; ok {
			return n
		}
	}
	mask := "/32"
	if strings.Contains(u.app.address, ":") {
		mask = "/128"
	}
	return Network{
		BindAddresses: []string{u.podInfo.Address}, IngressAddresses: []string{u.app.address},
		EgressSubnets: []string{u.app.address + mask},
	}
}

// hasBinding reports whether the charm has an endpoint or an extra binding of that name.
func (u *unit) hasBinding(name string) bool {
	_, ok := u.charm.Meta.Endpoints[name]
	return ok || name == jujuInfo.Name || slices.Contains(u.charm.Meta.ExtraBindings, name)
}

func first(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return list[0]
}

func networkGet(c *call) error {
	if err := c.exactlyOne("no arguments specified"); err != nil {
		return err
	}
	if ms, err := c.relation(); err == nil && ms.end.relation.forgotten {
		if c.m.v4 {
			return errPermission
		}
		return fmt.Errorf("relation %d not found", ms.end.relation.id)
	}
	if !c.unit.hasBinding(c.arg(0)) {
		return fmt.Errorf("no network config found for binding %q", c.arg(0))
	}
	n := c.unit.network()
	selected := map[string]any{}
	for flag, value := range map[string]any{
		"bind-address": first(n.BindAddresses), "primary-address": first(n.BindAddresses),
		"ingress-address": first(n.IngressAddresses), "egress-subnets": n.EgressSubnets,
	} {
		if c.on(flag) {
			selected[flag] = value
		}
	}
	switch len(selected) {
	case 0:
		return c.print(n.describe())
	case 1:
		return c.print(selected[sortedKeys(selected)[0]])
	}
	return c.print(selected)
}

func (n Network) describe() map[string]any {
	out := map[string]any{}
	var addresses []map[string]string
	for _, address := range n.BindAddresses {
		addresses = append(addresses, map[string]string{"hostname": "", "value": address, "cidr": ""})
	}
	if len(addresses) > 0 {
		out["bind-addresses"] = []map[string]any{{"mac-address": "", "interface-name": "", "addresses": addresses}}
	}
	if len(n.EgressSubnets) > 0 {
		out["egress-subnets"] = n.EgressSubnets
	}
	if len(n.IngressAddresses) > 0 {
		out["ingress-addresses"] = n.IngressAddresses
	}
	return out
}

func unitGet(c *call) error {
	if err := c.exactlyOne("no setting specified"); err != nil {
		return err
	}
	switch n := c.unit.network(); c.arg(0) {
	case "private-address":
		return c.print(first(n.BindAddresses))
	case "public-address":
		return c.print(first(n.IngressAddresses))
	}
	return usagef("unknown setting %q", c.arg(0))
}

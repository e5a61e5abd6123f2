package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const allEndpoints = "*"

// openPort is a port that is open for one endpoint, or for allEndpoints.
type openPort struct {
	Port
	endpoint string
}

// String returns the port as Juju writes it, such as "80/tcp".
func (p Port) String() string {
	if p.Protocol == "icmp" {
		return p.Protocol
	}
	return fmt.Sprintf("%d/%s", p.Number, p.Protocol)
}

func portsOf(open map[openPort]bool) []Port {
	var ports []Port
	for p := range open {
		ports = append(ports, p.Port)
	}
	slices.SortFunc(ports, func(a, b Port) int {
		return cmp.Or(cmp.Compare(a.Protocol, b.Protocol), cmp.Compare(a.Number, b.Number))
	})
	return slices.Compact(ports)
}

// publishPorts tells the Substrate if the ports of the units have changed.
func (a *application) publishPorts() {
	m, open := a.m, map[openPort]bool{}
	for _, u := range a.units {
		maps.Copy(open, u.ports)
	}
	ports := portsOf(open)
	if slices.Equal(ports, a.ports) || m.opts.Substrate == nil {
		return
	}
	a.ports = ports
	m.chores = append(m.chores, func() (err error) {
		m.unlocked(func() { err = m.opts.Substrate.SetPorts(m.ctx, a.name, slices.Clone(ports)) })
		return err
	})
}

func parsePort(text string) (Port, error) {
	text = strings.ToLower(text)
	if text == "icmp" {
		return Port{Protocol: text}, nil
	}
	numbers, protocol, _ := strings.Cut(text, "/")
	from, to, isRange := strings.Cut(numbers, "-")
	n, err := strconv.Atoi(from)
	p := Port{Number: n, Protocol: cmp.Or(protocol, "tcp")}
	switch {
	case err != nil:
		return p, usagef("invalid port %q", numbers)
	case n < 1 || n > 65535:
		return p, usagef("port range bounds must be between 1 and 65535, got %d-%d", n, n)
	case p.Protocol != "tcp" && p.Protocol != "udp":
		return p, usagef(`invalid protocol %q, expected "tcp", "udp", or "icmp"`, protocol)
	case isRange && to != from:
		return p, errors.New("port ranges are not supported for k8s applications, please specify a single port")
	}
	return p, nil
}

// portArgs reads the arguments of open-port and close-port, and readies the pending ports.
func (c *call) portArgs() (p Port, endpoints []string, err error) {
	if err := c.exactlyOne("no port or range specified"); err != nil {
		return p, nil, err
	}
	if p, err = parsePort(c.arg(0)); err != nil {
		return p, nil, err
	}
	for name := range strings.SplitSeq(c.flags["endpoints"], ",") {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		if !c.unit.hasBinding(name) {
			return p, nil, fmt.Errorf("endpoint %q not found", name)
		}
		endpoints = append(endpoints, name)
	}
	if c.pending.ports == nil {
		c.pending.ports = copyOf(c.unit.ports)
	}
	return p, endpoints, nil
}

func openPortTool(c *call) error {
	p, endpoints, err := c.portArgs()
	if err != nil {
		return err
	}
	if len(endpoints) == 0 {
		endpoints = []string{allEndpoints}
	}
	for _, name := range endpoints {
		c.pending.ports[openPort{p, name}] = true
	}
	return nil
}

func closePort(c *call) error {
	p, endpoints, err := c.portArgs()
	if err != nil {
		return err
	}
	open := c.pending.ports
	if everywhere := (openPort{p, allEndpoints}); open[everywhere] {
		delete(open, everywhere)
		for name := range c.unit.charm.Meta.Endpoints {
			open[openPort{p, name}] = true
		}
	}
	maps.DeleteFunc(open, func(o openPort, _ bool) bool {
		return o.Port == p && (len(endpoints) == 0 || slices.Contains(endpoints, o.endpoint))
	})
	return nil
}

func openedPorts(c *call) error {
	if err := c.atMost(0); err != nil {
		return err
	}
	open := c.pending.ports
	if open == nil {
		open = c.unit.ports
	}
	endpoints := map[Port][]string{}
	for o := range open {
		endpoints[o.Port] = append(endpoints[o.Port], o.endpoint)
	}
	lines := []string{}
	for _, p := range portsOf(open) {
		line := p.String()
		if c.on("endpoints") {
			slices.Sort(endpoints[p])
			line += " (" + strings.Join(endpoints[p], ", ") + ")"
		}
		lines = append(lines, line)
	}
	return c.print(lines)
}

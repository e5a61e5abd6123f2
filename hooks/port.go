package hooks

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
)

// Port is a port of the application's Service. Kubernetes has no port ranges.
type Port struct {
	Number   int
	Protocol string // "tcp" or "udp"
}

// TCP returns a TCP port.
func TCP(number int) Port { return Port{Number: number, Protocol: "tcp"} }

// UDP returns a UDP port.
func UDP(number int) Port { return Port{Number: number, Protocol: "udp"} }

// String returns Juju's form, such as "80/tcp". No protocol means TCP.
func (p Port) String() string { return strconv.Itoa(p.Number) + "/" + cmp.Or(p.Protocol, "tcp") }

// OpenPort opens a port when the hook ends well. With endpoints, it is opened for those only.
func (c *Client) OpenPort(ctx context.Context, port Port, endpoints ...string) error {
	return c.do(ctx, "open-port", portArgs(port, endpoints)...)
}

// ClosePort closes a port when the hook ends well. With endpoints, it is closed for those only.
func (c *Client) ClosePort(ctx context.Context, port Port, endpoints ...string) error {
	return c.do(ctx, "close-port", portArgs(port, endpoints)...)
}

func portArgs(port Port, endpoints []string) []string {
	if len(endpoints) == 0 {
		return []string{"--", port.String()}
	}
	return []string{"--endpoints", strings.Join(endpoints, ","), "--", port.String()}
}

// OpenedPorts lists the unit's ports, with this run's changes.
func (c *Client) OpenedPorts(ctx context.Context) ([]Port, error) {
	texts, err := query[[]string](ctx, c, "opened-ports")
	if err != nil {
		return nil, err
	}
	ports := make([]Port, len(texts))
	for i, text := range texts {
		if _, err := fmt.Sscanf(text, "%d/%s", &ports[i].Number, &ports[i].Protocol); err != nil {
			return nil, fmt.Errorf("cannot read %q as a single port: %w", text, err)
		}
	}
	return ports, nil
}

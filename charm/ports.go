package charm

import (
	"context"
	"fmt"
	"slices"

	"github.com/lintel/lintel/hooks"
)

// SetPorts makes these the unit's open ports and closes any other, once the step
// has returned without an error. They become the ports of the application's Service.
func (u *Unit) SetPorts(ctx context.Context, ports ...hooks.Port) error {
	var wanted []hooks.Port
	for _, port := range ports {
		if port.Protocol == "" {
			port = hooks.TCP(port.Number)
		}
		validNumber := port.Number >= 1 && port.Number <= 65535
		validProtocol := port.Protocol == "tcp" || port.Protocol == "udp"
		if !validNumber || !validProtocol {
			return fmt.Errorf("cannot open port %s: use tcp or udp, and a number from 1 to 65535", port)
		}
		if !slices.Contains(wanted, port) {
			wanted = append(wanted, port)
		}
	}
	open, err := u.tools.OpenedPorts(ctx)
	if err != nil {
		return fmt.Errorf("cannot list the open ports: %w", err)
	}
	for _, port := range open {
		if !slices.Contains(wanted, port) {
			u.queueWrite("close port "+port.String(), func(ctx context.Context) error { return u.tools.ClosePort(ctx, port) })
		}
	}
	for _, port := range wanted {
		if !slices.Contains(open, port) {
			u.queueWrite("open port "+port.String(), func(ctx context.Context) error { return u.tools.OpenPort(ctx, port) })
		}
	}
	return nil
}

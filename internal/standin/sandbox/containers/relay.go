package containers

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"time"
)

// publishPorts listens on the unit's address at each TCP port that listens in
// the pod, whose first process is pid, until ctx ends.
func (p *pod) publishPorts(ctx context.Context, pid int) {
	published := map[uint16]net.Listener{} // nil if it cannot be
	for running := true; running; {
		var ports map[uint16]bool
		if running = pause(ctx, 250*time.Millisecond); running {
			ports = listeningPorts(pid)
		}
		for port, listener := range published {
			if !ports[port] {
				if delete(published, port); listener != nil {
					listener.Close()
				}
			}
		}
		for port := range ports {
			if _, ok := published[port]; !ok {
				published[port] = p.publish(port)
			}
		}
	}
}

func (p *pod) publish(port uint16) net.Listener {
	listener, err := net.Listen("tcp", p.at(port))
	if err != nil {
		p.report(fmt.Errorf("cannot publish port %d: %w", port, err))
		return nil
	}
	go relay(listener, func(net.Conn) (net.Conn, error) {
		inside, err := net.Dial("unix", p.relaySocket())
		if err == nil {
			_ = binary.Write(inside, binary.BigEndian, port) // a failure shows in the next write too
		}
		return inside, err
	})
	return listener
}

// dialInside is the pod's end of a relayed connection, which opens with the port.
func (l layout) dialInside(outside net.Conn) (net.Conn, error) {
	var port uint16
	if err := binary.Read(outside, binary.BigEndian, &port); err != nil {
		return nil, err
	}
	return net.Dial("tcp", l.at(port))
}

func (l layout) at(port uint16) string { return net.JoinHostPort(l.Address, strconv.Itoa(int(port))) }

func listeningPorts(pid int) map[uint16]bool {
	const listening = "0A"
	ports := map[uint16]bool{}
	for _, table := range []string{"tcp", "tcp6"} {
		text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/net/%s", pid, table)) // there may be no IPv6
		for line := range strings.Lines(string(text)) {
			if fields := strings.Fields(line); len(fields) > 3 && fields[3] == listening {
				_, digits, _ := strings.Cut(fields[1], ":")
				if port, err := strconv.ParseUint(digits, 16, 16); err == nil {
					ports[uint16(port)] = true
				}
			}
		}
	}
	return ports
}

// relay joins each connection to the one that dial makes for it, until the listener closes.
func relay(listener net.Listener, dial func(net.Conn) (net.Conn, error)) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		go func() {
			defer near.Close()
			far, err := dial(near)
			if err != nil {
				return
			}
			defer far.Close()
			sent := make(chan struct{})
			go func() {
				forward(far, near)
				close(sent)
			}()
			forward(near, far)
			<-sent
		}()
	}
}

// forward copies until either end fails, and passes on the end of the stream.
func forward(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.(interface{ CloseWrite() error }).CloseWrite()
}

package proxy

import (
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	maxDatagram = 64 << 10
	flowTimeout = 2 * time.Minute
)

// udpRelay keeps each client on one backend, as connection tracking does,
// until the flow falls idle or the backend leaves.
type udpRelay struct {
	*forwarder
	front   *net.UDPConn
	running *sync.WaitGroup

	flowsMu sync.Mutex
	flows   map[netip.AddrPort]*net.UDPConn
}

func (p *Proxy) listenUDP(address netip.AddrPort, f *forwarder) error {
	front, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(address))
	if err != nil {
		return err
	}
	f.socket = front
	relay := &udpRelay{forwarder: f, front: front, running: &p.running, flows: map[netip.AddrPort]*net.UDPConn{}}
	p.running.Go(relay.serve)
	return nil
}

func (r *udpRelay) serve() {
	defer r.closeFlows()
	buffer := make([]byte, maxDatagram)
	for {
		n, client, err := r.front.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		// A datagram that cannot be passed on is lost, as on any network.
		if flow, err := r.flowOf(client); err == nil {
			_ = flow.SetReadDeadline(time.Now().Add(flowTimeout))
			_, _ = flow.Write(buffer[:n])
		}
	}
}

func (r *udpRelay) flowOf(client netip.AddrPort) (*net.UDPConn, error) {
	r.flowsMu.Lock()
	defer r.flowsMu.Unlock()
	if flow, ok := r.flows[client]; ok {
		if r.has(flow.RemoteAddr().(*net.UDPAddr).AddrPort()) {
			return flow, nil
		}
		flow.Close()
	}
	flow, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(r.rotation()[0]))
	if err != nil {
		return nil, err
	}
	r.flows[client] = flow
	r.running.Go(func() { r.answer(client, flow) })
	return flow, nil
}

func (r *udpRelay) answer(client netip.AddrPort, flow *net.UDPConn) {
	buffer := make([]byte, maxDatagram)
	for {
		n, err := flow.Read(buffer)
		if err != nil {
			break
		}
		_, _ = r.front.WriteToUDPAddrPort(buffer[:n], client)
	}
	r.flowsMu.Lock()
	defer r.flowsMu.Unlock()
	flow.Close()
	if r.flows[client] == flow {
		delete(r.flows, client)
	}
}

func (r *udpRelay) closeFlows() {
	r.flowsMu.Lock()
	defer r.flowsMu.Unlock()
	for _, flow := range r.flows {
		flow.Close()
	}
}

// Package proxy forwards TCP and UDP between loopback addresses, as kube-proxy
// does between a Service and its Pods. It never binds or dials any other address.
package proxy

import (
	"context"
	"io"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
)

// Frontend is an address that clients connect to.
type Frontend struct {
	Network string // "tcp" or "udp"
	Address netip.AddrPort
}

// Table gives the backends of each frontend.
type Table map[Frontend][]netip.AddrPort

// Proxy serves the latest [Table] it was given. Its methods must not be called concurrently.
type Proxy struct {
	ctx      context.Context
	log      *slog.Logger
	open     map[Frontend]*forwarder
	reported map[Frontend]bool
	running  sync.WaitGroup
}

// New returns a proxy with an empty table. Its connections end with ctx.
func New(ctx context.Context, log *slog.Logger) *Proxy {
	return &Proxy{ctx: ctx, log: log, open: map[Frontend]*forwarder{}, reported: map[Frontend]bool{}}
}

// Set replaces the table. Established TCP connections are left alone, and a
// frontend with no backends refuses new ones. A frontend that cannot be bound
// is logged once, and tried again by each later call.
func (p *Proxy) Set(table Table) {
	table = loopbackOnly(table)
	for front, f := range p.open {
		if _, ok := table[front]; !ok {
			f.socket.Close()
			delete(p.open, front)
		}
	}
	for front, backends := range table {
		if f, ok := p.open[front]; ok {
			f.set(backends)
			continue
		}
		f := &forwarder{backends: backends}
		listen := p.listenTCP
		if front.Network == "udp" {
			listen = p.listenUDP
		}
		if err := listen(front.Address, f); err == nil {
			p.open[front] = f
		} else if !p.reported[front] {
			p.reported[front] = true
			p.log.Warn("cannot forward a Service port; ports below 1024 need root", "error", err)
		}
	}
}

// Close frees every frontend and waits for the connections, which end with the proxy's context.
func (p *Proxy) Close() {
	p.Set(nil)
	p.running.Wait()
}

func loopbackOnly(table Table) Table {
	kept := Table{}
	for front, backends := range table {
		for _, backend := range backends {
			if front.Address.Addr().IsLoopback() && backend.Addr().IsLoopback() {
				kept[front] = append(kept[front], backend)
			}
		}
		slices.SortFunc(kept[front], netip.AddrPort.Compare)
	}
	return kept
}

// forwarder is one bound frontend.
type forwarder struct {
	socket io.Closer

	mu       sync.Mutex
	backends []netip.AddrPort
	turn     int
}

func (f *forwarder) set(backends []netip.AddrPort) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.backends = backends
}

func (f *forwarder) has(backend netip.AddrPort) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Contains(f.backends, backend)
}

// rotation lists the backends, starting one further along at each call.
func (f *forwarder) rotation() []netip.AddrPort {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.turn = (f.turn + 1) % len(f.backends)
	return slices.Concat(f.backends[f.turn:], f.backends[:f.turn])
}

package proxy

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"
)

func (p *Proxy) listenTCP(address netip.AddrPort, f *forwarder) error {
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(address))
	if err != nil {
		return err
	}
	f.socket = listener
	p.running.Go(func() {
		for {
			client, err := listener.AcceptTCP()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil: // Out of file descriptors, most likely.
				time.Sleep(50 * time.Millisecond)
			default:
				p.running.Go(func() { p.forwardTCP(client, f.rotation()) })
			}
		}
	})
	return nil
}

// forwardTCP joins the client to the first backend that accepts.
func (p *Proxy) forwardTCP(client *net.TCPConn, backends []netip.AddrPort) {
	defer client.Close()
	for _, backend := range backends {
		server, err := new(net.Dialer).DialTCP(p.ctx, "tcp", netip.AddrPort{}, backend)
		if err == nil {
			join(p.ctx, client, server)
			return
		}
	}
	_ = client.SetLinger(0) // A reset is the nearest thing to a refusal that is left.
}

// join copies both ways until both have ended, passing a half-close on.
func join(ctx context.Context, a, b *net.TCPConn) {
	closeBoth := func() { a.Close(); b.Close() }
	defer closeBoth()
	defer context.AfterFunc(ctx, closeBoth)()
	pipe := func(to, from *net.TCPConn) {
		if _, err := io.Copy(to, from); err != nil || to.CloseWrite() != nil {
			closeBoth()
		}
	}
	var back sync.WaitGroup
	back.Go(func() { pipe(a, b) })
	pipe(b, a)
	back.Wait()
}

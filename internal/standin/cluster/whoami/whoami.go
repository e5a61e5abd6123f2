// Package whoami stands in for the images traefik/whoami, traefik/whoamitcp and
// traefik/whoamiudp, which serve as upstreams. Each logs a line that opens with
// "request" for every request, connection or datagram.
package whoami

import (
	"context"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"slices"

	"github.com/gorilla/websocket"
)

// Server is the identity that answers are given under.
type Server struct {
	Name     string
	Hostname string
	Log      *log.Logger
}

// ListenHTTP describes each HTTP/1.1 or h2c request to its sender, and echoes
// WebSocket messages. It returns once bound, and serves until ctx ends.
func (s Server) ListenHTTP(ctx context.Context, address netip.AddrPort) (io.Closer, error) {
	listener, err := net.Listen("tcp", address.String())
	if err != nil {
		return nil, err
	}
	server := &http.Server{
		Handler:     http.HandlerFunc(s.answer),
		ErrorLog:    s.Log,
		Protocols:   new(http.Protocols),
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	context.AfterFunc(ctx, func() { server.Close() })
	go func() { _ = server.Serve(listener) }() // It ends only by being closed.
	return listener, nil
}

func (s Server) answer(w http.ResponseWriter, r *http.Request) {
	s.Log.Println("request", r.Method, r.RequestURI)
	if r.Header.Get("Upgrade") != "" {
		echoWebSocket(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if s.Name != "" {
		fmt.Fprintln(w, "Name:", s.Name)
	}
	fmt.Fprintln(w, "Hostname:", s.Hostname)
	fmt.Fprintln(w, r.Method, r.RequestURI, r.Proto)
	fmt.Fprintln(w, "Host:", r.Host)
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		for _, value := range r.Header[name] {
			fmt.Fprintf(w, "%s: %s\n", name, value)
		}
	}
}

func echoWebSocket(w http.ResponseWriter, r *http.Request) {
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered.
	}
	defer conn.Close()
	defer context.AfterFunc(r.Context(), func() { conn.Close() })()
	for {
		kind, message, err := conn.ReadMessage()
		if err != nil || conn.WriteMessage(kind, message) != nil {
			return
		}
	}
}

// ListenTCP echoes each connection. It returns once bound, and serves until ctx ends and the result is closed.
func (s Server) ListenTCP(ctx context.Context, address netip.AddrPort) (io.Closer, error) {
	listener, err := net.Listen("tcp", address.String())
	if err != nil {
		return nil, err
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s.Log.Println("request TCP from", conn.RemoteAddr())
			go func() {
				defer conn.Close()
				defer context.AfterFunc(ctx, func() { conn.Close() })()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return listener, nil
}

// ListenUDP echoes each datagram. It returns once bound, and serves until the result is closed.
func (s Server) ListenUDP(_ context.Context, address netip.AddrPort) (io.Closer, error) {
	conn, err := net.ListenPacket("udp", address.String())
	if err != nil {
		return nil, err
	}
	go func() {
		buffer := make([]byte, 64<<10)
		for {
			n, from, err := conn.ReadFrom(buffer)
			if err != nil {
				return
			}
			s.Log.Println("request UDP from", from)
			_, _ = conn.WriteTo(buffer[:n], from)
		}
	}()
	return conn, nil
}

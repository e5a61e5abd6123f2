package proxy

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// listen takes a port on 127.0.0.1. The same port of another loopback address is then safe to use too.
func listen(t *testing.T) (net.Listener, netip.AddrPort) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener, netip.MustParseAddrPort(listener.Addr().String())
}

func unused(t *testing.T) netip.AddrPort {
	_, held := listen(t)
	return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.2"), held.Port())
}

// backend says its name, then echoes.
func backend(t *testing.T, name string) netip.AddrPort {
	listener, address := listen(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				fmt.Fprintln(conn, name)
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return address
}

func start(t *testing.T, log io.Writer) *Proxy {
	p := New(t.Context(), slog.New(slog.NewTextHandler(log, nil)))
	t.Cleanup(p.Close)
	return p
}

func connect(t *testing.T, address netip.AddrPort) (*net.TCPConn, string) {
	conn, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(address))
	require.NoError(t, err)
	t.Cleanup(func() { conn.Close() })
	name, err := bufio.NewReader(conn).ReadString('\n')
	require.NoError(t, err)
	return conn, strings.TrimSpace(name)
}

func TestTakesTurnsAndSkipsABackendThatRefuses(t *testing.T) {
	t.Parallel()
	front := unused(t)
	start(t, io.Discard).Set(Table{{"tcp", front}: {backend(t, "a"), backend(t, "b"), unused(t)}})
	seen := map[string]bool{}
	for range 3 {
		_, name := connect(t, front)
		seen[name] = true
	}
	assert.Equal(t, map[string]bool{"a": true, "b": true}, seen)
}

func TestConnectionOutlastsItsBackendsRemoval(t *testing.T) {
	t.Parallel()
	p, front := start(t, io.Discard), unused(t)
	p.Set(Table{{"tcp", front}: {backend(t, "a")}})
	conn, _ := connect(t, front)
	p.Set(Table{{"tcp", front}: nil})

	_, err := net.Dial("tcp", front.String())
	assert.ErrorContains(t, err, "refused")
	fmt.Fprint(conn, "still here")
	require.NoError(t, conn.CloseWrite())
	echo, err := io.ReadAll(conn)
	require.NoError(t, err)
	assert.Equal(t, "still here", string(echo))
}

func TestPortThatCannotBeBoundIsLoggedOnceAndRetried(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	p, front := start(t, &log), unused(t)
	holder, err := net.Listen("tcp", front.String())
	require.NoError(t, err)
	table := Table{{"tcp", front}: {backend(t, "a")}}
	p.Set(table)
	p.Set(table)
	assert.Equal(t, 1, strings.Count(log.String(), "cannot forward"))

	require.NoError(t, holder.Close())
	p.Set(table)
	_, name := connect(t, front)
	assert.Equal(t, "a", name)
}

func TestLoopbackOnly(t *testing.T) {
	t.Parallel()
	near, far := netip.MustParseAddrPort("127.1.0.1:80"), netip.MustParseAddrPort("192.0.2.1:80")
	got := loopbackOnly(Table{{"tcp", near}: {far, near}, {"udp", near}: {far}, {"tcp", far}: {near}})
	assert.Equal(t, Table{{"tcp", near}: {near}}, got)
}

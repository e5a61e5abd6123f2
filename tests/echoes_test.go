package tests

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/gorilla/websocket"
	"github.com/rogpeppe/go-internal/testscript"
)

// cmdEchoes waits until a tcp://, udp:// or ws:// address sends a message back.
// With !, it checks once that it does not.
func cmdEchoes(ts *testscript.TestScript, neg bool, args []string) {
	usage(ts, len(args) == 1, "[!] echoes tcp|udp|ws://IP:PORT[/PATH]")
	target, err := url.Parse(args[0])
	ts.Check(err)
	_, err = loopbackFor(target.Hostname(), nil)
	ts.Check(err)
	if !neg {
		poll(ts, func() error { return echo(target) })
	} else if echo(target) == nil {
		ts.Fatalf("unexpected echo")
	}
}

func echo(target *url.URL) error {
	const message, limit = "is anybody there?\n", 2 * time.Second
	answer := make([]byte, len(message))
	if target.Scheme == "ws" {
		conn, resp, err := (&websocket.Dialer{HandshakeTimeout: limit}).Dial(target.String(), nil)
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		defer conn.Close()
		_ = conn.SetReadDeadline(time.Now().Add(limit))
		if err := conn.WriteMessage(websocket.TextMessage, []byte(message)); err != nil {
			return err
		}
		if _, answer, err = conn.ReadMessage(); err != nil {
			return err
		}
	} else {
		conn, err := net.DialTimeout(target.Scheme, target.Host, limit)
		if err != nil {
			return err
		}
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(limit))
		if _, err := io.WriteString(conn, message); err != nil {
			return err
		}
		if _, err := io.ReadFull(conn, answer); err != nil {
			return err
		}
	}
	if string(answer) != message {
		return fmt.Errorf("the answer is %q", answer)
	}
	return nil
}

package agent

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/rpc"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/lintel/lintel/internal/standin/sim"
)

// toolRequest is the argument of Jujuc.Main. gob matches fields by name, so
// these names are the protocol. It is an alias because net/rpc refuses named
// types that are not exported.
type toolRequest = struct {
	ContextId   string
	Dir         string
	CommandName string
	Args        []string
	StdinSet    bool
	Stdin       []byte
}

type toolServer struct{ c *sim.Context }

// Main runs one hook tool.
func (s toolServer) Main(r toolRequest, result *sim.ExecResult) (err error) {
	switch {
	case r.CommandName == "":
		return errors.New("bad request: command not specified")
	case !filepath.IsAbs(r.Dir):
		return errors.New("bad request: Dir is not absolute")
	case r.ContextId != s.c.Getenv("JUJU_CONTEXT_ID"):
		return fmt.Errorf("bad request: wrong context ID; got %q", r.ContextId)
	}
	*result, err = s.c.Invoke(sim.Request{Tool: r.CommandName, Args: r.Args, Dir: r.Dir, Stdin: r.Stdin, StdinSet: r.StdinSet})
	return err
}

// Serve answers hook-tool calls for c on a new Unix socket, as an agent does
// during a hook. stop waits until every connection is closed.
func Serve(socket string, c *sim.Context) (stop func(), err error) {
	listener, connections, err := listen(socket, "Jujuc", toolServer{c})
	if err != nil {
		return nil, err
	}
	return func() {
		listener.Close()
		connections.Wait()
	}, nil
}

type commandRequest = struct{ Unit, Command string }

type commandServer struct {
	ctx  context.Context
	unit string
	exec sim.ExecFunc
}

// Run runs one command for juju-exec.
func (s commandServer) Run(r commandRequest, result *sim.ExecResult) (err error) {
	if r.Unit != s.unit && r.Unit != "unit-"+strings.Replace(s.unit, "/", "-", 1) {
		return fmt.Errorf("unit %q not found on this machine", r.Unit)
	}
	*result, err = s.exec(s.ctx, s.unit, r.Command)
	return err
}

// serveCommands answers juju-exec. Commands that still wait when ctx ends are dropped.
func serveCommands(ctx context.Context, socket, unit string, exec sim.ExecFunc) (net.Listener, error) {
	listener, _, err := listen(socket, "Commands", commandServer{ctx, unit, exec})
	return listener, err
}

func listen(socket, name string, service any) (net.Listener, *sync.WaitGroup, error) {
	server := rpc.NewServer()
	if err := server.RegisterName(name, service); err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the agent's socket: %w", err)
	}
	if err := os.Chmod(socket, 0o700); err != nil {
		listener.Close()
		return nil, nil, err
	}
	connections := new(sync.WaitGroup)
	connections.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			connections.Go(func() { server.ServeConn(conn) })
		}
	})
	return listener, connections, nil
}

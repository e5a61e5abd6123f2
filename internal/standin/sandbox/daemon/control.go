package daemon

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"syscall"
)

// Request is a command line for the server to run, with what it needs to know of the caller.
type Request struct {
	Args     []string
	WorkDir  string
	Path     string // the caller's PATH
	Terminal bool   // whether the caller's output is a terminal
}

// Handler runs a command line and returns its exit code. ctx ends if the caller goes away.
type Handler func(ctx context.Context, request Request, stdout, stderr io.Writer) int

// frame is a piece of the answer to a request. The last has Done set.
type frame struct {
	Stdout, Stderr []byte
	Done           bool
	Code           int
}

// Adopt takes over the lock that the supervisor passed on, so that no child inherits it.
// It is the first thing a server does.
func (d Dir) Adopt() error {
	var passed syscall.Stat_t
	lock, err := os.Stat(d.lockPath())
	if err != nil || syscall.Fstat(lockFD, &passed) != nil || passed.Ino != lock.Sys().(*syscall.Stat_t).Ino {
		return fmt.Errorf("cannot serve %s without a supervisor: run lintel sandbox up", d)
	}
	syscall.CloseOnExec(lockFD)
	return nil
}

// Serve answers requests in the background until ctx ends.
func (d Dir) Serve(ctx context.Context, handle Handler) error {
	listener, err := net.Listen("unix", d.socketPath())
	if err != nil {
		return fmt.Errorf("cannot listen for commands: %w", err)
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go answer(ctx, conn, handle)
		}
	}()
	return nil
}

func answer(ctx context.Context, conn net.Conn, handle Handler) {
	defer conn.Close()
	var request Request
	if err := gob.NewDecoder(conn).Decode(&request); err != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		// The caller sends nothing more, so this returns when it hangs up.
		_, _ = io.Copy(io.Discard, conn)
		cancel()
	}()

	var mu sync.Mutex
	encoder := gob.NewEncoder(conn)
	send := func(f frame) error {
		mu.Lock()
		defer mu.Unlock()
		return encoder.Encode(f)
	}
	stdout := writerFunc(func(p []byte) error { return send(frame{Stdout: p}) })
	stderr := writerFunc(func(p []byte) error { return send(frame{Stderr: p}) })
	// If this fails, there is nobody left to tell.
	_ = send(frame{Done: true, Code: handle(ctx, request, stdout, stderr)})
}

type writerFunc func([]byte) error

func (f writerFunc) Write(p []byte) (int, error) {
	if err := f(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Call has the server run a command line, and returns its exit code.
func (d Dir) Call(ctx context.Context, request Request, stdout, stderr io.Writer) (int, error) {
	conn, err := net.Dial("unix", d.socketPath())
	if err != nil {
		return 0, fmt.Errorf("cannot reach a sandbox in %s: start one with lintel sandbox up, or set %s", d, Variable)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	err = gob.NewEncoder(conn).Encode(request)
	for decoder := gob.NewDecoder(conn); err == nil; {
		var f frame
		if err = decoder.Decode(&f); f.Done {
			return f.Code, nil
		}
		if len(f.Stdout) > 0 {
			_, err = stdout.Write(f.Stdout)
		}
		if len(f.Stderr) > 0 {
			_, err = stderr.Write(f.Stderr)
		}
	}
	if ctx.Err() != nil {
		return 128 + int(syscall.SIGINT), nil
	}
	return 0, fmt.Errorf("cannot finish the command in the sandbox: %w; see %s", err, d.logPath())
}

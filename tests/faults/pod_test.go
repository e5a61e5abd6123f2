package faults

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/rpc"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/tests/internal/rig"
)

// patience ends a wait that a loaded machine alone cannot explain.
const patience = 3 * time.Minute

// pod runs the unit's processes, and sees all that they send to Juju and Kubernetes.
type pod struct {
	t      *testing.T
	dir    string
	server http.Handler // the API server
	proxy  *httptest.Server
	// anchor leads the process group of every hook, and so of the watcher.
	anchor *exec.Cmd

	mu    sync.Mutex
	fault fault
	last  *process
}

// fault is what goes wrong. Its functions are called one at a time, and may be nil.
type fault struct {
	// answer returns what is to answer in the API server's place, or nil. The process is nil for the watcher.
	answer func(p *process, r *http.Request) http.HandlerFunc
	// kill is asked when a hook's write has taken effect, before the hook hears of it.
	kill func(p *process, write string) bool
}

// process is one run of a hook, an action or a wake.
type process struct {
	*exec.Cmd
	serial   int
	hook     string
	requests []string // the method and URL of each one to Kubernetes
	writes   []string // the method and path, or the hook tool
	killed   bool
}

func newPod(t *testing.T, server http.Handler) *pod {
	dir, err := os.MkdirTemp("", "lintel-pod") // short enough for a socket
	require.NoError(t, err)
	p := &pod{t: t, dir: dir, server: server, last: &process{}}
	require.NoError(t, os.Mkdir(p.path("charm"), 0o700))
	files, err := os.ReadDir(unpacked)
	require.NoError(t, err)
	for _, file := range files {
		require.NoError(t, os.Symlink(filepath.Join(unpacked, file.Name()), p.path("charm/"+file.Name())))
	}
	// This juju-exec leaves a file, which the test removes when it has run the wake.
	require.NoError(t, os.Mkdir(p.path("bin"), 0o700))
	script := fmt.Sprintf("#!/bin/sh\n: >%[1]q\nwhile [ -e %[1]q ]; do /bin/sleep 0.05; done\n", p.path("ring"))
	require.NoError(t, os.WriteFile(p.path("bin/juju-exec"), []byte(script), 0o700))
	p.proxy, err = rig.Serve(p, p.path("kubeconfig"))
	require.NoError(t, err)
	t.Cleanup(func() {
		p.killAll()
		p.proxy.CloseClientConnections()
		p.proxy.Close()
		_ = os.RemoveAll(dir)
	})
	return p
}

func (p *pod) path(name string) string { return filepath.Join(p.dir, name) }

func (p *pod) inject(f fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault = f
}

// latest returns the last process as it stands.
func (p *pod) latest() process {
	p.mu.Lock()
	defer p.mu.Unlock()
	return *p.last
}

// killAll sends SIGKILL to whatever the hooks have left running.
func (p *pod) killAll() {
	if p.anchor != nil {
		_ = syscall.Kill(-p.anchor.Process.Pid, syscall.SIGKILL)
		_ = p.anchor.Wait()
		p.anchor = nil
	}
}

// group returns the process group to join. It ends even if this process is killed.
func (p *pod) group() (int, error) {
	if p.anchor == nil {
		anchor := exec.Command("/bin/sh", "-c", "read line; kill -9 0")
		anchor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		if _, err := anchor.StdinPipe(); err != nil {
			return 0, err
		}
		if err := anchor.Start(); err != nil {
			return 0, err
		}
		p.anchor = anchor
	}
	return p.anchor.Process.Pid, nil
}

// run is the charm as the simulator sees it. Only a kill may fail it.
func (p *pod) run(c *sim.Context) int {
	err := p.execute(c)
	if p.latest().killed {
		return 128 + int(syscall.SIGKILL)
	}
	assert.NoError(p.t, err, "%s failed", c.Getenv("JUJU_DISPATCH_PATH"))
	return 0
}

func (p *pod) execute(c *sim.Context) error {
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	current := &process{Cmd: exec.CommandContext(ctx, p.path("charm/dispatch")), serial: p.latest().serial + 1, hook: c.Getenv("JUJU_DISPATCH_PATH")}
	// Each run has its own prefix on the proxy. The watcher keeps that of the run which started it.
	kubeconfig := p.path(fmt.Sprint("kubeconfig-", current.serial))
	text, err := os.ReadFile(p.path("kubeconfig"))
	if err != nil {
		return err
	}
	text = bytes.Replace(text, []byte(p.proxy.URL), fmt.Appendf(nil, "%s/%d", p.proxy.URL, current.serial), 1)
	group, err := p.group()
	if err := errors.Join(err, os.WriteFile(kubeconfig, text, 0o600)); err != nil {
		return err
	}
	stop, err := p.serveTools(c, current)
	if err != nil {
		return err
	}
	defer stop()

	var output strings.Builder
	current.Dir, current.Stderr = p.path("charm"), &output
	current.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	current.Env = append(c.Environ(), "PATH="+p.path("bin"), "KUBECONFIG="+kubeconfig, "JUJU_CHARM_DIR="+p.path("charm"),
		"JUJU_AGENT_SOCKET_NETWORK=unix", "JUJU_AGENT_SOCKET_ADDRESS="+p.path("agent"))
	p.mu.Lock()
	p.last, err = current, current.Start()
	p.mu.Unlock()
	if err != nil {
		return err
	}
	if err := current.Wait(); err != nil {
		return fmt.Errorf("%w: %s", err, &output)
	}
	return nil
}

func (p *pod) serveTools(c *sim.Context, current *process) (stop func(), err error) {
	server := rpc.NewServer()
	if err := server.RegisterName("Jujuc", tools{p, c, current}); err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", p.path("agent"))
	if err != nil {
		return nil, err
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			serving.Go(func() { server.ServeConn(conn) })
		}
	})
	return func() {
		_ = listener.Close()
		serving.Wait()
	}, nil
}

// tools is the agent's end of the socket.
type tools struct {
	pod     *pod
	context *sim.Context
	process *process
}

type toolRequest = struct {
	CommandName, Dir string
	Args             []string
	StdinSet         bool
	Stdin            []byte
}

func (s tools) Main(r toolRequest, result *sim.ExecResult) (err error) {
	*result, err = s.context.Invoke(sim.Request{Tool: r.CommandName, Args: r.Args, Dir: r.Dir, Stdin: r.Stdin, StdinSet: r.StdinSet})
	if err == nil && (sim.Writes(r.CommandName) || r.CommandName == "status-set") {
		s.pod.wrote(s.process, r.CommandName)
	}
	return err
}

func (p *pod) wrote(by *process, write string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	by.writes = append(by.writes, write)
	if !by.killed && p.fault.kill != nil && p.fault.kill(by, write) {
		by.killed = true
		_ = by.Process.Kill()
	}
}

// ServeHTTP is the proxy in front of the API server.
func (p *pod) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	serial, path, _ := strings.Cut(r.URL.Path[1:], "/")
	r.URL.Path = "/" + path
	p.mu.Lock()
	var by *process
	if serial == strconv.Itoa(p.last.serial) {
		by = p.last
		by.requests = append(by.requests, r.Method+" "+r.URL.String())
	}
	var instead http.HandlerFunc
	if p.fault.answer != nil {
		instead = p.fault.answer(by, r)
	}
	p.mu.Unlock()

	switch {
	case instead != nil:
		instead(w, r)
	case by == nil || r.Method == http.MethodGet:
		p.server.ServeHTTP(w, r)
	default:
		answer := httptest.NewRecorder()
		p.server.ServeHTTP(answer, r)
		p.wrote(by, r.Method+" "+r.URL.Path)
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Bytes())
	}
}

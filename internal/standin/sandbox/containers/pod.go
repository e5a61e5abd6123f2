package containers

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// The names by which the program is called inside a pod.
const (
	podName       = "lintel-containers"
	containerName = "lintel-container"
)

// pod is the sandbox's handle on the first process of a pod. That process prints
// an empty line once it is set up, then a container's name each time that it
// starts one. It ends when its standard input closes, for whatever reason.
type pod struct {
	host *Substrate
	layout
	unit string
	log  *os.File
	stop func() // returns once every process of the pod is gone
}

func (p *pod) start() (err error) {
	self, err := os.Executable()
	if err = errors.Join(err, os.RemoveAll(p.Dir), os.MkdirAll(p.Dir, 0o700), os.MkdirAll(p.host.LogDir, 0o700)); err != nil {
		return err
	}
	if p.log, err = os.OpenFile(filepath.Join(p.host.LogDir, p.Name+".pebble.log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600); err != nil {
		return err
	}
	described, _ := json.Marshal(p.layout) // strings always encode
	cmd := &exec.Cmd{Path: self, Args: []string{podName, string(described)}, Env: []string{}, Dir: "/", Stderr: p.log}
	lifeline, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, startIsolated(cmd)); err != nil {
		p.log.Close()
		return refused(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var tasks sync.WaitGroup
	p.stop = func() {
		cancel()
		lifeline.Close()
		_ = cmd.Wait() // it says in the log why it failed
		tasks.Wait()
		p.log.Close()
	}
	lines := bufio.NewScanner(out)
	if !lines.Scan() || lines.Text() != "" {
		p.stop()
		return refused(errors.New(lines.Text()))
	}
	tasks.Go(func() { p.publishPorts(ctx, cmd.Process.Pid) })
	tasks.Go(func() {
		watches := map[string]context.CancelFunc{}
		for lines.Scan() {
			name := lines.Text()
			if end := watches[name]; end != nil {
				end()
			}
			var watch context.Context
			watch, watches[name] = context.WithCancel(ctx)
			tasks.Go(func() { p.watch(watch, name) })
		}
	})
	return nil
}

func refused(err error) error {
	return fmt.Errorf("containers need Linux to allow user namespaces; see Containers in docs/sandbox.md: %w", err)
}

func (p *pod) report(err error) {
	if err != nil {
		_, _ = io.WriteString(p.log, "sandbox: "+err.Error()+"\n") // there is nowhere else to say it
	}
}

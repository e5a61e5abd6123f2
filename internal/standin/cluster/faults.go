package cluster

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"syscall"

	"github.com/lintel/lintel/internal/standin/cluster/process"
	"github.com/lintel/lintel/internal/standin/programs"
)

// apiServer is the process that faults act on.
type apiServer struct {
	path string
	args []string

	mu      sync.Mutex
	running *process.Process // nil while it is stopped
}

// StopAPIServer kills the API server, so that connections to it are refused. Pods and Services keep serving.
func (c *Cluster) StopAPIServer() {
	c.api.mu.Lock()
	defer c.api.mu.Unlock()
	if c.api.running != nil {
		c.api.running.Stop(0)
		c.api.running = nil
	}
}

// StartAPIServer undoes [Cluster.StopAPIServer]. The address, data and credentials stay the same.
func (c *Cluster) StartAPIServer(ctx context.Context) (err error) {
	c.api.mu.Lock()
	defer c.api.mu.Unlock()
	if c.api.running != nil {
		return nil
	}
	cmd := exec.Command(c.api.path, c.api.args...)
	cmd.Env = []string{} // so that no call to a webhook goes to the user's proxy
	if c.api.running, err = process.Start(cmd, c.logPath(programs.APIServer)); err != nil {
		return err
	}
	if err = c.awaitAPI(ctx, c.api.running); err != nil {
		c.api.running.Stop(0)
		c.api.running = nil
	}
	return err
}

// HangAPIServer freezes the API server, so that connections open but get no answer.
func (c *Cluster) HangAPIServer() error { return c.api.signal(syscall.SIGSTOP) }

// ResumeAPIServer undoes [Cluster.HangAPIServer].
func (c *Cluster) ResumeAPIServer() error { return c.api.signal(syscall.SIGCONT) }

func (a *apiServer) signal(sig syscall.Signal) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.running == nil {
		return errors.New("cannot hang or resume the API server: it is stopped; start it first")
	}
	if err := a.running.Signal(sig); err != nil {
		return fmt.Errorf("cannot signal the API server: %w", err)
	}
	return nil
}

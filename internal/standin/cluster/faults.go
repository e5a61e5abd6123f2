package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/lintel/lintel/internal/standin/programs"
)

// apiServer is the process that faults act on.
type apiServer struct {
	server *envtest.APIServer
	line   *lifeline
	// unstarted is server as it was configured.
	unstarted envtest.APIServer

	mu      sync.Mutex
	running bool
}

// StopAPIServer kills the API server, so that connections to it are refused. Pods and Services keep serving.
func (c *Cluster) StopAPIServer() error {
	c.api.mu.Lock()
	defer c.api.mu.Unlock()
	if !c.api.running {
		return nil
	}
	if err := c.api.line.signal(syscall.SIGKILL); err != nil {
		return fmt.Errorf("cannot stop the API server: %w", err)
	}
	c.api.running = false
	c.api.reap()
	return nil
}

// StartAPIServer undoes [Cluster.StopAPIServer]. The address, data and credentials stay the same.
func (c *Cluster) StartAPIServer(ctx context.Context) error {
	c.api.mu.Lock()
	defer c.api.mu.Unlock()
	if c.api.running {
		return nil
	}
	c.api.rewind()
	if err := c.api.server.Start(); err != nil {
		return fmt.Errorf("cannot start the API server: %w%s", err, c.logTail(programs.APIServer))
	}
	c.api.running = true
	return c.awaitAPI(ctx)
}

// HangAPIServer freezes the API server, so that connections open but get no answer.
func (c *Cluster) HangAPIServer() error { return c.api.signal(syscall.SIGSTOP) }

// ResumeAPIServer undoes [Cluster.HangAPIServer].
func (c *Cluster) ResumeAPIServer() error { return c.api.signal(syscall.SIGCONT) }

func (a *apiServer) signal(sig syscall.Signal) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.running {
		return errors.New("cannot hang or resume the API server: it is stopped; start it first")
	}
	if err := a.line.signal(sig); err != nil {
		return fmt.Errorf("cannot signal the API server: %w", err)
	}
	return nil
}

// rewind makes the server fit to start again, with the same etcd and credentials.
// envtest keeps a run's arguments in it, and would read them as templates in the next.
func (a *apiServer) rewind() {
	next := a.unstarted
	next.EtcdURL, next.SecureServing = a.server.EtcdURL, a.server.SecureServing
	*a.server = next
}

// reap waits for the killed process. Stop fails only if the process is gone before it looks.
func (a *apiServer) reap() { _ = a.server.Stop() }

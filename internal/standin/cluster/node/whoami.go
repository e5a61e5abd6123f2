package node

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/netip"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/internal/standin/cluster/whoami"
)

// inProcess is a task that is served by goroutines.
type inProcess struct {
	ctx  context.Context
	stop func()
}

func (p inProcess) Done() <-chan struct{} { return p.ctx.Done() }
func (p inProcess) ExitCode() int         { return 0 }
func (p inProcess) Stop(time.Duration)    { p.stop() }

func (w *podWorker) launchWhoami(c *container, env map[string]string) (task, error) {
	output, err := os.OpenFile(w.logPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the Pod's log: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	open := []io.Closer{output}
	stop := sync.OnceFunc(func() {
		for _, closer := range open {
			closer.Close()
		}
		cancel()
	})

	server := whoami.Server{Name: env["WHOAMI_NAME"], Hostname: hostname(w.pod), Log: log.New(output, "", 0)}
	listen, defaultPort := server.ListenHTTP, int32(80)
	switch c.kind {
	case whoamiTCP:
		listen, defaultPort = server.ListenTCP, 8080
	case whoamiUDP:
		listen, defaultPort = server.ListenUDP, 8080
	}
	ports := c.spec.Ports
	if len(ports) == 0 {
		ports = []corev1.ContainerPort{{ContainerPort: defaultPort}}
	}
	for _, port := range ports {
		socket, err := listen(ctx, netip.AddrPortFrom(w.ip, uint16(port.ContainerPort)))
		if err != nil {
			stop()
			return nil, fmt.Errorf("cannot serve port %d: %w; declare a free containerPort, above 1023 unless run as root", port.ContainerPort, err)
		}
		open = append(open, socket)
	}
	return inProcess{ctx: ctx, stop: stop}, nil
}

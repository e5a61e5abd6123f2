package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// awaitWake makes a change, and returns the watcher's process id once that has called juju-exec, or else "" after the patience.
func (g *gateway) awaitWake(patience time.Duration, change func() error) (pid string, after time.Duration, _ error) {
	woken := filepath.Join(g.dir, "woken")
	time.Sleep(time.Second) // for it to start watching
	_ = os.Remove(woken)
	start := time.Now()
	err := change()
	for ; err == nil && pid == "" && time.Since(start) < patience; time.Sleep(time.Millisecond) {
		text, _ := os.ReadFile(woken)
		pid = strings.TrimSpace(string(text))
	}
	return pid, time.Since(start), err
}

// measureWatcher times an address change until juju-exec is called, and reads the watcher's memory once it is idle again.
func (g *gateway) measureWatcher(ctx context.Context) (wake time.Duration, kiB int, err error) {
	rendered, err := g.controllers.Look(ctx)
	if err != nil {
		return 0, 0, err
	}
	g.controllers.Balancer = "192.0.2.11"
	pid, wake, err := g.awaitWake(time.Minute, func() error {
		_, err := g.controllers.Publish(ctx, rendered)
		return err
	})
	if pid == "" {
		return 0, 0, errors.Join(errors.New("cannot measure waking: the watcher never called juju-exec"), err)
	}
	if err := g.settle(ctx); err != nil {
		return 0, 0, err
	}
	time.Sleep(2 * time.Second)
	text, err := os.ReadFile("/proc/" + pid + "/status")
	if err == nil {
		_, rest, _ := strings.Cut(string(text), "VmRSS:")
		_, err = fmt.Sscan(rest, &kiB)
	}
	return wake, kiB, err
}

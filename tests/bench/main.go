// Command bench times the packed gateway, as a whole process, against a real API
// server and against a floor. Run it from the checkout's root with make bench.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/sim/agent"
)

func main() {
	agent.Main()
	repeats := flag.Int("repeats", 21, "runs of each settled hook, whose median counts")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, max(*repeats, 1)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, repeats int) error {
	var rows []row
	b, err := withRigs(ctx, ".", func(r *rig) error {
		for _, relations := range []int{10, 100, 1000} {
			fmt.Fprintf(os.Stderr, "Measuring %s with %d relations\n", r.backend, relations)
			out, err := r.measure(ctx, relations, repeats)
			if err == nil {
				out.wake, out.watcherKiB, err = r.measureWatcher(ctx)
			}
			if err == nil {
				out.forked, err = r.measureForked(ctx)
			}
			if err != nil {
				return err
			}
			rows = append(rows, out)
		}
		return nil
	})
	if err == nil {
		report(os.Stdout, rows, b.charmBytes)
	}
	return err
}

// withRigs builds the programs in source, starts a cluster, and gives use a gateway on each backend in turn.
func withRigs(ctx context.Context, source string, use func(*rig) error) (build, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return build{}, err
	}
	defer os.RemoveAll(dir)
	b, err := newBuild(ctx, source, dir)
	if err != nil {
		return b, err
	}
	c, err := cluster.Start(ctx, cluster.Options{Node: true, IstioCRDs: true})
	if err != nil {
		return b, err
	}
	defer c.Stop()
	for _, backend := range []string{"traefik", "istio"} {
		r, err := newRig(ctx, b, c, backend)
		if err != nil {
			return b, err
		}
		err = use(r)
		r.close()
		if err != nil {
			return b, fmt.Errorf("%s: %w", backend, err)
		}
	}
	return b, nil
}

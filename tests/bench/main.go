// Command bench times the packed gateway, as a whole process, against a real API
// server and against a floor. Run it from the checkout's root with make bench.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"

	"github.com/lintel/lintel/internal/standin/sim/agent"
)

var backends = []string{"traefik", "istio", "ingress", "gateway-api"}

func main() {
	agent.Main()
	repeats := flag.Int("repeats", 21, "runs of each settled hook, whose median counts")
	only := flag.String("only", "", "a regular expression for the measurements to make, such as hooks/traefik or nodes")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, max(*repeats, 1), *only); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, repeats int, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("cannot use -only: %w", err)
	}
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b, err := newBuild(ctx, ".", dir)
	if err != nil {
		return err
	}

	var all results
	measure := func(name string, s setup, take func(context.Context, *gateway, int) error) {
		if name += "/" + s.backend; err != nil || !wanted.MatchString(name) {
			return
		}
		fmt.Fprintln(os.Stderr, "Measuring", name)
		if err = b.withGateway(ctx, s, func(g *gateway) error { return take(ctx, g, repeats) }); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, backend := range backends {
		measure("hooks", setup{backend: backend}, all.measureHooks)
		measure("secured", setup{backend: backend, secured: true}, all.measureSecured)
	}
	measure("nodes", setup{backend: "traefik", nodePort: true}, all.measureNodes)
	if err == nil {
		all.print(os.Stdout, b.charmBytes)
	}
	return err
}

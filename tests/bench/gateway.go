package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/sim/agent"
	"github.com/lintel/lintel/tests/internal/rig"
)

// gateway is one in a model and a cluster of its own. Its hooks run only when it is measured.
type gateway struct {
	build
	setup
	cluster         *cluster.Cluster
	controllers     *rig.Cluster
	model           *sim.Model
	dir, kubeconfig string
	relations       int

	command []string // what the next hook runs; nothing if empty
	forks   bool
	last    sample
	failure error
}

// sample is one run of a program.
type sample struct {
	cpu, wall            time.Duration
	peakKiB              int
	tools, reads, writes int
}

// dispatch is the charm, as the model sees it.
func (g *gateway) dispatch(c *sim.Context) int {
	if g.command == nil {
		return 0
	}
	socket := filepath.Join(g.dir, "agent.socket")
	stop, err := agent.Serve(socket, c)
	if g.failure = err; err != nil {
		return 0
	}
	defer stop()
	cmd := exec.Command(g.path("meter"), g.command...)
	cmd.Dir, cmd.Stderr = filepath.Join(g.dir, "charm"), os.Stderr
	cmd.Env = append(c.Environ(), "JUJU_AGENT_SOCKET_NETWORK=unix", "JUJU_AGENT_SOCKET_ADDRESS="+socket, "JUJU_CHARM_DIR="+cmd.Dir,
		"KUBECONFIG="+g.kubeconfig, "PATH="+filepath.Join(g.dir, "tools"))
	if g.forks {
		cmd.Env = append(cmd.Env, "LINTEL_FORK_TOOLS=1")
	}
	out, err := cmd.Output()
	if g.failure = err; err == nil {
		_, g.failure = fmt.Sscan(string(out), &g.last.cpu, &g.last.wall, &g.last.peakKiB)
	}
	return 0
}

// run measures one program as a hook.
func (g *gateway) run(ctx context.Context, hook string, command ...string) (sample, error) {
	g.command = command
	defer func() { g.command = nil }()
	run, err := g.model.Fire(ctx, sim.FireArgs{Unit: rig.App + "/0", Hook: hook})
	g.last.tools = run.Calls
	return g.last, errors.Join(err, g.failure)
}

func (g *gateway) hook(ctx context.Context) (sample, error) {
	return g.run(ctx, "config-changed", filepath.Join(g.dir, "charm", "dispatch"))
}

func (g *gateway) stopWatcher() {
	_, _ = g.run(context.Background(), "stop", filepath.Join(g.dir, "charm", "dispatch"))
}

func (g *gateway) floor(ctx context.Context) (sample, error) {
	path, owned := g.controllers.Path, "?labelSelector=lintel.dev/owner"
	proxy := []string{path("services") + owned, path("pods"), path("deployments") + owned}
	lists := map[string][]string{
		"traefik":     append(proxy, path("secrets")+"?fieldSelector=metadata.name="+rig.App+"-proxy-config"),
		"istio":       append(proxy, path("gateways"), path("virtualservices")),
		"ingress":     {path("services") + owned, path("ingresses")},
		"gateway-api": {path("services") + owned, path(rig.APIGateways), path("httproutes")},
	}
	return g.run(ctx, "config-changed", append([]string{g.path("floor")}, lists[g.backend]...)...)
}

// counted adds the API requests to a sample. The watcher has its own user
// agent, so these are the hook's alone.
func (g *gateway) counted(ctx context.Context, measure func(context.Context) (sample, error)) (sample, error) {
	before, err := cluster.ReadAudit(g.cluster.AuditLog)
	if err != nil {
		return sample{}, err
	}
	s, err := measure(ctx)
	if err != nil {
		return s, err
	}
	time.Sleep(200 * time.Millisecond) // the log is written just after the answer
	after, err := cluster.ReadAudit(g.cluster.AuditLog)
	for _, request := range after[min(len(before), len(after)):] {
		switch {
		case !strings.HasSuffix(request.User, namespace+":"+rig.App) || request.UserAgent == "lintel-watcher":
		case request.IsWrite():
			s.writes++
		default:
			s.reads++
		}
	}
	return s, err
}

// answer does what those of the cluster's controllers would that are not running, and reports whether that changed anything.
func (g *gateway) answer(ctx context.Context) (changed bool, _ error) {
	rendered, err := g.controllers.Look(ctx)
	switch {
	case err != nil:
		return false, err
	case g.nodePort:
		return g.controllers.Tick(ctx, rendered)
	}
	return g.controllers.Publish(ctx, rendered)
}

// settle runs hooks until the unit serves every route and has nothing to write.
func (g *gateway) settle(ctx context.Context) error {
	want := fmt.Sprintf("active: serving %d routes", g.relations)
	var shown string
	for start := time.Now(); time.Since(start) < 3*time.Minute; {
		s, err := g.counted(ctx, g.hook)
		if err != nil {
			return err
		}
		for _, a := range g.model.Status().Applications {
			if a.Name == rig.App {
				shown = a.Status.Current + ": " + a.Status.Message
			}
		}
		changed, err := g.answer(ctx)
		if err != nil || strings.HasPrefix(shown, want) && s.writes == 0 && !changed {
			return err
		}
	}
	return fmt.Errorf("cannot settle: the unit is %s", shown)
}

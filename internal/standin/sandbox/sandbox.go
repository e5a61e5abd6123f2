// Package sandbox runs a simulated Juju model on a local Kubernetes cluster.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/programs"
	"github.com/lintel/lintel/internal/standin/sandbox/containers"
	"github.com/lintel/lintel/internal/standin/sandbox/substrate"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/sim/agent"
)

// Values of [Options.MetalLB] other than a range.
const (
	poolAuto = "auto" // one address from the cluster's own range
	poolNone = "none" // the controller, with no pool
)

var (
	modelName = regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$`)
	// firstSweep is the first Juju that deletes what a removed application's charm created.
	firstSweep = version.MustParseGeneric("3.6.11")
	// firstSecretSweep stands for the first Juju that deletes its Secrets too, which is some later release of 4.0.
	firstSecretSweep = version.MustParseGeneric("4.0.1")
	// firstCheckHooks is the first Juju that runs a hook when a Pebble check fails or recovers.
	firstCheckHooks = version.MustParseGeneric("3.6.0")
)

// Options say what kind of sandbox to start.
type Options struct {
	Model       string
	JujuVersion string
	// MetalLB is a loopback range, "auto", "none", or empty for no load balancer.
	MetalLB string
	// IstioCRDs installs Istio's CustomResourceDefinitions.
	IstioCRDs bool
	// IngressController runs Traefik as an ingress controller that publishes no status.
	IngressController bool
	// GatewayAPI is the release whose CRDs to install, with Traefik as their controller. If it is empty, there are none.
	GatewayAPI string
	// Members is the number of further clusters, which have no model and no MetalLB.
	Members int
	// VolumeSyncPeriod is how late a running Pod sees a changed volume.
	VolumeSyncPeriod time.Duration
	// RealNodeImages is as in [cluster.Options]. With it, hooks run in their unit's Pod.
	RealNodeImages string
}

// Validate refuses options that could not work.
func (o Options) Validate() error {
	if !modelName.MatchString(o.Model) {
		return fmt.Errorf("cannot name a model %q: use lower-case letters, digits and hyphens", o.Model)
	}
	if v, err := version.ParseGeneric(o.JujuVersion); err != nil || v.Major() < 3 || v.Major() > 4 {
		return fmt.Errorf("cannot simulate Juju %q: give a 3.x or 4.x version, such as %s or %s", o.JujuVersion, sim.Juju36, sim.Juju40)
	}
	if o.Members < 0 || o.Members > memberLimit {
		return fmt.Errorf("cannot start %d member clusters: give a number from 0 to %d", o.Members, memberLimit)
	}
	if o.GatewayAPI != "" && !slices.Contains(programs.GatewayAPIReleases, o.GatewayAPI) {
		return fmt.Errorf("cannot install Gateway API %q: give %s", o.GatewayAPI, strings.Join(programs.GatewayAPIReleases, " or "))
	}
	if hasExtras := o.MetalLB != "" || o.IstioCRDs || o.IngressController || o.GatewayAPI != "" || o.Members > 0; hasExtras && o.RealNodeImages != "" {
		return errors.New("cannot run a real node with MetalLB, Istio's CRDs, an ingress controller, Gateway API or members")
	}
	return nil
}

// Sandbox is a running model and the cluster under it.
type Sandbox struct {
	Model   *sim.Model
	Cluster *cluster.Cluster
	// CharmDir is for the archives of deployed charms.
	CharmDir string
	// Env leads a shell's juju and kubectl to this sandbox. Its PATH is one folder, to be put first.
	Env map[string]string

	members []*cluster.Cluster
	cancel  context.CancelFunc
}

// Start runs a sandbox until [Sandbox.Stop]. runDir takes what is useless after
// that, and keptDir the cluster's logs. The running program must begin with
// [agent.Main] and [containers.Main].
func Start(ctx context.Context, runDir, keptDir string, opts Options, progress io.Writer) (_ *Sandbox, err error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	s := &Sandbox{CharmDir: filepath.Join(runDir, "charms"), cancel: cancel}
	defer func() {
		if err != nil {
			s.Stop()
		}
	}()
	if err := os.MkdirAll(s.CharmDir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot prepare the sandbox's folder: %w", err)
	}
	bin := filepath.Join(runDir, "bin")
	self, err := installCommands(ctx, bin, progress)
	if err != nil {
		return nil, err
	}
	poolIP, err := s.startClusters(ctx, keptDir, opts, progress)
	if err != nil {
		return nil, err
	}

	fmt.Fprintf(progress, "Adding model %s (simulated Juju %s)\n", opts.Model, opts.JujuVersion)
	id, juju := string(uuid.NewUUID()), version.MustParseGeneric(opts.JujuVersion)
	ground, err := substrate.New(ctx, s.Cluster, substrate.Options{
		Model: opts.Model, UUID: id, Dir: runDir, Sweep: juju.AtLeast(firstSweep), SweepSecrets: juju.AtLeast(firstSecretSweep),
	})
	if err != nil {
		return nil, err
	}
	runtime := agent.New(filepath.Join(runDir, "juju"), self)
	pods := &containers.Substrate{
		Substrate: ground, Dir: filepath.Join(runDir, "pods"), LogDir: filepath.Join(keptDir, "logs"), UnitDir: runtime.UnitDir,
		CheckHooks: juju.AtLeast(firstCheckHooks),
	}
	s.Model = sim.New(sim.Options{
		Name: opts.Model, UUID: id, Version: opts.JujuVersion, Seed: uint64(time.Now().UnixNano()), Concurrent: true,
		Runtime: runtime, Substrate: pods,
	})
	pods.Model = s.Model
	go ground.WatchPods(ctx, s.Model.ReplacePod)

	kubeconfig := filepath.Join(runDir, "kubeconfig")
	if err := copyKubeconfig(s.Cluster.Kubeconfig, kubeconfig, opts.Model); err != nil {
		return nil, fmt.Errorf("cannot write the kubeconfig: %w", err)
	}
	s.Env = map[string]string{
		"PATH": bin, "KUBECONFIG": kubeconfig, "LINTEL_MODEL": opts.Model, "LINTEL_AUDIT_LOG": s.Cluster.AuditLog,
		"LINTEL_NODE_IP": s.Cluster.Network.Node.String(), "LINTEL_POOL_IP": poolIP,
	}
	if opts.RealNodeImages != "" {
		if err := s.useRealNode(ctx, runDir, runtime, ground); err != nil {
			return nil, err
		}
	}
	if err := s.exportMembers(filepath.Join(runDir, "members.kubeconfig")); err != nil {
		return nil, err
	}
	return s, nil
}

// startCluster returns the first address of the pool, or one that would do for a pool.
func (s *Sandbox) startCluster(ctx context.Context, dir string, opts Options, progress io.Writer) (poolIP string, err error) {
	config := opts.everyCluster(dir)
	config.Progress, config.MetalLB, config.RealNodeImages = progress, opts.MetalLB != "", opts.RealNodeImages
	if opts.MetalLB != poolAuto && opts.MetalLB != poolNone {
		config.MetalLBPool = opts.MetalLB
	}
	if s.Cluster, err = cluster.Start(ctx, config); err != nil {
		return "", err
	}
	if prefix, err := netip.ParsePrefix(config.MetalLBPool); err == nil {
		return prefix.Masked().Addr().String(), nil
	}
	if first, _, isRange := strings.Cut(config.MetalLBPool, "-"); isRange {
		return first, nil
	}
	poolIP = s.Cluster.Network.LoadBalancers.Addr().Next().String()
	if opts.MetalLB == poolAuto {
		err = s.Cluster.SetMetalLBPool(ctx, poolIP+"/32")
	}
	return poolIP, err
}

// Stop ends the model and then the clusters. It runs no hook.
func (s *Sandbox) Stop() {
	s.cancel()
	if s.Model != nil {
		s.Model.Close()
	}
	for _, c := range append(s.members, s.Cluster) {
		if c != nil {
			c.Stop()
		}
	}
}

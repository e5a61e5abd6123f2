package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/klog/v2"

	"github.com/lintel/lintel/internal/standin/cluster/realnode"
	"github.com/lintel/lintel/internal/standin/sandbox"
	"github.com/lintel/lintel/internal/standin/sandbox/daemon"
	"github.com/lintel/lintel/internal/standin/sim"
)

// optionFlags are the flags that up passes on to serve.
func optionFlags(opts *sandbox.Options) *pflag.FlagSet {
	flags := pflag.NewFlagSet("sandbox", pflag.ContinueOnError)
	flags.StringVar(&opts.Model, "model", "lintel", "the name of the model and its namespace")
	flags.StringVar(&opts.JujuVersion, "juju-version", sim.Juju36, "the version of Juju to simulate")
	flags.StringVar(&opts.MetalLB, "metallb", "", "run MetalLB with a loopback `RANGE`, with one address (auto), or with no pool (none)")
	flags.BoolVar(&opts.IstioCRDs, "istio-crds", false, "install Istio's CRDs, without its control plane")
	flags.StringVar(&opts.GatewayAPI, "gateway-api", "", "install the CRDs of Gateway API `RELEASE` 1.6 or 1.4, and run Traefik as their controller")
	flags.BoolVar(&opts.IngressController, "ingress-controller", false, "run Traefik as an ingress controller that publishes no status")
	flags.IntVar(&opts.Members, "members", 0, "start `N` further clusters, named member-1 to member-N")
	flags.DurationVar(&opts.VolumeSyncPeriod, "volume-sync", time.Minute, "how late a running Pod sees a changed ConfigMap or Secret")
	// This is for make test-node, and is no promise to users.
	flags.StringVar(&opts.RealNodeImages, "real-node", "", "run a real node, as root, with the images in the `ARCHIVE` at this absolute path")
	flags.Lookup("real-node").Hidden = true
	return flags
}

func (in *invocation) up() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "up",
		Short: "Start the sandbox",
		Long: `Start etcd, kube-apiserver and kube-controller-manager on loopback, with a
stand-in node and an empty, simulated Juju model. Programs that are not on PATH
are installed into the user's cache. Ctrl-C stops whatever has started.`,
		Example: "  lintel sandbox up\n  lintel sandbox up --metallb 127.64.0.8/29 --juju-version 4.0.0",
		Args:    cobra.NoArgs,
	}
	var opts sandbox.Options
	shared := optionFlags(&opts)
	cmd.Flags().AddFlagSet(shared)
	foreground := cmd.Flags().Bool("foreground", false, "stay attached, and stop the sandbox on Ctrl-C")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := opts.Validate(); err != nil {
			return err
		}
		dir, err := daemon.Locate(in.dirFlag)
		if err != nil {
			return err
		}
		flags := []string{"--dir", string(dir)}
		shared.VisitAll(func(f *pflag.Flag) { flags = append(flags, "--"+f.Name+"="+f.Value.String()) })
		if *foreground {
			return dir.Supervise(cmd.Context(), append([]string{"sandbox", "serve"}, flags...))
		}
		return dir.Detach(cmd.Context(), append([]string{"sandbox", "up", "--foreground"}, flags...), cmd.OutOrStdout())
	}
	return cmd
}

// serve is the sandbox's server, which up runs.
func (in *invocation) serve() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Hidden: true, Args: cobra.NoArgs}
	var opts sandbox.Options
	cmd.Flags().AddFlagSet(optionFlags(&opts))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir := daemon.Dir(in.dirFlag)
		// With a real node, the server only isolates a second server, which does the work.
		if !realnode.Inside() {
			if err := dir.Adopt(); err != nil {
				return err
			}
			if opts.RealNodeImages != "" {
				return sandbox.Isolate(cmd.Context(), dir.Run(), cmd.OutOrStdout())
			}
		}
		// Losing the reader of our output must not cut an orderly stop short.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		if err := logTo(filepath.Join(dir.Kept(), "logs", "lintel.log")); err != nil {
			return err
		}
		box, err := sandbox.Start(cmd.Context(), dir.Run(), dir.Kept(), opts, cmd.OutOrStdout())
		if err != nil {
			return err
		}
		defer box.Stop()
		box.Env[daemon.Variable] = string(dir)
		err = dir.Serve(cmd.Context(), func(ctx context.Context, request daemon.Request, stdout, stderr io.Writer) int {
			return (&invocation{Request: request, sandbox: box}).execute(ctx, stdout, stderr)
		})
		if err != nil {
			return err
		}
		cmd.Printf("%s. To use juju and kubectl on it: eval \"$(lintel sandbox env%s)\"\n", daemon.Ready, dirHint(dir))
		<-cmd.Context().Done()
		return nil
	}
	return cmd
}

// dirHint is the flag that a later command needs to find dir, if any.
func dirHint(dir daemon.Dir) string {
	if usual, err := daemon.Locate(""); err == nil && usual == dir {
		return ""
	}
	return " --dir " + string(dir)
}

// logTo sends what the Kubernetes libraries log to a file.
func logTo(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("cannot open the server's log: %w", err)
	}
	log, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("cannot open the server's log: %w", err)
	}
	klog.SetSlogLogger(slog.New(slog.NewTextHandler(log, nil)))
	return nil
}

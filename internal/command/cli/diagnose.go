package cli

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/internal/command/diagnose"
	"github.com/lintel/lintel/status"
)

// verdictCodes leave out 1, which is the command's own failure, and 2, with which Go programs crash.
var verdictCodes = map[address.State]exitCode{address.Ready: 0, address.Waiting: 3, address.Blocked: 4}

type diagnoseFlags struct {
	kubeconfig, context, namespace, output string
	timeout                                time.Duration
}

func diagnoseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diagnose [service/NAME | ingress/NAME | gateway/NAME]",
		Short: "Explain why a Service, Ingress or Gateway has or lacks an address",
		Long: `Give the cause, the evidence and a remedy for a Service, an Ingress or a Gateway,
or with no name for all in the namespace that lack an address. It looks once,
only reads, and needs no Juju.

Exit codes: 0 ready, 3 waiting, 4 blocked, 1 bad usage or no diagnosis.`,
		Example: "  lintel diagnose service/web\n  lintel diagnose -n shop -o json",
	}
	var f diagnoseFlags
	cmd.Flags().StringVarP(&f.namespace, "namespace", "n", "", "the namespace (default the context's)")
	cmd.Flags().StringVar(&f.kubeconfig, "kubeconfig", "", "the kubeconfig file (default $KUBECONFIG, or ~/.kube/config)")
	cmd.Flags().StringVar(&f.context, "context", "", "the kubeconfig's context (default its current one)")
	cmd.Flags().StringVarP(&f.output, "output", "o", "text", "text or json")
	cmd.Flags().DurationVar(&f.timeout, "timeout", 10*time.Minute,
		"how long after its last change a Service or Gateway counts as waiting; at most 1m if no controller has claimed it")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("cannot read the flags: %w; see %s --help", err, cmd.CommandPath())
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		state, err := f.run(cmd, args)
		if charmed, ok := errors.AsType[*status.Error](err); ok {
			err = charmed.Cause // The status is a charm's, and promises a retry.
		}
		if err != nil {
			return errors.New(diagnose.Printable(err.Error())) // It may quote the server.
		}
		return verdictCodes[state]
	}
	return cmd
}

func (f diagnoseFlags) run(cmd *cobra.Command, args []string) (address.State, error) {
	target, err := diagnose.ParseTarget(args)
	switch {
	case err != nil:
		return 0, err
	case f.output != "text" && f.output != "json":
		return 0, fmt.Errorf("cannot print the format %q: use text or json", f.output)
	case f.timeout < 0:
		return 0, fmt.Errorf("cannot use the timeout %s: give 0 or more", f.timeout)
	}
	client, namespace, err := f.connect()
	if err != nil {
		return 0, err
	}
	report, err := diagnose.Run(cmd.Context(), client, diagnose.Request{Namespace: namespace, Target: target, Timeout: f.timeout})
	if err != nil {
		return 0, err
	}
	if f.output == "json" {
		return report.State, printJSON(cmd, report)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), report)
	return report.State, err
}

// connect finds the cluster and the namespace as kubectl does.
func (f diagnoseFlags) connect() (*kube.Client, string, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules, rules.WarnIfAllMissing = f.kubeconfig, nil, false
	overrides := &clientcmd.ConfigOverrides{CurrentContext: f.context}
	overrides.Context.Namespace = f.namespace
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, "", errors.New("cannot find a cluster: set KUBECONFIG, or pass --kubeconfig and --context")
	}
	if err != nil {
		return nil, "", fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	namespace, _, err := loader.Namespace()
	if err != nil {
		return nil, "", fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	if config.Proxy == nil {
		config.Proxy = http.ProxyFromEnvironment
	}
	client, err := kube.Connect(config)
	return client, namespace, err
}

package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/lintel/lintel/internal/standin/cluster/process"
	"github.com/lintel/lintel/internal/standin/programs"
)

// startControlPlane runs etcd and the API server, whose usual flags the given ones override.
//
// It does not use controller-runtime's envtest, which links every informer of client-go and so adds half to the time of a first build.
func (c *Cluster) startControlPlane(ctx context.Context, flags ...string) error {
	etcd, err := programs.Find(ctx, programs.Etcd, c.progress)
	if err != nil {
		return err
	}
	server, err := programs.Find(ctx, programs.APIServer, c.progress)
	if err != nil {
		return err
	}
	if err := c.makeCredentials(); err != nil {
		return fmt.Errorf("cannot make the API server's keys: %w", err)
	}
	c.AuditLog = filepath.Join(c.Dir, "audit.log")
	if err := errors.Join(os.WriteFile(c.AuditLog, nil, 0o600), os.WriteFile(c.auditPolicyPath(), []byte(auditPolicy), 0o600)); err != nil {
		return fmt.Errorf("cannot prepare the audit log: %w", err)
	}
	if err := c.runCommand(programs.Etcd, c.etcdCommand(etcd)); err != nil {
		return err
	}
	c.api = &apiServer{path: server, args: append(c.apiServerFlags(), flags...)}
	c.onStop(c.StopAPIServer)
	fmt.Fprintln(c.progress, "Starting", programs.APIServer)
	return c.StartAPIServer(ctx)
}

func (c *Cluster) auditPolicyPath() string { return c.dataPath("audit-policy.yaml") }

func (c *Cluster) etcdURL() string { return "http://" + c.Network.endpoint(etcdPort) }

func (c *Cluster) etcdCommand(path string) *exec.Cmd {
	peer := "http://" + c.Network.endpoint(etcdPeerPort)
	cmd := exec.Command(path, "--data-dir="+c.dataPath("etcd-data"),
		"--listen-client-urls="+c.etcdURL(), "--advertise-client-urls="+c.etcdURL(),
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	cmd.Env = []string{"ETCD_UNSAFE_NO_FSYNC=true"} // unlike the flag, this does not stop an etcd before 3.5
	return cmd
}

func (c *Cluster) apiServerFlags() []string {
	address := c.Network.ControlPlane.String()
	return []string{
		"--etcd-servers=" + c.etcdURL(),
		"--bind-address=" + address,
		"--advertise-address=" + address,
		"--secure-port=" + strconv.Itoa(apiPort),
		"--tls-cert-file=" + c.dataPath(serverCertFile),
		"--tls-private-key-file=" + c.dataPath(serverKeyFile),
		"--client-ca-file=" + c.dataPath(adminCertFile),
		"--service-account-issuer=" + c.Config.Host + "/",
		"--service-account-key-file=" + c.dataPath(tokenKeyFile),
		"--service-account-signing-key-file=" + c.dataPath(tokenKeyFile),
		"--authorization-mode=RBAC",
		"--allow-privileged=true",
		"--endpoint-reconciler-type=none",              // Endpoints may not hold a loopback address.
		"--kubelet-preferred-address-types=InternalIP", // Or kubectl logs would look a node's name up in DNS.
		"--service-cluster-ip-range=" + c.Network.Services.String(),
		"--enable-priority-and-fairness=false",
		"--profiling=false",
		"--audit-policy-file=" + c.auditPolicyPath(),
		"--audit-log-path=" + c.AuditLog,
		"--audit-log-maxsize=100000", // In megabytes: never rotate.
	}
}

// awaitAPI waits until the API server is ready and has made the default namespace and its own Service, or has exited.
func (c *Cluster) awaitAPI(ctx context.Context, server *process.Process) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-server.Done():
			cancel()
		case <-ctx.Done():
		}
	}()
	err := c.await(ctx, programs.APIServer, func(ctx context.Context) error {
		for _, path := range []string{"/readyz", "/api/v1/namespaces/default/services/kubernetes"} {
			if err := c.Client.CoreV1().RESTClient().Get().AbsPath(path).Do(ctx).Error(); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("%w%s", err, c.logTail(programs.Etcd))
	}
	return nil
}

// await repeats check until it passes, and blames program if it never does.
func (c *Cluster) await(ctx context.Context, program string, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		err := check(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("cannot get %s ready: %w%s", program, err, c.logTail(program))
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// logTail quotes the end of a program's log, as the file may be gone when the error is read.
func (c *Cluster) logTail(program string) string {
	content, err := os.ReadFile(c.logPath(program))
	if err != nil || len(content) == 0 {
		return ""
	}
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	return "\n" + program + " said:\n" + strings.Join(lines[max(0, len(lines)-10):], "\n")
}

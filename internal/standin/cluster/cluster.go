// Package cluster runs a Kubernetes cluster on loopback, without root.
//
// etcd, kube-apiserver, kube-controller-manager and MetalLB's controller are the
// real programs. The node is a stand-in: see package node. Any number of clusters
// can run at once, and no process of a cluster outlives the one that started it.
//
// As root, a cluster can have a real node instead: see [Isolate].
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// startTimeout bounds each wait for a program. It is long because a loaded machine is slow, not broken.
const startTimeout = 3 * time.Minute

// Options say which parts to run besides etcd and the API server.
type Options struct {
	// Dir takes the cluster's data and logs, and is kept after Stop. Data that an
	// earlier cluster left there is discarded. When empty, a temporary folder is used and removed.
	Dir string
	// Progress, if set, gets a line as each part starts.
	Progress io.Writer
	// NodePorts replaces the API server's range of node ports, as FIRST-LAST.
	NodePorts string
	// ControllerManager runs kube-controller-manager, which turns Deployments into
	// Pods, gives namespaces their default ServiceAccount and collects garbage.
	ControllerManager bool
	// Node runs the stand-in for scheduler, kubelet, kube-proxy and cluster DNS.
	// It implies ControllerManager.
	Node bool
	// RealNodeImages, if set, runs a real node in place of the stand-in, and is the path of an
	// archive with the images that it can run. The process must have been started by [Isolate].
	RealNodeImages string
	// VolumeSyncPeriod is how late the stand-in node updates a running Pod's volumes. The default is a minute.
	VolumeSyncPeriod time.Duration
	// MetalLB runs MetalLB's controller, with the pool MetalLBPool.
	MetalLB bool
	// MetalLBPool is a loopback range, as a CIDR or FIRST-LAST. When empty there
	// is no pool until [Cluster.SetMetalLBPool] makes one.
	MetalLBPool string
	// IstioCRDs installs Istio's CustomResourceDefinitions, and nothing that acts on them.
	IstioCRDs bool
	// IngressController runs Traefik for the IngressClass "traefik", on the node
	// ports 30080 and 30443. It publishes no status. It needs Node.
	IngressController bool
	// GatewayAPI is "1.4" or "1.6" to install the standard CRDs of that release of Gateway API.
	GatewayAPI string
	// GatewayController runs Traefik for the GatewayClass "traefik", behind a LoadBalancer Service whose
	// address it publishes. Its ports 8080 and 8443 lead to listeners on 8000 and 8443. It needs Node and GatewayAPI.
	GatewayController bool
}

// Cluster is a running cluster.
type Cluster struct {
	// Config connects as the user "admin", who may do anything, with no rate limit and no proxy.
	Config *rest.Config
	// Client is made from Config.
	Client kubernetes.Interface
	// Kubeconfig is the path of a file with Config's credentials inline.
	Kubeconfig string
	// AuditLog is the path of the API server's audit log. [ReadAudit] reads it.
	AuditLog string
	// Dir holds the files above, and each program's output under logs/.
	Dir string
	// Network is the cluster's addresses.
	Network Network

	progress io.Writer
	api      *apiServer
	cleanups []func()
	stopOnce sync.Once
}

// Start runs a cluster and returns when its API is ready. ctx bounds the start
// alone: the cluster then runs until [Cluster.Stop].
func Start(ctx context.Context, opts Options) (*Cluster, error) {
	c := &Cluster{progress: opts.Progress}
	if c.progress == nil {
		c.progress = io.Discard
	}
	if err := c.start(ctx, opts); err != nil {
		c.Stop()
		if ctx.Err() != nil {
			return nil, fmt.Errorf("cannot start the cluster: %w", ctx.Err())
		}
		return nil, err
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, opts Options) error {
	if opts.MetalLBPool != "" {
		if err := checkPool(opts.MetalLBPool); err != nil {
			return err
		}
	}
	if err := c.prepareDir(opts.Dir); err != nil {
		return fmt.Errorf("cannot prepare the cluster's folder: %w", err)
	}
	if opts.RealNodeImages != "" {
		return c.startWithRealNode(ctx, opts.RealNodeImages)
	}
	network, claim, err := claimNetwork()
	if err != nil {
		return err
	}
	c.Network = network
	c.onStop(func() { claim.Close() })

	if err := c.startControlPlane(ctx, "--service-node-port-range="+cmp.Or(opts.NodePorts, "30000-32767")); err != nil {
		return err
	}
	if opts.IstioCRDs {
		if err := c.installIstioCRDs(ctx); err != nil {
			return err
		}
	}
	if opts.GatewayAPI != "" {
		if err := c.InstallGatewayAPI(ctx, opts.GatewayAPI); err != nil {
			return err
		}
	}
	if opts.ControllerManager || opts.Node {
		if err := c.startControllerManager(ctx, "--controllers="+strings.Join(controllers, ",")); err != nil {
			return err
		}
	}
	if opts.Node {
		if err := c.startNode(ctx, opts.VolumeSyncPeriod); err != nil {
			return err
		}
	}
	if opts.IngressController {
		if err := c.startIngressController(ctx); err != nil {
			return err
		}
	}
	if opts.GatewayController {
		if err := c.startGatewayController(ctx); err != nil {
			return err
		}
	}
	if opts.MetalLB || opts.MetalLBPool != "" {
		return c.startMetalLB(ctx, opts.MetalLBPool)
	}
	return nil
}

// Stop ends every process and frees the addresses. It may be called more than once.
func (c *Cluster) Stop() {
	c.stopOnce.Do(func() {
		for _, cleanup := range slices.Backward(c.cleanups) {
			cleanup()
		}
	})
}

func (c *Cluster) onStop(cleanup func()) { c.cleanups = append(c.cleanups, cleanup) }

func (c *Cluster) prepareDir(dir string) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "lintel-cluster-"); err != nil {
			return err
		}
		c.onStop(func() { os.RemoveAll(dir) })
	}
	if c.Dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := os.RemoveAll(c.dataPath()); err != nil {
		return err
	}
	c.onStop(func() { os.RemoveAll(c.dataPath()) })
	if err := os.MkdirAll(c.dataPath(), 0o700); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Join(c.Dir, "logs"), 0o700)
}

// dataPath names a file that is of no use once the cluster has stopped.
func (c *Cluster) dataPath(elem ...string) string {
	return filepath.Join(c.Dir, "cluster-data", filepath.Join(elem...))
}

func (c *Cluster) logPath(program string) string {
	return filepath.Join(c.Dir, "logs", program+".log")
}

func (c *Cluster) kubeconfigPath() string { return filepath.Join(c.Dir, "kubeconfig") }

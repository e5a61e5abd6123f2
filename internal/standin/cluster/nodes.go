package cluster

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster/node"
	"github.com/lintel/lintel/internal/standin/programs"
)

// NodeName is the name of the node that [Options.Node] registers.
const NodeName = "sandbox"

const nodeProgram = "node"

// NodeSpec describes a further node.
type NodeSpec struct {
	Name string
	// Address is the node's InternalIP, which must be a loopback address of its own. See [Network.Node].
	Address netip.Addr
	Labels  map[string]string
	Taints  []corev1.Taint
}

func (c *Cluster) startNode(ctx context.Context, volumeSyncPeriod time.Duration) error {
	traefik, err := programs.Find(ctx, programs.Traefik, c.progress)
	if err != nil {
		return err
	}
	fmt.Fprintln(c.progress, "Starting the node")
	if err := os.MkdirAll(c.podLogDir(), 0o700); err != nil {
		return fmt.Errorf("cannot create the folder for Pod logs: %w", err)
	}
	log, err := os.Create(c.logPath(nodeProgram))
	if err != nil {
		return fmt.Errorf("cannot create the node's log: %w", err)
	}
	c.onStop(func() { log.Close() })
	standIn, err := node.Start(node.Config{
		API: c.Config, PodRange: c.Network.Pods, Dir: c.dataPath("pods"), LogDir: c.podLogDir(), Traefik: traefik,
		VolumeSyncPeriod: cmp.Or(volumeSyncPeriod, time.Minute),
		Log:              slog.New(slog.NewTextHandler(log, nil)),
	})
	if err != nil {
		return err
	}
	c.onStop(standIn.Stop)
	return c.AddNode(ctx, NodeSpec{Name: NodeName, Address: c.Network.Node})
}

// AddNode registers a node and waits until it is Ready. The cluster must have
// been started with [Options.Node]. Creating the same Node object with kubectl works as well.
func (c *Cluster) AddNode(ctx context.Context, spec NodeSpec) error {
	if !spec.Address.IsLoopback() {
		return fmt.Errorf("cannot add node %q at %s: give it a loopback address, such as %s", spec.Name, spec.Address, c.Network.Node.Next())
	}
	nodes := c.Client.CoreV1().Nodes()
	_, err := nodes.Create(ctx, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: spec.Name, Labels: spec.Labels},
		Spec:       corev1.NodeSpec{Taints: spec.Taints},
		Status: corev1.NodeStatus{Addresses: []corev1.NodeAddress{
			{Type: corev1.NodeInternalIP, Address: spec.Address.String()},
			{Type: corev1.NodeHostName, Address: spec.Name},
		}},
	}, metav1.CreateOptions{})
	if err != nil {
		return fmt.Errorf("cannot add node %q: %w", spec.Name, err)
	}
	return c.await(ctx, nodeProgram, func(ctx context.Context) error {
		registered, err := nodes.Get(ctx, spec.Name, metav1.GetOptions{})
		if err == nil && !node.Admitted(registered) {
			return fmt.Errorf("node %q is not Ready", spec.Name)
		}
		return err
	})
}

// PodLog returns the path of the file with a Pod's output. It outlasts the Pod.
func (c *Cluster) PodLog(namespace, pod string) string {
	return node.LogPath(c.podLogDir(), namespace, pod)
}

func (c *Cluster) podLogDir() string { return filepath.Join(c.Dir, "logs", "pods") }

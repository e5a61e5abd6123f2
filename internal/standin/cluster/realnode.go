package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/internal/standin/cluster/node"
	"github.com/lintel/lintel/internal/standin/cluster/realnode"
	"github.com/lintel/lintel/internal/standin/programs"
)

const dnsPort = 53

// Isolate runs this program again where it may start a cluster with [Options.RealNodeImages].
// It installs the cluster's programs first, as nothing can be downloaded from there. See [realnode.Isolate].
func Isolate(ctx context.Context, dir realnode.Dir, progress io.Writer) error {
	if os.Geteuid() != 0 {
		return errors.New("cannot run a real node: it needs root, to make namespaces and cgroups")
	}
	for _, program := range []string{programs.Etcd, programs.APIServer, programs.ControllerManager, programs.Scheduler, programs.Kubectl} {
		if _, err := programs.Find(ctx, program, progress); err != nil {
			return err
		}
	}
	if _, err := programs.FindNode(ctx, progress); err != nil {
		return err
	}
	return realnode.Isolate(ctx, dir)
}

// startWithRealNode runs a cluster that has no stand-in, and every controller.
func (c *Cluster) startWithRealNode(ctx context.Context, images string) error {
	c.Network = Network{ControlPlane: realnode.Address, Node: realnode.Address, Services: realnode.Services, Pods: realnode.Pods}
	found, err := programs.FindNode(ctx, c.progress)
	if err != nil {
		return err
	}
	commands, err := realnode.Prepare(found, c.kubeconfigPath())
	if err != nil {
		return err
	}
	if err := c.startContainerd(ctx, commands, realnode.Base(found), images); err != nil {
		return err
	}
	// Pods reach the API server by its Service, which therefore needs endpoints.
	if err := c.startControlPlane(ctx, "--endpoint-reconciler-type=lease"); err != nil {
		return err
	}
	if err := c.run(ctx, programs.Scheduler, "--kubeconfig="+c.Kubeconfig, "--leader-elect=false", "--secure-port=0"); err != nil {
		return err
	}
	for _, cmd := range []*exec.Cmd{commands.Kubelet(), commands.KubeProxy(), commands.CoreDNS()} {
		if err := c.runCommand(filepath.Base(cmd.Path), cmd); err != nil {
			return err
		}
	}
	if err := c.startControllerManager(ctx, "--service-account-private-key-file="+c.dataPath(tokenKeyFile)); err != nil {
		return err
	}
	if err := c.createDNSService(ctx); err != nil {
		return fmt.Errorf("cannot create the Service kube-dns: %w", err)
	}
	return c.awaitRealNode(ctx)
}

func (c *Cluster) startContainerd(ctx context.Context, commands *realnode.Commands, base realnode.Image, images string) error {
	registry, err := net.Listen("tcp", realnode.Registry)
	if err != nil {
		return fmt.Errorf("cannot start the empty registry: %w", err)
	}
	c.onStop(func() { registry.Close() })
	go func() { _ = http.Serve(registry, http.NotFoundHandler()) }() // It ends only by being closed.

	if err := c.runCommand("containerd", commands.Containerd()); err != nil {
		return err
	}
	baseArchive := c.dataPath("base-image.tar")
	if err := realnode.WriteImages(baseArchive, base); err != nil {
		return err
	}
	if err := c.await(ctx, "containerd", func(ctx context.Context) error { return commands.Ctr(ctx, "version") }); err != nil {
		return err
	}
	return errors.Join(commands.Ctr(ctx, "images", "import", baseArchive), commands.Ctr(ctx, "images", "import", images))
}

// createDNSService leads the address that Pods ask for names to CoreDNS, which runs on the node.
func (c *Cluster) createDNSService(ctx context.Context) error {
	meta := metav1.ObjectMeta{Name: "kube-dns", Labels: map[string]string{discoveryv1.LabelServiceName: "kube-dns"}}
	service := &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{ClusterIP: realnode.DNS.String()}}
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta: meta, AddressType: discoveryv1.AddressTypeIPv4,
		Endpoints: []discoveryv1.Endpoint{{Addresses: []string{realnode.Address.String()}}},
	}
	for name, protocol := range map[string]corev1.Protocol{"dns": corev1.ProtocolUDP, "dns-tcp": corev1.ProtocolTCP} {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: name, Protocol: protocol, Port: dnsPort})
		slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: &name, Protocol: &protocol, Port: new(int32(dnsPort))})
	}
	_, serviceErr := c.Client.CoreV1().Services(metav1.NamespaceSystem).Create(ctx, service, metav1.CreateOptions{})
	_, sliceErr := c.Client.DiscoveryV1().EndpointSlices(metav1.NamespaceSystem).Create(ctx, slice, metav1.CreateOptions{})
	return errors.Join(serviceErr, sliceErr)
}

// awaitRealNode waits until the node takes Pods, and a name resolves through kube-proxy and CoreDNS.
func (c *Cluster) awaitRealNode(ctx context.Context) error {
	err := c.await(ctx, "kubelet", func(ctx context.Context) error {
		registered, err := c.Client.CoreV1().Nodes().Get(ctx, realnode.Name, metav1.GetOptions{})
		if err == nil && !node.Admitted(registered) {
			return errors.New("the node is not Ready")
		}
		return err
	})
	if err != nil {
		return err
	}
	resolver := net.Resolver{PreferGo: true, Dial: func(ctx context.Context, _, _ string) (net.Conn, error) {
		dialer := net.Dialer{Timeout: time.Second}
		return dialer.DialContext(ctx, "tcp", netip.AddrPortFrom(realnode.DNS, dnsPort).String())
	}}
	return c.await(ctx, "kube-proxy", func(ctx context.Context) error {
		_, err := resolver.LookupHost(ctx, "kubernetes.default.svc.cluster.local.")
		return err
	})
}

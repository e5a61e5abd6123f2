package cluster

import (
	"context"
	"fmt"
	"net/netip"
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/lintel/lintel/internal/standin/programs"
)

const (
	metalLBNamespace = "metallb-system"
	metalLBPoolName  = "sandbox"
)

var poolResource = schema.GroupVersionResource{Group: "metallb.io", Version: "v1beta1", Resource: "ipaddresspools"}

func (c *Cluster) startMetalLB(ctx context.Context, pool string) error {
	module, err := programs.ModuleDir(ctx, programs.MetalLB, "go.universe.tf/metallb")
	if err != nil {
		return err
	}
	err = c.installCRDs(ctx, filepath.Join(module, "config", "crd", "bases", "*.yaml"))
	if err != nil {
		return err
	}
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: metalLBNamespace}}
	if _, err := c.Client.CoreV1().Namespaces().Create(ctx, namespace, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("cannot create MetalLB's namespace: %w", err)
	}
	if pool != "" {
		if err := c.SetMetalLBPool(ctx, pool); err != nil {
			return err
		}
	}
	// Any valid metrics port would be bound on every interface.
	return c.run(ctx, programs.MetalLB, "-namespace", metalLBNamespace, "-webhook-mode", "disabled", "-port", "-1")
}

// SetMetalLBPool makes or changes the IPAddressPool "sandbox" in metallb-system.
// addresses is a loopback range, as a CIDR or FIRST-LAST.
func (c *Cluster) SetMetalLBPool(ctx context.Context, addresses string) error {
	if err := checkPool(addresses); err != nil {
		return err
	}
	client, err := dynamic.NewForConfig(c.Config)
	if err != nil {
		return fmt.Errorf("cannot connect to the API server: %w", err)
	}
	pool := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": poolResource.GroupVersion().String(),
		"kind":       "IPAddressPool",
		"metadata":   map[string]any{"name": metalLBPoolName},
		"spec":       map[string]any{"addresses": []any{addresses}},
	}}
	_, err = client.Resource(poolResource).Namespace(metalLBNamespace).
		Apply(ctx, metalLBPoolName, pool, metav1.ApplyOptions{FieldManager: "lintel-sandbox", Force: true})
	if err != nil {
		return fmt.Errorf("cannot set MetalLB's pool: %w", err)
	}
	return nil
}

func checkPool(addresses string) error {
	if prefix, err := netip.ParsePrefix(addresses); err == nil && prefix.Masked().Addr().IsLoopback() && prefix.Bits() >= 8 {
		return nil
	}
	from, to, _ := strings.Cut(addresses, "-")
	first, firstErr := netip.ParseAddr(from)
	last, lastErr := netip.ParseAddr(to)
	if firstErr == nil && lastErr == nil && first.IsLoopback() && last.IsLoopback() && !last.Less(first) {
		return nil
	}
	return fmt.Errorf("cannot use %q as MetalLB's pool: give a loopback range, "+
		"such as 127.64.0.8/29 or 127.64.0.1-127.64.0.5", addresses)
}

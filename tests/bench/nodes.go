package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// nodesRow is the outcome for a NodePort Service and one number of nodes.
type nodesRow struct {
	row
	nodes int
	// woken means that a new label on the published node or on another has woken the unit.
	woken bool
	// moved is the hook after the node whose address was published has gone.
	moved sample
}

func nodePath(i int) string { return fmt.Sprintf("/api/v1/nodes/node-%04d", i) }

func (all *results) measureNodes(ctx context.Context, g *gateway, repeats int) (err error) {
	first, next := 0, 0
	addNodes := func(n int) (err error) {
		for ; next < first+n && err == nil; next++ {
			_, err = g.cluster.Client.CoreV1().Nodes().Create(ctx, newNode(next), metav1.CreateOptions{})
		}
		return err
	}
	for _, nodes := range []int{1, 1000} {
		r := nodesRow{nodes: nodes}
		if err := addNodes(nodes); err != nil {
			return err
		}
		if r.row, err = g.measureSettled(ctx, 10, repeats); err != nil {
			return err
		}
		pid, _, err := g.awaitWake(5*time.Second, func() (err error) {
			for _, i := range []int{first, next - 1} {
				if err == nil {
					err = g.controllers.Patch(ctx, nodePath(i), fmt.Sprintf(`{"metadata": {"labels": {"team": "of-%d"}}}`, nodes))
				}
			}
			return err
		})
		if r.woken = pid != ""; err != nil {
			return err
		}
		first++
		pid, _, err = g.awaitWake(time.Minute, func() error { return errors.Join(g.controllers.Delete(ctx, nodePath(first-1)), addNodes(nodes)) })
		if pid == "" {
			return errors.Join(errors.New("cannot measure waking: the loss of the published node woke nothing"), err)
		}
		if r.moved, err = g.hook(ctx); err != nil {
			return err
		}
		all.nodes = append(all.nodes, r)
	}
	return nil
}

// newNode returns a ready one of about 8 KB, most of which is its list of images, as on a node that has run for a while.
func newNode(i int) *corev1.Node {
	name, size := fmt.Sprintf("node-%04d", i), corev1.ResourceList{"cpu": resource.MustParse("16"), "memory": resource.MustParse("64Gi"), "pods": resource.MustParse("110")}
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelTopologyZone: "a"}},
		Status: corev1.NodeStatus{
			Capacity: size, Allocatable: size,
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: fmt.Sprintf("198.18.%d.%d", i/250, 1+i%250)}, {Type: corev1.NodeHostName, Address: name}},
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady"}},
		},
	}
	for image := range 40 {
		repository := fmt.Sprint("registry.example.com/team/image-", image)
		node.Status.Images = append(node.Status.Images, corev1.ContainerImage{
			Names: []string{repository + "@sha256:" + strings.Repeat("0", 64), repository + ":1.0"}, SizeBytes: 1e8,
		})
	}
	return node
}

package address

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/lintel/lintel/charm/kube"
)

// Gather is [Gather] for a diagnosis that gets this Memory. For as long as the node whose address was
// published takes traffic, it reads no other, so [Result.Addresses] then holds only that node's.
func (m Memory) Gather(ctx context.Context, c *kube.Client, svc *corev1.Service) (Facts, error) {
	g := newGatherer(c, svc)
	if svc != nil && m.UID == string(svc.UID) {
		g.last = m
	}
	g.forDiagnosis(ctx)
	return g.Facts, g.err
}

// GatherIngress is to [GatherIngress] what [Memory.Gather] is to [Gather].
func (m Memory) GatherIngress(ctx context.Context, c *kube.Client, ing *networkingv1.Ingress) (IngressFacts, error) {
	if ing == nil || m.UID != string(ing.UID) {
		m = Memory{}
	}
	return gatherIngress(ctx, c, ing, m)
}

func (g *gatherer) forNodePort(ctx context.Context) {
	if isLocal(g.Service) {
		g.readPods(ctx)
	}
	g.readPublishedNode(ctx)
	g.readNodes(ctx)
	if g.refused(nodes) {
		g.readPods(ctx)
	}
}

// readPublishedNode lets that node stand for all if [choose] would keep its address, whatever the others are like.
func (g *gatherer) readPublishedNode(ctx context.Context) {
	if g.last.Node == "" || g.err != nil || g.found(nodes) {
		return
	}
	one := newGatherer(g.client, g.Service.DeepCopy())
	one.Service.Spec.Type, one.Pods = corev1.ServiceTypeNodePort, g.Pods
	list(ctx, one, nodes, &one.Nodes, nodeQuery(g.last.Node))
	isPublished := func(c candidate) bool { return c.text == g.last.Address }
	if g.err = one.err; len(one.Nodes) == 1 && !isExcluded(one.Nodes[0]) && slices.ContainsFunc(candidates(one.Facts), isPublished) {
		g.Nodes, g.outcomes[nodes] = one.Nodes, listed
	}
}

func (g *gatherer) readNodes(ctx context.Context) { list(ctx, g, nodes, &g.Nodes, nodeQuery("")) }

func nodeQuery(name string) kube.Query {
	return kube.Query{Kind: kube.Node, Name: name, WatchedLabel: excludeNode}
}

// nodeAt returns the name of a ready node that has the address, or "".
func (f Facts) nodeAt(address string) string {
	isIt := func(a corev1.NodeAddress) bool {
		c, ok := parseIP(a.Address)
		return ok && c.text == address
	}
	for _, node := range f.Nodes {
		if nodeReady(node) && slices.ContainsFunc(node.Status.Addresses, isIt) {
			return node.Name
		}
	}
	return ""
}

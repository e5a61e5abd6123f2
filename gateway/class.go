package gateway

import (
	"context"
	"fmt"
	"slices"
	"time"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// What the ingress backend does in place of keeping a Service.

const noClass status.Reason = "NoIngressClass"

// chooseClass updates the IngressClass in use. If it fails, the last one stands.
func (s site) chooseClass(ctx context.Context, name string, inUse *string) error {
	classes, err := kube.List[networkingv1.IngressClass](ctx, s.kube, kube.Query{Kind: kube.IngressClass})
	if err != nil {
		return err
	}
	class, problem := address.ChooseClass(classes, name)
	if class == nil {
		return status.Blocked("set class-name: " + problem).Because(noClass).Err()
	}
	*inUse = class.Name
	return nil
}

// ingress returns the Ingress in the model's namespace, or nil.
func (s site) ingress(ctx context.Context, name string) (*networkingv1.Ingress, error) {
	all, err := kube.Members[networkingv1.Ingress](ctx, s.kube, ingressSet, kube.Ingress)
	if at := slices.IndexFunc(all, func(i networkingv1.Ingress) bool { return i.Namespace == s.namespace && i.Name == name }); at >= 0 {
		return &all[at], nil
	}
	return nil, err
}

// ingressStatus judges the address of an Ingress. Many controllers never
// publish one and route all the same, so its absence alone is no problem.
func ingressStatus(result address.Result) status.Status {
	if result.State == address.Blocked {
		return status.Blocked("the Ingress needs attention: " + result.Summary).Because(status.Reason(result.Cause))
	}
	return status.Status{}
}

// withoutURL is the status while no address is known. That matters only if a
// related charm, named by needy, is waiting to be told its URL.
func (g *gateway) withoutURL(u *charm.Unit, serving, needy string) status.Status {
	if needy == "" {
		return status.Active(fmt.Sprintf("%s through class %s; set external-hostname to publish its address", serving, g.record.Class))
	}
	if g.record.Unpublished.IsZero() {
		g.record.Unpublished = u.Now().UTC().Truncate(time.Second)
	}
	if left := g.record.Unpublished.Add(min(time.Minute, g.options.AddressTimeout)).Sub(u.Now()); left > 0 {
		u.WakeAfter(left)
		return status.Waiting("waiting for the Ingress's address, for " + needy).Because(noURL)
	}
	return status.Blocked(fmt.Sprintf("no address available; set external-hostname (%s needs a URL)", needy)).Because(noURL)
}

const noURL status.Reason = "NoURL"

func usesIngress(o spec.Options) bool { return o.Backend == spec.Ingress }

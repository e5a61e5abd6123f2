// Package diagnose explains the addresses of a namespace's Services, Ingresses and Gateways
// to someone at a terminal. It only reads, and keeps nothing between runs.
package diagnose

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
)

// Request is one look at a namespace.
type Request struct {
	Namespace string
	Target    Target
	// Timeout is how long after its last change a Service or Gateway without an address counts as waiting.
	Timeout time.Duration
}

// Report is what was found.
type Report struct {
	Namespace string `json:"namespace"`
	// State is the worst of the items', or Ready if there are none.
	State address.State `json:"state"`
	Items []Item        `json:"items"`
	// Skipped holds the kinds that were not asked for by name, and may not be listed.
	Skipped []string `json:"skipped,omitempty"`
}

// Item is the verdict on one object.
type Item struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
	address.Result
	// BlockedAt is when waiting will turn into blocked, if it ever will.
	BlockedAt time.Time `json:"blockedAt,omitzero"`
}

// Run diagnoses the named object, or else all that lack an address of their own.
func Run(ctx context.Context, c *kube.Client, req Request) (Report, error) {
	if len(validation.IsDNS1123Label(req.Namespace)) > 0 {
		return Report{}, fmt.Errorf("cannot use the namespace %q: a name is made of lower-case letters, digits and hyphens", req.Namespace)
	}
	report := Report{Namespace: req.Namespace, Items: []Item{}}
	if req.Target.includes(kindService) {
		if err := report.addServices(ctx, c, req); err != nil {
			return Report{}, err
		}
	}
	if req.Target.includes(kindIngress) {
		if err := report.addIngresses(ctx, c, req); err != nil {
			return Report{}, err
		}
	}
	if req.Target.includes(kindGateway) {
		if err := report.addGateways(ctx, c, req); err != nil {
			return Report{}, err
		}
	}
	if len(report.Items) == 0 {
		return report, checkNothingFound(ctx, c, req)
	}
	return report, nil
}

func (r *Report) addServices(ctx context.Context, c *kube.Client, req Request) error {
	services, err := kube.List[corev1.Service](ctx, c, kube.Query{Kind: kube.Service, Namespace: req.Namespace, Name: req.Target.name})
	if err != nil {
		return err
	}
	for _, svc := range services {
		named := req.Target.name != ""
		if !named && svc.Spec.Type != corev1.ServiceTypeLoadBalancer && svc.Spec.Type != corev1.ServiceTypeNodePort {
			continue // The API server gives it an address, unless it is headless on purpose.
		}
		facts, err := address.GatherAll(ctx, c, &svc)
		if err != nil {
			return err
		}
		result := address.Diagnose(facts, address.Options{Now: time.Now(), Timeout: req.Timeout, Since: address.LastChange(&svc)})
		result.Remedies = append(result.Remedies, typeRemedies(&svc)...)
		if named || result.State != address.Ready {
			r.add(kindService, svc.Name, result)
		}
	}
	return nil
}

func (r *Report) addIngresses(ctx context.Context, c *kube.Client, req Request) error {
	ingresses, err := kube.List[networkingv1.Ingress](ctx, c, kube.Query{Kind: kube.Ingress, Namespace: req.Namespace, Name: req.Target.name})
	if err != nil {
		return err
	}
	for _, ing := range ingresses {
		facts, err := address.GatherIngress(ctx, c, &ing)
		if err != nil {
			return err
		}
		result := address.DiagnoseIngress(facts, address.Options{Now: time.Now(), Timeout: req.Timeout})
		if req.Target.name != "" || result.State != address.Ready || len(ing.Status.LoadBalancer.Ingress) == 0 {
			r.add(kindIngress, ing.Name, result)
		}
	}
	return nil
}

var gatewayKind = kube.Kind{APIVersion: "gateway.networking.k8s.io/v1", Name: "Gateway", Resource: "gateways"}

func (r *Report) addGateways(ctx context.Context, c *kube.Client, req Request) error {
	gateways, err := kube.List[gatewayv1.Gateway](ctx, c, kube.Query{Kind: gatewayKind, Namespace: req.Namespace, Name: req.Target.name})
	switch asked := req.Target.kind != ""; {
	case errors.Is(err, kube.ErrNoKind) && asked:
		return errors.New("cannot diagnose a Gateway, as the cluster has no Gateway API: install its CRDs and a controller")
	case errors.Is(err, kube.ErrForbidden) && !asked:
		r.Skipped = append(r.Skipped, kindGateway) // few roles cover them, and a cluster without the CRDs refuses too
	case err != nil && !errors.Is(err, kube.ErrNoKind):
		return err
	}
	for _, gateway := range gateways {
		facts, err := address.GatherGateway(ctx, c, &gateway)
		if svc := facts.Controller.Service; err == nil && svc != nil {
			facts.Controller, err = address.GatherAll(ctx, c, svc)
		}
		if err != nil {
			return err
		}
		result := address.DiagnoseGateway(facts, address.Options{Now: time.Now(), Timeout: req.Timeout})
		if req.Target.name != "" || result.State != address.Ready {
			r.add(kindGateway, gateway.Name, result)
		}
	}
	return nil
}

func (r *Report) add(kind, name string, result address.Result) {
	item := Item{Kind: kind, Name: name, Result: result}
	if result.Recheck > 0 {
		item.BlockedAt = time.Now().Add(result.Recheck).UTC().Round(time.Second)
	}
	item.Recheck, item.Memory = 0, address.Memory{}
	r.Items, r.State = append(r.Items, item), max(r.State, result.State)
}

// checkNothingFound keeps a misspelt name from passing for good health.
func checkNothingFound(ctx context.Context, c *kube.Client, req Request) error {
	if t := req.Target; t.name != "" {
		return fmt.Errorf("cannot find the %s %q in the namespace %q: check the name, or give another namespace with -n", t.kind, t.name, req.Namespace)
	}
	namespace, err := kube.Get[corev1.Namespace](ctx, c, kube.Namespace, "", req.Namespace)
	switch {
	case errors.Is(err, kube.ErrForbidden):
		return nil
	case err == nil && namespace == nil:
		return fmt.Errorf("cannot find the namespace %q: list those that exist with kubectl get namespaces", req.Namespace)
	}
	return err
}

package controlplane

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
)

var (
	crdKind                = clusterKind("apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions")
	clusterRoleKind        = clusterKind("rbac.authorization.k8s.io/v1", "ClusterRole", "clusterroles")
	clusterRoleBindingKind = clusterKind("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "clusterrolebindings")
	injectorKind           = clusterKind("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "mutatingwebhookconfigurations")
	validatorKind          = clusterKind("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "validatingwebhookconfigurations")
	daemonSetKind          = kube.Kind{APIVersion: "apps/v1", Name: "DaemonSet", Resource: "daemonsets"}
	autoscalerKind         = kube.Kind{APIVersion: "autoscaling/v2", Name: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers"}
)

func clusterKind(apiVersion, name, resource string) kube.Kind {
	return kube.Kind{APIVersion: apiVersion, Name: name, Resource: resource, ClusterScoped: true}
}

// The names of the sets are on the objects and must not change.
var (
	// crdSet is never pruned.
	crdSet      = kube.Set{Name: "istio-crds", Kinds: []kube.Kind{crdKind}, Retain: true}
	manifestSet = kube.Set{Name: "istio-manifest", Kinds: []kube.Kind{kube.Secret}}
	// istiodSet is pruned from its last kind back, so the webhooks are deleted before istiod.
	istiodSet = kube.Set{Name: "istiod", Kinds: []kube.Kind{
		kube.ServiceAccount, clusterRoleKind, clusterRoleBindingKind, kube.Role, kube.RoleBinding, kube.ConfigMap, kube.Service,
		kube.PodDisruptionBudget, autoscalerKind, daemonSetKind, kube.Deployment, injectorKind, validatorKind,
	}}
	allKinds = slices.Concat(crdSet.Kinds, istiodSet.Kinds)
)

func withRetain(set kube.Set, retain bool) kube.Set {
	set.Retain = retain
	return set
}

// install makes the cluster match m, whether it is new or stored.
func install(ctx context.Context, u *charm.Unit, c *kube.Client, m *manifest, retain bool, state *State, save func() error) error {
	if !state.Installed {
		state.Installed = true
		if err := save(); err != nil {
			state.Installed = false
			return err
		}
	}
	if err := c.Sync(ctx, withRetain(manifestSet, retain), m.secret(u.App)); err != nil {
		return err
	}
	validators, err := kube.Members[liveObject](ctx, c, istiodSet, validatorKind)
	if err != nil {
		return err
	}
	var rest []kube.Object
	for _, content := range m.Objects {
		object := &unstructured.Unstructured{Object: content}
		switch object.GetKind() {
		case crdKind.Name:
			if err := c.Apply(ctx, crdSet, object); err != nil && !errors.Is(err, kube.ErrNotOwned) {
				return err
			}
			continue
		case validatorKind.Name:
			keepFailurePolicy(object, validators)
		}
		rest = append(rest, object)
	}
	if err := c.Apply(ctx, withRetain(istiodSet, retain), rest...); err != nil {
		return err
	}
	state.Namespace, state.Version = u.Model, m.Istioctl.Version
	return c.Prune(ctx, istiodSet, rest...)
}

// keepFailurePolicy declares the policy that each webhook has now. They start at
// Ignore, and istiod changes them to Fail once it answers. Leaving the field out
// would not do: the API server's default is Fail.
func keepFailurePolicy(wanted *unstructured.Unstructured, live []liveObject) {
	at := slices.IndexFunc(live, func(v liveObject) bool { return v.Metadata.Name == wanted.GetName() })
	if at < 0 {
		return
	}
	items, _ := wanted.Object["webhooks"].([]any)
	for _, now := range live[at].Webhooks {
		for _, item := range items {
			if entry, ok := item.(map[string]any); ok && entry["name"] == now.Name {
				entry["failurePolicy"] = now.FailurePolicy
			}
		}
	}
}

package controlplane

import (
	"context"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
)

const componentLabel = "operator.istio.io/component"

// installSelectors find what istioctl install made, except gateways. It does not
// give every object a component.
var installSelectors = []string{componentLabel + " in (Base,Pilot,Cni)", "app.kubernetes.io/part-of=istio,!" + componentLabel}

// installManagers are the field managers under which istioctl writes.
var installManagers = []string{"istio-operator", "istioctl"}

// Adopt takes over the istiod that istioctl install, as istio-pilot runs it, has
// put in the model. From then on [Ensure] manages it once an istioctl is attached,
// and [Remove] deletes it. Any other istiod is left alone. So is one whose version
// is unknown and not given by o.Tag, because no upgrade from it could be checked.
func Adopt(ctx context.Context, u *charm.Unit, c *kube.Client, o Options, state *State) error {
	service, err := kube.Get[corev1.Service](ctx, c, kube.Service, u.Model, istiodName)
	if err != nil || service == nil || service.Labels[componentLabel] != "Pilot" || !adoptable(service.ObjectMeta) {
		return err
	}
	deployment, err := kube.Get[appsv1.Deployment](ctx, c, kube.Deployment, u.Model, istiodName)
	if err != nil {
		return err
	}
	version := versionOf(service, deployment)
	if version == "" && releasePattern().MatchString(o.Tag) {
		version = o.Tag
	}
	if version == "" {
		u.Log.Warn("istiod is not adopted, as its version is unknown; set global-tag in image-configuration to it, and adopt again")
		return nil
	}
	objects, err := findInstall(ctx, c, u.Model)
	if err != nil {
		return err
	}
	for _, object := range objects {
		if err := object.adopt(ctx, c); err != nil {
			return err
		}
	}
	state.Installed, state.Namespace, state.Version = true, u.Model, version
	return nil
}

// adoptable rules out what is Helm's, or belongs to another revision of Istio.
func adoptable(object metav1.ObjectMeta) bool {
	revision := object.Labels["istio.io/rev"]
	return object.Annotations["meta.helm.sh/release-name"] == "" && (revision == "" || revision == "default")
}

// liveObject is an object in the cluster, with only the fields that this package reads.
type liveObject struct {
	kind     kube.Kind
	Metadata metav1.ObjectMeta
	Subjects []rbacv1.Subject
	RoleRef  rbacv1.RoleRef
	Webhooks []webhook
}

// webhook is one entry of a webhook configuration of either kind.
type webhook struct {
	Name, FailurePolicy string
	ClientConfig        struct{ Service struct{ Namespace string } }
}

func (o liveObject) adopt(ctx context.Context, c *kube.Client) error {
	if o.kind != crdKind {
		return c.Adopt(ctx, istiodSet, o.kind, o.Metadata.Namespace, o.Metadata.Name, installManagers...)
	}
	err := c.Adopt(ctx, crdSet, crdKind, "", o.Metadata.Name, installManagers...)
	if errors.Is(err, kube.ErrNotOwned) {
		return nil
	}
	if err != nil {
		return err
	}
	return c.Retain(ctx, crdKind, "", o.Metadata.Name)
}

// retainAdopted stops Juju from deleting an adopted istiod with the application, when there is
// no manifest to apply.
func retainAdopted(ctx context.Context, c *kube.Client) error {
	for _, kind := range istiodSet.Kinds {
		members, err := kube.Members[metav1.PartialObjectMetadata](ctx, c, istiodSet, kind)
		if err != nil {
			return err
		}
		for _, object := range members {
			if err := c.Retain(ctx, kind, object.Namespace, object.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// refersTo reports whether a binding has a subject, or a webhook a Service, in the model.
func (o liveObject) refersTo(model string) bool {
	return slices.ContainsFunc(o.Subjects, func(s rbacv1.Subject) bool { return s.Namespace == model }) ||
		slices.ContainsFunc(o.Webhooks, func(w webhook) bool { return w.ClientConfig.Service.Namespace == model })
}

// findInstall returns the objects of the install in the model. The cluster may hold others.
func findInstall(ctx context.Context, c *kube.Client, model string) ([]liveObject, error) {
	var all []liveObject
	for _, kind := range allKinds {
		for _, selector := range installSelectors {
			found, err := kube.List[liveObject](ctx, c, kube.Query{Kind: kind, Namespace: model, Labels: selector})
			if err != nil {
				return nil, err
			}
			for _, object := range found {
				object.kind = kind
				if adoptable(object.Metadata) {
					all = append(all, object)
				}
			}
		}
	}
	bound := map[string]bool{}
	for _, object := range all {
		if object.kind == clusterRoleBindingKind && object.refersTo(model) {
			bound[object.RoleRef.Name] = true
		}
	}
	return slices.DeleteFunc(all, func(object liveObject) bool {
		switch object.kind {
		case clusterRoleKind:
			return !bound[object.Metadata.Name]
		case clusterRoleBindingKind, injectorKind, validatorKind:
			return !object.refersTo(model)
		}
		return false
	}), nil
}

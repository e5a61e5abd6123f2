package controlplane

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
)

const (
	manifestKey      = "manifest.json.gz"
	maxManifestBytes = 16 << 20 // unpacked; Istio's is about 1 MiB
)

// inputs are what a manifest is rendered from, besides the model.
type inputs struct {
	Istioctl Istioctl `json:"istioctl"`
	Options  Options  `json:"options"`
}

// manifest is what istioctl rendered, in the order to apply it.
type manifest struct {
	inputs
	Objects []map[string]any `json:"objects"`

	gzipped []byte
}

// istioOperator returns the IstioOperator document that istioctl renders from. Its
// settings are istio-pilot's, so that adopting that charm's istiod changes little.
func (o Options) istioOperator(model, version string) []byte {
	type tree = map[string]any
	tag := cmp.Or(o.Tag, version)
	values := tree{
		// Without this only istioctl install makes the webhook that checks objects with no revision label.
		"defaultRevision": "default",
		"pilot":           tree{"image": o.Pilot},
		"global": tree{
			"istioNamespace": model, "revision": "default", "hub": o.Hub, "tag": tag,
			"proxy": tree{"image": o.Proxy}, "proxy_init": tree{"image": o.ProxyInit},
		},
	}
	spec := tree{
		"profile": "minimal", "hub": o.Hub, "tag": tag,
		"meshConfig": tree{"accessLogFile": "/dev/stdout"}, "values": values,
	}
	if o.CNIBinDir != "" {
		spec["components"] = tree{"cni": tree{"enabled": true, "namespace": model}}
		values["cni"] = tree{"cniBinDir": o.CNIBinDir, "cniConfDir": o.CNIConfDir}
		// The plugin redirects traffic before the sidecar runs, which would cut init containers off.
		values["sidecarInjectorWebhook"] = tree{"injectedAnnotations": tree{"traffic.sidecar.istio.io/excludeOutboundIPRanges": "0.0.0.0/0"}}
	}
	text, _ := json.Marshal(tree{ // strings always encode
		"apiVersion": "install.istio.io/v1alpha1", "kind": "IstioOperator", "metadata": tree{"namespace": model}, "spec": spec,
	})
	return text
}

// newManifest reads istioctl's output, and rejects it unless every object can be applied.
func newManifest(text []byte, model string, from inputs) (*manifest, error) {
	m := &manifest{inputs: from}
	for documents := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); ; {
		var document json.RawMessage
		var content map[string]any
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil || len(document) > 0 && utiljson.Unmarshal(document, &content) != nil {
			return nil, unusable("it printed no Kubernetes manifest")
		}
		if content == nil {
			continue
		}
		if err := m.add(&unstructured.Unstructured{Object: content}, model); err != nil {
			return nil, err
		}
	}
	// Applying a manifest without these would prune a running istiod.
	if !m.hasIstiod(kube.Service) || !m.hasIstiod(kube.Deployment) {
		return nil, unusable("it rendered no istiod")
	}
	slices.SortStableFunc(m.Objects, func(a, b map[string]any) int { return cmp.Compare(applyOrder(a), applyOrder(b)) })

	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	if err := errors.Join(json.NewEncoder(writer).Encode(m), writer.Close()); err != nil {
		return nil, fmt.Errorf("cannot encode Istio's manifest: %w", err)
	}
	m.gzipped = gzipped.Bytes()
	return m, nil
}

func (m *manifest) add(object *unstructured.Unstructured, model string) error {
	at := slices.IndexFunc(allKinds, func(kind kube.Kind) bool {
		return kind.Name == object.GetKind() && kind.APIVersion == object.GetAPIVersion()
	})
	switch {
	case at < 0:
		return unusable(fmt.Sprintf("the charm cannot apply %.30s of %.30s", object.GetKind(), object.GetAPIVersion()))
	case !allKinds[at].ClusterScoped && cmp.Or(object.GetNamespace(), model) != model:
		return unusable(fmt.Sprintf("it put %s %.20s outside the model", object.GetKind(), object.GetName()))
	case allKinds[at] == kube.Deployment:
		// istioctl install sets this label too. Other users of this istiod read the version from it.
		if err := unstructured.SetNestedField(object.Object, m.Istioctl.Version, "metadata", "labels", versionLabel); err != nil {
			return unusable("it printed no Kubernetes manifest")
		}
	}
	m.Objects = append(m.Objects, object.Object)
	return nil
}

func (m *manifest) hasIstiod(kind kube.Kind) bool {
	return slices.ContainsFunc(m.Objects, func(content map[string]any) bool {
		object := unstructured.Unstructured{Object: content}
		return object.GetKind() == kind.Name && object.GetName() == istiodName
	})
}

// applyOrder puts CRDs first and the Deployment last, so that the version that runs
// changes only once everything else has been accepted.
func applyOrder(content map[string]any) int {
	if content["kind"] == kube.Deployment.Name {
		return len(istiodSet.Kinds)
	}
	return slices.IndexFunc(istiodSet.Kinds, func(kind kube.Kind) bool { return kind.Name == content["kind"] })
}

func (m *manifest) secret(app string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: app + "-istio-manifest"}, Data: map[string][]byte{manifestKey: m.gzipped}}
}

// loadManifest returns nil if none is stored.
func loadManifest(ctx context.Context, c *kube.Client) (*manifest, error) {
	secrets, err := kube.Members[corev1.Secret](ctx, c, manifestSet, kube.Secret)
	if err != nil || len(secrets) == 0 {
		return nil, err
	}
	return decodeManifest(secrets[0].Data[manifestKey]), nil
}

// decodeManifest returns nil for a damaged manifest, which is then rendered again.
func decodeManifest(gzipped []byte) *manifest {
	reader, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return nil
	}
	m := &manifest{gzipped: gzipped}
	text, err := io.ReadAll(io.LimitReader(reader, maxManifestBytes))
	if err != nil || utiljson.Unmarshal(text, m) != nil || !m.hasIstiod(kube.Deployment) {
		return nil
	}
	return m
}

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

// install makes the cluster match m, whether it is new or stored.
func install(ctx context.Context, u *charm.Unit, c *kube.Client, m *manifest, retain bool, state *State, save func() error) error {
	if !state.Installed {
		state.Installed = true
		if err := save(); err != nil {
			state.Installed = false
			return err
		}
	}
	manifests, istiod := manifestSet, istiodSet
	manifests.Retain, istiod.Retain = retain, retain
	if err := c.Sync(ctx, manifests, m.secret(u.App)); err != nil {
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
	if err := c.Apply(ctx, istiod, rest...); err != nil {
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

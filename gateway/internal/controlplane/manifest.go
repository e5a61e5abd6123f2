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

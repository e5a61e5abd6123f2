package kube

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// The labels, annotation and field managers on the objects that a client applies. The owner
// label has its own key because Juju's admission webhook overwrites the usual ones.
const (
	ownerLabel       = "lintel.dev/owner"
	setLabel         = "lintel.dev/set"
	digestAnnotation = "lintel.dev/digest"
	fieldManager     = "lintel"
	patchManager     = fieldManager + "-patch"
)

// Juju deletes objects with the first label when their application is removed. The second
// label stops its webhook from adding the first.
const (
	jujuCreatorLabel = "app.juju.is/created-by"
	jujuOptOutLabel  = "model.juju.is/disable-webhook"
)

// Object is a type of k8s.io/api, such as *corev1.Service, whose TypeMeta may
// be left empty, or an *unstructured.Unstructured. Without a namespace it goes
// into the model's.
type Object interface {
	runtime.Object
	metav1.Object
}

// manifest is an object as it is sent.
type manifest struct {
	kind Kind
	unstructured.Unstructured
}

func (m *manifest) key() string { return m.GetNamespace() + "/" + m.GetName() }

func (m *manifest) String() string { return m.kind.Name + " " + m.GetName() }

// kindOf finds an object's kind among the set's. Two groups may each have a kind
// of one name, as Istio and the Gateway API do.
func (s Set) kindOf(object Object) (Kind, error) {
	given := object.GetObjectKind().GroupVersionKind()
	if given.Kind == "" {
		given.Kind = reflect.TypeOf(object).Elem().Name()
	}
	kinds := slices.DeleteFunc(slices.Clone(s.Kinds), func(kind Kind) bool {
		otherGroup := given.Version != "" && kind.groupKind() != given.GroupKind()
		return kind.Name != given.Kind || otherGroup
	})
	if len(kinds) == 0 {
		return Kind{}, fmt.Errorf("the charm is faulty: set %q does not list the kind %s", s.Name, given.GroupKind())
	}
	if slices.ContainsFunc(kinds, func(kind Kind) bool { return kind.groupKind() != kinds[0].groupKind() }) {
		return Kind{}, fmt.Errorf("the charm is faulty: %s %s needs an apiVersion, as set %q has two such kinds", given.Kind, object.GetName(), s.Name)
	}
	exact := slices.IndexFunc(kinds, func(kind Kind) bool { return kind.APIVersion == given.GroupVersion().String() })
	return kinds[max(exact, 0)], nil
}

// identify returns a manifest that holds only the object's kind, namespace and name.
func (c *Client) identify(set Set, object Object) (*manifest, error) {
	kind, err := set.kindOf(object)
	if err != nil {
		return nil, err
	}
	if err := checkName(kind, object.GetName()); err != nil {
		return nil, err
	}
	m := &manifest{kind: kind}
	m.SetName(object.GetName())
	if !m.kind.ClusterScoped {
		m.SetNamespace(cmp.Or(object.GetNamespace(), c.namespace))
		if m.GetNamespace() != c.namespace && !set.AllNamespaces {
			return nil, fmt.Errorf("the charm is faulty: %s is outside the model, so set %q needs AllNamespaces", m, set.Name)
		}
	}
	return m, nil
}

// prepare returns a copy of the object, marked as a member of the set.
func (c *Client) prepare(set Set, object Object) (*manifest, error) {
	m, err := c.identify(set, object)
	if err != nil {
		return nil, err
	}
	namespace := m.GetNamespace()
	text, err := json.Marshal(object)
	if err == nil {
		m.Object = nil
		err = utiljson.Unmarshal(text, &m.Object) // unlike encoding/json, it decodes integers as int64
	}
	if err != nil {
		return nil, fmt.Errorf("cannot encode %s: %w", m, err)
	}
	delete(m.Object, "status")
	for _, field := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(m.Object, "metadata", field)
	}
	unstructured.RemoveNestedField(m.Object, "metadata", "annotations", digestAnnotation) // present if the object was read from the cluster
	dropNulls(m.Object)
	if m.kind == Secret {
		foldStringData(m.Object)
	}
	m.SetAPIVersion(m.kind.APIVersion)
	m.SetKind(m.kind.Name)
	m.SetNamespace(namespace)
	m.setMetadata("labels", ownerLabel, c.owner())
	m.setMetadata("labels", setLabel, set.Name)
	if set.Retain {
		m.setMetadata("labels", jujuOptOutLabel, "true")
	}
	if text, err = json.Marshal(m.Object); err != nil {
		return nil, fmt.Errorf("cannot encode %s: %w", m, err)
	}
	m.setMetadata("annotations", digestAnnotation, digest(text))
	return m, nil
}

// setMetadata adds a label or an annotation. SetLabels would drop all the others if one were
// not a string. This keeps them, so that the server reports the bad one.
func (m *manifest) setMetadata(field, key, value string) {
	_ = unstructured.SetNestedField(m.Object, value, "metadata", field, key)
}

// foldStringData moves stringData into data, as the server would. If the server did it, no
// manager would own the resulting data, and drift in it would go unnoticed.
func foldStringData(secret map[string]any) {
	texts, _, _ := unstructured.NestedStringMap(secret, "stringData")
	for key, text := range texts {
		if unstructured.SetNestedField(secret, base64.StdEncoding.EncodeToString([]byte(text)), "data", key) == nil {
			delete(secret, "stringData")
		}
	}
}

// owner names the application in a way that is unique in the cluster and fits a label.
func (c *Client) owner() string {
	const maxLabel = 63
	owner := c.app + "." + c.namespace
	if sum := digest([]byte(owner)); len(owner) > maxLabel {
		return owner[:maxLabel-len(sum)] + sum
	}
	return owner
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// dropNulls removes what Go's types print for fields that were never set.
func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if child == nil {
				delete(value, key)
			}
			dropNulls(child)
		}
	case []any:
		for _, child := range value {
			dropNulls(child)
		}
	}
}

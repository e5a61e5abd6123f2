package kube

import (
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is a type of object. Kinds are declared rather than discovered, which
// saves every hook a round of requests.
type Kind struct {
	APIVersion    string `json:"apiVersion"` // such as "apps/v1"
	Name          string `json:"name"`       // such as "Deployment"
	Resource      string `json:"resource"`   // such as "deployments"
	ClusterScoped bool   `json:"clusterScoped,omitempty"`
}

// Common kinds.
var (
	ConfigMap           = Kind{APIVersion: "v1", Name: "ConfigMap", Resource: "configmaps"}
	Deployment          = Kind{APIVersion: "apps/v1", Name: "Deployment", Resource: "deployments"}
	Event               = Kind{APIVersion: "v1", Name: "Event", Resource: "events"}
	Ingress             = Kind{APIVersion: "networking.k8s.io/v1", Name: "Ingress", Resource: "ingresses"}
	IngressClass        = Kind{APIVersion: "networking.k8s.io/v1", Name: "IngressClass", Resource: "ingressclasses", ClusterScoped: true}
	Namespace           = Kind{APIVersion: "v1", Name: "Namespace", Resource: "namespaces", ClusterScoped: true}
	Node                = Kind{APIVersion: "v1", Name: "Node", Resource: "nodes", ClusterScoped: true}
	Pod                 = Kind{APIVersion: "v1", Name: "Pod", Resource: "pods"}
	PodDisruptionBudget = Kind{APIVersion: "policy/v1", Name: "PodDisruptionBudget", Resource: "poddisruptionbudgets"}
	Role                = Kind{APIVersion: "rbac.authorization.k8s.io/v1", Name: "Role", Resource: "roles"}
	RoleBinding         = Kind{APIVersion: "rbac.authorization.k8s.io/v1", Name: "RoleBinding", Resource: "rolebindings"}
	Secret              = Kind{APIVersion: "v1", Name: "Secret", Resource: "secrets"}
	Service             = Kind{APIVersion: "v1", Name: "Service", Resource: "services"}
	ServiceAccount      = Kind{APIVersion: "v1", Name: "ServiceAccount", Resource: "serviceaccounts"}
)

// groupKind is what the versions of one kind have in common.
func (k Kind) groupKind() schema.GroupKind {
	return schema.FromAPIVersionAndKind(k.APIVersion, k.Name).GroupKind()
}

// path returns the URL path of the kind's objects in a namespace, or in all if it is empty.
func (k Kind) path(namespace string) string {
	root := "/apis"
	if !strings.Contains(k.APIVersion, "/") {
		root = "/api"
	}
	if namespace == "" || k.ClusterScoped {
		return path.Join(root, k.APIVersion, k.Resource)
	}
	return path.Join(root, k.APIVersion, "namespaces", namespace, k.Resource)
}

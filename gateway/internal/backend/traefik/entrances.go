package traefik

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

var public = spec.Access{Public: true}

// Entrances implements [backend.Backend]. All Traefik pods read one Secret,
// whatever Deployment they belong to, so that says what they let through.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) ([]backend.Entrance, error) {
	e, deployments, err := cluster.ProxyEntrance(ctx, name)
	if len(e.Objects)+len(e.Pods) == 0 {
		return nil, err
	}
	secrets, secretsErr := kube.Members[corev1.Secret](ctx, cluster.Kube, backend.RoutesSet, kube.Secret)
	secret := backend.First(secrets, func(s corev1.Secret) bool { return s.Name == configName(cluster.App) })
	isPublic := func(d appsv1.Deployment) bool {
		return d.Spec.Template.Annotations[backend.AccessAnnotation] == publicDigest
	}
	var f file
	switch {
	case secretsErr != nil && !slices.ContainsFunc(deployments, isPublic):
	case secret == nil || json.Unmarshal(secret.Data[configFile], &f) != nil:
		e.Openings = []spec.Opening{{Access: public}} // the pods go on with the last file that they read, which may be any
	default:
		e.Openings = f.openings()
	}
	if _, closed := f.HTTP.Routers[closedName]; closed && len(e.Openings) == 0 {
		// A reload cannot be confirmed, so only a pod that started closed is known to be.
		e.Pods = slices.DeleteFunc(e.Pods, func(pod corev1.Pod) bool { return pod.Annotations[backend.AccessAnnotation] == closedDigest })
		if e.Reloading = len(e.Pods) > 0; e.Reloading {
			e.Openings = []spec.Opening{{Access: spec.UnknownAuth}}
		}
	}
	return []backend.Entrance{e}, cmp.Or(err, secretsErr)
}

// openings returns what reaches an upstream.
func (f file) openings() (openings []spec.Opening) {
	for name, r := range f.HTTP.Routers {
		if _, leadsUpstream := f.HTTP.Services[r.Service]; leadsUpstream {
			opening := spec.Opening{Route: name[strings.LastIndex(name, "-")+1:], Access: public}
			if auth := f.HTTP.Middlewares["auth"].ForwardAuth; auth != nil && slices.Contains(r.Middlewares, "auth") {
				opening.Access = spec.AuthAt(auth.Address)
			}
			openings = append(openings, opening)
		}
	}
	for _, section := range []*streamSection{f.TCP, f.UDP} {
		for listener := range cmp.Or(section, &streamSection{}).Routers {
			openings = append(openings, spec.Opening{Listener: listener, Access: public})
		}
	}
	return openings
}

package traefik

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

var open = []spec.Opening{{Access: spec.Access{Public: true}}}

// Entrances implements [backend.Backend]. All Traefik pods read one Secret,
// whatever Deployment they belong to, so that says what they let through.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) ([]backend.Entrance, error) {
	deployments, deploymentsErr := cluster.Deployments(ctx)
	pods, podsErr := cluster.Pods(ctx)
	pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return backend.NameOf(pod.ObjectMeta) != name })
	// During a change of backend, another backend's Deployment may still run Traefik pods.
	deployments = slices.DeleteFunc(deployments, func(d appsv1.Deployment) bool {
		runs := func(pod corev1.Pod) bool { return pod.DeletionTimestamp == nil && backend.Selects(d, pod) }
		return backend.NameOf(d.Spec.Template.ObjectMeta) != name && !slices.ContainsFunc(pods, runs)
	})
	if len(deployments)+len(pods) == 0 {
		return nil, cmp.Or(deploymentsErr, podsErr)
	}

	e := backend.Entrance{Set: backend.ProxySet, Kind: kube.Deployment, Pods: pods}
	for _, d := range deployments {
		e.Objects = append(e.Objects, d.ObjectMeta)
	}
	var sourcesErr error
	e.Sources, sourcesErr = cluster.Sources(ctx)
	f, fileErr := liveFile(ctx, cluster)
	_, closed := f.HTTP.Routers[closedName]
	switch {
	case errors.Is(fileErr, errNoFile):
		e.Openings, fileErr = open, nil // the pods go on with the last one that they read, which may be any
	case fileErr != nil:
		if slices.ContainsFunc(deployments, isPublic) {
			e.Openings = open
		}
	default:
		e.Openings = f.openings()
	}
	if closed && len(e.Openings) == 0 {
		// A reload cannot be confirmed, so only a pod that started closed is known to be.
		e.Objects = nil
		e.Pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return pod.Annotations[backend.AccessAnnotation] == closedMark })
		if len(e.Pods) > 0 {
			e.Openings = []spec.Opening{{Access: spec.UnknownAuth}}
		}
	}
	return []backend.Entrance{e}, cmp.Or(deploymentsErr, podsErr, sourcesErr, fileErr)
}

func isPublic(d appsv1.Deployment) bool {
	return d.Spec.Template.Annotations[backend.AccessAnnotation] == publicMark
}

var errNoFile = errors.New("the proxy's configuration is missing or damaged")

func liveFile(ctx context.Context, cluster backend.Cluster) (f file, err error) {
	secrets, err := kube.Members[corev1.Secret](ctx, cluster.Kube, backend.RoutesSet, kube.Secret)
	if err != nil {
		return file{}, err
	}
	secret := backend.First(secrets, func(s corev1.Secret) bool { return s.Name == configName(cluster.App) })
	if secret == nil || json.Unmarshal(secret.Data[configFile], &f) != nil {
		return file{}, errNoFile
	}
	return f, nil
}

// openings returns what reaches an upstream.
func (f file) openings() (openings []spec.Opening) {
	auths := map[string]bool{} // by address, which is empty for a public route
	for _, r := range f.HTTP.Routers {
		if _, leadsUpstream := f.HTTP.Services[r.Service]; leadsUpstream {
			auths[f.authOf(r)] = true
		}
	}
	for address := range auths {
		if address == "" {
			openings = append(openings, open...)
		} else {
			openings = append(openings, spec.Opening{Access: spec.AuthAt(address)})
		}
	}
	for _, section := range []*streamSection{f.TCP, f.UDP} {
		for listener := range cmp.Or(section, &streamSection{}).Routers {
			openings = append(openings, spec.Opening{Forward: listener, Access: spec.Access{Public: true}})
		}
	}
	return openings
}

func (f file) authOf(r router) (address string) {
	for _, name := range r.Middlewares {
		if auth := f.HTTP.Middlewares[name].ForwardAuth; auth != nil {
			return auth.Address
		}
	}
	return ""
}

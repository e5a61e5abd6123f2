package traefik

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// publicDigest and closedDigest are the [accessDigest] of a gateway that refuses nobody, and of one that refuses everyone.
const publicDigest = "open"

var closedDigest = digestAccess(spec.AuthState{Closed: true}, []spec.Listener{}, "")

// accessDigest makes a change of access replace the pods. A reload cannot be confirmed
// from outside. A rollout can, and it also ends the connections that were made before.
func accessDigest(c spec.Config) string {
	switch access := c.HTTPAccess(); {
	case access.Closed():
		return closedDigest
	case access.Public && c.AccessRules == "":
		return publicDigest
	default:
		return digestAccess(spec.AuthState{Service: access.Auth}, c.OpenForwards(), c.AccessRules)
	}
}

// digestAccess keeps its field names, or refreshing the charm would replace the pods.
func digestAccess(auth spec.AuthState, open []spec.Listener, rules string) string {
	return spec.Digest(struct {
		Guard spec.AuthState
		Open  []spec.Listener
		Rules string `json:",omitempty"`
	}{auth, open, rules})
}

var public = spec.Access{Public: true}

// Entrances implements [backend.Backend]. All Traefik pods read one Secret,
// whatever Deployment they belong to, so that says what they let through.
func (Backend) Entrances(ctx context.Context, cluster backend.Cluster) ([]backend.Entrance, error) {
	workload, err := cluster.Workload(ctx)
	e := workload.Entrance(name)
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
	case secretsErr != nil && !slices.ContainsFunc(workload.Deployments, isPublic):
	case secret == nil || json.Unmarshal(secret.Data[configFile], &f) != nil:
		// The pods go on with the last file that they read, which may be any.
		e.Allows, e.Routes = []spec.Traffic{{Access: public}}, []spec.Route{backend.AnyRequest}
	default:
		e.Allows, e.Routes = f.allowed(), f.routes()
	}
	if _, closed := f.HTTP.Routers[closedName]; closed && len(e.Allows) == 0 {
		// A reload cannot be confirmed, so only a pod that started closed is known to be.
		e.Pods = slices.DeleteFunc(e.Pods, func(pod corev1.Pod) bool { return pod.Annotations[backend.AccessAnnotation] == closedDigest })
		if e.Reloading = len(e.Pods) > 0; e.Reloading {
			e.Allows = []spec.Traffic{{Access: spec.UnknownAuth}}
		}
	}
	return []backend.Entrance{e}, cmp.Or(err, secretsErr)
}

// allowed returns what reaches an upstream.
func (f file) allowed() (allowed []spec.Traffic) {
	if len(f.HTTP.Services) > 0 {
		allowed = append(allowed, spec.Traffic{Access: accessBy(f.HTTP.Middlewares, authName)})
	}
	for _, section := range []*streamSection{f.TCP, f.UDP} {
		for listener, r := range cmp.Or(section, &streamSection{}).Routers {
			allowed = append(allowed, spec.Traffic{Listener: listener, Access: accessBy(section.Middlewares, r.Middlewares...)})
		}
	}
	return allowed
}

// routes returns the routing table. A rule that the charm has not written may match anything.
func (f file) routes() (routes []spec.Route) {
	byPriority := func(a, b router) int { return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.Rule, b.Rule)) }
	for _, r := range slices.SortedFunc(maps.Values(f.HTTP.Routers), byPriority) {
		route, known := parseRule(r.Rule)
		if !known {
			route = backend.AnyRequest
		}
		parent := f.HTTP.Routers[cmp.Or(r.Parents...)]
		route.Port = spec.PortOfListener(cmp.Or(slices.Concat(r.EntryPoints, parent.EntryPoints)...))
		switch _, leadsUpstream := f.HTTP.Services[r.Service]; {
		case leadsUpstream && !known:
			routes = append(routes, route)
		case leadsUpstream:
			route.Access = accessBy(f.HTTP.Middlewares, r.Middlewares...)
			routes = append(routes, route)
		case known && slices.Contains(r.Middlewares, closedName):
			routes = append(routes, route)
		}
	}
	return routes
}

// accessBy returns who gets past the named middlewares.
func accessBy(all map[string]middleware, names ...string) spec.Access {
	access, from := public, []string(nil)
	for _, name := range names {
		switch m := all[name]; {
		case m.ForwardAuth != nil:
			access = spec.AuthAt(m.ForwardAuth.Address)
		case m.AllowList != nil:
			from = m.AllowList.SourceRange
		}
	}
	access.From = from
	return access
}

package gateway

import (
	"cmp"
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/istio"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// seal closes the gateway by force when auth is asked for and the steps before
// could not put the guard in place. It needs no other step, not even the options.
func (g *gateway) seal(ctx context.Context, u *charm.Unit) (status.Status, error) {
	homeDone, membersDone := g.proxy.known, g.members != nil || g.loaded && len(g.record.Members) == 0
	if homeDone && membersDone {
		return status.Status{}, nil
	}
	relations, _ := authRelations(ctx, u) // if these fail, so has an earlier step, which retries
	options, _ := u.Options(ctx)
	if len(relations) == 0 && options["require-auth"] != "true" && g.record.Guard.Open() {
		return status.Status{}, nil
	}
	switch home := newSite(g.kube, u); {
	case !g.guarded:
		u.ReportError(home.seal(ctx))
	case !homeDone:
		u.ReportError(home.stopOpenPods(ctx, g.options.Backend))
	}
	if !membersDone {
		g.sealMembers(ctx, u)
	}
	return status.Status{}, nil
}

// sealTimeout keeps a hook within 15 s when the home cluster and a member both hang.
const sealTimeout = 4 * time.Second

func (g *gateway) sealMembers(ctx context.Context, u *charm.Unit) {
	if !g.loaded && g.assumeOptions(ctx, u) == nil {
		// The secret names the members too. A record that was not loaded is not saved.
		u.ReportError(g.updateRoster(ctx, u))
	}
	ctx, cancel := context.WithTimeout(ctx, sealTimeout)
	defer cancel()
	for _, o := range g.eachMember(ctx, u, func(ctx context.Context, s site, _ *member) (o outcome) {
		o.note(s.seal(ctx))
		return o
	}) {
		o.report(u)
	}
}

// seal deletes whatever lets requests pass unchecked. It is the last resort,
// when auth is asked for and the guard could not be written.
func (s site) seal(ctx context.Context) error {
	first := s.stopOpenPods(ctx, "")
	filters, err := s.filters(ctx)
	if err == nil && len(filters) == 0 {
		err = s.kube.Prune(ctx, only(routesSet, istio.Gateway))
	}
	return cmp.Or(s.kube.Prune(ctx, ingressSet), first, err)
}

// stopOpenPods deletes the proxy if it has or makes pods that no guard reaches.
// Guarded names the backend whose guard has been written, if any has.
func (s site) stopOpenPods(ctx context.Context, guarded string) error {
	deployments, err := s.deployments(ctx)
	if err != nil || len(deployments) == 0 {
		return err
	}
	pods, err := s.pods(ctx)
	for _, d := range deployments {
		marks := d.Spec.Template.Annotations
		own := marks[backend.BackendAnnotation]
		if marks[backend.GuardAnnotation] == backend.Unguarded && own != guarded ||
			slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return pod.DeletionTimestamp == nil && strayFrom(cmp.Or(guarded, own), pod) }) {
			return s.kube.Prune(ctx, only(proxySet, kube.Deployment))
		}
	}
	return err
}

// strayFrom reports whether a pod belongs to another backend than the named one,
// so that it does not get that one's guard, and carries none of its own.
func strayFrom(name string, pod corev1.Pod) bool {
	guard := pod.Annotations[backend.GuardAnnotation]
	return !backend.PodEnded(pod) && pod.Annotations[backend.BackendAnnotation] != name && (guard == "" || guard == backend.Unguarded)
}

// isOpen reports whether the gateway is known to let everyone pass, as the cluster has it now.
func (s site) isOpen(ctx context.Context) bool {
	deployments, err := s.deployments(ctx)
	filters, unread := s.filters(ctx)
	if err != nil || unread != nil || len(filters) > 0 {
		return false
	}
	if len(deployments) == 0 {
		ingresses, _ := kube.Members[metav1.PartialObjectMetadata](ctx, s.kube, ingressSet, kube.Ingress)
		return len(ingresses) > 0
	}
	return !slices.ContainsFunc(deployments, func(d appsv1.Deployment) bool {
		marks := d.Spec.Template.Annotations
		return marks[backend.BackendAnnotation] != spec.Istio && marks[backend.GuardAnnotation] != backend.Unguarded
	})
}

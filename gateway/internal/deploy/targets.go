package deploy

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/targets"
	"github.com/lintel/lintel/status"
)

// Targets is how the Services that a Config leads to stand in one cluster.
type Targets struct {
	// ReadyPods is for [backend.Input.ReadyPods].
	ReadyPods string
	// Notes says what is wrong with those that the options name.
	Notes []string
	spec.Outcome

	found targets.Snapshot
}

// CheckTargets reads them. If it cannot, ReadyPods stays as it last was.
func (c Cluster) CheckTargets(ctx context.Context, config spec.Config, last State) (r Targets) {
	r.ReadyPods = last.ReadyPods
	found, err := targets.Read(ctx, c.Kube, c.Namespace, c.wantedTargets(config))
	if errors.Is(err, kube.ErrForbidden) {
		r.Notes = append(r.Notes, "no right to list Services and EndpointSlices")
		return r
	}
	if r.Add(err); err != nil {
		return r
	}
	routes := slices.DeleteFunc(slices.Clone(config.Routes), func(route spec.Route) bool { return !route.Serves() })
	version, recheck := found.Version(routes, c.Now)
	r.ReadyPods, r.found = version, found
	r.After(recheck)

	auth, hasAuth := authTarget(config)
	if problem := found.Problem(auth, corev1.ProtocolTCP); hasAuth && problem != "" {
		r.Report(status.Waiting("waiting for the auth service: " + problem).Because("AuthNotReady"))
	}
	note := func(problem string) {
		if problem != "" && !slices.Contains(r.Notes, problem) {
			r.Notes = append(r.Notes, problem)
		}
	}
	for _, route := range routes {
		if route.Relation == nil { // a related charm has a status of its own
			note(found.Problem(route.Target, corev1.ProtocolTCP))
		}
	}
	for _, l := range configuredForwards(config) {
		note(found.Problem(*l.Forward, l.Protocol))
	}
	return r
}

func (c Cluster) wantedTargets(config spec.Config) (wanted []spec.Target) {
	for _, route := range config.Routes {
		if !route.Serves() {
			continue
		}
		if wanted = append(wanted, targets.Of(route)...); c.Hints {
			wanted = append(wanted, route.Target)
		}
	}
	for _, l := range configuredForwards(config) {
		wanted = append(wanted, *l.Forward)
	}
	if auth, hasAuth := authTarget(config); hasAuth {
		wanted = append(wanted, auth)
	}
	return wanted
}

// configuredForwards returns the open TCP and UDP listeners that no relation has asked for.
func configuredForwards(config spec.Config) []spec.Listener {
	return slices.DeleteFunc(config.OpenForwards(), func(l spec.Listener) bool { return l.Route != nil })
}

// authTarget returns the auth service's Service, if it is in the cluster.
func authTarget(config spec.Config) (spec.Target, bool) {
	auth := config.HTTPAccess().Auth
	if auth == nil {
		return spec.Target{}, false
	}
	return spec.TargetAt(auth.Host, auth.Port)
}

// RouteProblem says why a route's upstream fails, or is empty. Only a [backend.Cluster] with Hints knows it of a charm's units.
func (r Targets) RouteProblem(route spec.Route) string {
	target := route.Target
	if len(route.Units) > 0 {
		// Juju's Service tells whether any unit is ready, but it need not have their port. Units in another cluster have none.
		if target.Port = 0; !r.found.Has(target) {
			return ""
		}
	}
	if route.Err != nil {
		return ""
	}
	return r.found.Problem(target, corev1.ProtocolTCP)
}

package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// Enforced is what a cluster lets through after [Cluster.Enforce].
type Enforced struct {
	// Serving means that some request is seen to get through.
	Serving bool
	// StillOpen says why a request that the policy refuses gets through, and Unknown why not everything could be seen.
	StillOpen, Unknown error
	Recheck            time.Duration
}

// Enforce deletes each entrance, of any backend, that lets through a request which
// the policy refuses. It is for what [Cluster.Serve] could not correct. It goes by
// the live objects alone, and so deletes nothing when access has only been loosened.
func (c Cluster) Enforce(ctx context.Context, policy spec.WantedAccess) (x Enforced) {
	c.readEntrancesAhead(ctx)
	for _, b := range backends.All {
		entrances, err := b.Entrances(ctx, c.Cluster)
		for _, e := range entrances {
			deletable := slices.ContainsFunc(e.Objects, func(o metav1.ObjectMeta) bool { return o.DeletionTimestamp == nil })
			if !deletable || !e.Violates(policy) || e.Reloading {
				continue
			}
			if refusal := c.delete(ctx, e); refusal != nil {
				x.StillOpen = cmp.Or(x.StillOpen, refusal)
			} else {
				x.Recheck = soon
			}
		}
		if x.Recheck > 0 {
			entrances, err = b.Entrances(ctx, c.Cluster)
		}
		x.Unknown = cmp.Or(x.Unknown, err)
		for _, e := range entrances {
			x.Serving = x.Serving || len(e.Allows) > 0
			if e.Violates(policy) {
				x.StillOpen = cmp.Or(x.StillOpen, whyLeft(e).Because("StillOpen").Err())
			}
		}
	}
	return x
}

func (c Cluster) delete(ctx context.Context, e backend.Entrance) error {
	e.Set.Kinds = []kube.Kind{e.Kind}
	return c.prune(ctx, e.Set, nil, func(_ kube.Kind, other metav1.ObjectMeta) bool {
		return !slices.ContainsFunc(e.Objects, func(o metav1.ObjectMeta) bool { return o.UID == other.UID })
	})
}

func isHeld(o metav1.ObjectMeta) bool { return o.DeletionTimestamp != nil && len(o.Finalizers) > 0 }

// whyLeft says why an entrance is there though its objects have been deleted.
func whyLeft(e backend.Entrance) status.Status {
	if held := backend.First(e.Objects, isHeld); held != nil {
		return status.Blocked(fmt.Sprintf("%s %s cannot be deleted; remove its finalizer %s", e.Kind.Name, held.Name, held.Finalizers[0]))
	}
	if len(e.Pods) > 0 {
		return status.Waiting(fmt.Sprintf("pod %s has not stopped yet", e.Pods[0].Name))
	}
	return status.Waiting(fmt.Sprintf("the old %s is being deleted", e.Kind.Name))
}

// Held names an entrance that has been deleted, and that a finalizer keeps. It is active if there is none.
func (c Cluster) Held(ctx context.Context) status.Status {
	for _, b := range backends.All {
		entrances, _ := b.Entrances(ctx, c.Cluster) // Remove has read the same
		for _, e := range entrances {
			if slices.ContainsFunc(e.Objects, isHeld) {
				return whyLeft(e)
			}
		}
	}
	return status.Status{}
}

// Explain returns the problems of all clusters together. Closed says why the
// Config refuses everyone, if it does. That is called "serving nothing" only if
// it has been seen to be true in each cluster.
func Explain(clusters []Enforced, closed []status.Status) (o spec.Outcome) {
	prefix := "serving nothing: "
	stillOpen := func(prefix string, why error) {
		problem := Prefixed(prefix, why)
		problem.Status.Level = max(problem.Status.Level, status.Worst(closed...).Level) // so that it is shown first
		o.Add(problem)
	}
	for _, x := range clusters {
		o.After(x.Recheck)
		if x.Serving || x.Unknown != nil {
			prefix = ""
		}
		if x.StillOpen != nil {
			stillOpen("still open: ", x.StillOpen)
		} else if x.Unknown != nil && (len(closed) > 0 || Prefixed("", x.Unknown).Status.Reason != status.Unreachable) {
			stillOpen("may be still open: ", x.Unknown)
		} else {
			o.Add(x.Unknown) // an outage alone is no sign that access has changed
		}
	}
	for _, cause := range closed {
		o.Add(Prefixed(prefix, cause.Err()))
	}
	return o
}

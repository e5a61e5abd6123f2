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

// StillOpen is the reason of the status while a cluster is looser than was asked for.
const StillOpen status.Reason = "StillOpen"

// Exposure is what a cluster lets through after [Cluster.Enforce].
type Exposure struct {
	// Serving means that some request is seen to get through.
	Serving bool
	// StillOpen says why a request that the policy refuses gets through, or is nil if none is seen to.
	StillOpen error
	// Unknown says why not everything could be seen, or is nil.
	Unknown error
	// Recheck is set if something was deleted, which later reconciles should see.
	Recheck time.Duration
}

// Enforce deletes each way in, of any backend, that lets through a request which
// the policy refuses. It is for what [Cluster.Serve] could not correct. It goes by
// the live objects alone, and so deletes nothing when access has only been loosened.
func (c Cluster) Enforce(ctx context.Context, policy spec.Policy) (x Exposure) {
	violates := func(e backend.Entrance) bool { return e.Violates(policy) }
	for _, b := range backends.All {
		entrances, err := b.Entrances(ctx, c.Cluster)
		if slices.ContainsFunc(entrances, violates) {
			for _, e := range entrances {
				if violates(e) {
					x.StillOpen = cmp.Or(x.StillOpen, c.delete(ctx, e, &x))
				}
			}
			entrances, err = b.Entrances(ctx, c.Cluster)
		}
		x.Unknown = cmp.Or(x.Unknown, err)
		for _, e := range entrances {
			x.Serving = x.Serving || len(e.Openings) > 0
			if violates(e) {
				x.StillOpen = cmp.Or(x.StillOpen, whyLeft(e).Because(StillOpen).Err())
			}
		}
	}
	return x
}

func (c Cluster) delete(ctx context.Context, e backend.Entrance, x *Exposure) error {
	if !slices.ContainsFunc(e.Objects, func(o metav1.ObjectMeta) bool { return o.DeletionTimestamp == nil }) {
		return nil
	}
	set := e.Set
	set.Kinds = []kube.Kind{e.Kind}
	live, err := c.live(ctx, set, e.Kind)
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(live, func(object kube.Object) bool {
		return slices.ContainsFunc(e.Objects, func(o metav1.ObjectMeta) bool { return o.UID == object.GetUID() })
	})
	if err := c.Kube.Prune(ctx, set, others...); err != nil {
		return err
	}
	x.Recheck = soon
	return nil
}

// whyLeft says why an entrance is there though its objects have been deleted.
func whyLeft(e backend.Entrance) status.Status {
	if held := backend.First(e.Objects, func(o metav1.ObjectMeta) bool { return len(o.Finalizers) > 0 }); held != nil {
		return status.Blocked(fmt.Sprintf("%s %s cannot be deleted; remove its finalizer %s", e.Kind.Name, held.Name, held.Finalizers[0]))
	}
	if len(e.Pods) > 0 {
		return status.Waiting(fmt.Sprintf("pod %s has not stopped yet", e.Pods[0].Name))
	}
	return status.Waiting(fmt.Sprintf("the old %s is being deleted", e.Kind.Name))
}

// Explain returns the problems of all clusters together. Closed says why the
// Config refuses everyone, if it does. That is called "serving nothing" only if
// it has been seen to be true in each cluster.
func Explain(clusters []Exposure, closed []status.Status) (problems []error) {
	seenClosed := true
	stillOpen := func(prefix string, why error) {
		problem := Prefixed(prefix, why)
		problem.Status.Level = max(problem.Status.Level, status.Worst(closed...).Level) // so that it is shown first
		problems = append(problems, problem)
	}
	for _, x := range clusters {
		seenClosed = seenClosed && !x.Serving && x.Unknown == nil
		switch {
		case x.StillOpen != nil:
			stillOpen("still open: ", x.StillOpen)
		case x.Unknown != nil && len(closed) > 0:
			stillOpen("may be still open: ", x.Unknown)
		case x.Unknown != nil:
			problems = append(problems, x.Unknown)
		}
	}
	for _, cause := range closed {
		if seenClosed {
			cause.Message = "serving nothing: " + cause.Message
		}
		problems = append(problems, cause.Err())
	}
	return problems
}

package members

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// namespaceSet is never pruned: the namespace holds upstreams too.
var namespaceSet = kube.Set{Name: "namespace", Kinds: []kube.Kind{kube.Namespace}}

// Task is what each member is to have. Goroutines share it, and only read it.
type Task struct {
	Input backend.Input
	// Saved means that the members' credentials and the backend are in the record. Nothing is
	// made in a new member or for a new backend until then, as it could not be cleaned up.
	Saved bool

	members     []Member
	homeUID     string
	homeService *corev1.Service // nil if there is none
}

// Result is how one member stands after [Group.Apply]. Its problems bear its name.
type Result struct {
	Member
	spec.Outcome
	Diagnosis *address.Result // nil if there is none
	// Notes says what is wrong there with the Services that the options name.
	Notes []string
	// Summary says how it stands, and where it is reached.
	Summary string
	// Removed means that it was dropped, and nothing is left there.
	Removed bool
}

// Apply gives every member what the home cluster is to have, and cleans up those
// that were dropped. It does not depend on the writes at home having worked.
func (g Group) Apply(ctx context.Context, home deploy.Cluster, t Task) (_ []Result, err error) {
	t.members = g.Members
	if t.homeUID, err = namespaceUID(ctx, home); t.homeUID == "" {
		return nil, cmp.Or(err, errors.New("cannot find the model's namespace"))
	}
	if t.homeService, err = home.Service(ctx, t.Input.Name); err != nil {
		return nil, err
	}
	return inEach(ctx, g, applyTimeout, func(ctx context.Context, c deploy.Cluster, m Member) Result {
		r, at := Result{Member: m}, ""
		if m.Dropped {
			t.cleanUp(ctx, c, &r)
		} else if t.Saved || m.UID != "" && !m.Excludes(t.Input.Backend) {
			at = t.apply(ctx, c, &r)
		}
		var worst status.Status
		for i, problem := range r.Problems {
			worst, r.Problems[i] = status.Worst(worst, deploy.Prefixed("", problem).Status), m.named(problem)
		}
		r.Summary = strings.TrimSuffix(worst.String()+" at "+at, " at ")
		if r.Removed {
			r.Summary = "dropped"
		}
		if r.Removed || r.UID != m.UID {
			// Reconcile again, to stop watching a removed member, or to see whether a dropped one is this same cluster.
			r.After(time.Second)
		}
		return r
	}), nil
}

// apply does in one member what the charm's steps do at home, and returns its URL, if it has one.
func (t Task) apply(ctx context.Context, c deploy.Cluster, r *Result) string {
	if err := t.identify(ctx, c, &r.Member); err != nil {
		r.Add(err)
		return ""
	}
	in := t.Input
	var problem status.Status
	in.Config, problem = configFor(r.Member, in.Config)
	c.ReadAhead(ctx, in.Config, r.State, false)
	// With the same node ports, one balancer's configuration fits every cluster.
	exposed := c.Expose(ctx, in.Config, deploy.ExposeOptions{Last: r.State, NodePorts: t.homeService})
	in.Config = exposed.Config
	targets := c.CheckTargets(ctx, in.Config, r.State)
	in.ReadyPods = targets.ReadyPods
	served := c.Serve(ctx, in, exposed)
	r.State, r.Diagnosis, r.Outcome = exposed.Next, exposed.Address.Result, exposed.Outcome
	r.ReadyPods, r.Notes, r.Alone = targets.ReadyPods, targets.Notes, r.Alone || served.Alone
	r.Report(problem)
	r.Merge(targets.Outcome)
	r.Merge(served.Outcome)
	return exposed.Address.OwnEndpoint(in).URL("", "")
}

// configFor returns all that sets a member apart from the home cluster.
func configFor(m Member, c spec.Config) (spec.Config, status.Status) {
	annotations := map[string]string{}
	maps.Copy(annotations, c.Annotations)
	for key, value := range m.Annotations {
		if annotations[key] = value; value == "" {
			delete(annotations, key)
		}
	}
	c, problem := c.WithAnnotations(annotations)
	return c.WithRouteErrors(func(r spec.Route) error {
		if len(r.Units) > 0 {
			return errors.New("its units are reachable only in the home cluster")
		}
		return nil
	}), problem
}

// namespaceUID is empty if the cluster lacks the model's namespace.
func namespaceUID(ctx context.Context, c deploy.Cluster) (string, error) {
	namespace, err := kube.Get[metav1.PartialObjectMetadata](ctx, c.Kube, kube.Namespace, "", c.Namespace)
	return string(cmp.Or(namespace, &metav1.PartialObjectMetadata{}).UID), err
}

// identify makes sure that the member has the model's namespace, and is neither
// the home cluster nor another member, whose writes it would undo for ever.
func (t Task) identify(ctx context.Context, c deploy.Cluster, m *Member) error {
	uid, err := namespaceUID(ctx, c)
	if err == nil && uid == "" {
		if err := c.Kube.Apply(ctx, namespaceSet, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}); err != nil {
			return err
		}
		uid, err = namespaceUID(ctx, c)
	}
	if uid == "" {
		return err
	}
	if m.UID = uid; uid == t.homeUID {
		return status.Blocked("it is the model's own cluster; remove its context").Because(status.InvalidConfig).Err()
	}
	first := backend.First(t.members, func(other Member) bool { return !other.Dropped && (other.UID == uid || other.Name == m.Name) })
	if first.Name != m.Name {
		return status.Blocked(fmt.Sprintf(sameCluster, first.Name)).Because(status.InvalidConfig).Err()
	}
	return nil
}

// cleanUp deletes the gateway from a dropped member, unless the same cluster is
// still in use under another address. The namespace stays, as it holds upstreams.
func (t Task) cleanUp(ctx context.Context, c deploy.Cluster, r *Result) {
	if r.Removed = r.UID == t.homeUID; r.Removed {
		return
	}
	for _, other := range t.members {
		switch {
		case other.Dropped:
		case r.UID != "" && other.UID == r.UID:
			r.Removed = true
			return
		case other.UID == "" && (other.Name == r.Name || other.added):
			return // it may be the same cluster; its answer or its retry brings another reconcile
		}
	}
	if r.UID == "" {
		// It has never answered, or the hook died before that was noted. It could even be home.
		if r.UID, _ = namespaceUID(ctx, c); r.UID == "" {
			r.Removed = true
		} else {
			t.cleanUp(ctx, c, r)
		}
		return
	}
	if err := c.Remove(ctx); err != nil {
		waiting := status.Waiting("dropped, but not yet cleaned up; if it is gone, run reconcile with forget-member").Because(status.Unreachable)
		r.Add(&status.Error{Status: waiting, Retry: true, Cause: err})
		return
	}
	held := c.Held(ctx) // it may still serve, so the member is not forgotten
	r.Removed = held.OK()
	r.Report(held)
}

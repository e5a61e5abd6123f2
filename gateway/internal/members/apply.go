package members

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// namespaceSet is never pruned: the namespace holds upstreams too.
var namespaceSet = kube.Set{Name: "namespace", Kinds: []kube.Kind{kube.Namespace}}

// Task is what each member is to have.
type Task struct {
	Input backend.Input
	// Hints asks for the evidence that only the diagnose action shows.
	Hints bool
	// Saved means that the members' credentials are in the record. Nothing is made
	// in a new member until then, as it could not be cleaned up.
	Saved bool
}

// Result is how one member stands after [Group.Apply].
type Result struct {
	Member
	deploy.Outcome
	Found backend.Address
	// URL is where this one cluster is reached, if anywhere.
	URL string
	// Removed means that it was dropped, and nothing is left there.
	Removed bool
}

// String says how the member stands, and where it is reached.
func (r Result) String() string {
	if r.Removed {
		return r.Name + ": dropped"
	}
	var all []status.Status
	for _, problem := range r.Problems {
		all = append(all, deploy.Prefixed("", problem).Status)
	}
	line := r.Name + ": " + status.Worst(all...).String()
	if r.URL != "" {
		line += " at " + r.URL
	}
	return line
}

// memberTask is a Task with what it needs of the home cluster. Goroutines share it, and only read it.
type memberTask struct {
	Task
	members     []Member
	homeUID     string
	homeService *corev1.Service // nil if there is none
}

// Apply gives every member what the home cluster is to have, and cleans up those
// that were dropped. It does not depend on the writes at home having worked.
func (g Group) Apply(ctx context.Context, home deploy.Cluster, task Task) ([]Result, error) {
	if len(g.Members) == 0 {
		return nil, nil
	}
	t := memberTask{Task: task, members: g.Members}
	var err error
	if t.homeUID, err = namespaceUID(ctx, home); t.homeUID == "" {
		return nil, cmp.Or(err, errors.New("cannot find the model's namespace"))
	}
	if t.homeService, err = home.Service(ctx, task.Input.Name); err != nil {
		return nil, err
	}
	return inEach(ctx, g, applyTimeout, func(ctx context.Context, c deploy.Cluster, m Member) Result {
		r := Result{Member: m}
		if m.Dropped {
			t.cleanUp(ctx, c, &r)
		} else if t.Saved || m.UID != "" {
			t.apply(ctx, c, &r)
		}
		if r.Removed || r.UID != m.UID {
			r.Recheck = append(r.Recheck, time.Second) // to stop watching it, or to judge a dropped member that may be the same cluster
		}
		return r
	}), nil
}

// apply does in one member what the charm's steps do at home.
func (t memberTask) apply(ctx context.Context, c deploy.Cluster, r *Result) {
	if err := t.identify(ctx, c, &r.Member); err != nil {
		r.Add(err)
		return
	}
	in := t.Input
	in.Config = configFor(r.Member, in.Config)
	if t.homeService == nil && in.Can.OwnProxy {
		in.Config = in.Without(spec.ForService) // with the node ports of home, one balancer's configuration fits every cluster
	}
	exposed := c.Expose(ctx, in.Config, deploy.Local{Last: r.State, NodePorts: t.homeService, Hints: t.Hints})
	served := c.Serve(ctx, in, exposed)
	r.State, r.Found, r.URL = exposed.Next, exposed.Address, exposed.Address.Endpoint("", in.TLS != nil).URL("", "")
	r.Problems, r.Recheck = slices.Concat(exposed.Problems, served.Problems), slices.Concat(exposed.Recheck, served.Recheck)
}

// configFor returns all that sets a member apart from the home cluster.
func configFor(m Member, c spec.Config) spec.Config {
	c.Retain = false // Juju deletes nothing there
	c.Routes = slices.Clone(c.Routes)
	for i, route := range c.Routes {
		if len(route.Units) > 0 { // a charm's units are reachable only at home
			c.Routes[i].Unavailable = true
		}
	}
	annotations := map[string]string{}
	maps.Copy(annotations, c.Annotations)
	for key, value := range m.Annotations {
		if annotations[key] = value; value == "" {
			delete(annotations, key)
		}
	}
	c.Annotations = annotations
	return c
}

// namespaceUID is empty if the cluster lacks the model's namespace.
func namespaceUID(ctx context.Context, c deploy.Cluster) (string, error) {
	namespace, err := kube.Get[metav1.PartialObjectMetadata](ctx, c.Kube, kube.Namespace, "", c.Namespace)
	if namespace == nil {
		return "", err
	}
	return string(namespace.UID), nil
}

// identify makes sure that the member has the model's namespace, and is neither
// the home cluster nor another member, whose writes it would undo for ever.
func (t memberTask) identify(ctx context.Context, c deploy.Cluster, m *Member) error {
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
		return status.Blocked(sameCluster(first.Name).Error()).Because(status.InvalidConfig).Err()
	}
	return nil
}

// cleanUp deletes the gateway from a dropped member, unless the same cluster is
// still in use under another address. The namespace stays, as it holds upstreams.
func (t memberTask) cleanUp(ctx context.Context, c deploy.Cluster, r *Result) {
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
	err := c.Remove(ctx)
	if r.Removed = err == nil; err != nil {
		waiting := status.Waiting("dropped, but not yet cleaned up; if it is gone, run reconcile with forget-member").Because(status.Unreachable)
		r.Add(&status.Error{Status: waiting, Retry: true, Cause: err})
	}
}

// Package members keeps the gateway in further clusters. Each goes through
// package deploy as the home cluster does, all at once and within one deadline.
package members

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/charm/strictyaml"
	"github.com/lintel/lintel/gateway/internal/deploy"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/status"
)

// The deadlines that all members share. Together they keep a hook within 15 s when a member hangs.
const (
	applyTimeout   = 10 * time.Second
	enforceTimeout = 4 * time.Second
)

// Denied is the reason of the status when a member refuses its credentials, which juju trust cannot cure.
const Denied status.Reason = "MemberDenied"

// Member is a further cluster. Its JSON is part of the record's format.
type Member struct {
	Name        string            `json:"name"`
	Credentials kube.Credentials  `json:"credentials"`
	Annotations map[string]string `json:"annotations,omitempty"`
	// Dropped is set from when the secret no longer lists it until it has been cleaned up.
	Dropped bool `json:"dropped,omitempty"`

	// UID is that of its namespace, which tells one cluster from another whatever
	// their names and addresses. It is empty until the cluster has answered.
	UID string `json:"uid,omitempty"`
	deploy.State

	added bool // in this reconcile
}

// named returns a problem of the member's under its name, or nil for none.
func (m Member) named(problem error) error {
	if problem == nil {
		return nil
	}
	named := deploy.Prefixed("member "+m.Name+": ", problem)
	if named.Status.Reason == status.Untrusted {
		named.Status.Reason = Denied
	}
	return named
}

// Group is the members, each with a client that lasts for one reconcile.
type Group struct {
	Members  []Member
	clusters []deploy.Cluster
}

// Connect returns the group of these members. It sends no request.
func Connect(home deploy.Cluster, members []Member) Group {
	g := Group{Members: members}
	for _, m := range members {
		cluster := home
		cluster.Kube, cluster.Retain = home.Kube.Remote("member "+m.Name, m.Credentials), false // Juju deletes nothing there
		g.clusters = append(g.clusters, cluster)
	}
	return g
}

// Enforce is [deploy.Cluster.Enforce] in each member.
func (g Group) Enforce(ctx context.Context, policy spec.WantedAccess) []deploy.Enforced {
	return inEach(ctx, g, enforceTimeout, func(ctx context.Context, c deploy.Cluster, m Member) deploy.Enforced {
		x := c.Enforce(ctx, policy)
		x.StillOpen, x.Unknown = m.named(x.StillOpen), m.named(x.Unknown)
		return x
	})
}

// Remove is [deploy.Cluster.Remove] in each member.
func (g Group) Remove(ctx context.Context) error {
	return errors.Join(inEach(ctx, g, applyTimeout, func(ctx context.Context, c deploy.Cluster, m Member) error {
		if err := c.Remove(ctx); err != nil {
			return fmt.Errorf("cannot clean up member %s: %w", m.Name, err)
		}
		return nil
	})...)
}

// inEach works on all members at once, so that one that hangs holds up no other.
func inEach[T any](ctx context.Context, g Group, timeout time.Duration, work func(context.Context, deploy.Cluster, Member) T) []T {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	results, panics := make([]T, len(g.Members)), make(chan string, len(g.Members))
	var running sync.WaitGroup
	for i, m := range g.Members {
		running.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					panics <- fmt.Sprintf("member %s: %v\n%s", m.Name, value, debug.Stack())
				}
			}()
			results[i] = work(ctx, g.clusters[i], m)
		})
	}
	running.Wait()
	if len(panics) > 0 {
		panic(<-panics) // on the step's own goroutine, where the framework makes a status of it
	}
	return results
}

// Secret is the content of the one that member-clusters names, or why it cannot be read.
type Secret struct {
	Kubeconfig, Annotations string
	Err                     error
}

// List returns the members that the secret names, and those that it has dropped
// and that await cleaning up. What is unreadable or invalid keeps its last good
// value, and is never taken as dropped. It is a pure function.
func List(secret *Secret, last []Member) (members []Member, problems []error) {
	if secret != nil && secret.Err != nil {
		return last, []error{secret.Err}
	}
	contexts, overrides, err := secret.parse()
	if err != nil {
		return last, []error{status.Blocked("invalid member-clusters: " + err.Error()).Because(status.InvalidConfig).Err()}
	}
	unlisted := slices.Clone(last)
	for _, c := range contexts {
		// A member is known by its server, so renaming its context changes nothing.
		same := func(m Member) bool { return m.Credentials.Server == c.Credentials.Server }
		if twin := slices.IndexFunc(members, same); c.Err == nil && twin >= 0 {
			c.Err = fmt.Errorf(sameCluster, members[twin].Name)
		}
		if c.Err != nil {
			problems = append(problems, status.Blocked(fmt.Sprintf("member %s: %v", c.Name, c.Err)).Because(status.InvalidConfig).Err())
			same = func(m Member) bool { return m.Name == c.Name && !m.Dropped }
		}
		given, known := Member{added: true}, (*Member)(nil)
		if at := slices.IndexFunc(unlisted, same); at >= 0 {
			given, known = unlisted[at], new(unlisted[at])
			unlisted = slices.Delete(unlisted, at, at+1)
		}
		given.Name, given.Credentials, given.Annotations, given.Dropped = c.Name, c.Credentials, overrides[c.Name], false
		if m := spec.OrLastGood(given, c.Err, known); m != nil {
			members = append(members, *m)
		}
	}
	for _, m := range unlisted {
		m.Dropped = m.Dropped || len(problems) == 0 // an invalid context may be this member under a new name
		members = append(members, m)
	}
	return members, problems
}

const sameCluster = "it is the same cluster as %s; remove one"

// maxKubeconfigBytes leaves room for the rest of the record within its 1 MiB.
const maxKubeconfigBytes = 512 << 10

func (s *Secret) parse() (contexts []kube.Context, overrides map[string]map[string]string, err error) {
	switch {
	case s == nil:
		return nil, nil, nil
	case s.Kubeconfig == "":
		return nil, nil, errors.New("the secret has no key kubeconfig; run juju update-secret")
	case len(s.Kubeconfig) > maxKubeconfigBytes:
		return nil, nil, fmt.Errorf("the kubeconfig is over the limit of %d KiB; remove what no member needs", maxKubeconfigBytes>>10)
	}
	if contexts, err = kube.Contexts([]byte(s.Kubeconfig)); err != nil {
		return nil, nil, err
	}
	switch {
	case len(contexts) == 0: // more likely a wrong file than a wish to delete every member
		return nil, nil, errors.New("the kubeconfig has no context; to have no members, reset the option")
	case len(contexts) > spec.MaxMembers:
		return nil, nil, fmt.Errorf("%d contexts are over the limit of %d members; remove some", len(contexts), spec.MaxMembers)
	}
	if err := strictyaml.Unmarshal(s.Annotations, &overrides); err != nil {
		return nil, nil, fmt.Errorf("annotations: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if !slices.ContainsFunc(contexts, func(c kube.Context) bool { return c.Name == name }) {
			return nil, nil, fmt.Errorf("annotations: %.40q is not a context of the kubeconfig; remove it", name)
		}
		if err := spec.CheckAnnotations(overrides[name]); err != nil {
			return nil, nil, fmt.Errorf("annotations: %w", err)
		}
	}
	return contexts, overrides, nil
}

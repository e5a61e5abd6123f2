package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/gateway/address"
	"github.com/lintel/lintel/status"
)

// membersTimeout is the one deadline that all members share.
const membersTimeout = 10 * time.Second

// outcome is how one member stands after a reconcile.
type outcome struct {
	name     string
	problems []error
	address  *address.Result // nil if it could not be found out
	url      string
	cleared  bool // it was dropped, and nothing is left there
}

// note keeps an error as a problem, and reports whether there was none.
func (o *outcome) note(err error) bool {
	if err != nil {
		o.problems = append(o.problems, err)
	}
	return err == nil
}

// report shows the member's problems under its name.
func (o *outcome) report(u *charm.Unit) {
	for _, problem := range o.problems {
		named := statusOf(problem)
		named.Status.Message = fmt.Sprintf("member %s: %s", o.name, named.Status.Message)
		u.ReportError(&named)
	}
}

// status returns the worst of the member's problems, without its name.
func (o *outcome) status() status.Status {
	all := make([]status.Status, len(o.problems))
	for i, problem := range o.problems {
		all[i] = statusOf(problem).Status
	}
	return status.Worst(all...)
}

// statusOf returns the status that the framework would give an error.
func statusOf(err error) status.Error {
	if known, ok := errors.AsType[*status.Error](err); ok {
		return *known
	}
	return status.Error{Status: status.Waiting(err.Error() + "; retrying").Because(status.Failed), Retry: true}
}

// keepMembers gives every member what the home cluster has, and clears those
// that were dropped. It does not depend on the writes at home having worked.
func (g *gateway) keepMembers(ctx context.Context, u *charm.Unit) (status.Status, error) {
	u.ReportError(g.updateRoster(ctx, u))
	if len(g.record.Members) == 0 {
		return status.Status{}, nil
	}
	// Whatever is made in a member can be cleaned up only with credentials that were kept.
	_, unsaved := g.saveRecord(ctx, u)
	u.ReportError(unsaved)
	home, err := kube.Get[metav1.PartialObjectMetadata](ctx, g.kube, kube.Namespace, "", u.Model)
	if err != nil || home == nil {
		return status.Status{}, cmp.Or(err, errors.New("cannot find the model's namespace"))
	}
	task := replica{
		spec: g.wanted(), complete: g.tabled, homeUID: string(home.UID), now: u.Now(), thorough: g.thorough,
		roster: slices.Clone(g.record.Members),
	}
	if task.service, err = g.home.service(ctx, g.options.Name); err != nil {
		return status.Status{}, err
	}

	g.members = g.eachMember(ctx, u, func(ctx context.Context, s site, m *member) outcome {
		switch {
		case m.Dropped:
			return task.clear(ctx, s, m)
		case unsaved != nil && m.UID == "":
			return outcome{}
		}
		return task.converge(ctx, s, m)
	})
	var kept []member
	for i, o := range g.members {
		if !o.cleared {
			kept = append(kept, g.record.Members[i])
		}
		if o.cleared || g.record.Members[i].UID != task.roster[i].UID {
			u.WakeAfter(time.Second) // to stop watching it, or to judge a dropped twin of it
		}
		if o.address != nil && o.address.Recheck > 0 {
			u.WakeAfter(o.address.Recheck)
		}
		o.report(u)
	}
	g.record.Members = kept
	return status.Status{}, nil
}

// eachMember works on all members at once, so that one that hangs holds up no other.
func (g *gateway) eachMember(ctx context.Context, u *charm.Unit, work func(context.Context, site, *member) outcome) []outcome {
	ctx, cancel := context.WithTimeout(ctx, membersTimeout)
	defer cancel()
	outcomes := make([]outcome, len(g.record.Members))
	panics := make(chan string, len(outcomes))
	var running sync.WaitGroup
	for i := range g.record.Members {
		m := &g.record.Members[i]
		s := newSite(g.kube.Remote("member "+m.Name, m.Credentials), u)
		running.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					panics <- fmt.Sprintf("member %s: %v\n%s", m.Name, value, debug.Stack())
				}
			}()
			outcomes[i] = work(ctx, s, m)
			outcomes[i].name = m.Name
		})
	}
	running.Wait()
	if len(panics) > 0 {
		panic(<-panics) // on the step's own goroutine, where the framework makes a status of it
	}
	return outcomes
}

// clearMembers is the teardown's share of the work.
func (g *gateway) clearMembers(ctx context.Context, u *charm.Unit) error {
	var failures []error
	for _, o := range g.eachMember(ctx, u, func(ctx context.Context, s site, _ *member) outcome {
		return outcome{problems: []error{s.clear(ctx)}}
	}) {
		if err := errors.Join(o.problems...); err != nil {
			failures = append(failures, fmt.Errorf("cannot clean up member %s: %w", o.name, err))
		}
	}
	return errors.Join(failures...)
}

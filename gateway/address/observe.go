package address

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// An observation is an Event, a condition or a Pod's state, in one form.
type observation struct {
	origin
	message  string
	signal   *signal // nil if it is not one that we know
	stale    bool    // from before the present wait
	evidence string
}

func observe(f Facts, from origin, message, what string) observation {
	o := observation{origin: from, message: oneLine(strings.TrimPrefix(message, "(combined from similar events): "))}
	o.signal = recognise(f, o)
	o.evidence = strings.TrimSuffix(what+": "+o.message, ": ")
	return o
}

// severity is that of the signal. An unrecognised observation does not affect the result.
func (o observation) severity() severity {
	if o.signal == nil {
		return informational
	}
	return o.signal.severity
}

// eventsAbout returns the Events about this very object, oldest first. Times
// have a resolution of one second, so the order of writing breaks ties.
func eventsAbout(all []corev1.Event, uid types.UID) []corev1.Event {
	events := slices.DeleteFunc(slices.Clone(all), func(e corev1.Event) bool { return e.InvolvedObject.UID != uid })
	slices.SortStableFunc(events, func(a, b corev1.Event) int {
		return cmp.Or(cmp.Compare(lastSeen(a).Unix(), lastSeen(b).Unix()), cmp.Compare(version(a), version(b)))
	})
	return events
}

func lastSeen(e corev1.Event) time.Time {
	series := cmp.Or(e.Series, &corev1.EventSeries{})
	return cmp.Or(series.LastObservedTime.Time, e.LastTimestamp.Time, e.EventTime.Time, e.CreationTimestamp.Time)
}

// version orders Events by their last write. It is 0 if the server's versions are not numbers.
func version(e corev1.Event) uint64 {
	v, _ := strconv.ParseUint(e.ResourceVersion, 10, 64)
	return v
}

func observeEvents(f Facts, events []corev1.Event, stale uint64) []observation {
	var seen []observation
	for _, e := range events {
		from := origin{cmp.Or(e.Source.Component, e.ReportingController), e.Reason}
		old := version(e) != 0 && version(e) <= stale
		what := describeEvent(e)
		if old {
			what += " (before this wait)"
		}
		o := observe(f, from, e.Message, what)
		o.stale = old
		seen = append(seen, o)
	}
	return seen
}

func describeEvent(e corev1.Event) string {
	source := cmp.Or(e.Source.Component, e.ReportingController, "an unnamed source")
	return fmt.Sprintf("%s Event %s from %s at %s", e.Type, e.Reason, source, lastSeen(e).UTC().Format(time.RFC3339))
}

// observeConditions reads the newest condition of each type.
func observeConditions(f Facts) []observation {
	conditions := slices.Clone(f.Service.Status.Conditions)
	slices.SortStableFunc(conditions, func(a, b metav1.Condition) int { return a.LastTransitionTime.Compare(b.LastTransitionTime.Time) })
	var seen []observation
	read := map[string]bool{}
	for _, c := range slices.Backward(conditions) {
		kind := strings.Replace(c.Type, ciliumOldCondition, ciliumCondition, 1)
		if !read[kind] {
			read[kind] = true
			what := fmt.Sprintf("condition %s is %s (%s)", c.Type, c.Status, c.Reason)
			seen = append(seen, observe(f, origin{kind + "=" + string(c.Status), c.Reason}, c.Message, what))
		}
	}
	return seen
}

// observePods reads k3s's svclb Pods, which are the only place where k3s reports a failure.
// One scheduled Pod is enough for an address, even if the others are stuck.
func observePods(f Facts) []observation {
	var stuck []observation
	for _, pod := range f.k3sPods {
		if pod.DeletionTimestamp != nil || opensOtherPort(pod, f.Service) {
			continue
		}
		what := fmt.Sprintf("Pod %s/%s is %s", pod.Namespace, pod.Name, pod.Status.Phase)
		c := podCondition(pod, corev1.PodScheduled)
		if c.Status == corev1.ConditionFalse {
			stuck = append(stuck, observe(f, k3sUnschedulable, c.Message, what))
		} else if c.Status == corev1.ConditionTrue || pod.Spec.NodeName != "" {
			return []observation{observe(f, k3sScheduled, "", what)}
		}
	}
	return stuck
}

// opensOtherPort reports whether the Pod was made for ports that the Service has since dropped.
func opensOtherPort(pod corev1.Pod, svc *corev1.Service) bool {
	dropped := func(p corev1.ContainerPort) bool {
		return p.HostPort != 0 && !slices.ContainsFunc(svc.Spec.Ports, func(s corev1.ServicePort) bool { return s.Port == p.HostPort })
	}
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return slices.ContainsFunc(c.Ports, dropped) })
}

func podCondition(pod corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, c := range pod.Status.Conditions {
		if c.Type == kind {
			return c
		}
	}
	return corev1.PodCondition{}
}

// effectiveEvent returns the Event that describes the current state. A success cancels earlier
// Events. A progress Event does not cancel a failure, because controllers repeat it before
// every retry.
func effectiveEvent(events []observation) observation {
	var last observation
	for _, o := range events {
		if o.stale || o.severity() == informational {
			continue
		}
		if o.severity() == succeeded || o.severity() >= last.severity() || o.reason == last.reason {
			last = o
		}
	}
	return last
}

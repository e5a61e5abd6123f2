package address

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// maxClockSkew is how far another machine's clock may be from ours.
const maxClockSkew = time.Minute

// Memory is the state that one diagnosis passes to the next. Store it as JSON and do not
// interpret it. It is comparable, and changes only when the cluster does.
type Memory struct {
	// UID and Request identify the Service and what it asked for.
	UID     string `json:"uid,omitempty"`
	Request string `json:"request,omitempty"`
	// Since is when the wait began or the address came, in Unix milliseconds.
	Since int64 `json:"since,omitempty"`
	// Address is the one published, and Node the node that has it, if it is for a node port.
	Address string `json:"address,omitempty"`
	Node    string `json:"node,omitempty"`
	// Seen is the resource version of the last Event read, and Stale that of the
	// last one from before this wait. Unlike Event times, these need no clock.
	Seen  uint64 `json:"seen,omitempty,string"`
	Stale uint64 `json:"stale,omitempty,string"`
	// By, Cause and Message are the last failure that an Event reported.
	By      string `json:"by,omitempty"`
	Cause   Cause  `json:"cause,omitempty"`
	Message string `json:"message,omitempty"`
}

// previous returns the stored memory if it is about this Service.
func (o Options) previous(svc *corev1.Service) (Memory, bool) {
	if o.Memory.Request == "" || o.Memory.UID != string(svc.UID) {
		return Memory{}, false
	}
	return o.Memory, true
}

// rememberAddress forgets any failure, now that there is an address.
func rememberAddress(svc *corev1.Service, o Options, address string) Memory {
	prev, _ := o.previous(svc)
	m := Memory{UID: string(svc.UID), Request: digest(svc), Since: o.Now.UnixMilli(), Address: address, Seen: prev.Seen}
	if prev.Address != "" {
		m.Since = prev.Since
	}
	return m
}

// rememberWait carries on the wait, or starts one if the Service is new, asks
// for something else or has lost its address.
func rememberWait(svc *corev1.Service, events []corev1.Event, o Options) Memory {
	m, known := o.previous(svc)
	request := digest(svc)
	switch {
	case !known:
		m = Memory{UID: string(svc.UID), Request: request, Since: o.Now.UnixMilli()}
		if !o.Since.IsZero() {
			m.Since = o.Since.UnixMilli()
		}
	case m.Request != request || m.Address != "":
		stale := lastStale(svc, events, m, o.Now)
		m = Memory{UID: m.UID, Request: request, Since: o.Now.UnixMilli(), Seen: stale, Stale: stale}
	}
	if m.Since > o.Now.Add(maxClockSkew).UnixMilli() {
		m.Since = o.Now.UnixMilli() // A wrong clock must not make the wait endless.
	}
	for _, e := range events {
		m.Seen = max(m.Seen, version(e))
	}
	return m
}

// lastStale returns the resource version of the last Event from before a wait that starts now.
// Not every existing Event is stale: MetalLB may already have reported on the new request, and
// it does so only once.
func lastStale(svc *corev1.Service, events []corev1.Event, prev Memory, now time.Time) uint64 {
	changed := prev.Request != digest(svc)
	notBefore := time.UnixMilli(prev.Since) // An address is lost at some time after it came.
	if changed {
		notBefore = now
	}
	stale := prev.Seen
	for _, e := range events {
		// A repeated Event keeps the Service's resource version from its first occurrence.
		about := e.InvolvedObject.ResourceVersion
		if about != "" && about == svc.ResourceVersion {
			continue
		}
		aboutOlderVersion := changed && about != "" && e.Count <= 1 && e.Series == nil
		if aboutOlderVersion || lastSeen(e).Before(notBefore.Add(-maxClockSkew)) {
			stale = max(stale, version(e))
		}
	}
	return stale
}

// digest identifies what a Service asks of a load balancer. It leaves out what
// controllers write and unrelated annotations, which must not restart the wait.
func digest(svc *corev1.Service) string {
	s, h := svc.Spec, sha256.New()
	fmt.Fprintf(h, "%q %q %q %q %q %q", s.Type, ptr.Deref(s.LoadBalancerClass, ""), s.LoadBalancerIP,
		s.LoadBalancerSourceRanges, s.ExternalTrafficPolicy, s.IPFamilies)
	for _, p := range s.Ports {
		fmt.Fprintf(h, " %d/%q", p.Port, p.Protocol)
	}
	for _, key := range slices.Sorted(maps.Keys(svc.Annotations)) {
		writtenByController := slices.ContainsFunc(controllerWrittenAnnotations, func(suffix string) bool { return strings.HasSuffix(key, suffix) })
		if containsAny(key, requestAnnotations) && !writtenByController {
			fmt.Fprintf(h, " %q=%q", key, svc.Annotations[key])
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:8])
}

// LastChange is when a Service last asked for something, as far as the object
// tells: the latest write by a manager of its spec, or else its creation. It
// suits [Options.Since].
func LastChange(svc *corev1.Service) time.Time { return lastChange(svc.ObjectMeta) }

func lastChange(object metav1.ObjectMeta) time.Time {
	last := object.CreationTimestamp.Time
	for _, entry := range object.ManagedFields {
		ownsSpec := entry.FieldsV1 != nil && bytes.Contains(entry.FieldsV1.GetRawBytes(), []byte(`"f:spec"`))
		if ownsSpec && entry.Time != nil && entry.Time.After(last) {
			last = entry.Time.Time
		}
	}
	return last
}

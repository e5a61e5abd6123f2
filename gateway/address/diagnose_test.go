package address

import (
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestSummaries(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		given            change
		waiting, blocked string
	}{
		"empty status": {all(), "", "no load balancer has answered; enable one"},
		"used-up pool": {given: exhausted, blocked: "MetalLB pool is used up; widen it or free an address"},
		"no pool":      {looked(metalLBPoolList, listed), "MetalLB has no pool yet", "MetalLB has no pool; create an IPAddressPool"},
		"k3s":          {given: svclb("False", noFreePorts), blocked: "k3s port clash on 80 or 443; free it or use another"},
		"slow cloud":   {ensuring, "the load balancer is being created", "load balancer timed out; check its controller"},
		"unknown":      {syncFailed("no\n\tluck\x1b"), "retrying: no luck", "no luck"},
		"long":         {given: allocationFailed(strings.Repeat("é", 99)), blocked: strings.Repeat("é", 28) + "..."},
		"wordless":     {given: event("service", "FailedBuildModel", ""), blocked: "the load balancer failed; see the Service's Events"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r := after(0, pending(tt.given)); r.State == Waiting {
				assert.Equal(t, tt.waiting, r.Summary)
			}
			assert.Equal(t, tt.blocked, after(timeout, pending(tt.given)).Summary)
		})
	}
}

func TestGraceIsNoLongerThanTheTimeout(t *testing.T) {
	t.Parallel()
	assert.Equal(t, 5*time.Second, Diagnose(pending(), Options{Now: start, Timeout: 5 * time.Second}).Recheck)
	assert.Equal(t, Blocked, Diagnose(pending(), Options{Now: start}).State)
}

func TestNoService(t *testing.T) {
	t.Parallel()
	assert.Equal(t, Waiting, Diagnose(Facts{}, Options{}).State)
}

func TestDiagnosisOutlivesItsEvent(t *testing.T) {
	t.Parallel()
	h := history{Facts: pending(allocationFailed("address also in use by db/pg"))}
	before := h.at(0)
	later := h.at(2*time.Hour, expireEvents)
	assert.Equal(t, before.Summary, later.Summary)
	assert.Equal(t, before.Memory, later.Memory)
	assert.Contains(t, later.Remedies, "Request another address, or take this one from Service db/pg.")
	assert.Equal(t, Ready, h.at(3*time.Hour, assigned).State)
	assert.Equal(t, Waiting, h.at(4*time.Hour, ingress()).State, "an address ends the diagnosis")
}

func TestWhatRestartsTheWait(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		then change
		want State
	}{
		"a pool annotation":     {annotated("metallb.io/address-pool", "b"), Waiting},
		"a class":               {ofClass("example.com/lb"), Waiting},
		"a port":                {withUDP, Waiting},
		"a new Service":         {func(f *Facts) { f.Service.UID = "uid-2" }, Waiting},
		"not another's note":    {annotated("example.com/touched", "1"), Blocked},
		"not MetalLB's answer":  {annotated("metallb.io/ip-allocated-from-pool", "a"), Blocked},
		"not a given node port": {func(f *Facts) { f.Service.Spec.Ports[0].NodePort = 30001 }, Blocked},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := history{Facts: pending(exhausted)}
			require.Equal(t, Blocked, h.at(0).State)
			assert.Equal(t, tt.want, h.at(0, tt.then).State, "in the same second")
		})
	}
}

func TestEventsAroundAChangedRequest(t *testing.T) {
	t.Parallel()
	about := func(version string) change {
		return lastEvent(func(e *corev1.Event) { e.InvolvedObject.ResourceVersion = version })
	}
	repeated := lastEvent(func(e *corev1.Event) { e.Count, e.ResourceVersion = 2, "500" })
	tests := map[string]struct {
		before, between change
		want            State
	}{
		"seen before, from a fast clock":  {all(exhausted, dated(time.Hour)), all(), Waiting},
		"unseen but old":                  {all(), all(exhausted, dated(-5*time.Minute)), Waiting},
		"unseen, about the old Service":   {all(), all(exhausted, about("6")), Waiting},
		"answered before we looked":       {all(), exhausted, Blocked},
		"answered, from a slow clock":     {all(), all(exhausted, about("7"), dated(-time.Hour)), Blocked},
		"repeated within the same second": {all(exhausted, about("6")), repeated, Blocked},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := history{Facts: pending(tt.before)}
			h.at(0)
			assert.Equal(t, tt.want, h.at(0, annotated("metallb.io/address-pool", "b"), tt.between).State)
			assert.Equal(t, tt.want, h.at(time.Second).State)
			assert.Equal(t, Blocked, h.at(2*time.Second, exhausted, dated(-time.Hour), lastEvent(func(e *corev1.Event) { e.ResourceVersion = "900" })).State,
				"a later Event counts, whatever its clock")
		})
	}
}

func TestLostAddress(t *testing.T) {
	t.Parallel()
	h := history{Facts: pending(exhausted)}
	h.at(0)
	ready := h.at(time.Second, assigned)
	assert.Equal(t, ready.Memory, h.at(time.Minute).Memory)
	lost := h.at(5*time.Minute, ingress())
	assert.Equal(t, Waiting, lost.State)
	assert.Equal(t, unclaimedTimeout, lost.Recheck)

	// The next look may come long after the loss, and MetalLB speaks once.
	h = history{Facts: pending(assigned)}
	h.at(0)
	assert.Equal(t, Cause("PoolExhausted"), h.at(30*time.Minute, ingress(), exhausted, dated(20*time.Minute)).Cause)
}

func TestStaleOpenStackAnnotationAfterTypeChanges(t *testing.T) {
	t.Parallel()
	h := history{Facts: pending(assigned, finalizer(cloudFinalizer), annotated(openStackID, "4291"))}
	require.Equal(t, Ready, h.at(0).State)
	assert.Equal(t, "10.0.0.5", h.at(time.Second, ofType("ClusterIP"), ingress()).Address)
	assert.Equal(t, Waiting, h.at(2*time.Second, ofType("LoadBalancer")).State)
	r := h.at(3*time.Second, syncFailed("failed to get load balancer 4291: Resource not found"))
	assert.Equal(t, Blocked, r.State)
	assert.Equal(t, "remove stale annotation loadbalancer.openstack.org/load-balancer-id", r.Summary)
	assert.Contains(t, r.Remedies, "kubectl -n web annotate service edge loadbalancer.openstack.org/load-balancer-id-")
	assert.Equal(t, Waiting, h.at(4*time.Second, func(f *Facts) { delete(f.Service.Annotations, openStackID) }).State)
}

func TestEventOrder(t *testing.T) {
	t.Parallel()
	later := start.Add(time.Minute)
	for name, edit := range map[string]func(*corev1.Event){
		"series":     func(e *corev1.Event) { e.Series = &corev1.EventSeries{LastObservedTime: metav1.NewMicroTime(later)} },
		"last":       func(e *corev1.Event) { e.LastTimestamp.Time = later },
		"event time": func(e *corev1.Event) { e.LastTimestamp, e.EventTime.Time = metav1.Time{}, later },
		"creation":   func(e *corev1.Event) { e.LastTimestamp, e.CreationTimestamp.Time = metav1.Time{}, later },
		"a tie":      func(e *corev1.Event) { e.ResourceVersion = "1000" },
	} {
		assert.Equal(t, Blocked, after(0, pending(exhausted, lastEvent(edit), allocated)).State, name)
	}
}

func TestAWaitFromTheFutureEnds(t *testing.T) {
	t.Parallel()
	h := history{Facts: pending()}
	h.at(24 * time.Hour)
	assert.Equal(t, unclaimedTimeout, h.at(0).Recheck)
}

func TestHints(t *testing.T) {
	t.Parallel()
	name := func(host string) change { return ingress(corev1.LoadBalancerIngress{Hostname: host}) }
	fromPool := annotated("metallb.io/ip-allocated-from-pool", "main")
	tests := map[string]change{
		"loopback":             ingress(corev1.LoadBalancerIngress{IP: "127.64.0.1"}),
		"minutes to resolve":   name("lb.example.com"),
		"64 characters":        name(strings.Repeat("abcdefgh.", 8) + "com"),
		"never announced":      allocated,
		"may have expired":     fromPool,
		"BGPAdvertisement":     all(looked(l2Adverts, listed), looked(bgpAdverts, listed)),
		"once a Pod":           all(fromPool, pod("a", "", "False")),
		"failed to announce":   event("metallb-speaker", "announceFailed", ""),
		"every node":           all(node("a", "", ""), excluded),
		"part of the request":  condition(ciliumCondition, "False", "out_of_ips", ""),
		"internal by default":  ofClass(awsClass),
		"mixes protocols":      all(ingress(), withUDP),
		"externalIPs":          func(f *Facts) { f.Service.Spec.ExternalIPs = []string{"192.0.2.77"} },
		"left over":            all(ofType("ClusterIP"), annotated(openStackID, "1")),
		"with the node port":   all(ofType("NodePort"), node("a", "10.1.0.1", "")),
		"being deleted":        deleted,
		"ignores the source":   event("", "LoadBalancerSourceRangesIgnored", ""),
		"80/TCP failed: Taken": ingress(corev1.LoadBalancerIngress{IP: "192.0.2.1", Ports: []corev1.PortStatus{{Port: 80, Protocol: "TCP", Error: new("Taken")}}}),
	}
	var given []string
	for want, then := range tests {
		r := after(0, pending(assigned, then))
		assert.Contains(t, strings.Join(r.Hints, "\n"), want)
		assert.NotEqual(t, Blocked, r.State, want)
		given = append(given, r.Hints...)
	}
	for _, rule := range hintRules(pending(), Result{}, nil) {
		assert.True(t, slices.Contains(given, rule.text), "no case for %q", rule.text)
	}
	assert.Empty(t, after(0, pending(assigned, allocated, event("metallb-speaker", "nodeAssigned", ""))).Hints)
	assert.Empty(t, after(0, pending(assigned, fromPool, looked(ownEventList, forbidden))).Hints)
}

func TestQuoteSurvivesAShell(t *testing.T) {
	t.Parallel()
	for _, word := range []string{"edge", "", "a b", "it's", "$HOME;*"} {
		out, err := exec.CommandContext(t.Context(), "sh", "-c", "printf %s "+quote(word)).Output()
		require.NoError(t, err)
		assert.Equal(t, word, string(out))
	}
}

func TestResultAsJSON(t *testing.T) {
	t.Parallel()
	want := after(0, pending(exhausted))
	data, err := json.Marshal(want)
	require.NoError(t, err)
	assert.Contains(t, string(data), `"state":"blocked","cause":"PoolExhausted"`)
	var got Result
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, want, got)
	assert.ErrorContains(t, json.Unmarshal([]byte(`{"state":"fine"}`), &got), `cannot read state "fine"`)
}

package address

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// DiagnoseGateway interprets the facts, without I/O. Only an entry in the Gateway's
// status is an address, as some controllers call it programmed without one. If there
// is none because the controller's Service is pending, the cause is that Service's.
func DiagnoseGateway(f GatewayFacts, o Options) Result {
	if f.gateway == nil {
		return Result{State: Waiting, Cause: "NoGateway", Summary: "the Gateway does not exist yet"}
	}
	if o.Since.IsZero() && o.Memory == (Memory{}) {
		o.Since = lastChange(f.gateway.ObjectMeta)
	}
	var r Result
	published, svc, classProblem := f.published(), f.Controller.Service, f.classProblem()
	switch {
	case len(published) > 0:
		r = f.withAddress(published, o)
	case classProblem == nil && svc != nil && isPending(svc):
		if changed := LastChange(svc); o.Memory == (Memory{}) && changed.After(o.Since) {
			o.Since = changed
		}
		r = Diagnose(f.Controller, o)
	default:
		r = cmp.Or(classProblem, f.problem(o.Timeout)).result(f.rememberWait(o), o.Now)
		r.Remedies = append(r.Remedies, "kubectl -n "+quote(f.gateway.Namespace)+" describe gateways.gateway.networking.k8s.io "+quote(f.gateway.Name))
	}
	r.Implementation = cmp.Or(r.Implementation, f.controllerName())
	r.Evidence, r.Hints = cleanLines(append(f.evidence(), r.Evidence...)), cleanLines(append(f.hints(r), r.Hints...))
	return r
}

func (f GatewayFacts) withAddress(published []candidate, o Options) (r Result) {
	r.Address, r.Addresses = pick(published, corev1.IPv4Protocol, o.Memory.Address)
	r.Memory = Memory{UID: string(f.gateway.UID), Address: r.Address}
	unusualPort := func(protocol gatewayv1.ProtocolType, usual int) int {
		listeners := f.gateway.Spec.Listeners
		at := slices.IndexFunc(listeners, func(l gatewayv1.Listener) bool { return l.Protocol == protocol })
		if at < 0 || f.ClientPort(listeners[at]) == usual {
			return 0
		}
		return f.ClientPort(listeners[at])
	}
	r.HTTPPort, r.HTTPSPort = unusualPort(gatewayv1.HTTPProtocolType, 80), unusualPort(gatewayv1.HTTPSProtocolType, 443)
	return r
}

// rememberWait carries on the wait, or starts one if the Gateway is new, has changed or has lost its address.
func (f GatewayFacts) rememberWait(o Options) Memory {
	m := Memory{UID: string(f.gateway.UID), Request: strconv.FormatInt(f.gateway.Generation, 10), Since: cmp.Or(o.Since, o.Now).UnixMilli()}
	if o.Memory.UID == m.UID && o.Memory.Request == m.Request {
		m.Since = o.Memory.Since
	}
	if m.Since > o.Now.Add(maxClockSkew).UnixMilli() {
		m.Since = o.Now.UnixMilli()
	}
	return m
}

// gatewayProblem is a cause that is not that of the controller's Service.
type gatewayProblem struct {
	cause Cause
	// patience is how long it counts as waiting.
	patience         time.Duration
	waiting, blocked string
	remedy           string
}

func (p *gatewayProblem) result(m Memory, now time.Time) Result {
	r := Result{State: Blocked, Cause: p.cause, Summary: p.blocked, Remedies: []string{p.remedy}, Memory: m}
	if left := time.UnixMilli(m.Since).Add(p.patience).Sub(now); p.patience > 0 && left > 0 {
		r.State, r.Summary, r.Recheck = Waiting, p.waiting, left
	}
	r.Summary = shorten(oneLine(r.Summary), problemLimit)
	return r
}

// classProblem is nil unless the class is known to be missing or refused.
func (f GatewayFacts) classProblem() *gatewayProblem {
	const remedy = "Set spec.gatewayClassName to an accepted class; kubectl get gatewayclasses lists them."
	switch {
	case f.class == nil && f.refused(gatewayClassList):
		return nil
	case f.class == nil:
		return &gatewayProblem{cause: "NoClass", blocked: fmt.Sprintf("no GatewayClass %q", shorten(f.className(), 60)), remedy: remedy}
	}
	if c := failed(f.class.Status.Conditions, "Accepted", f.class.Generation); c != nil {
		return &gatewayProblem{cause: "ClassNotAccepted", blocked: "GatewayClass " + f.class.Name + " is not accepted: " + explanation(c), remedy: remedy}
	}
	return nil
}

// problem explains a Gateway from its conditions.
func (f GatewayFacts) problem(timeout time.Duration) *gatewayProblem {
	const correct = "Correct what the condition names."
	conditions, generation, briefly := f.gateway.Status.Conditions, f.gateway.Generation, min(unclaimedTimeout, timeout)
	refused, unprogrammed := failed(conditions, "Accepted", generation), failed(conditions, "Programmed", generation)
	reason := gatewayv1.GatewayConditionReason(cmp.Or(unprogrammed, &metav1.Condition{}).Reason)
	mayPass := f.controller() == gkeGateways // it reports any error of the cloud's as Invalid
	// Istio says AddressNotUsable until it has made its Service, though no address was asked for.
	awaitsService := len(f.gateway.Spec.Addresses) == 0 && f.Controller.Service == nil
	switch {
	case !slices.ContainsFunc(conditions, func(c metav1.Condition) bool { return c.ObservedGeneration > 0 }):
		return &gatewayProblem{
			cause: "NoController", patience: briefly, blocked: "no controller has taken the Gateway; check that of class " + f.className(),
			remedy: "Check that the class's controller runs, and watches this namespace.",
		}
	case refused != nil:
		return &gatewayProblem{cause: "Rejected", blocked: "the Gateway is not accepted: " + f.whyRefused(refused), remedy: correct}
	case reason == gatewayv1.GatewayReasonAddressNotUsable && !awaitsService, reason == gatewayv1.GatewayReasonInvalid && !mayPass:
		return &gatewayProblem{cause: "Rejected", blocked: explanation(unprogrammed), remedy: correct}
	case unprogrammed != nil:
		why := explanation(unprogrammed)
		if warning := f.newestWarning(); warning != "" && f.Controller.Service == nil && reason != gatewayv1.GatewayReasonInvalid {
			why = warning
		}
		return &gatewayProblem{cause: "NotProgrammed", patience: timeout, waiting: why, blocked: why, remedy: "Read the logs of the class's controller."}
	case f.controller() == traefikGateways && isTrue(conditions, "Programmed", generation):
		return &gatewayProblem{
			cause: "Unpublished", patience: briefly, blocked: "Traefik publishes none; set its statusAddress",
			remedy: "Set Traefik's providers.kubernetesGateway.statusAddress to its LoadBalancer Service, or to an IP address.",
		}
	}
	return &gatewayProblem{
		cause: "Unpublished", patience: timeout, blocked: cmp.Or(f.newestWarning(), "the controller has published none; check its logs"),
		remedy: "Read the logs of the class's controller.",
	}
}

// failed returns a condition that is false for this generation, and not merely pending. Otherwise it returns nil.
func failed(conditions []metav1.Condition, kind string, generation int64) *metav1.Condition {
	c := meta.FindStatusCondition(conditions, kind)
	if c == nil || c.ObservedGeneration != generation || c.Status != metav1.ConditionFalse {
		return nil
	}
	if pending := slices.Contains([]string{"Pending", "Waiting", "NotReconciled"}, c.Reason); pending && kind == "Accepted" {
		return nil
	}
	return c
}

func isTrue(conditions []metav1.Condition, kind string, generation int64) bool {
	return meta.IsStatusConditionTrue(conditions, kind) && meta.FindStatusCondition(conditions, kind).ObservedGeneration == generation
}

func explanation(c *metav1.Condition) string {
	return cmp.Or(preamble.ReplaceAllString(oneLine(c.Message), ""), c.Reason)
}

// whyRefused prefers a listener's message, as the Gateway's own only points to it.
func (f GatewayFacts) whyRefused(refused *metav1.Condition) string {
	for _, l := range f.gateway.Status.Listeners {
		c := cmp.Or(failed(l.Conditions, "Accepted", f.gateway.Generation), failed(l.Conditions, "ResolvedRefs", f.gateway.Generation))
		if c != nil && refused.Reason == string(gatewayv1.GatewayReasonListenersNotValid) {
			return fmt.Sprintf("listener %s: %s", l.Name, explanation(c))
		}
	}
	return explanation(refused)
}

// newestWarning returns the message of the last Event of that type, if there is one.
func (f GatewayFacts) newestWarning() string {
	for _, e := range slices.Backward(eventsAbout(f.events, f.gateway.UID)) {
		if e.Type == corev1.EventTypeWarning {
			return preamble.ReplaceAllString(oneLine(e.Message), "")
		}
	}
	return ""
}

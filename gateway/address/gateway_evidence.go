package address

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

func (f GatewayFacts) evidence() []string {
	gateway := f.gateway
	lines := []string{fmt.Sprintf("Gateway %s/%s asks for the class %s", gateway.Namespace, gateway.Name, f.className())}
	if f.class != nil {
		lines = append(lines, fmt.Sprintf("GatewayClass %s has the controller %s", f.class.Name, f.controller()))
		lines = append(lines, describeConditions("the class's", f.class.Generation, f.class.Status.Conditions)...)
	}
	lines = append(lines, describeConditions("the Gateway's", gateway.Generation, gateway.Status.Conditions)...)
	for _, l := range gateway.Status.Listeners {
		faults := slices.DeleteFunc(slices.Clone(l.Conditions), func(c metav1.Condition) bool { return !isListenerFault(c) })
		lines = append(lines, describeConditions("listener "+string(l.Name)+"'s", gateway.Generation, faults)...)
	}
	addresses := describeEach(gateway.Status.Addresses, func(a gatewayv1.GatewayStatusAddress) string { return a.Value })
	lines = append(lines, "the Gateway's status holds "+cmp.Or(joinLimited(addresses), "no address"))

	events := eventsAbout(f.events, gateway.UID)
	for _, e := range events[max(0, len(events)-listLimit):] {
		lines = append(lines, describeEvent(e)+": "+e.Message)
	}
	if svc := f.Controller.Service; svc != nil {
		lines = append(lines, fmt.Sprintf("the controller's Service is %s, of type %s", nameOf(*svc), svc.Spec.Type))
	} else if f.found(controllerServices) {
		lines = append(lines, "no Service was found that takes the Gateway's traffic")
	}
	return append(lines, refusedLookups(f.outcomes)...)
}

func describeConditions(whose string, generation int64, conditions []metav1.Condition) []string {
	return describeEach(conditions, func(c metav1.Condition) string {
		line := fmt.Sprintf("%s condition %s is %s (%s)", whose, c.Type, c.Status, c.Reason)
		if c.ObservedGeneration != generation && c.ObservedGeneration != 0 {
			line += fmt.Sprintf(" for generation %d, not %d", c.ObservedGeneration, generation)
		}
		return strings.TrimSuffix(line+": "+c.Message, ": ")
	})
}

func isListenerFault(c metav1.Condition) bool {
	if slices.Contains([]string{"Conflicted", "Detached", "OverlappingTLSConfig"}, c.Type) {
		return c.Status == metav1.ConditionTrue
	}
	return c.Status == metav1.ConditionFalse
}

func (f GatewayFacts) hints(r Result) []string {
	conditions, generation := f.gateway.Status.Conditions, f.gateway.Generation
	programmed := isTrue(conditions, "Programmed", generation)
	return notes{
		{r.State != Ready && programmed, "the controller calls the Gateway programmed, but that does not mean that it has an address"},
		{r.State == Ready && !programmed, "the Gateway has an address, but is not programmed as it now stands, so it may not serve"},
		{isLoopback(r.Address), loopbackHint},
	}.lines()
}

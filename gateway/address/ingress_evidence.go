package address

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// ingressSignals are searched in order. One with the severity needsAction counts only if its
// Event is a Warning.
var ingressSignals = []signal{
	{from: []origin{{reason: "IPChanged"}, {reason: "SuccessfullyReconciled"}, {reason: "AddedOrUpdated"}, {reason: "AddedOrUpdatedWithWarning"}}, severity: succeeded},
	{
		by: "GCE", from: []origin{{reason: "Translate"}}, messages: []string{`expected "NodePort" or "LoadBalancer"`},
		severity: needsAction, cause: "BackendType", blocked: "GCE cannot reach a ClusterIP backend; make it a NodePort",
		remedies: []string{"Give each backend Service the type NodePort, or the annotation cloud.google.com/neg."},
	},
	{by: "GCE", from: []origin{{reason: "Translate"}}, severity: needsAction, cause: "Rejected"},
	{from: []origin{{reason: "Sync"}}, messages: []string{"is not ready", "resourceNotReady", "rateLimitExceeded", "Error 50"}, severity: transient},
	{
		by: "GCE", from: []origin{{reason: "Sync"}}, messages: []string{"Error syncing to GCP"},
		severity: needsAction, cause: "SyncFailed", remedies: []string{"Correct what the Event names. A static address must be reserved, and global."},
	},
	{by: awsController, from: albFailed, messages: quotaMessages, severity: needsAction, cause: "Quota", blocked: quotaSummary, remedies: []string{quotaRemedy}},
	{by: awsController, from: albFailed, messages: deniedMessages, severity: needsAction, cause: "CloudDenied", blocked: deniedSummary, remedies: []string{deniedRemedy}},
	{by: awsController, from: albFailed, messages: busyMessages, severity: transient},
	{by: awsController, from: []origin{{reason: "FailedBuildModel"}, {reason: "FailedLoadGroupID"}}, severity: needsAction, cause: "Rejected"},
	{
		by: azureGateway, severity: needsAction, cause: "Rejected",
		from: []origin{
			{reason: "NoPrivateIP"}, {reason: "NoPublicIP"}, {reason: "RedirectWithNoTLS"},
			{reason: "NoPreInstalledSslCertificate"}, {reason: "NoPreInstalledSslProfile"}, {reason: "NoPreInstalledRootCertificate"},
		},
	},
	{by: "NGINX Ingress Controller", from: []origin{{reason: "Rejected"}, {reason: "RejectedWithError"}}, severity: needsAction, cause: "Rejected"},
}

var albFailed = []origin{{reason: "FailedBuildModel"}, {reason: "FailedDeployModel"}}

// unresolvedFailure returns the last Warning that needs a person and that no success has followed, and its message.
func unresolvedFailure(f IngressFacts) (*signal, string) {
	for _, e := range slices.Backward(eventsAbout(f.Events, f.Ingress.UID)) {
		i := slices.IndexFunc(ingressSignals, func(s signal) bool {
			return slices.Contains(s.from, origin{reason: e.Reason}) && s.matchesMessage(e.Message)
		})
		switch {
		case i < 0:
		case ingressSignals[i].severity == succeeded:
			return nil, ""
		case ingressSignals[i].severity == needsAction && e.Type == corev1.EventTypeWarning:
			return &ingressSignals[i], cmp.Or(preamble.ReplaceAllString(oneLine(e.Message), ""), "the controller failed; see the Ingress's Events")
		}
	}
	return nil, ""
}

func ingressEvidence(f IngressFacts) []string {
	ing := f.Ingress
	lines := []string{fmt.Sprintf("Ingress %s/%s asks for the class %s", ing.Namespace, ing.Name, f.className())}
	if f.className() == "" {
		lines[0] = fmt.Sprintf("Ingress %s/%s names no class", ing.Namespace, ing.Name)
	}
	if class, problem := f.class(); class != nil {
		lines = append(lines, fmt.Sprintf("IngressClass %s has the controller %s", class.Name, class.Spec.Controller))
	} else if !f.refused(classList) {
		lines = append(lines, problem)
	}

	var entries []string
	for _, e := range ing.Status.LoadBalancer.Ingress {
		entry := cmp.Or(strings.TrimSpace(e.IP+" "+e.Hostname), "an empty entry")
		if f.isClusterIP(e.IP) {
			entry += " (the controller's cluster IP)"
		}
		entries = append(entries, entry)
	}
	lines = append(lines, "the Ingress's status holds "+cmp.Or(joinLimited(entries), "nothing"))

	events := eventsAbout(f.Events, ing.UID)
	for _, e := range events[max(0, len(events)-listLimit):] {
		lines = append(lines, describeEvent(e)+": "+e.Message)
	}
	return slices.Concat(lines, controllerEvidence(f), refusedLookups(f.outcomes))
}

func controllerEvidence(f IngressFacts) []string {
	if svc := f.Controller.Service; svc != nil {
		return []string{fmt.Sprintf("the controller's own Service is %s/%s, of type %s", svc.Namespace, svc.Name, svc.Spec.Type)}
	}
	class, _ := f.class()
	if class == nil || !f.found(controllerServices) {
		return nil
	}
	if len(f.services) == 0 {
		return []string{"no Service matches " + controllerSelector(class)}
	}
	var names []string
	for _, s := range f.services {
		names = append(names, s.Namespace+"/"+s.Name)
	}
	return []string{"cannot tell which Service, if any, takes the controller's web traffic: " + joinLimited(names)}
}

func ingressHints(f IngressFacts, r Result) []string {
	var lines []string
	add := func(applies bool, text string) {
		if applies {
			lines = append(lines, text)
		}
	}
	class, _ := f.class()
	failure, message := unresolvedFailure(f)
	fromStatus := r.State == Ready && len(f.published()) > 0
	add(r.State == Waiting, "an empty status does not mean that the route is down, so do not restart or recreate anything for it")
	add(r.State == Waiting && class == nil && f.className() == "", "some controllers ignore an Ingress that names no class")
	add(r.State != Ready && strings.HasPrefix(f.className(), "gce") && f.Ingress.Annotations[classAnnotation] == "",
		"GCE's controller reads the annotation "+classAnnotation+", not spec.ingressClassName")
	add(fromStatus && failure != nil, "the controller reported a failure, so the routes may be out of date: "+message)
	add(fromStatus && isLoopback(r.Address), loopbackHint)
	add(f.isClusterIP(r.Address), "the address is the controller's cluster IP, which only the cluster reaches")
	add(fromStatus && f.Controller.Service != nil && isNodePort(f.Controller),
		"the controller's Service is a NodePort, so the published address may answer only on its node ports")
	return lines
}

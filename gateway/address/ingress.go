package address

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// DiagnoseIngress interprets the facts, without I/O. The address is that of the
// Ingress's status, or else of the controller's own Service. With neither, the
// state is Waiting and the cause "Unpublished" however long that lasts, since
// many controllers route without publishing. Recheck is always 0.
func DiagnoseIngress(f IngressFacts, o Options) Result {
	if f.Ingress == nil {
		return Result{State: Waiting, Cause: "NoIngress", Summary: "the Ingress does not exist yet"}
	}
	r := Result{Evidence: ingressEvidence(f)}
	class, problem := f.class()
	if class != nil {
		r.Implementation = controllerOf(class).name
	}
	previous := ""
	if o.Memory.UID == string(f.Ingress.UID) {
		previous = o.Memory.Address
	}
	published := f.published()
	failure, message := unresolvedFailure(f)

	switch {
	case f.lacksClass():
		r.State, r.Cause, r.Summary = Blocked, "NoClass", problem
		r.Remedies = []string{"Set spec.ingressClassName to a class that exists, or install the controller of this one.", "kubectl get ingressclasses"}
	case len(published) > 0:
		r.Address, r.Addresses = pick(published, corev1.IPv4Protocol, previous)
	case failure != nil:
		r.State, r.Cause, r.Implementation = Blocked, failure.cause, failure.by
		r.Summary = cmp.Or(failure.blocked, shorten(message, summaryLimit))
		r.Remedies = append(slices.Clone(failure.remedies), describeIngress(f))
	default:
		r.diagnoseFromController(f, o, previous)
	}
	r.Memory = Memory{UID: string(f.Ingress.UID), Address: r.Address, Node: f.Controller.nodeAt(r.Address)}
	r.Evidence, r.Hints = cleanLines(r.Evidence), cleanLines(append(ingressHints(f, r), r.Hints...))
	return r
}

// published returns the usable entries of the status. It leaves out the cluster IP
// of a Service that can be reached from outside, which ingress-nginx publishes for a NodePort.
func (f IngressFacts) published() []candidate {
	var found []candidate
	for _, entry := range f.Ingress.Status.LoadBalancer.Ingress {
		c, ok := parseIP(entry.IP)
		hasBetterAddress := f.isClusterIP(c.text) && exposure(*f.Controller.Service) > 0
		if ok && !hasBetterAddress {
			found = append(found, c)
		}
		if c, ok := parse(entry.Hostname); ok {
			found = append(found, c)
		}
	}
	return found
}

func (f IngressFacts) isClusterIP(ip string) bool {
	svc := f.Controller.Service
	return svc != nil && ip != "" && (svc.Spec.ClusterIP == ip || slices.Contains(svc.Spec.ClusterIPs, ip))
}

// diagnoseFromController fills in the result for an Ingress whose status has no usable
// address.
func (r *Result) diagnoseFromController(f IngressFacts, o Options, previous string) {
	if proxy := f.Controller; proxy.Service != nil && exposure(*proxy.Service) > 0 {
		diagnosis := Diagnose(proxy, Options{Now: o.Now, Timeout: o.Timeout, Since: LastChange(proxy.Service)})
		r.Evidence = append(r.Evidence, diagnosis.Evidence...)
		if diagnosis.State != Ready {
			name := nameOf(*proxy.Service)
			r.Summary, r.Remedies = "controller's Service "+shorten(name, 24)+" has no address", diagnosis.Remedies
			r.Evidence = append(r.Evidence, fmt.Sprintf("Service %s has no address (%s): %s", name, diagnosis.Cause, cmp.Or(diagnosis.Summary, "one may still come")))
		}
		if r.useControllerAddress(proxy, previous) {
			return
		}
	}
	r.State, r.Cause = Waiting, "Unpublished"
	r.Summary = cmp.Or(r.Summary, "the controller has published no address")
	r.Remedies = append(r.Remedies, "If requests succeed, nothing needs repair: use the address at which you reach the controller.")
	if remedy := publishRemedies[r.Implementation]; remedy != "" {
		r.Remedies = append(r.Remedies, remedy)
	}
	r.Remedies = append(r.Remedies, describeIngress(f))
}

var publishRemedies = map[string]string{
	"Traefik":       "To have Traefik publish an address, set providers.kubernetesIngress.ingressEndpoint.",
	"ingress-nginx": "To have ingress-nginx publish an address, pass --publish-service or --publish-status-address, and leave --update-status on.",
}

// useControllerAddress takes the address and ports of the controller's Service, and reports
// whether it has any. A LoadBalancer that is pending still answers on its node ports.
func (r *Result) useControllerAddress(proxy Facts, previous string) bool {
	http, https := webPorts(proxy.Service)
	httpPort, httpsPort := http.Port, https.Port
	if isPending(proxy.Service) {
		proxy.Service = proxy.Service.DeepCopy()
		proxy.Service.Spec.Type = corev1.ServiceTypeNodePort
	}
	if isNodePort(proxy) {
		httpPort, httpsPort = http.NodePort, https.NodePort
	}
	address, all := choose(proxy, previous)
	hasWebPort := httpPort != 0 || httpsPort != 0
	if address == "" || !hasWebPort {
		return false
	}
	r.Address, r.Addresses = address, all
	if httpPort != 80 {
		r.HTTPPort = int(httpPort)
	}
	if httpsPort != 443 {
		r.HTTPSPort = int(httpsPort)
	}
	source := "the address is that of the controller's Service " + nameOf(*proxy.Service) + ", as the Ingress's status has none to use"
	missingPorts := notes{
		{httpPort == 0, "the controller's Service has no port for HTTP"},
		{httpsPort == 0, "the controller's Service has no port for HTTPS"},
	}
	r.Hints = slices.Concat([]string{source}, hints(proxy, Result{Address: address}, nil), missingPorts.lines())
	return true
}

func describeIngress(f IngressFacts) string {
	return "kubectl -n " + quote(f.Ingress.Namespace) + " describe ingress " + quote(f.Ingress.Name)
}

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
		found := firstSignal(ingressSignals, func(s signal) bool {
			return slices.Contains(s.from, origin{reason: e.Reason}) && s.matchesMessage(e.Message)
		})
		switch {
		case found == nil:
		case found.severity == succeeded:
			return nil, ""
		case found.severity == needsAction && e.Type == corev1.EventTypeWarning:
			return found, cmp.Or(preamble.ReplaceAllString(oneLine(e.Message), ""), "the controller failed; see the Ingress's Events")
		}
	}
	return nil, ""
}

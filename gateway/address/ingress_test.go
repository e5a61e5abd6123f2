package address

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type ingressChange func(*IngressFacts)

// unpublished returns the facts of an Ingress of Traefik's with no status, after the changes.
func unpublished(changes ...ingressChange) IngressFacts {
	f := IngressFacts{
		Ingress: &networkingv1.Ingress{
			ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "cart", UID: "uid-2"},
			Spec:       networkingv1.IngressSpec{IngressClassName: new("main")},
		},
		Classes: classesNamed("main"), outcomes: map[lookup]outcome{},
	}
	f.Classes[0].Spec.Controller = "traefik.io/ingress-controller"
	for _, c := range changes {
		c(&f)
	}
	return f
}

func publishing(ip, hostname string) ingressChange {
	return func(f *IngressFacts) {
		status := &f.Ingress.Status.LoadBalancer
		status.Ingress = append(status.Ingress, networkingv1.IngressLoadBalancerIngress{IP: ip, Hostname: hostname})
	}
}

// behind gives the controller the Service of [pending], with node ports.
func behind(changes ...change) ingressChange {
	return func(f *IngressFacts) {
		f.Controller = pending(func(f *Facts) {
			f.Service.Spec.Ports[0].NodePort, f.Service.Spec.Ports[1].NodePort = 30080, 30443
		}, all(changes...))
	}
}

func told(kind, reason, message string) ingressChange {
	return func(f *IngressFacts) {
		f.Events = append(f.Events, corev1.Event{InvolvedObject: corev1.ObjectReference{UID: "uid-2"}, Type: kind, Reason: reason, Message: message})
	}
}

func asksFor(class *string, annotation string) ingressChange {
	return func(f *IngressFacts) {
		f.Ingress.Spec.IngressClassName, f.Ingress.Annotations = class, map[string]string{classAnnotation: annotation}
	}
}

func TestDiagnoseIngress(t *testing.T) {
	t.Parallel()
	type changes = []ingressChange
	aNode := node("a", "10.1.0.1", "192.0.2.1")
	nodePort := behind(ofType("NodePort"), aNode)
	noStaticIP := told("Warning", "Sync", "Error syncing to GCP: the static IP web does not exist")
	waiting := Result{State: Waiting, Cause: "Unpublished", Summary: "the controller has published no address"}
	onNode := Result{Address: "192.0.2.1", HTTPPort: 30080, HTTPSPort: 30443}
	tests := map[string]struct {
		changes  changes
		want     Result
		messages string // in the evidence, remedies or hints
	}{
		"the status comes first": {changes{nodePort, publishing("192.0.2.7", "")}, Result{Address: "192.0.2.7"}, "only on its node ports"},
		"a name in the status":   {changes{publishing("", "LB.example.com.")}, Result{Address: "lb.example.com"}, "status holds LB.example.com."},
		"loopback in the status": {changes{publishing("127.0.0.1", "")}, Result{Address: "127.0.0.1"}, "other machines cannot reach"},
		"an unusable status":     {changes{publishing("0.0.0.0", "")}, waiting, "does not mean that the route is down"},
		"a NodePort controller":  {changes{nodePort}, onNode, "controller's Service web/edge"},
		"a NodePort's cluster IP in the status": {
			changes{nodePort, publishing("10.0.0.5", "")}, onNode, "10.0.0.5 (the controller's cluster IP)",
		},
		"a ClusterIP controller's own address": {
			changes{behind(ofType("ClusterIP")), publishing("10.0.0.5", "")}, Result{Address: "10.0.0.5"}, "only the cluster reaches",
		},
		"a ClusterIP controller":    {changes{behind(ofType("ClusterIP"))}, waiting, "of type ClusterIP"},
		"a LoadBalancer controller": {changes{behind(assigned)}, Result{Address: "192.0.2.10"}, "holds 192.0.2.10"},
		"unusual ports": {
			changes{behind(assigned, func(f *Facts) { f.Service.Spec.Ports = []corev1.ServicePort{{Name: "web", Port: 8000}} })},
			Result{Address: "192.0.2.10", HTTPPort: 8000},
			"no port for HTTPS",
		},
		"ports named after their numbers": {
			changes{behind(assigned, func(f *Facts) {
				f.Service.Spec.Ports = []corev1.ServicePort{{Name: "http-metrics", Port: 9100}, {Name: "http-8080", Port: 8080}, {Name: "https-8443", Port: 8443}}
			})},
			Result{Address: "192.0.2.10", HTTPPort: 8080, HTTPSPort: 8443},
			"holds 192.0.2.10",
		},
		"a pending LoadBalancer's node ports": {
			changes{behind(exhausted, aNode)},
			Result{Address: "192.0.2.1", HTTPPort: 30080, HTTPSPort: 30443, Summary: "controller's Service web/edge has no address"},
			"(PoolExhausted): MetalLB pool is used up",
		},
		"a pending LoadBalancer without node ports": {
			changes{behind(exhausted, aNode, func(f *Facts) { f.Service.Spec.Ports = []corev1.ServicePort{{Port: 80}} })},
			Result{State: Waiting, Cause: "Unpublished", Summary: "controller's Service web/edge has no address"},
			"ipaddresspools",
		},
		"a missing class, whatever the status": {
			changes{asksFor(new("mian"), ""), publishing("192.0.2.7", "")},
			Result{State: Blocked, Cause: "NoClass", Summary: `no IngressClass "mian"; the cluster has main`},
			"kubectl get ingressclasses",
		},
		"an annotation needs no class": {changes{asksFor(nil, "gce")}, waiting, "asks for the class gce"},
		"no class at all":              {changes{asksFor(nil, ""), func(f *IngressFacts) { f.Classes = nil }}, waiting, "some controllers ignore"},
		"classes that cannot be read": {
			changes{func(f *IngressFacts) { f.Classes, f.outcomes[classList] = nil, forbidden }}, waiting, "listing IngressClasses was refused",
		},
		"a backend that GCE cannot reach": {
			changes{told("Warning", "Translate", `service is type "ClusterIP", expected "NodePort" or "LoadBalancer"`)},
			Result{State: Blocked, Cause: "BackendType", Summary: "GCE cannot reach a ClusterIP backend; make it a NodePort"},
			"kubectl -n shop describe ingress cart",
		},
		"a retry cancels no failure": {
			changes{noStaticIP, told("Normal", "Sync", "Scheduled for sync")},
			Result{State: Blocked, Cause: "SyncFailed", Summary: "the static IP web does not exist"},
			"Warning Event Sync",
		},
		"AWS has no balancer left": {
			changes{told("Warning", "FailedDeployModel", "Failed deploy model due to TooManyLoadBalancers: none left")},
			Result{State: Blocked, Cause: "Quota", Summary: "cloud quota is used up; raise it or free a load balancer"},
			"Raise the cloud's quota",
		},
		"AWS denies access": {
			changes{told("Warning", "FailedDeployModel", "Failed deploy model due to api error AccessDenied: not this role")},
			Result{State: Blocked, Cause: "CloudDenied", Summary: "the cloud denied access; grant the controller its rights"},
			"not this role",
		},
		"AWS cannot tell the group": {
			changes{told("Warning", "FailedLoadGroupID", "failed load groupID due to invalid ingress group")},
			Result{State: Blocked, Cause: "Rejected", Summary: "invalid ingress group"},
			"describe ingress",
		},
		"Azure lacks what is asked for": {
			changes{told("Warning", "NoPrivateIP", "ignoring Ingress shop/cart as it requires a private IP address")},
			Result{State: Blocked, Cause: "Rejected", Summary: "it requires a private IP address"},
			"describe ingress",
		},
		"NGINX rejects it": {
			changes{told("Warning", "RejectedWithError", "shop/cart was rejected: with error: spec.rules[0].host: Required value")},
			Result{State: Blocked, Cause: "Rejected", Summary: "spec.rules[0].host: Required value"},
			"describe ingress",
		},
		"NGINX takes it with a warning": {
			changes{told("Warning", "Rejected", "no host"), told("Warning", "AddedOrUpdatedWithWarning", "no endpoints")}, waiting, "no endpoints",
		},
		"AWS is busy":                  {changes{told("Warning", "FailedBuildModel", "Failed build model due to Throttling: Rate exceeded")}, waiting, "Rate exceeded"},
		"a success cancels a failure":  {changes{noStaticIP, told("Normal", "IPChanged", "IP is now 192.0.2.7")}, waiting, "IP is now"},
		"an address outranks an Event": {changes{noStaticIP, publishing("192.0.2.7", "")}, Result{Address: "192.0.2.7"}, "may be out of date"},
		"a failure that passes":        {changes{told("Warning", "Sync", "Error syncing to GCP: resourceNotReady")}, waiting, "resourceNotReady"},
		"an unknown Warning":           {changes{told("Warning", "Odd", "a\x1b[2J\nb")}, waiting, ": a [2J b"},
		"an earlier Ingress's Event":   {changes{noStaticIP, func(f *IngressFacts) { f.Ingress.UID = "uid-3" }}, waiting, "ingressEndpoint"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, elapsed := range []time.Duration{0, 1000 * timeout} {
				r := DiagnoseIngress(unpublished(tt.changes...), Options{Now: start.Add(elapsed), Timeout: timeout, Since: start})
				assert.Equal(t, tt.want, Result{
					State: r.State, Cause: r.Cause, Summary: r.Summary, Address: r.Address, HTTPPort: r.HTTPPort, HTTPSPort: r.HTTPSPort, Recheck: r.Recheck,
				})
				assert.Contains(t, strings.Join(append(append(r.Evidence, r.Remedies...), r.Hints...), "\n"), tt.messages)
			}
		})
	}
}

func TestIngressKeepsItsNode(t *testing.T) {
	t.Parallel()
	first := DiagnoseIngress(unpublished(behind(node("b", "10.1.0.2", ""))), Options{Now: start})
	grown := unpublished(behind(node("a", "10.1.0.1", ""), node("b", "10.1.0.2", "")))
	assert.Equal(t, "10.1.0.1", DiagnoseIngress(grown, Options{Now: start}).Address)
	assert.Equal(t, first.Memory, DiagnoseIngress(grown, Options{Now: start.Add(time.Hour), Memory: first.Memory}).Memory)
}

func TestIngressThatDoesNotExist(t *testing.T) {
	t.Parallel()
	assert.Equal(t, Result{State: Waiting, Cause: "NoIngress", Summary: "the Ingress does not exist yet"}, DiagnoseIngress(IngressFacts{}, Options{}))
}

package address

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/lintel/lintel/charm/kube"
)

const refusalLimit = 100

var portTaken = regexp.MustCompile(`Invalid value: (\d+): provided port is already allocated`)

// refusals match the API server's messages, as its status codes mislead: a full
// range of node ports is a 500, and a used-up quota a 403.
var refusals = []struct {
	pattern string // compiled when needed, as few hooks meet a refusal
	summary string // may refer to the pattern's groups
}{
	{
		`Invalid value: (\d+): provided port is not in the valid range.*? (\d+-\d+)`,
		"node port $1 is out of range; choose one in $2",
	},
	{`(?:nodePort: Duplicate value: |duplicate nodePort: \{\w+ )(\d+)`, "node port $1 is given to two ports; choose another for one"},
	{`failed to allocate a nodePort`, "the cluster has no free node port; free one or widen the range"},
	{
		`loadBalancerClass: [^\]]*may not change once set`,
		"load balancer class cannot change; restore it, or switch to ClusterIP and back",
	},
	{
		"nodePort: Forbidden: may not be used when `type` is 'ClusterIP'",
		"a ClusterIP Service has no node ports; remove them or change the type",
	},
	{
		"(?i)(loadBalancerSourceRanges|load-balancer-source-ranges).*may only be used when `type` is 'LoadBalancer'",
		"source ranges need type LoadBalancer; remove them from the Service or change the type",
	},
	{
		`not configured (for dual-stack|on this cluster)`,
		"the cluster lacks the IP family; use SingleStack or PreferDualStack",
	},
	{`Use of external IPs is denied`, "the cluster forbids externalIPs; remove them"},
	{`exceeded quota: ([^,]+), requested: ([^=]+)=`, "quota $1 allows no more $2; raise it or change the type"},
	{`(?:admission webhook|ValidatingAdmissionPolicy) .*? denied (?:the )?request: (.+)`, "a policy refuses the Service: $1"},
	{`Service "[^"]*" is invalid: \[?(.+)`, "invalid Service: $1"},
}

// Refusal explains why the API server refused to create or change wanted, as
// cause and remedy in at most 100 bytes. It reports false for an error that may
// pass, such as a webhook that is down, and for a lack of rights.
func Refusal(ctx context.Context, c *kube.Client, wanted *corev1.Service, err error) (summary string, ok bool) {
	if err == nil {
		return "", false
	}
	message := oneLine(err.Error())
	var status apierrors.APIStatus
	if errors.As(err, &status) {
		message = oneLine(status.Status().Message)
	}
	if m := portTaken.FindStringSubmatch(message); m != nil {
		return shorten(takenBy(ctx, c, wanted, m[1]), refusalLimit), true
	}
	for _, r := range refusals {
		pattern := regexp.MustCompile(r.pattern)
		if m := pattern.FindStringSubmatchIndex(message); m != nil {
			return shorten(string(pattern.ExpandString(nil, r.summary, message, m)), refusalLimit), true
		}
	}
	return "", false
}

// takenBy names the holder of a node port, which the API server does not.
func takenBy(ctx context.Context, c *kube.Client, wanted *corev1.Service, port string) string {
	is := func(n int32) bool { return strconv.Itoa(int(n)) == port }
	uses := func(p corev1.ServicePort) bool { return is(p.NodePort) }
	holder := "another Service"
	if wanted != nil && count(wanted.Spec.Ports, uses) > 1 {
		holder = "another port of this Service"
	}
	// The refusal stands whether or not the holder can be found.
	others, _ := kube.List[corev1.Service](ctx, c, kube.Query{Kind: kube.Service})
	for _, other := range others {
		self := wanted != nil && other.Namespace == wanted.Namespace && other.Name == wanted.Name
		if !self && (is(other.Spec.HealthCheckNodePort) || slices.ContainsFunc(other.Spec.Ports, uses)) {
			holder = shorten(nameOf(other), 46)
		}
	}
	return fmt.Sprintf("node port %s is held by %s; free it or choose another", port, holder)
}

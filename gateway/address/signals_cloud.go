package address

import "slices"

// cloudFailed lists the Events that carry a cloud's error. The same reason is used for
// transient and permanent failures, so only the message tells them apart.
var cloudFailed = []origin{
	{"service-controller", "SyncLoadBalancerFailed"},
	{"service-lbc-controller", "syncLoadBalancer"},
	{"azure-cloud-provider", "CreateOrUpdatePublicIPAddress"},
	{"azure-cloud-provider", "ListLoadBalancers"},
	{"service", "FailedDeployModel"},
	{"loadbalancer-controller", "SyncLoadBalancerFailed"},
	{"loadbalancer-controller", "SyncExternalLoadBalancerFailed"},
	{"loadbalancer-controller", "SyncInstanceGroupsFailed"},
}

var (
	awsBuildFailed = []origin{{"service", "FailedBuildModel"}}
	anyCloudFailed = slices.Concat(cloudFailed, awsBuildFailed)

	staleIDRemedies = []string{
		"Check that the balancer named by the annotation " + openStackID + " is gone, then remove the annotation.",
		"kubectl -n {namespace} annotate service {name} " + openStackID + "-",
	}
	mixedRemedies = []string{"Serve TCP and UDP from separate Services, or drop the ports of one protocol."}
)

// Fragments of the clouds' error messages, which controllers pass on for both Services and
// Ingresses.
var (
	quotaMessages  = []string{"TooManyLoadBalancers", "QUOTA_EXCEEDED", "Quota '*' exceeded", "PublicIPCountLimitReached", "OverQuota", "Quota has been met"}
	deniedMessages = []string{"AccessDenied", "UnauthorizedOperation", "AuthorizationFailed"}
	busyMessages   = []string{
		"Throttl", "RateLimit", "rateLimit", "RequestLimitExceeded", "TooManyRequests", "Too Many Requests", "Service Unavailable",
		"Internal Server Error", "but got 429", "but got 50", "deadline exceeded", "i/o timeout", "connection refused",
	}
)

const (
	staleIDSummary = "remove stale annotation " + openStackID
	mixedSummary   = "load balancer cannot mix TCP and UDP; use one of them"
	quotaSummary   = "cloud quota is used up; raise it or free a load balancer"
	quotaRemedy    = "Raise the cloud's quota, or delete a load balancer or address that is not in use."
	deniedSummary  = "the cloud denied access; grant the controller its rights"
	deniedRemedy   = "Grant the cluster's cloud identity the permission that the Event names."
)

var cloudSignals = []signal{
	{by: cloud, from: []origin{{reason: "EnsuredLoadBalancer"}, {reason: "DeletedLoadBalancer"}}, severity: succeeded},
	{by: awsController, from: []origin{{"service", "SuccessfullyReconciled"}}, severity: succeeded},
	{by: gke, from: []origin{{"loadbalancer-controller", "SyncLoadBalancerSuccessful"}}, severity: succeeded},
	{
		by: cloud, from: []origin{{reason: "EnsuringLoadBalancer"}},
		severity: inProgress, cause: "Provisioning", waiting: "the load balancer is being created",
	},
	{
		by: cloud, from: []origin{{reason: "DeletingLoadBalancer"}},
		severity: inProgress, cause: "Provisioning", waiting: "the previous load balancer is being deleted",
	},

	{
		by: aws, from: cloudFailed, messages: []string{"could not find any suitable subnets"},
		severity: needsAction, cause: "NoSubnet", blocked: "AWS finds no suitable subnet; tag the subnets",
		remedies: []string{"Tag subnets with the cluster's name and kubernetes.io/role/elb or kubernetes.io/role/internal-elb."},
	},
	{
		by: aws, from: cloudFailed, messages: []string{"Multiple tagged security groups found"},
		severity: needsAction, cause: "SecurityGroups", blocked: "a node has several tagged security groups; keep one",
		remedies: []string{"Leave the cluster's tag on only one security group of each instance."},
	},
	{
		by: aws, from: cloudFailed, messages: []string{"LoadBalancerIP cannot be specified for AWS ELB"},
		severity: needsAction, cause: "InvalidRequest", blocked: "AWS takes no loadBalancerIP; use an EIP annotation",
		remedies: []string{"Remove spec.loadBalancerIP. An NLB takes service.beta.kubernetes.io/aws-load-balancer-eip-allocations, one for each subnet."},
	},
	{
		by: gce, from: cloudFailed, messages: []string{"is neither static nor assigned to the LB"},
		severity: needsAction, cause: "AddressUnavailable", blocked: "requested address is not reserved in GCE; reserve it",
		remedies: []string{"Reserve the address as a static one in the cluster's region, or request another."},
	},
	{
		by: gce, from: cloudFailed, messages: []string{"network tier; expected"},
		severity: needsAction, cause: "InvalidRequest", blocked: "address and Service differ in network tier; match them",
		remedies: []string{"Set cloud.google.com/network-tier to the tier of the reserved address."},
	},
	{
		by: gce, from: cloudFailed, messages: []string{"Constraint constraints/* violated"},
		severity: needsAction, cause: "CloudPolicy", blocked: "a GCP organization policy forbids this load balancer",
		remedies: []string{"Ask for a kind that the constraint allows, such as networking.gke.io/load-balancer-type=Internal, or have it lifted.", showEvents},
	},
	{
		by: gce, from: []origin{{reason: "LoadBalancerManualChange"}},
		severity: needsAction, cause: "Firewall", blocked: "GCE needs a firewall change; ask the security admin",
		remedies: []string{"Have a security admin make the firewall change that the Event gives.", showEvents},
		hint:     "GCE asks for a firewall change by a security admin; see the Service's Events",
	},
	{
		by: azure, from: cloudFailed, messages: []string{"was not found in resource group", "cannot find public IP with IP address"},
		severity: needsAction, cause: "AddressUnavailable", blocked: "Azure cannot find the public IP; check its resource group",
		remedies: []string{"Create the public IP, or name its group in service.beta.kubernetes.io/azure-load-balancer-resource-group."},
	},
	{
		by: awsController, from: awsBuildFailed, messages: []string{"unable to resolve at least one subnet"},
		severity: needsAction, cause: "NoSubnet", blocked: "AWS finds no suitable subnet; tag the subnets",
		remedies: []string{"Tag subnets with kubernetes.io/role/elb or kubernetes.io/role/internal-elb, or list them in service.beta.kubernetes.io/aws-load-balancer-subnets."},
	},
	{
		by: awsController, from: awsBuildFailed, messages: []string{"count of EIP allocations", "unknown scheme"},
		severity: needsAction, cause: "InvalidRequest", blocked: "an AWS annotation is wrong; correct the scheme or EIPs",
		remedies: []string{"Give one EIP allocation for each subnet, and a scheme of internal or internet-facing."},
	},
	{
		// GCE leaves its condition behind after the ports are fixed.
		by: cloud, when: mixesProtocols, from: []origin{{reason: "LoadBalancerMixedProtocolNotSupported"}},
		severity: needsAction, cause: "MixedProtocols", blocked: mixedSummary, remedies: mixedRemedies,
	},
	{
		by: cloud, when: mixesProtocols, from: anyCloudFailed, messages: []string{"mixed protocol is not supported"},
		severity: needsAction, cause: "MixedProtocols", blocked: mixedSummary, remedies: mixedRemedies,
	},
	{
		by: cloud, from: anyCloudFailed, messages: quotaMessages,
		severity: needsAction, cause: "Quota", blocked: quotaSummary, remedies: []string{quotaRemedy, showEvents},
	},
	{
		by: cloud, from: anyCloudFailed, messages: deniedMessages,
		severity: needsAction, cause: "CloudDenied", blocked: deniedSummary, remedies: []string{deniedRemedy, showEvents},
	},
	{
		// This precedes the rows that match a failed step, whatever made it fail.
		by: cloud, from: anyCloudFailed, messages: busyMessages,
		severity: transient, cause: "CloudUnavailable", waiting: "the cloud is busy or down; retrying", blocked: "the cloud stays busy or down; check its status",
		remedies: []string{showEvents},
	},
	{
		by: openStack, from: cloudFailed, messages: []string{"has gone into ERROR state", "current provisioning status: ERROR"},
		severity: needsAction, cause: "BalancerBroken", blocked: "OpenStack balancer is in ERROR; repair or delete it",
		remedies: []string{"Fail over or delete the load balancer in Octavia.", showEvents},
	},
	{
		by: openStack, from: cloudFailed, messages: []string{"current provisioning status: PENDING_"},
		severity: transient, cause: "Provisioning", waiting: "OpenStack is building the load balancer", blocked: "OpenStack balancer stays PENDING; check Octavia",
		remedies: []string{"Look at the load balancer's provisioning status in Octavia.", showEvents},
	},
	{
		by: openStack, from: cloudFailed, messages: []string{"failed to get load balancer "}, when: hasOpenStackID,
		severity: needsAction, cause: "StaleAnnotation", blocked: staleIDSummary, remedies: staleIDRemedies,
	},
	{
		by: openStack, from: cloudFailed, messages: []string{"floating IP * is not available", "error creating LB floatingip"},
		severity: needsAction, cause: "AddressUnavailable", blocked: "OpenStack floating IP is unavailable; free or change it",
		remedies: []string{"Request a floating IP that is not attached, and check the floating network and its quota."},
	},
	{
		by: openStack, from: cloudFailed, messages: []string{"failed to get subnet to create load balancer"},
		severity: needsAction, cause: "NoSubnet", blocked: "OpenStack finds no subnet; set subnet-id",
		remedies: []string{"Set subnet-id in the cloud configuration, or the annotation loadbalancer.openstack.org/subnet-id."},
	},

	{by: awsController, from: awsBuildFailed, severity: needsAction, cause: "Failed", remedies: []string{showEvents}},
	{
		by: awsController, from: []origin{{"service", "FailedDeployModel"}, {"service", "FailedAddFinalizer"}, {"service", "FailedUpdateStatus"}},
		severity: transient, cause: "SyncFailed", remedies: []string{showEvents},
	},
	{
		by: cloud, from: slices.Concat(cloudFailed, []origin{{"service-controller", "DeleteLoadBalancerFailed"}}),
		severity: transient, cause: "SyncFailed", remedies: []string{showEvents},
	},
	{
		by: cloud, from: []origin{{reason: "UnAvailableLoadBalancer"}}, when: Facts.excludesEveryNode,
		severity: needsAction, cause: "NodesExcluded", blocked: "every node is excluded from load balancers; unlabel one",
		remedies: []string{"Remove the label " + excludeNode + " from a node.", "kubectl get nodes -L " + excludeNode},
	},
	{
		by: cloud, from: []origin{{reason: "UnAvailableLoadBalancer"}},
		severity: transient, cause: "NoNodes", waiting: "no node is available yet", blocked: "no node is available to the load balancer; add one",
		remedies: []string{"kubectl get nodes -L " + excludeNode},
	},

	{by: cloud, from: []origin{{reason: "UpdateLoadBalancerFailed"}}, hint: "the load balancer's list of nodes could not be updated"},
	{by: openStack, from: []origin{{reason: "LoadBalancerForcedInternal"}}, hint: "OpenStack made the load balancer internal, so its address is private"},
	{by: openStack, from: []origin{{reason: "LoadBalancerSourceRangesIgnored"}}, hint: "OpenStack ignores the source ranges, so every source is admitted"},
}

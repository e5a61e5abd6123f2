package address

const (
	showEvents   = "kubectl -n {namespace} describe service {name}"
	showHolders  = "kubectl get services --all-namespaces --field-selector spec.type=LoadBalancer"
	metalLBPools = "kubectl get ipaddresspools.metallb.io --all-namespaces"
	ciliumPools  = "kubectl get ciliumloadbalancerippools.cilium.io"
	k3sPods      = "kubectl describe pods --all-namespaces -l " + k3sName + "={name}," + k3sNamespace + "={namespace}"
	kubeVIPPools = "kubectl -n kube-system edit configmap kubevip"

	k3sName      = "svccontroller.k3s.cattle.io/svcname"
	k3sNamespace = "svccontroller.k3s.cattle.io/svcnamespace"
)

var (
	metalLBFailed = []origin{{"metallb-controller", "AllocationFailed"}, {"metallb-controller", "LoadBalancerFailed"}}

	metalLBNoPoolRemedies = []string{
		"Create an IPAddressPool and an L2Advertisement or BGPAdvertisement. If that is refused, look for a proxy or firewall in front of MetalLB's webhook.",
		"On MicroK8s, enable the metallb add-on with a range. On Canonical Kubernetes, set load-balancer.cidrs and enable load-balancer.",
		metalLBPools,
	}
)

var metalLBSignals = []signal{
	{by: metalLB, from: []origin{{"metallb-controller", "IPAllocated"}, {"metallb-speaker", "nodeAssigned"}}, severity: succeeded},
	{
		by: metalLB, from: []origin{{"metallb-controller", "ClearAssignment"}},
		severity: inProgress, cause: "Provisioning", waiting: "MetalLB is choosing a new address",
	},
	{
		// MetalLB says the same of a used-up pool and of one that was deleted.
		by: metalLB, from: metalLBFailed, messages: []string{"no available IPs"}, when: Facts.metalLBHasNoPool,
		severity: needsAction, cause: "NoPool", blocked: "MetalLB has no pool; create an IPAddressPool",
		remedies: metalLBNoPoolRemedies,
	},
	{
		by: metalLB, from: metalLBFailed, messages: []string{"no available IPs"},
		severity: needsAction, cause: "PoolExhausted", blocked: "MetalLB pool is used up; widen it or free an address",
		remedies: []string{
			"Widen an IPAddressPool or free one of its addresses. If one is free, check that its pool selects this Service and IP family and has autoAssign on.",
			metalLBPools, showHolders,
		},
	},
	{
		by: metalLB, from: metalLBFailed, messages: []string{"is not allowed in config", "not compatible for ip assignment", "unknown pool"},
		severity: needsAction, cause: "PoolMismatch", blocked: "no MetalLB pool fits the request; change the annotations",
		remedies: []string{"Request an address or pool that exists and admits this Service.", metalLBPools},
	},
	{
		by: metalLB, from: metalLBFailed, messages: []string{"can't change sharing key for", "address also in use by", "is already in use on"},
		severity: needsAction, cause: "AddressInUse", blocked: "requested address is taken; free it or request another",
		remedies: []string{"Request another address, or take this one from {holder}.", showHolders},
	},
	{
		by: metalLB, from: metalLBFailed, messages: []string{"service can not have both", "invalid spec.loadBalancerIP", "does not match the ipFamily"},
		severity: needsAction, cause: "InvalidRequest", blocked: "MetalLB finds the requested address invalid; correct it",
		remedies: []string{"Request a valid address of the Service's IP family, by annotation or by spec.loadBalancerIP but not both."},
	},
	{by: metalLB, from: metalLBFailed, severity: needsAction, cause: "Failed", remedies: []string{showEvents, metalLBPools}},
	{
		by: metalLB, from: []origin{{"metallb-controller", "not enough clusterips"}},
		severity: needsAction, cause: "IPFamily", blocked: "Service lacks a second IP family; use a single one",
		remedies: []string{"Set the IP family policy to SingleStack or PreferDualStack."},
	},
	{
		by: metalLB, from: []origin{{"metallb-speaker", "announceFailed"}},
		severity: needsAction, cause: "NotAnnounced", blocked: "MetalLB cannot announce; correct the L2Advertisement",
		remedies: []string{"Name interfaces that the nodes have in the L2Advertisement.", "kubectl get l2advertisements.metallb.io --all-namespaces"},
		hint:     "MetalLB failed to announce the address; check the interfaces of its L2Advertisement",
	},
	{by: metalLB, from: []origin{{"metallb-controller", "deprecatedAnnotation"}}, hint: "MetalLB now prefers metallb.io to metallb.universe.tf in annotations"},
	{by: metalLB, from: []origin{{"metallb-controller", "AdditionalAssignFailed"}}, hint: "MetalLB has no address of the second IP family"},
}

// ciliumCondition is the condition that Cilium sets; ciliumOldCondition is read as the same.
const (
	ciliumCondition    = "cilium.io/IPAMRequestSatisfied"
	ciliumOldCondition = "io.cilium/lb-ipam-request-satisfied"
	ciliumRefused      = ciliumCondition + "=False"
)

var ciliumSignals = []signal{
	{by: cilium, from: []origin{{source: ciliumCondition + "=True"}}, severity: succeeded},
	{
		by: cilium, from: []origin{{ciliumRefused, "no_pool"}},
		severity: needsAction, cause: "NoPool", blocked: "Cilium has no pool for this Service; add or enable one",
		remedies: []string{"Add or enable a CiliumLoadBalancerIPPool that matches this Service and holds any address it requests.", ciliumPools},
	},
	{
		by: cilium, from: []origin{{ciliumRefused, "out_of_ips"}},
		severity: needsAction, cause: "PoolExhausted", blocked: "Cilium pool is used up; widen it or free an address",
		remedies: []string{"Widen a CiliumLoadBalancerIPPool or free one of its addresses.", ciliumPools, showHolders},
	},
	{
		by: cilium, from: []origin{{ciliumRefused, "pool_selector_mismatch"}},
		severity: needsAction, cause: "PoolMismatch", blocked: "Cilium pool does not select the Service; change its selector",
		remedies: []string{"Change the pool's serviceSelector, or label the Service to match it.", ciliumPools},
	},
	{
		by: cilium, from: []origin{{ciliumRefused, "already_allocated"}, {ciliumRefused, "already_allocated_incompatible_service"}},
		severity: needsAction, cause: "AddressInUse", blocked: "requested address is taken; free it or request another",
		remedies: []string{"Request another address in lbipam.cilium.io/ips, or take this one from {holder}.", showHolders},
	},
	{by: cilium, from: []origin{{source: ciliumRefused}}, severity: needsAction, cause: "Failed", remedies: []string{showEvents, ciliumPools}},
}

// The origins of what [observePods] makes of k3s's Pods.
var (
	k3sUnschedulable = origin{"svclb", "PodUnschedulable"}
	k3sScheduled     = origin{"svclb", "PodScheduled"}
)

var k3sSignals = []signal{
	{by: k3s, from: []origin{{reason: "UpdatedLoadBalancer"}}, messages: []string{"with new IPs"}, severity: succeeded},
	{
		by: k3s, from: []origin{k3sUnschedulable}, messages: []string{"didn't have free ports"},
		severity: needsAction, cause: "PortClash", blocked: "k3s port clash on {ports}; free it or use another",
		remedies: []string{
			"k3s opens each Service port on the nodes, where its bundled Traefik holds 80 and 443. Start k3s with --disable traefik, or use other ports.",
			k3sPods,
		},
	},
	{
		by: k3s, from: []origin{k3sUnschedulable},
		severity: transient, cause: "NoNodes", waiting: "k3s cannot schedule its svclb Pod yet", blocked: "k3s cannot schedule its svclb Pod; check the nodes",
		remedies: []string{"Check taints and the node labels svccontroller.k3s.cattle.io/enablelb and lbpool.", k3sPods},
	},
	{
		by: k3s, from: []origin{k3sScheduled, {reason: "AppliedDaemonSet"}}, when: lacksLocalPod,
		severity: inProgress, cause: "NoReadyPod", waiting: "k3s is waiting for a ready Pod", blocked: "k3s needs a ready Pod under traffic policy Local",
		remedies: []string{"Get a Pod of the Service ready, or set the external traffic policy to Cluster."},
	},
	{
		by: k3s, from: []origin{k3sScheduled, {reason: "AppliedDaemonSet"}},
		severity: inProgress, cause: "Provisioning", waiting: "k3s is starting its svclb Pods", blocked: "k3s svclb Pods are not ready; check them",
		remedies: []string{k3sPods},
	},
}

var kubeVIPFailed = []origin{{"service-controller", "SyncLoadBalancerFailed"}, {"service-lbc-controller", "syncLoadBalancer"}}

var kubeVIPSignals = []signal{
	{
		by: kubeVIP, from: kubeVIPFailed, messages: []string{"no address pools could be found", "pool is not specified"},
		severity: needsAction, cause: "NoPool", blocked: "kube-vip has no pool; add one to ConfigMap kubevip",
		remedies: []string{"Add the key cidr-{namespace}, range-{namespace}, cidr-global or range-global.", kubeVIPPools},
	},
	{
		by: kubeVIP, from: kubeVIPFailed, messages: []string{"no addresses available in ["},
		severity: needsAction, cause: "PoolExhausted", blocked: "kube-vip pool is used up; widen it or free an address",
		remedies: []string{kubeVIPPools, showHolders},
	},
}

package spec

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Options holds the charm's options, parsed. One that has no usable value is zero.
type Options struct {
	Backend string

	ServiceType           corev1.ServiceType
	Name                  string // of the Service and the Deployment
	Annotations           map[string]string
	LoadBalancerClass     string
	SourceRanges          []string
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy
	IPFamilyPolicy        corev1.IPFamilyPolicy
	AddressTimeout        time.Duration

	// ExternalHostname is the host of ExternalURL, or else ConfiguredHostname.
	ExternalHostname   string
	ConfiguredHostname string `json:"-"`
	ExternalURL        ExternalURL
	TrustedProxies     []string

	Replicas     int32
	ProxyImage   string // empty for the backend's own
	NodeSelector map[string]string
	Tolerations  []corev1.Toleration
	Resources    *corev1.ResourceRequirements // nil for the backend's own
	PullSecrets  []corev1.LocalObjectReference
	DrainTimeout time.Duration
	ReadTimeout  time.Duration // 0 for none
	AccessLog    AccessLog

	// These two are what [Config.Listeners] and [Config.Routes] start from.
	ConfiguredListeners []Listener `json:"-"`
	ConfiguredRoutes    []Route    `json:"-"`
	Subdomains          bool

	CSRDomainNames []string
	TLSSecretID    string
	hasProvider    bool // of certificates
	RequireAuth    bool
	ListedOnly     bool // auth guards only the applications that its provider lists
	RoutePolicies  []RoutePolicy
	Retain         bool

	Mesh           Mesh
	ClassName      string // empty for the default or only one
	MemberSecretID string
}

// option says how to read one option, and what cannot be made without it.
type option struct {
	name      string
	usedBy    func(Capabilities) bool
	neededFor Part
	field
}

// field is an option's place in [Options]. Parse gets text without surrounding
// space, and changes nothing if it fails.
type field struct {
	parse func(o *Options, text string, scope Scope) error
	clear func(o *Options)
}

func into[T any](at func(*Options) *T, parse func(string, Scope) (T, error)) field {
	return field{
		parse: func(o *Options, text string, scope Scope) error {
			value, err := parse(text, scope)
			if err == nil {
				*at(o) = value
			}
			return err
		},
		clear: func(o *Options) { *at(o) = *new(T) },
	}
}

func all(Capabilities) bool         { return true }
func proxies(can Capabilities) bool { return can.OwnProxy }
func meshes(can Capabilities) bool  { return can.Mesh }
func classes(can Capabilities) bool { return can.Classes }

func hasListeners(can Capabilities) bool { return len(can.Protocols) > 0 }

const (
	everything     = ForService | ForProxy | ForRoutes
	policiesOption = "route-policies"
)

var options = []option{
	{"backend", all, everything, into(func(o *Options) *string { return &o.Backend }, parseBackend)},
	{"gateway_service_type", proxies, ForService, into(func(o *Options) *corev1.ServiceType { return &o.ServiceType },
		oneOf(corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeNodePort, corev1.ServiceTypeClusterIP))},
	{"gateway-service-name", all, everything, into(func(o *Options) *string { return &o.Name }, parseWorkloadName)},
	{"annotations", all, ForService, into(func(o *Options) *map[string]string { return &o.Annotations }, parseAnnotations)},
	{"load-balancer-class", proxies, ForService, into(func(o *Options) *string { return &o.LoadBalancerClass }, parseClass)},
	{"source-ranges", all, ForService, into(func(o *Options) *[]string { return &o.SourceRanges }, parseRanges)},
	{"external-traffic-policy", proxies, ForService, into(func(o *Options) *corev1.ServiceExternalTrafficPolicy { return &o.ExternalTrafficPolicy },
		oneOf("", corev1.ServiceExternalTrafficPolicyCluster, corev1.ServiceExternalTrafficPolicyLocal))},
	{"ip-family-policy", proxies, ForService, into(func(o *Options) *corev1.IPFamilyPolicy { return &o.IPFamilyPolicy },
		oneOf("", corev1.IPFamilyPolicySingleStack, corev1.IPFamilyPolicyPreferDualStack, corev1.IPFamilyPolicyRequireDualStack))},
	{"external-hostname", all, ForCertificate, into(func(o *Options) *string { return &o.ConfiguredHostname }, parseHostname)},
	{"external-url", all, ForCertificate, into(func(o *Options) *ExternalURL { return &o.ExternalURL }, parseExternalURL)},
	{"trusted-proxies", proxies, 0, into(func(o *Options) *[]string { return &o.TrustedProxies }, parseRanges)},
	{"address-timeout", all, 0, into(func(o *Options) *time.Duration { return &o.AddressTimeout }, parseTimeout)},
	{"listeners", hasListeners, everything, into(func(o *Options) *[]Listener { return &o.ConfiguredListeners }, parseListeners)},
	{"replicas", proxies, ForProxy, into(func(o *Options) *int32 { return &o.Replicas }, parseReplicas)},
	{"proxy-image", proxies, ForProxy, into(func(o *Options) *string { return &o.ProxyImage }, parseImage)},
	{"node-selector", proxies, ForProxy, into(func(o *Options) *map[string]string { return &o.NodeSelector }, parseNodeSelector)},
	{"tolerations", proxies, ForProxy, into(func(o *Options) *[]corev1.Toleration { return &o.Tolerations }, parseTolerations)},
	{"resources", proxies, ForProxy, into(func(o *Options) **corev1.ResourceRequirements { return &o.Resources }, parseResources)},
	{"image-pull-secrets", proxies, ForProxy, into(func(o *Options) *[]corev1.LocalObjectReference { return &o.PullSecrets }, parsePullSecrets)},
	{"drain-timeout", proxies, ForProxy, into(func(o *Options) *time.Duration { return &o.DrainTimeout }, wholeSeconds(DefaultDrainTimeout))},
	{"read-timeout", proxies, ForProxy, into(func(o *Options) *time.Duration { return &o.ReadTimeout }, wholeSeconds(DefaultReadTimeout))},
	{"access-log", proxies, ForProxy, into(func(o *Options) *AccessLog { return &o.AccessLog }, oneOf(TextLog, JSONLog, NoLog))},
	{"routes", all, 0, into(func(o *Options) *[]Route { return &o.ConfiguredRoutes }, parseRoutes)},
	{"routing-mode", all, 0, into(func(o *Options) *bool { return &o.Subdomains }, either("path", "subdomain"))},
	{"csr-domain-name", all, ForCertificate, into(func(o *Options) *[]string { return &o.CSRDomainNames }, parseCertificateNames)},
	{"tls-secret-id", all, 0, into(func(o *Options) *string { return &o.TLSSecretID }, parseSecretID)},
	{"require-auth", all, everything, into(func(o *Options) *bool { return &o.RequireAuth }, either("false", "true"))},
	{"auth-scope", all, 0, into(func(o *Options) *bool { return &o.ListedOnly }, either("all", "listed"))},
	{policiesOption, all, 0, into(func(o *Options) *[]RoutePolicy { return &o.RoutePolicies }, parsePolicies)},
	{"default-gateway", meshes, ForRoutes, into(func(o *Options) *string { return &o.Mesh.Gateway }, parseGatewayName)},
	{"kind", meshes, everything, into(func(o *Options) *bool { return &o.Mesh.Egress }, either("ingress", "egress"))},
	{"image-configuration", meshes, ForControlPlane | ForProxy, into(func(o *Options) *Images { return &o.Mesh.Images }, parseImages)},
	{"cni-bin-dir", meshes, ForControlPlane, into(func(o *Options) *string { return &o.Mesh.CNIBinDir }, parseHostPath)},
	{"cni-conf-dir", meshes, ForControlPlane, into(func(o *Options) *string { return &o.Mesh.CNIConfDir }, parseHostPath)},
	{"class-name", classes, ForRoutes, into(func(o *Options) *string { return &o.ClassName }, parseClassName)},
	{"member-clusters", all, ForMembers, into(func(o *Options) *string { return &o.MemberSecretID }, parseSecretID)},
	{"retain-on-remove", all, 0, into(func(o *Options) *bool { return &o.Retain }, either("false", "true"))},
}

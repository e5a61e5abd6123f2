package spec

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// The values of the backend option, besides the default.
const (
	Istio   = "istio"
	Ingress = "ingress"
)

// Options holds the charm's options, parsed.
type Options struct {
	Backend string

	ServiceType           corev1.ServiceType
	Name                  string // of the Service and the Deployment
	Annotations           map[string]string
	LoadBalancerClass     string
	SourceRanges          []string
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy
	IPFamilyPolicy        corev1.IPFamilyPolicy
	ExternalHostname      string
	AddressTimeout        time.Duration
	Listeners             []Listener // http, https, then the others by name

	Replicas     int32
	ProxyImage   string // empty for the backend's own
	NodeSelector map[string]string
	Tolerations  []corev1.Toleration

	Routes     []Route
	Subdomains bool

	CSRDomainName string
	TLSSecretID   string
	RequireAuth   bool
	Retain        bool

	Mesh           Mesh
	ClassName      string // empty for the default or only one
	MemberSecretID string

	// lacking names the options that are invalid and have no last good value.
	lacking []string
}

// Part is something that the charm makes, and that some options are needed for.
type Part int

// The parts.
const (
	ForService Part = 1 << iota
	ForProxy
	ForRoutes
	ForCertificate
	ForControlPlane
	ForMembers
)

// Lacks reports whether the part needs an option that has never had a usable value.
func (o Options) Lacks(part Part) bool {
	return slices.ContainsFunc(options, func(opt option) bool {
		return opt.neededFor&part != 0 && slices.Contains(o.lacking, opt.name)
	})
}

// Site is what the options are read against.
type Site struct {
	App, Namespace string
	// APIServer is the host of the Kubernetes API, which nothing may target.
	APIServer string
}

// option says how to read one option. Parse gets text without surrounding
// space, and changes o only if it succeeds.
type option struct {
	name      string
	neededFor Part
	parse     func(o *Options, text string, site Site) error
}

// set adapts a parser of one value to the field that it fills.
func set[T any](field func(*Options) *T, parse func(string, Site) (T, error)) func(*Options, string, Site) error {
	return func(o *Options, text string, site Site) error {
		value, err := parse(text, site)
		if err == nil {
			*field(o) = value
		}
		return err
	}
}

const everything = ForService | ForProxy | ForRoutes

var options = []option{
	{"backend", everything, set(func(o *Options) *string { return &o.Backend }, oneOf("traefik", Istio, Ingress))},
	{"gateway_service_type", ForService, set(func(o *Options) *corev1.ServiceType { return &o.ServiceType },
		oneOf(corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeNodePort, corev1.ServiceTypeClusterIP))},
	{"gateway-service-name", everything, set(func(o *Options) *string { return &o.Name }, parseWorkloadName)},
	{"annotations", ForService, set(func(o *Options) *map[string]string { return &o.Annotations }, parseAnnotations)},
	{"load-balancer-class", ForService, set(func(o *Options) *string { return &o.LoadBalancerClass }, parseClass)},
	{"source-ranges", ForService, set(func(o *Options) *[]string { return &o.SourceRanges }, parseRanges)},
	{"external-traffic-policy", ForService, set(func(o *Options) *corev1.ServiceExternalTrafficPolicy { return &o.ExternalTrafficPolicy },
		oneOf("", corev1.ServiceExternalTrafficPolicyCluster, corev1.ServiceExternalTrafficPolicyLocal))},
	{"ip-family-policy", ForService, set(func(o *Options) *corev1.IPFamilyPolicy { return &o.IPFamilyPolicy },
		oneOf("", corev1.IPFamilyPolicySingleStack, corev1.IPFamilyPolicyPreferDualStack, corev1.IPFamilyPolicyRequireDualStack))},
	{"external-hostname", ForCertificate, set(func(o *Options) *string { return &o.ExternalHostname }, parseHostname)},
	{"address-timeout", 0, set(func(o *Options) *time.Duration { return &o.AddressTimeout }, parseTimeout)},
	{"listeners", everything, set(func(o *Options) *[]Listener { return &o.Listeners }, parseListeners)},
	{"replicas", ForProxy, set(func(o *Options) *int32 { return &o.Replicas }, parseReplicas)},
	{"proxy-image", ForProxy, set(func(o *Options) *string { return &o.ProxyImage }, parseImage)},
	{"node-selector", ForProxy, set(func(o *Options) *map[string]string { return &o.NodeSelector }, parseNodeSelector)},
	{"tolerations", ForProxy, set(func(o *Options) *[]corev1.Toleration { return &o.Tolerations }, parseTolerations)},
	{"routes", 0, set(func(o *Options) *[]Route { return &o.Routes }, parseRoutes)},
	{"routing-mode", 0, set(func(o *Options) *bool { return &o.Subdomains }, parseRoutingMode)},
	{"csr-domain-name", ForCertificate, set(func(o *Options) *string { return &o.CSRDomainName }, parseCertificateName)},
	{"tls-secret-id", 0, set(func(o *Options) *string { return &o.TLSSecretID }, parseSecretID)},
	{"require-auth", everything, set(func(o *Options) *bool { return &o.RequireAuth }, parseBool)},
	{"default-gateway", ForRoutes, set(func(o *Options) *string { return &o.Mesh.Gateway }, parseGatewayName)},
	{"kind", everything, set(func(o *Options) *bool { return &o.Mesh.Egress }, parseKind)},
	{"image-configuration", ForControlPlane | ForProxy, set(func(o *Options) *Images { return &o.Mesh.Images }, parseImages)},
	{"cni-bin-dir", ForControlPlane, set(func(o *Options) *string { return &o.Mesh.CNIBinDir }, parseHostPath)},
	{"cni-conf-dir", ForControlPlane, set(func(o *Options) *string { return &o.Mesh.CNIConfDir }, parseHostPath)},
	{"class-name", ForRoutes, set(func(o *Options) *string { return &o.ClassName }, parseClassName)},
	{"member-clusters", ForMembers, set(func(o *Options) *string { return &o.MemberSecretID }, parseSecretID)},
	{"retain-on-remove", 0, set(func(o *Options) *bool { return &o.Retain }, parseBool)},
}

// OptionNames lists the options that [Resolve] reads.
func OptionNames() []string {
	names := make([]string, len(options))
	for i, opt := range options {
		names[i] = opt.name
	}
	return names
}

// Resolve parses the configured options. Where one is invalid, its last good
// value stands in, and a problem names it. It also returns the values in force,
// which are the last good ones of the next call.
func Resolve(configured, lastGood map[string]string, site Site) (o Options, inForce map[string]string, problems []error) {
	o = Options{AddressTimeout: defaultTimeout}
	inForce = map[string]string{}
	for _, opt := range options {
		err := o.take(opt, configured[opt.name], site, inForce)
		if err != nil {
			problems = append(problems, fmt.Errorf("invalid %s: %w", opt.name, err))
			o.fallBack(opt, lastGood, site, inForce)
		}
	}
	// A typo in the ranges must not expose a Service that they were meant to filter.
	if inForce["source-ranges"] != configured["source-ranges"] && o.ServiceType != corev1.ServiceTypeClusterIP {
		o.revert("gateway_service_type", lastGood, site, inForce)
	}
	if o.Unfiltered() {
		problems = append(problems, fmt.Errorf("source-ranges cannot filter a %s Service; reset source-ranges, or use LoadBalancer", o.ServiceType))
		o.revert("gateway_service_type", lastGood, site, inForce)
		o.revert("source-ranges", lastGood, site, inForce)
	}
	return o, inForce, problems
}

// Unfiltered reports whether the Service would be open to sources that the operator has excluded.
func (o Options) Unfiltered() bool {
	return len(o.SourceRanges) > 0 && o.ServiceType != "" && o.ServiceType != corev1.ServiceTypeLoadBalancer
}

func (o *Options) take(opt option, text string, site Site, inForce map[string]string) error {
	if len(text) > MaxOptionBytes {
		return fmt.Errorf("it is over the limit of %d KiB; shorten it", MaxOptionBytes>>10)
	}
	if err := opt.parse(o, trim(text), site); err != nil {
		if fileName.MatchString(text) {
			return fmt.Errorf("%s is a file's name; put @ before it to pass the content", quote(text))
		}
		return err
	}
	inForce[opt.name] = text
	return nil
}

var fileName = regexp.MustCompile(`^[\w./~-]+\.(ya?ml|json)$`)

func (o *Options) fallBack(opt option, lastGood map[string]string, site Site, inForce map[string]string) {
	if text, ok := lastGood[opt.name]; !ok || o.take(opt, text, site, inForce) != nil {
		delete(inForce, opt.name)
		o.lacking = append(o.lacking, opt.name)
	}
}

// revert puts an option back to its last good value, though its own is valid.
func (o *Options) revert(name string, lastGood map[string]string, site Site, inForce map[string]string) {
	o.fallBack(options[slices.Index(OptionNames(), name)], lastGood, site, inForce)
}

// trim drops what editors leave around a value. It keeps the indentation of the
// first line of several, which matters to YAML.
func trim(text string) string {
	text = strings.TrimRight(strings.TrimPrefix(text, "\ufeff"), " \t\r\n")
	if line := strings.TrimSpace(text); !strings.Contains(line, "\n") {
		return line
	}
	return text
}

func sortedKeys(m map[string]string) []string { return slices.Sorted(maps.Keys(m)) }

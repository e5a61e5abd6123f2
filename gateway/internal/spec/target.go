package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Target is a port of a Kubernetes Service.
type Target struct {
	Service   string `json:"service"`
	Namespace string `json:"namespace"`
	Port      int    `json:"port"`
}

// Host returns the Service's name in the cluster's DNS.
func (t Target) Host() string { return t.Service + "." + t.Namespace + ".svc.cluster.local" }

// Address returns the host and the port.
func (t Target) Address() string { return fmt.Sprintf("%s:%d", t.Host(), t.Port) }

// HasHost reports whether a pod in the namespace reaches the Service by that name, or a unit of the application that it is named after.
func (t Target) HasHost(host, namespace string) bool {
	if !strings.Contains(host, ".") {
		host += "." + namespace
	}
	other, _ := TargetAt(host, t.Port)
	other.Service = strings.TrimSuffix(other.Service, "-endpoints")
	return other == t || strings.HasPrefix(t.Host()+".", host+".")
}

// target checks a Service's coordinates. The namespace defaults to the model's.
func (scope Scope) target(service, namespace string, port int) (Target, error) {
	t := Target{Service: service, Namespace: cmp.Or(namespace, scope.Namespace), Port: port}
	switch {
	case service == "":
		return t, errors.New("service is missing")
	case len(validation.IsDNS1123Label(t.Service)) > 0:
		return t, fmt.Errorf("service %s is not a Service's name", quote(t.Service))
	case len(validation.IsDNS1123Label(t.Namespace)) > 0:
		return t, fmt.Errorf("namespace %s is not a namespace's name", quote(t.Namespace))
	case t.Service == "kubernetes" && t.Namespace == "default":
		return t, errors.New("the Kubernetes API server cannot be a target")
	}
	return t, checkPort("port", port)
}

func checkPort(field string, port int) error {
	if port == 0 {
		return fmt.Errorf("%s is missing", field)
	}
	return checkOptionalPort(field, port)
}

func checkOptionalPort(field string, port int) error {
	if port < 0 || port > 65535 {
		return fmt.Errorf("%s %d is not in 1-65535", field, port)
	}
	return nil
}

// IsIP tells an IP address from a DNS name.
func IsIP(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil
}

// numeric matches a last label that resolvers read as part of an IP address, as in 0x7f.1.
var numeric = regexp.MustCompile(`(^|\.)(\d+|0x[0-9a-f]*)$`)

// dnsName returns a host name in lower case, without a final dot.
func dnsName(text string) (string, error) {
	name := strings.TrimSuffix(strings.ToLower(text), ".")
	tooLong := slices.ContainsFunc(strings.Split(name, "."), func(label string) bool { return len(label) > 63 })
	ascii := strings.IndexFunc(text, func(r rune) bool { return r > '~' }) < 0
	if !ascii || tooLong || len(validation.IsDNS1123Subdomain(name)) > 0 || numeric.MatchString(name) {
		return "", fmt.Errorf("%s is not a DNS name", quote(text))
	}
	return name, nil
}

// HostOrWildcard checks a DNS name that may have a star as its first label, and returns it in lower case.
func HostOrWildcard(text string) (string, error) {
	rest, wild := strings.CutPrefix(text, "*.")
	if strings.Contains(rest, "*") {
		return "", fmt.Errorf("%s may have a star only as in *.example.com", quote(text))
	}
	name, err := dnsName(rest)
	if wild && err == nil {
		name = "*." + name
	}
	return name, err
}

// awsMetadata is a cloud metadata address that is not link-local.
var awsMetadata = netip.MustParseAddr("fd00:ec2::254")

// upstream checks a host that the proxy would connect to. It refuses those that
// would turn the gateway against its own pod, its node or the API server.
func (scope Scope) upstream(text string) (string, error) {
	refuse := func(why string) (string, error) {
		return "", fmt.Errorf("host %s is %s, and cannot be a target", quote(text), why)
	}
	if ip, err := netip.ParseAddr(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]")); err == nil {
		if why := scope.forbids(ip); why != "" {
			return refuse(why)
		}
		return ip.Unmap().String(), nil
	}
	name, err := dnsName(text)
	if ip, ok := podAddress(name); ok && scope.forbids(ip) != "" {
		return refuse(scope.forbids(ip))
	}
	switch first, _, _ := strings.Cut(name, "."); {
	case err != nil:
		return "", fmt.Errorf("host %w", err)
	case first == "localhost", name == "ip6-localhost", name == "ip6-loopback", strings.HasSuffix(name, ".localhost"):
		return refuse("loopback")
	case name == "metadata", name == "metadata.google.internal":
		return refuse("link-local")
	case strings.EqualFold(name, scope.APIServer), name == "kubernetes", strings.Contains("."+name+".", ".kubernetes.default."):
		return refuse("the API server")
	}
	return name, nil
}

// ipv4Compatible holds the deprecated spellings such as ::127.0.0.1.
var ipv4Compatible = netip.MustParsePrefix("::/96")

// forbids says what an address is if it cannot be a target, and is empty if it can.
func (scope Scope) forbids(ip netip.Addr) string {
	api, _ := netip.ParseAddr(scope.APIServer)
	switch ip = ip.Unmap(); {
	case ip.IsLoopback():
		return "loopback"
	case ip.Zone() != "", ip.IsLinkLocalUnicast(), ip == awsMetadata:
		return "link-local"
	case !ip.IsGlobalUnicast(), ip.Is4() && ip.As4()[0] == 0, ipv4Compatible.Contains(ip):
		return "not one machine's address"
	case ip == api.Unmap():
		return "the API server"
	}
	return ""
}

// podAddress reads a name like 10-1-0-7.shop.pod, which the cluster's DNS
// may resolve to that address whether or not a pod has it.
func podAddress(name string) (netip.Addr, bool) {
	if labels := strings.Split(name, "."); len(labels) >= 3 && labels[2] == "pod" {
		for _, separator := range []string{".", ":"} {
			if ip, err := netip.ParseAddr(strings.ReplaceAll(labels[0], "-", separator)); err == nil {
				return ip, true
			}
		}
	}
	return netip.Addr{}, false
}

// TargetAt returns the Service behind a name of the cluster's DNS, such as SERVICE.NAMESPACE.svc or POD.SERVICE.NAMESPACE.svc.
func TargetAt(host string, port int) (Target, bool) {
	name, inCluster := strings.CutSuffix(strings.TrimSuffix(host, ".cluster.local"), ".svc")
	labels := strings.Split(name, ".")
	if !inCluster || len(labels) < 2 || len(labels) > 3 {
		return Target{}, false
	}
	return Target{Service: labels[len(labels)-2], Namespace: labels[len(labels)-1], Port: port}, true
}

// ServiceAt is [TargetAt] for a Service's own name only, and not for a pod's.
func ServiceAt(host string, port int) (Target, bool) {
	t, ok := TargetAt(host, port)
	return t, ok && strings.HasPrefix(t.Host(), host)
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
)

const maxPathBytes = 1024

// Route sends some requests to an upstream. It is stored as JSON, so its tags
// are part of the record's format.
type Route struct {
	// Source says who asked for it: "routes item 2", or "cart (ingress:7)".
	Source string `json:"source"`
	Host   string `json:"host,omitempty"` // any if empty
	Prefix string `json:"prefix"`
	// StringPrefix compares the prefix as a string, rather than by whole path segments.
	StringPrefix bool `json:"plain,omitempty"`
	// Rewrite replaces the prefix, unless it is empty.
	Rewrite string `json:"rewrite,omitempty"`
	Target  Target `json:"target"`
	// Units holds the hosts of a charm's units, to balance over instead of the Service.
	Units  []string     `json:"units,omitempty"`
	Scheme string       `json:"scheme,omitempty"` // "https" or "h2c"; HTTP if empty
	Health *HealthCheck `json:"health,omitempty"`

	// Relation is the number of the one that it came from, or nil for the option.
	Relation *int   `json:"-"`
	Access   Access `json:"-"`
	// Err says why it cannot be served. It then answers 503, so that its
	// requests do not fall to a route with a shorter prefix.
	Err error `json:"-"`
}

// HealthCheck is how to tell which of a route's units may get requests.
type HealthCheck struct {
	Path     string        `json:"path"`
	Scheme   string        `json:"scheme,omitempty"`
	Hostname string        `json:"hostname,omitempty"`
	Port     int           `json:"port,omitempty"`
	Interval time.Duration `json:"interval,omitempty"`
	Timeout  time.Duration `json:"timeout,omitempty"`
}

// match is what no two routes may share.
func (r Route) match() string { return r.Host + r.Prefix }

// ID is 12 hexadecimal digits that stand for the route's host and prefix.
func (r Route) ID() string { return Digest(r.match())[:12] }

// MaxRank is above the [Route.Rank] of every route.
const MaxRank = 2 * (maxPathBytes + 1)

// Rank orders routes that match one request: the greater wins. A route with a
// host beats one without, and then the longer prefix does.
func (r Route) Rank() int {
	if r.Host != "" {
		return maxPathBytes + len(r.Prefix)
	}
	return len(r.Prefix)
}

// ServedBehind reports whether the route can be served by a backend that checks only the listener's access.
func (r Route) ServedBehind(listener Access) bool {
	return r.Err == nil && !listener.LooserThan(r.Access)
}

// MayGainDotSegment reports whether the rewrite could make one: swapping /pub for
// /public/ would turn /pub../private into /public/../private.
func (r Route) MayGainDotSegment() bool {
	return r.StringPrefix && strings.HasSuffix(r.Rewrite, "/") && !strings.HasSuffix(r.Prefix, "/")
}

// Upstreams returns each host and port that the route leads to.
func (r Route) Upstreams() []string {
	if len(r.Units) == 0 {
		return []string{r.Target.Address()}
	}
	addresses := make([]string, len(r.Units))
	for i, host := range r.Units {
		addresses[i] = net.JoinHostPort(host, strconv.Itoa(r.Target.Port))
	}
	return addresses
}

// String describes the route to an operator.
func (r Route) String() string {
	if r.Err != nil {
		return fmt.Sprintf("%s -> 503 (%v)", r.match(), r.Err)
	}
	text := r.Host + r.Prefix + " -> " + strings.Join(r.Upstreams(), ", ")
	if r.Rewrite != "" {
		text += " as " + r.Rewrite
	}
	return text
}

type routeEntry struct {
	Prefix    string `yaml:"prefix"`
	Host      string `yaml:"host"`
	Rewrite   string `yaml:"rewrite"`
	Service   string `yaml:"service"`
	Namespace string `yaml:"namespace"`
	Port      int    `yaml:"port"`
}

func parseRoutes(text string, scope Scope) ([]Route, error) {
	routes, err := parseList(text, func(e routeEntry) (r Route, err error) {
		if e.Prefix == "" && e.Host == "" {
			return r, errors.New("give a prefix, a host, or both")
		}
		if e.Host != "" {
			if r.Host, err = dnsName(e.Host); err != nil {
				return r, fmt.Errorf("host %w", err)
			}
		}
		if r.Target, err = scope.target(e.Service, e.Namespace, e.Port); err != nil {
			return r, err
		}
		return r.withPaths(cmp.Or(e.Prefix, "/"), e.Rewrite)
	})
	if err != nil {
		return nil, err
	}
	taken := table{}
	for i, r := range routes {
		if err := cmp.Or(taken.checkFree(r), usage{routes: i + 1}.check()); err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		routes[i].Source = fmt.Sprintf("routes item %d", i+1)
		taken[r.match()] = routes[i].Source
	}
	return routes, nil
}

func (r Route) withPaths(prefix, rewrite string) (Route, error) {
	if err := cmp.Or(checkPath("prefix", prefix), checkPath("rewrite", cmp.Or(rewrite, "/"))); err != nil {
		return r, err
	}
	if !r.StringPrefix {
		// Between whole segments a final slash means nothing.
		prefix = cmp.Or(strings.TrimSuffix(prefix, "/"), "/")
		rewrite = cmp.Or(strings.TrimSuffix(rewrite, "/"), rewrite)
	}
	if r.Prefix = prefix; rewrite != prefix {
		r.Rewrite = rewrite
	}
	return r, nil
}

var (
	pathPattern  = regexp.MustCompile(`^[A-Za-z0-9._~:@/-]*$`)
	queryPattern = regexp.MustCompile(`^[A-Za-z0-9._~=&,-]*$`)
)

func checkPath(field, path string) error {
	switch {
	case len(path) > maxPathBytes:
		return fmt.Errorf("%s is over the limit of %d bytes", field, maxPathBytes)
	case !strings.HasPrefix(path, "/"):
		return fmt.Errorf("%s %s must start with /", field, quote(path))
	case !pathPattern.MatchString(path):
		return fmt.Errorf("%s %s may hold only letters, digits and ._~:@/-", field, quote(path))
	case strings.Contains(path, "//"), strings.Contains(path+"/", "/./"), strings.Contains(path+"/", "/../"):
		return fmt.Errorf("%s %s has an empty or dot segment; remove it", field, quote(path))
	}
	return nil
}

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

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/strictyaml"
)

const (
	defaultTimeout = 10 * time.Minute
	maxReplicas    = 1000
)

// oneOf parses an enumeration, in any letter case. The first choice is the default.
func oneOf[T ~string](choices ...T) func(string, Scope) (T, error) {
	return func(text string, _ Scope) (T, error) { return choose(text, choices...) }
}

func choose[T ~string](text string, choices ...T) (T, error) {
	var names []string
	for _, choice := range choices {
		if text == "" || strings.EqualFold(strings.TrimSpace(text), string(choice)) {
			return choice, nil
		}
		if choice != "" {
			names = append(names, string(choice))
		}
	}
	list := strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
	return "", fmt.Errorf("%s is not %s", quote(text), strings.TrimPrefix(list, " or "))
}

func parseBackend(text string, scope Scope) (string, error) {
	var names []string
	for _, can := range scope.Backends {
		names = append(names, can.Name)
	}
	return choose(text, names...)
}

// either parses a choice of two as whether it is the second.
func either(first, second string) func(string, Scope) (bool, error) {
	return func(text string, _ Scope) (bool, error) {
		word, err := choose(text, first, second)
		return word == second, err
	}
}

// checked parses an optional text that one of Kubernetes' validators must accept.
func checked(validate func(string) []string, complaint string) func(string, Scope) (string, error) {
	return func(text string, _ Scope) (string, error) {
		if text != "" && len(validate(text)) > 0 {
			return "", fmt.Errorf("%s %s", quote(text), complaint)
		}
		return text, nil
	}
}

var (
	parseClass     = checked(validation.IsQualifiedName, "is not a name like example.com/lb")
	parseClassName = checked(validation.IsDNS1123Subdomain, "is not a name; take one from kubectl get ingressclass")
)

func parseWorkloadName(text string, scope Scope) (string, error) {
	switch text = cmp.Or(text, scope.App+"-workload"); {
	case len(validation.IsDNS1035Label(text)) > 0:
		return "", fmt.Errorf("%s must be a letter, then up to 62 of a-z, 0-9 and -", quote(text))
	case text == scope.App || text == scope.App+"-endpoints":
		return "", fmt.Errorf("the Service %s is Juju's own; choose another name", quote(text))
	}
	return text, nil
}

var comment = regexp.MustCompile(`(?m)(^|\s)#.*`)

// parseRanges takes CIDRs separated by commas or white space, or as a YAML list.
func parseRanges(text string, _ Scope) ([]string, error) {
	var ranges []string
	text = comment.ReplaceAllString(text, "")
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", \t\r\n[]\"'", r) }) {
		if word == "-" || word == "---" {
			continue
		}
		prefix, err := netip.ParsePrefix(word)
		if err != nil {
			return nil, fmt.Errorf("%s is not a range like 192.0.2.0/24", quote(word))
		}
		if prefix != prefix.Masked() {
			return nil, fmt.Errorf("%s has host bits set; write %s", quote(word), prefix.Masked())
		}
		ranges = append(ranges, prefix.String())
	}
	slices.Sort(ranges)
	return slices.Compact(ranges), nil
}

func parseTimeout(text string, _ Scope) (time.Duration, error) {
	timeout, err := time.ParseDuration(cmp.Or(text, defaultTimeout.String()))
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("%s is not a time like 90s or 10m", quote(text))
	}
	return timeout, nil
}

func parseReplicas(text string, _ Scope) (int32, error) {
	n, err := strconv.ParseInt(cmp.Or(text, "1"), 10, 32)
	if err != nil || n < 1 || n > maxReplicas {
		return 0, fmt.Errorf("%s is not from 1 to %d", quote(text), maxReplicas)
	}
	return int32(n), nil
}

var imagePattern = regexp.MustCompile(`^([A-Za-z0-9.-]+(:[0-9]+)?/)?[a-z0-9]+([._/-]+[a-z0-9]+)*(:\w[\w.-]*)?(@sha(256|512):[0-9a-f]+)?$`)

func parseImage(text string, _ Scope) (string, error) {
	_, digest, pinned := strings.Cut(text, "@")
	if text != "" && (len(text) > 512 || pinned && len(digest) < len("sha256:")+64 || !imagePattern.MatchString(text)) {
		return "", fmt.Errorf("%s is not an image like name:tag", quote(text))
	}
	return text, nil
}

func parseSecretID(text string, _ Scope) (string, error) {
	if text != "" && !strings.HasPrefix(text, "secret:") {
		// The value is not shown, as it may be the very thing that belongs in the secret.
		return "", errors.New("it is not a secret's URI; take one from juju add-secret")
	}
	return text, nil
}

func parseHostname(text string, _ Scope) (string, error) {
	if text == "" {
		return "", nil
	}
	ip, err := netip.ParseAddr(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))
	if err == nil && ip.Zone() == "" && !ip.IsUnspecified() {
		return ip.Unmap().String(), nil
	}
	name, err := dnsName(text)
	if err != nil {
		return "", fmt.Errorf("%s is not a name or address; drop any scheme, port or path", quote(text))
	}
	return name, nil
}

func parseCertificateName(text string, scope Scope) (string, error) {
	if rest, wild := strings.CutPrefix(text, "*."); wild {
		name, err := dnsName(rest)
		return "*." + name, err
	}
	return parseHostname(text, scope)
}

// Mesh holds the options of the istio backend.
type Mesh struct {
	Gateway               string
	Egress                bool
	Images                Images
	CNIBinDir, CNIConfDir string
}

// Images says where Istio's images are. The keys are those of istio-pilot.
type Images struct {
	Hub       string `yaml:"global-hub"`
	Tag       string `yaml:"global-tag"` // empty to follow the control plane
	Pilot     string `yaml:"pilot-image"`
	Proxy     string `yaml:"global-proxy-image"`
	ProxyInit string `yaml:"global-proxy-init-image"`
	// Unused is accepted so that istio-pilot's settings carry over. That charm ignored it too.
	Unused string `yaml:"grpc-bootstrap-init"`
}

// Istiod says where the control plane is.
type Istiod struct {
	Namespace string
	Version   string // empty if unknown
}

// Host returns the control plane's name in the cluster.
func (i Istiod) Host() string { return "istiod." + i.Namespace + ".svc" }

// Ref returns a full reference to an image. As in Istio, a name with a slash is one already.
func (i Images) Ref(name, defaultTag string) string {
	if strings.Contains(name, "/") {
		return name
	}
	return i.Hub + "/" + name + ":" + cmp.Or(i.Tag, defaultTag)
}

func parseImages(text string, scope Scope) (Images, error) {
	var i Images
	if err := strictyaml.Unmarshal(text, &i); err != nil {
		return i, err
	}
	i.Hub, i.Pilot = cmp.Or(i.Hub, "istio"), cmp.Or(i.Pilot, "pilot")
	i.Proxy, i.ProxyInit = cmp.Or(i.Proxy, "proxyv2"), cmp.Or(i.ProxyInit, "proxyv2")
	for _, name := range []string{"pilot", i.Pilot, i.Proxy, i.ProxyInit} {
		if _, err := parseImage(i.Ref(name, "latest"), scope); err != nil {
			return i, err
		}
	}
	return i, nil
}

func parseGatewayName(text string, scope Scope) (string, error) {
	return checked(validation.IsDNS1123Label, "must be up to 63 of a-z, 0-9 and -")(cmp.Or(text, "istio-gateway"), scope)
}

var hostPathPattern = regexp.MustCompile(`^(/[\w.@+-]*)*$`)

func parseHostPath(text string, _ Scope) (string, error) {
	if len(text) > maxPathBytes || !hostPathPattern.MatchString(text) {
		return "", fmt.Errorf("%s is not an absolute path like /opt/cni/bin", quote(text))
	}
	return text, nil
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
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

// maxAnnotationBytes leaves room, within Kubernetes' 256 KiB, for other writers.
const maxAnnotationBytes = 192 << 10

var (
	firstPair = regexp.MustCompile(`^\s*([\w./-]+)\s*=`)
	nextPair  = regexp.MustCompile(`[,\n]\s*([\w./-]+)\s*=`)
)

// parsePairs reads a YAML map, or k=v,k=v where a comma that is not followed by
// key= belongs to the value.
func parsePairs(text string) (map[string]string, error) {
	pairs := map[string]string{}
	at := firstPair.FindStringSubmatchIndex(text)
	if at == nil {
		if err := strictyaml.Unmarshal(text, &pairs); err != nil {
			return nil, fmt.Errorf("%w; write a map, or k=v,k=v", err)
		}
		return pairs, nil
	}
	for at != nil {
		key := text[at[2]:at[3]]
		text = text[at[1]:]
		value := strings.TrimSuffix(text, ",")
		if at = nextPair.FindStringSubmatchIndex(text); at != nil {
			value = text[:at[0]]
		}
		if _, twice := pairs[key]; twice {
			return nil, fmt.Errorf("%s is given twice; remove one, or write a map if it is part of a value", quote(key))
		}
		if pairs[key] = strings.TrimSpace(value); strings.Contains(pairs[key], "\n") {
			return nil, fmt.Errorf("the value of %s runs over several lines; write a map", quote(key))
		}
	}
	return pairs, nil
}

func parseAnnotations(text string, _ Scope) (map[string]string, error) {
	annotations, err := parsePairs(text)
	return annotations, cmp.Or(err, CheckAnnotations(annotations))
}

// CheckAnnotations refuses what Kubernetes would, and the charm's own keys.
func CheckAnnotations(annotations map[string]string) error {
	size := 0
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if len(validation.IsQualifiedName(strings.ToLower(key))) > 0 {
			return fmt.Errorf("%s is not a key like example.com/name", quote(key))
		}
		if strings.HasPrefix(key, "lintel.dev/") {
			return fmt.Errorf("%s is the charm's own; remove it", quote(key))
		}
		size += len(key) + len(annotations[key])
	}
	if size > maxAnnotationBytes {
		return fmt.Errorf("they are over the limit of %d KiB; remove some", maxAnnotationBytes>>10)
	}
	return nil
}

func parseNodeSelector(text string, _ Scope) (map[string]string, error) {
	selector, err := parsePairs(text)
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		err = cmp.Or(err, checkLabel(key, selector[key]))
	}
	return selector, err
}

func checkLabel(key, value string) error {
	if len(validation.IsQualifiedName(key)) > 0 {
		return fmt.Errorf("%s is not a key like example.com/name", quote(key))
	}
	if len(validation.IsValidLabelValue(value)) > 0 {
		return fmt.Errorf("%s must be up to 63 letters, digits, -, _ and dots", quote(value))
	}
	return nil
}

type tolerationEntry struct {
	Key      string `yaml:"key"`
	Operator string `yaml:"operator"`
	Value    string `yaml:"value"`
	Effect   string `yaml:"effect"`
	Seconds  *int64 `yaml:"tolerationSeconds"`
}

func parseTolerations(text string, _ Scope) ([]corev1.Toleration, error) {
	return parseList(text, func(e tolerationEntry) (t corev1.Toleration, err error) {
		t = corev1.Toleration{Key: e.Key, Value: e.Value, TolerationSeconds: e.Seconds}
		if t.Operator, err = choose(e.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists); err != nil {
			return t, fmt.Errorf("operator %w", err)
		}
		t.Effect, err = choose(e.Effect, "", corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)
		switch exists := t.Operator == corev1.TolerationOpExists; {
		case err != nil:
			return t, fmt.Errorf("effect %w", err)
		case exists && t.Value != "":
			return t, errors.New("operator Exists takes no value; remove one of them")
		case t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute:
			return t, errors.New("tolerationSeconds needs the effect NoExecute")
		case t.Key == "" && !exists:
			return t, errors.New("give a key, or the operator Exists")
		case t.Key == "":
			return t, nil
		}
		return t, checkLabel(t.Key, t.Value)
	})
}

// parseList reads a YAML list of entries, and checks each.
func parseList[Entry, T any](text string, check func(Entry) (T, error)) ([]T, error) {
	var entries []Entry
	if err := strictyaml.Unmarshal(text, &entries); err != nil {
		return nil, err
	}
	var values []T
	for i, entry := range entries {
		value, err := check(entry)
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", i+1, err)
		}
		values = append(values, value)
	}
	return values, nil
}

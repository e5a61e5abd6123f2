package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/strictyaml"
)

const maxReplicas = 1000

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

// ImageTag returns the tag of a container image, or "" if it has none.
func ImageTag(image string) string {
	image, _, _ = strings.Cut(image, "@")
	name := image[strings.LastIndexByte(image, '/')+1:] // without the registry, which may have a port
	_, tag, _ := strings.Cut(name, ":")
	return tag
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

func parsePullSecrets(text string, _ Scope) ([]corev1.LocalObjectReference, error) {
	var secrets []corev1.LocalObjectReference
	for _, name := range splitList(text) {
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			// It is not shown, as it may be the credentials themselves.
			return nil, errors.New("it is not a list of names; take them from kubectl get secrets")
		}
		if secret := (corev1.LocalObjectReference{Name: name}); !slices.Contains(secrets, secret) {
			secrets = append(secrets, secret)
		}
	}
	if strings.Contains(text, "#") {
		return nil, errors.New("a comment could hide a name; remove it")
	}
	return secrets, nil
}

type resourceAmounts struct {
	CPU     string `yaml:"cpu"`
	Memory  string `yaml:"memory"`
	Storage string `yaml:"ephemeral-storage"`
}

// parseResources returns nil for no text. What is given replaces all of the backend's own.
func parseResources(text string, _ Scope) (*corev1.ResourceRequirements, error) {
	var given struct {
		Requests resourceAmounts `yaml:"requests"`
		Limits   resourceAmounts `yaml:"limits"`
	}
	if err := strictyaml.Unmarshal(text, &given); err != nil || text == "" {
		return nil, err
	}
	requests, requestsErr := given.Requests.parse()
	limits, err := given.Limits.parse()
	if err = cmp.Or(requestsErr, err); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(limits)) {
		if request, limit := requests[name], limits[name]; request.Cmp(limit) > 0 {
			return nil, fmt.Errorf("the request for %s, %s, is above its limit, %s; change one", name, &request, &limit)
		}
	}
	return &corev1.ResourceRequirements{Requests: requests, Limits: limits}, nil
}

func (a resourceAmounts) parse() (corev1.ResourceList, error) {
	list := corev1.ResourceList{}
	add := func(name corev1.ResourceName, text, example string, least, most int64) error {
		if text == "" {
			return nil
		}
		// Kubernetes takes 512m of memory for half a byte, and 500M of CPU for as many million cores.
		amount, err := resource.ParseQuantity(text)
		if err != nil || amount.CmpInt64(most) > 0 || amount.CmpInt64(least) < 0 && !amount.IsZero() {
			return fmt.Errorf("%s %s is not an amount like %s", name, quote(text), example)
		}
		list[name] = amount
		return nil
	}
	return list, cmp.Or(
		add(corev1.ResourceCPU, a.CPU, "250m or 2", 0, 99),
		add(corev1.ResourceMemory, a.Memory, "256Mi or 1Gi", 1e6, 1<<50),
		add(corev1.ResourceEphemeralStorage, a.Storage, "256Mi or 1Gi", 1e6, 1<<50))
}

// AccessLog is the format in which the proxy logs each request.
type AccessLog string

// The values of the option access-log.
const (
	TextLog AccessLog = "text"
	JSONLog AccessLog = "json"
	NoLog   AccessLog = "off"
)

// The defaults of the options drain-timeout and read-timeout.
const (
	DefaultDrainTimeout = 30 * time.Second
	DefaultReadTimeout  = time.Hour
)

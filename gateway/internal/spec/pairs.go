package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/strictyaml"
)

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

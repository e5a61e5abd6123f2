package charmmeta

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	allOf = "all-of"
	anyOf = "any-of"
)

// assumption is a feature with an optional bound, or a group of assumptions.
type assumption struct {
	group       string
	members     []assumption
	feature     string
	op, version string
}

var featurePattern = regexp.MustCompile(`^([a-z][a-z0-9-]*[a-z0-9])(?:\s*(>=|<)\s*(\d+(?:\.\d+){0,2}))?$`)

func parseAssumptions(group string, items []any) (assumption, error) {
	a := assumption{group: group}
	for _, item := range items {
		member, err := parseAssumption(item)
		if err != nil {
			return a, err
		}
		a.members = append(a.members, member)
	}
	return a, nil
}

func parseAssumption(item any) (assumption, error) {
	switch item := item.(type) {
	case string:
		if m := featurePattern.FindStringSubmatch(strings.TrimSpace(item)); m != nil {
			return assumption{feature: m[1], op: m[2], version: m[3]}, nil
		}
	case map[string]any:
		for _, group := range []string{allOf, anyOf} {
			if members, ok := item[group].([]any); ok && len(item) == 1 {
				return parseAssumptions(group, members)
			}
		}
	}
	return assumption{}, fmt.Errorf(`assumes: malformed expression "%v"; use "feature", "feature >= v", "feature < v", any-of or all-of`, item)
}

// CheckAssumes tells what the charm assumes that a model lacks. features maps
// each feature of the model, such as "juju" or "k8s-api", to its version.
func (m *Metadata) CheckAssumes(features map[string]string) error {
	if unmet := m.assumes.unmet(features); len(unmet) > 0 {
		return errors.New(strings.Join(unmet, "; "))
	}
	return nil
}

func (a assumption) unmet(features map[string]string) []string {
	if a.feature == "" {
		var all []string
		for _, member := range a.members {
			unmet := member.unmet(features)
			if len(unmet) == 0 && a.group == anyOf {
				return nil
			}
			all = append(all, unmet...)
		}
		return all
	}
	have, ok := features[a.feature]
	switch {
	case !ok && a.feature == "k8s-api":
		return []string{"charm must be deployed on a Kubernetes cloud"}
	case !ok:
		return []string{fmt.Sprintf("charm requires feature %q but model does not support it", a.feature)}
	case a.op == "":
		return nil
	}
	want := versionParts(a.version)
	if older := slices.Compare(versionParts(have), want) < 0; older == (a.op == "<") {
		return nil
	}
	title := "Kubernetes"
	if a.feature == "juju" {
		title = "Juju"
	}
	return []string{fmt.Sprintf("charm requires %s version %s %d.%d.%d, model has version %s", title, a.op, want[0], want[1], want[2], have)}
}

// versionParts returns major, minor and patch, ignoring a tag such as "-beta1".
func versionParts(version string) []int {
	version, _, _ = strings.Cut(version, "-")
	parts := make([]int, 3)
	for i, field := range strings.SplitN(version, ".", 3) {
		parts[i], _ = strconv.Atoi(field)
	}
	return parts
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lintel/lintel/charm/strictyaml"
)

const (
	defaultTimeout      = 10 * time.Minute
	maxCertificateNames = 100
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
	parseClassName = checked(validation.IsDNS1123Subdomain, "is not a name; give an IngressClass or a GatewayClass")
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

func parseTimeout(text string, _ Scope) (time.Duration, error) {
	timeout, err := time.ParseDuration(cmp.Or(text, defaultTimeout.String()))
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("%s is not a time like 90s or 10m", quote(text))
	}
	return timeout, nil
}

// wholeSeconds parses a time from 0 to a day.
func wholeSeconds(byDefault time.Duration) func(string, Scope) (time.Duration, error) {
	return func(text string, _ Scope) (time.Duration, error) {
		d, err := time.ParseDuration(cmp.Or(text, byDefault.String()))
		switch {
		case err != nil:
			return 0, fmt.Errorf("%s is not a time like 90s or 10m", quote(text))
		case d < 0 || d > 24*time.Hour || d%time.Second != 0:
			return 0, fmt.Errorf("%s is not a whole number of seconds, from 0s to 24h", quote(text))
		}
		return d, nil
	}
}

var (
	comment = regexp.MustCompile(`(?m)(^|\s)#.*`)
	// itemInComment matches a comment that follows an item on its line, and in which the
	// list may be meant to go on. That cannot be so in a YAML list with a dash on each line.
	itemInComment = regexp.MustCompile(`(?m)^[ \t]*[^#\s-][^#\n]*[ \t](#.*[0-9a-fA-F:]/[0-9].*)`)
)

// splitList takes items separated by commas or white space, or as a YAML list.
func splitList(text string) []string {
	words := strings.FieldsFunc(comment.ReplaceAllString(text, ""), func(r rune) bool { return strings.ContainsRune(", \t\r\n[]\"'", r) })
	return slices.DeleteFunc(words, func(word string) bool { return word == "-" || word == "---" })
}

// parseRanges takes a list of CIDRs. Text that holds none is refused, as no ranges means no filter.
func parseRanges(text string, _ Scope) ([]string, error) {
	if hidden := itemInComment.FindStringSubmatch(text); hidden != nil {
		return nil, fmt.Errorf("the comment %s holds a range; put one range on each line", quote(hidden[1]))
	}
	var ranges []string
	for _, word := range splitList(text) {
		prefix, err := netip.ParsePrefix(word)
		if err != nil || prefix.Addr().Is4In6() {
			return nil, fmt.Errorf("%s is not a range like 192.0.2.0/24", quote(word))
		}
		if prefix != prefix.Masked() {
			return nil, fmt.Errorf("%s has host bits set; write %s", quote(word), prefix.Masked())
		}
		ranges = append(ranges, prefix.String())
	}
	if text != "" && len(ranges) == 0 {
		return nil, fmt.Errorf("%s holds no range; add one, or reset the option", quote(text))
	}
	slices.Sort(ranges)
	return slices.Compact(ranges), nil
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

// parseCertificateNames keeps their order, as the first is the common name.
func parseCertificateNames(text string, scope Scope) (names []string, _ error) {
	words := splitList(text)
	for i, word := range words {
		mayBeOneName := i > 0 && strings.Contains(text, words[i-1]+" "+word) && (!strings.Contains(words[i-1], ".") || !strings.Contains(word, "."))
		if mayBeOneName {
			return nil, fmt.Errorf("%s has a space; remove it, or put a comma between two names", quote(words[i-1]+" "+word))
		}
		name, err := parseHostname(word, scope)
		if strings.Contains(word, "*") {
			name, err = HostOrWildcard(word)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	switch {
	case text != "" && len(names) == 0:
		return nil, fmt.Errorf("%s holds no name; add one, or reset the option", quote(text))
	case len(names) > maxCertificateNames:
		return nil, fmt.Errorf("%d names are over the limit of %d; remove some", len(names), maxCertificateNames)
	}
	return names, nil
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

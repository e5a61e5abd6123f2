package address

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
)

var (
	// preamble is how controllers open a message before they come to the cause.
	preamble = regexp.MustCompile(`^(Error syncing (load balancer|to GCP): |Translation failed: |failed to ensure load balancer: |Failed to allocate IP for "[^"]*": |` +
		`Failed (build|deploy) model due to |failed load groupID due to |Error ensuring Resource for L4 External LoadBalancer(, err)?: |` +
		`ignoring Ingress \S+ as |\S+ was rejected: with (error|warning\(s\)): )+`)
	holderPattern = regexp.MustCompile(`also in use by ([a-z0-9-]+/[a-z0-9-]+)`)
	shellSafe     = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._/-]*$`)
)

// messageCause returns an unrecognised message without its preamble.
func messageCause(o observation) string {
	return cmp.Or(preamble.ReplaceAllString(o.message, ""), "the load balancer failed; see the Service's Events")
}

// fill replaces the placeholders in a summary or remedy.
func fill(text string, svc *corev1.Service, message string) string {
	holder := "the Service that holds it"
	if m := holderPattern.FindStringSubmatch(message); m != nil {
		holder = "Service " + m[1]
	}
	return strings.NewReplacer(
		"{namespace}", quote(svc.Namespace), "{name}", quote(svc.Name), "{class}", quote(loadBalancerClass(svc)),
		"{holder}", holder, "{ports}", portList(svc),
	).Replace(text)
}

func nameOf(svc corev1.Service) string { return svc.Namespace + "/" + svc.Name }

// portList names the Service's first ports, in 18 bytes at most.
func portList(svc *corev1.Service) string {
	var ports []string
	for _, p := range svc.Spec.Ports {
		if port := strconv.Itoa(int(p.Port)); !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	if len(ports) > 2 {
		return shorten(ports[0]+", "+ports[1]+", ...", 18)
	}
	return shorten(cmp.Or(strings.Join(ports, " or "), "a port"), 18)
}

// quote makes one shell word of s.
func quote(s string) string {
	if shellSafe.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(oneLine(s), "'", `'\''`) + "'"
}

// containsAny reports whether s holds one of the fragments. A * in one stands for any text.
func containsAny(s string, fragments []string) bool {
	return slices.ContainsFunc(fragments, func(fragment string) bool {
		head, tail, _ := strings.Cut(fragment, "*")
		_, rest, found := strings.Cut(s, head)
		return found && strings.Contains(rest, tail)
	})
}

// oneLine makes another program's text safe to show in a terminal.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "?"), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

// shorten cuts s to limit bytes, between characters.
func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len("...")], "") + "..."
}

// cleanLines shortens each line and drops duplicates.
func cleanLines(lines []string) (kept []string) {
	for _, line := range lines {
		if line = shorten(oneLine(line), lineLimit); !slices.Contains(kept, line) {
			kept = append(kept, line)
		}
	}
	return kept
}

func joinLimited(names []string) string {
	if len(names) > listLimit {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:listLimit], ", "), len(names)-listLimit)
	}
	return strings.Join(names, ", ")
}

// notes are lines of evidence, or hints, each with whether it applies.
type notes []struct {
	applies bool
	text    string
}

// lines returns the texts that apply.
func (all notes) lines() (lines []string) {
	for _, n := range all {
		if n.applies {
			lines = append(lines, n.text)
		}
	}
	return lines
}

// describeEach returns the text of each item.
func describeEach[T any](items []T, describe func(T) string) (texts []string) {
	for _, item := range items {
		texts = append(texts, describe(item))
	}
	return texts
}

package diagnose

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/lintel/lintel/gateway/address"
)

// String is the report as a terminal shows it.
func (r Report) String() string {
	var blocks []string
	if len(r.Items) == 0 {
		blocks = append(blocks, fmt.Sprintf("Nothing in the namespace %s lacks an address.\n", r.Namespace))
	}
	for _, item := range r.Items {
		blocks = append(blocks, item.text())
	}
	for _, kind := range r.Skipped {
		blocks = append(blocks, fmt.Sprintf("No %s was looked at, as you may not list them.\n", kind))
	}
	return strings.Join(blocks, "\n")
}

func (item Item) text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s/%s: %s\n", item.Kind, item.Name, item.State)
	field := func(label string, values ...string) {
		for _, value := range values {
			if value != "" {
				fmt.Fprintf(&text, "  %-12s%s\n", label, Printable(value))
				label = ""
			}
		}
	}
	field("Address:", item.Address)
	field("Also:", slices.DeleteFunc(slices.Clone(item.Addresses), func(a string) bool { return a == item.Address })...)
	field("Ports:", port("HTTP", item.HTTPPort), port("HTTPS", item.HTTPSPort))
	if item.State == address.Ready {
		field("Note:", item.Summary)
	} else {
		field("Cause:", strings.TrimSuffix(string(item.Cause)+": "+item.Summary, ": "))
	}
	field("Handled by:", item.Implementation)
	if !item.BlockedAt.IsZero() {
		field("Blocked at:", item.BlockedAt.Format(time.RFC3339)+", unless an address comes")
	}
	field("Evidence:", item.Evidence...)
	field("Remedy:", item.Remedies...)
	field("Hints:", item.Hints...)
	return text.String()
}

func port(scheme string, number int) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf("%d for %s", number, scheme)
}

// Printable puts a space for each character that a terminal would act on instead of showing.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

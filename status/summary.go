package status

import (
	"fmt"
	"strings"
	"unicode"
)

// maxMessage is how many bytes of a message juju status shows.
const maxMessage = 120

// Worst returns the status with the worst level, and the earlier one on a tie.
// A status without a message gives way to an equal one that has something to say.
func Worst(all ...Status) Status {
	var worst Status
	for _, s := range all {
		if s.Level > worst.Level || s.Level == worst.Level && worst.Message == "" {
			worst = s
		}
	}
	return worst
}

// Summary returns the [Worst] status, ready for Juju: on one line, within
// 120 bytes, and ending with a count of the other distinct problems.
func Summary(all ...Status) Status {
	problems := map[Status]bool{}
	for _, s := range all {
		if !s.OK() {
			problems[s] = true
		}
	}
	suffix := ""
	if len(problems) > 1 {
		suffix = fmt.Sprintf(" (+%d more)", len(problems)-1)
	}
	worst := Worst(all...)
	worst.Message = shorten(oneLine(worst.Message), maxMessage-len(suffix)) + suffix
	return worst
}

// oneLine keeps other people's text from moving an operator's cursor.
func oneLine(text string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsPrint(r)
	})
	return strings.Join(words, " ")
}

func shorten(text string, limit int) string {
	const ellipsis = "..."
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
}

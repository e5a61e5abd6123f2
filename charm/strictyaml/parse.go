// Package strictyaml reads YAML or JSON that a person or another charm wrote.
//
// It bounds the work that a document can cause, and refuses what is ambiguous.
// Its errors are short causes that fit a status, after the name of the option
// or key that held the text.
package strictyaml

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	maxSize  = 256 << 10
	maxDepth = 32
	// maxWeight bounds nodes plus scalar bytes, counting each use of an alias.
	// No document of maxSize reaches it without aliases.
	maxWeight = 4 * maxSize
)

var (
	errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels", maxDepth)
	tabIndent  = regexp.MustCompile(`(?m)^[ -]*\t[ \t]*\S`)
	// These two come with text that was copied from a web page.
	fence        = regexp.MustCompile("(?m)^```")
	noBreakSpace = regexp.MustCompile(`(?m)(^[ -]*|:)\x{a0}`)
)

// Parse returns the content of the single document in text, or nil if it is
// empty or null. Aliases and merge keys are resolved, so the tree holds only
// mappings, sequences and scalars, and every key is a scalar.
//
// It refuses more than 256 KiB, more than 32 levels, aliases that expand past
// 1 MiB, and duplicate keys.
func Parse(text string) (*yaml.Node, error) {
	if len(text) > maxSize {
		return nil, fmt.Errorf("larger than the limit of %d KiB", maxSize>>10)
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	parse := parseYAML
	if json.Valid([]byte(text)) {
		parse = parseJSON
	}
	root, err := parse(text)
	if err != nil || root == nil || isNull(root) {
		return nil, err
	}
	var r resolver
	if err := r.resolve(root, 0); err != nil {
		return nil, err
	}
	return root, nil
}

func parseYAML(text string) (*yaml.Node, error) {
	// Drop trailing blank lines, because the parser rejects one that holds a tab.
	if end := strings.LastIndexFunc(text, func(r rune) bool { return !strings.ContainsRune(" \t\n", r) }); end < 0 {
		return nil, nil
	} else if i := strings.IndexByte(text[end:], '\n'); i >= 0 {
		text = text[:end+i+1]
	}
	var root *yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(text, err)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			return nil, fmt.Errorf("line %d: a second document begins; give only one", document.Line)
		default:
			root = document.Content[0]
		}
	}
}

func syntaxError(text string, err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.Contains(cause, "exceeded max depth") {
		return errTooDeep
	}
	line := func(at []int) int { return 1 + strings.Count(text[:at[0]], "\n") }
	badStart := strings.Contains(cause, "cannot start any token")
	if at := fence.FindStringIndex(text); badStart && at != nil {
		return fmt.Errorf("line %d: ``` is Markdown; remove it", line(at))
	}
	if at := tabIndent.FindStringIndex(text); (badStart || strings.Contains(cause, "tab character")) && at != nil {
		return fmt.Errorf("line %d: indented with a tab; use spaces", line(at))
	}
	if at := noBreakSpace.FindStringIndex(text); at != nil {
		return fmt.Errorf("line %d: has a no-break space; type a plain one", line(at))
	}
	return fmt.Errorf("not valid YAML: %.100s", cause)
}

// resolver checks a tree against the limits while it removes aliases and merge keys.
type resolver struct{ weight int }

func (r *resolver) resolve(n *yaml.Node, depth int) error {
	if r.weight += 1 + len(n.Value); r.weight > maxWeight {
		return fmt.Errorf("aliases expand past the limit of %d MiB", maxWeight>>20)
	}
	if n.Kind != yaml.ScalarNode && depth == maxDepth {
		return errTooDeep
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		if err := r.resolve(n.Content[i], depth+1); err != nil {
			return err
		}
	}
	if n.Kind == yaml.MappingNode {
		return flatten(n)
	}
	return nil
}

// flatten checks a mapping's keys, and adds those that it merges in and lacks.
func flatten(n *yaml.Node) error {
	var content, merged []*yaml.Node
	seen := map[string]bool{}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		switch {
		case key.Kind != yaml.ScalarNode:
			return fmt.Errorf("line %d: a key must be text; quote a value that starts with {", key.Line)
		case seen[key.Value]:
			return fmt.Errorf("line %d: key %s is given twice", key.Line, quote(key.Value))
		case key.Tag != "!!merge":
			content = append(content, key, value)
		case value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		default:
			merged = append(merged, value)
		}
		seen[key.Value] = true
	}
	for _, source := range merged {
		if source.Kind != yaml.MappingNode {
			return fmt.Errorf("line %d: only a map can be merged with <<", source.Line)
		}
		for i := 0; i < len(source.Content); i += 2 {
			if key := source.Content[i]; !seen[key.Value] {
				seen[key.Value] = true
				content = append(content, key, source.Content[i+1])
			}
		}
	}
	n.Content = content
	return nil
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// quote makes text safe and short enough for a status.
func quote(text string) string {
	clipped := fmt.Sprintf("%.40s", text)
	if len(clipped) < len(text) {
		clipped += "..."
	}
	return strconv.Quote(clipped)
}

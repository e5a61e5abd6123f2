package jujucli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"gopkg.in/yaml.v3"
)

// format is the value of --format.
type format struct {
	name    string
	allowed []string
}

// formatFlag adds --format, which takes json, yaml and the default.
func formatFlag(cmd *cobra.Command, initial string) *format {
	f := &format{name: initial, allowed: slices.Compact([]string{"json", "yaml", initial})}
	cmd.Flags().Var(f, "format", "output format: "+strings.Join(f.allowed, ", "))
	return f
}

func (f *format) String() string { return f.name }
func (f *format) Type() string   { return "format" }

func (f *format) Set(name string) error {
	if !slices.Contains(f.allowed, name) {
		return fmt.Errorf("unknown format %q; use one of %s", name, strings.Join(f.allowed, ", "))
	}
	f.name = name
	return nil
}

func (f *format) structured() bool { return f.name == "json" || f.name == "yaml" }

// write prints value as JSON or else as YAML, both by its json tags.
func (f *format) write(w io.Writer, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if f.name == "json" {
		_, err := fmt.Fprintf(w, "%s\n", data)
		return err
	}
	// JSON is YAML, and a node keeps the order of the fields.
	var doc yaml.Node
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return err
	}
	blockStyle(&doc)
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return encoder.Encode(&doc)
}

func blockStyle(node *yaml.Node) {
	node.Style = 0
	for _, child := range node.Content {
		blockStyle(child)
	}
}

// table is rows of cells, the first row being the headings.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// render aligns the columns to the left, but for those with the given headings.
func (t table) render(rightAligned ...string) string {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, row := range t {
		var line string
		for i, cell := range row {
			width := -widths[i]
			if slices.Contains(rightAligned, t[0][i]) {
				width = widths[i]
			}
			line += fmt.Sprintf("%*s  ", width, cell)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// unitTag turns app/0 into unit-app-0.
func unitTag(unit string) string { return "unit-" + strings.ReplaceAll(unit, "/", "-") }

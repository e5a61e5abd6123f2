// Package sdi speaks the envelope of Python's serialized-data-interface library.
//
// Each leader publishes its versions without waiting, and the highest that both list is used.
// The side that has a schema sends its data after seeing the other's list.
package sdi

import (
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lintel/lintel/charm/interfaces/internal/wire"
	"github.com/lintel/lintel/charm/strictyaml"
	"github.com/lintel/lintel/hooks"
)

// The keys of an application's databag.
const (
	VersionsKey = "_supported_versions"
	DataKey     = "data"
)

var versionName = regexp.MustCompile(`^v[0-9]+$`)

// Versions encodes a list of versions.
func Versions(ours ...string) string { return "- " + strings.Join(ours, "\n- ") + "\n" }

// Agree returns the last of our versions, which are in rising order, that the
// other side lists too.
func Agree(bag hooks.Databag, ours ...string) (string, error) {
	if err := wire.CheckSize(bag); err != nil {
		return "", err
	}
	// Nearly every charm sends exactly this, and a YAML parser is costly to start.
	for i, version := range ours {
		if sent := bag[VersionsKey]; sent == Versions(version) || sent == Versions(ours[:i+1]...) {
			return version, nil
		}
	}
	list, err := strictyaml.Parse(bag[VersionsKey])
	switch {
	case err != nil:
		return "", wire.Invalid("%s: %v", VersionsKey, err)
	case list == nil:
		return "", wire.Incomplete("no versions sent yet")
	case list.Kind != yaml.SequenceNode:
		return "", wire.Invalid("%s %s is not a list", VersionsKey, wire.Quote(bag[VersionsKey]))
	}
	var theirs []string
	for _, item := range list.Content {
		if !versionName.MatchString(item.Value) {
			return "", wire.Invalid("%s: %s is not a version such as v1", VersionsKey, wire.Quote(item.Value))
		}
		theirs = append(theirs, item.Value)
	}
	for _, version := range slices.Backward(ours) {
		if slices.Contains(theirs, version) {
			return version, nil
		}
	}
	return "", wire.Invalid("no common version: it offers %s, not %s",
		wire.Quote(strings.Join(theirs, ", ")), strings.Join(ours, " or "))
}

// Data is the other side's mapping. Its getters are strict about types and keep
// their first error for [Data.Err]. A null counts as absent.
type Data struct {
	fields map[string]*yaml.Node
	err    error
}

// Open parses the data in a databag.
func Open(bag hooks.Databag) (*Data, error) {
	root, err := strictyaml.Parse(bag[DataKey])
	switch {
	case err != nil:
		return nil, wire.Invalid("data: %v", err)
	case root != nil && root.Kind != yaml.MappingNode:
		return nil, wire.Invalid("data %s is not a map", wire.Quote(bag[DataKey]))
	case root == nil || len(root.Content) == 0:
		return nil, wire.Incomplete("no data sent yet")
	}
	d := &Data{fields: map[string]*yaml.Node{}}
	for i := 0; i < len(root.Content); i += 2 {
		if value := root.Content[i+1]; value.ShortTag() != "!!null" {
			d.fields[root.Content[i].Value] = value
		}
	}
	return d, nil
}

// Err returns the first error that a getter found.
func (d *Data) Err() error { return d.err }

// Has reports whether a field is present.
func (d *Data) Has(name string) bool { return d.fields[name] != nil }

// Optional returns a string field, or "" if it is absent.
func (d *Data) Optional(name string) string {
	n := d.fields[name]
	if n == nil {
		return ""
	}
	if !isString(n) {
		d.fail(wire.Invalid("%s is not a string", name))
	}
	return n.Value
}

// Required returns a string field that must not be absent or empty.
func (d *Data) Required(name string) string {
	value := d.Optional(name)
	if value == "" {
		d.fail(wire.Invalid("%s is missing", name))
	}
	return value
}

// Strings returns an optional list of strings.
func (d *Data) Strings(name string) []string {
	n := d.fields[name]
	if n == nil {
		return nil
	}
	if n.Kind != yaml.SequenceNode || slices.ContainsFunc(n.Content, func(n *yaml.Node) bool { return !isString(n) }) {
		d.fail(wire.Invalid("%s is not a list of strings", name))
		return nil
	}
	var items []string
	for _, item := range n.Content {
		items = append(items, item.Value)
	}
	return items
}

// Port returns the required integer field named port.
func (d *Data) Port() int {
	n := d.fields["port"]
	switch {
	case n == nil:
		d.fail(wire.Invalid("port is missing"))
	case n.Kind != yaml.ScalarNode:
		d.fail(wire.Invalid("port is not a whole number"))
	case isString(n):
		d.fail(wire.Invalid("port %s is a string, not a number", wire.Quote(n.Value)))
	default:
		port, err := wire.Port(n.Value)
		d.fail(err)
		return port
	}
	return 0
}

func (d *Data) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// isString follows YAML 1.1, in which a float needs a dot, so that Python leaves
// a name such as 1e3 unquoted.
func isString(n *yaml.Node) bool {
	tag := n.ShortTag()
	floatWithoutDot := tag == "!!float" && !strings.Contains(n.Value, ".")
	return n.Kind == yaml.ScalarNode && (tag == "!!str" || floatWithoutDot)
}

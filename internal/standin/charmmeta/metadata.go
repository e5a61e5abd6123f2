package charmmeta

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Metadata is the content of metadata.yaml.
type Metadata struct {
	Name          string
	Summary       string
	Description   string
	CharmUser     string
	Endpoints     map[string]Endpoint
	ExtraBindings []string
	Containers    map[string]Container
	Resources     map[string]Resource
	Storage       map[string]Storage

	assumes assumption
	v2Keys  []string // keys that need a manifest
}

// Role is the side an endpoint takes in a relation.
type Role string

// The roles, from provides, requires and peers.
const (
	Provider Role = "provider"
	Requirer Role = "requirer"
	Peer     Role = "peer"
)

// Endpoint is something a charm can be related through.
type Endpoint struct {
	Name      string `yaml:"-"`
	Role      Role   `yaml:"-"`
	Interface string
	Limit     int // none if zero
	Optional  bool
	Scope     string // "global" or "container"
}

// UnmarshalYAML accepts a map or a bare interface name.
func (e *Endpoint) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		return n.Decode(&e.Interface)
	}
	type fields Endpoint
	return n.Decode((*fields)(e))
}

var namePattern = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]*[a-z][a-z0-9]*)*$`)

// ValidName reports whether name may name a charm or an application.
func ValidName(name string) bool { return namePattern.MatchString(name) }

func parseMetadata(data []byte) (Metadata, error) {
	var keys map[string]any
	if err := yaml.Unmarshal(data, &keys); err != nil {
		return Metadata{}, err
	}
	for _, key := range []string{"name", "summary", "description"} {
		if _, ok := keys[key].(string); !ok {
			return Metadata{}, fmt.Errorf("metadata: %s: expected string, got %s", key, describe(keys[key]))
		}
	}
	var doc struct {
		Name, Summary, Description string
		Provides, Requires, Peers  map[string]Endpoint
		CharmUser                  string         `yaml:"charm-user"`
		ExtraBindings              map[string]any `yaml:"extra-bindings"`
		Containers                 map[string]Container
		Resources                  map[string]Resource
		Storage                    map[string]Storage
		Assumes                    []any
	}
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return Metadata{}, err
	}
	m := Metadata{
		Name: doc.Name, Summary: doc.Summary, Description: doc.Description, CharmUser: doc.CharmUser,
		Endpoints: map[string]Endpoint{}, ExtraBindings: sortedKeys(doc.ExtraBindings),
		Containers: doc.Containers, Resources: doc.Resources, Storage: doc.Storage,
		v2Keys: present(keys, "assumes", "containers", "charm-user"),
	}
	if !ValidName(m.Name) {
		return m, fmt.Errorf("name %q not valid: use lower-case letters, digits and hyphens, with a letter in each part", m.Name)
	}
	if old := present(keys, "series", "deployment", "min-juju-version"); len(old) > 0 && len(m.v2Keys) > 0 {
		return m, fmt.Errorf("ambiguous metadata: keys %s cannot be used with %s", quoteAll(old), quoteAll(m.v2Keys))
	}
	if !slices.Contains([]string{"", "root", "sudoer", "non-root"}, m.CharmUser) {
		return m, fmt.Errorf("invalid charm-user %q expected one of root, sudoer or non-root", m.CharmUser)
	}
	var err error
	m.assumes, err = parseAssumptions(allOf, doc.Assumes)
	return m, cmp.Or(err,
		m.addEndpoints(Provider, doc.Provides), m.addEndpoints(Requirer, doc.Requires), m.addEndpoints(Peer, doc.Peers),
		m.checkResources(), m.checkStorage(), m.checkContainers())
}

func (m *Metadata) addEndpoints(role Role, endpoints map[string]Endpoint) error {
	for _, name := range sortedKeys(endpoints) {
		e := endpoints[name]
		e.Name, e.Role, e.Scope = name, role, cmp.Or(e.Scope, "global")
		_, duplicate := m.Endpoints[name]
		switch {
		case e.Interface == "":
			return fmt.Errorf("metadata: relation %q: interface: expected string, got nothing", name)
		case e.Scope != "global" && e.Scope != "container":
			return fmt.Errorf("metadata: relation %q: scope: unexpected value %q; use global or container", name, e.Scope)
		case reserved(m.Name, name):
			return fmt.Errorf("charm %q using a reserved relation name: %q", m.Name, name)
		case role != Requirer && reserved(m.Name, e.Interface):
			return fmt.Errorf("charm %q relation %q using a reserved interface: %q", m.Name, name, e.Interface)
		case duplicate:
			return fmt.Errorf("charm %q using a duplicated relation name: %q", m.Name, name)
		case slices.Contains(m.ExtraBindings, name):
			return errors.New("relation names (" + name + ") cannot be used in extra bindings")
		}
		m.Endpoints[name] = e
	}
	return nil
}

// reserved reports whether name belongs to Juju, whose own charms may use it.
func reserved(charm, name string) bool {
	return !strings.HasPrefix(charm, "juju-") && (name == "juju" || strings.HasPrefix(name, "juju-"))
}

func present(doc map[string]any, keys ...string) []string {
	return slices.DeleteFunc(keys, func(key string) bool { _, ok := doc[key]; return !ok })
}

func quoteAll(keys []string) string { return `"` + strings.Join(keys, `", "`) + `"` }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

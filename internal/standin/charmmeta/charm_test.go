package charmmeta_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

const header = "name: c\nsummary: s\ndescription: d\n"

// source is a minimal charm with one file added or replaced.
func source(name, content string) fstest.MapFS {
	files := fstest.MapFS{"metadata.yaml": {Data: []byte(header)}}
	files[name] = &fstest.MapFile{Data: []byte(content)}
	return files
}

func load(t *testing.T, name, content string) *charmmeta.Charm {
	t.Helper()
	c, err := charmmeta.Load(source(name, content))
	require.NoError(t, err)
	return c
}

func TestLoadRefuses(t *testing.T) {
	t.Parallel()
	const meta, manifest, config, actions = "metadata.yaml", "manifest.yaml", "config.yaml", "actions.yaml"
	const image = "resources: {img: {type: oci-image}}\n"
	for _, tt := range []struct{ file, content, want string }{
		{meta, "name: c\nsummary: s", "description: expected string, got nothing"},
		{meta, "name: a_b\nsummary: s\ndescription: d", `name "a_b" not valid`},
		{meta, "name: web-2\nsummary: s\ndescription: d", `name "web-2" not valid`},
		{meta, header + "provides: {x: i}\nrequires: {x: i}", `charm "c" using a duplicated relation name: "x"`},
		{meta, header + "requires: {juju-x: i}", `charm "c" using a reserved relation name: "juju-x"`},
		{meta, header + "provides: {r: juju-info}", `charm "c" relation "r" using a reserved interface: "juju-info"`},
		{meta, header + "provides: {r: {interface: i, scope: wide}}", `unexpected value "wide"`},
		{meta, header + "series: [jammy]\nassumes: [juju]", `ambiguous metadata: keys "series" cannot be used with "assumes"`},
		{meta, header + "assumes: [juju > 3]", `malformed expression "juju > 3"`},
		{meta, header + "charm-user: x", `invalid charm-user "x" expected one of root, sudoer or non-root`},
		{meta, header + "containers: {w: {resource: img}}", `referenced resource "img" not found`},
		{meta, header + image + "containers: {w: {resource: img, gid: 1000}}", "invalid gid 1000"},
		{meta, header + image + "containers: {w: {resource: img, mounts: [{storage: x}]}}", `storage "x" not valid`},
		{meta, header + "resources: {f: {type: file}}", "resource missing filename"},
		{meta, header + "storage: {d: {type: filesystem, multiple: {range: 3-1}}}", `range "3-1"`},
		{manifest, `bases: [{channel: "24.04"}]`, "base without name"},
		{manifest, `bases: [{name: x, channel: "24.04"}]`, `os "x" not valid`},
		{manifest, `bases: [{name: ubuntu, channel: 24.04}]`, "channel: expected string"},
		{manifest, `bases: [{name: ubuntu, channel: "24.04", architectures: [x]}]`, `architecture "x" not valid`},
		{config, "", "invalid config: empty configuration"},
		{config, "options: {x: {type: bool}}", `invalid config: option "x" has unknown type "bool"`},
		{config, "options: {x: {type: int, default: a}}", `invalid config default: option "x" expected int, got "a"`},
		{config, "options: {x: {default: off}}", `option "x" expected string, got false`},
		{actions, "a_b: {}", "bad action name a_b"},
		{actions, "juju-x: {}", `cannot use action name juju-x: the "juju-" prefix is reserved`},
		{actions, "a: {params: {p: {$ref: other}}}", `schema key "$ref" not compatible`},
		{actions, "a: {params: {p: {type: text}}}", "invalid params schema"},
		{actions, "a: {parallel: 1}", `value for schema key "parallel" must be a bool`},
		{"revision", "x", "invalid revision file"},
	} {
		t.Run(tt.want, func(t *testing.T) {
			t.Parallel()
			_, err := charmmeta.Load(source(tt.file, tt.content))
			assert.ErrorContains(t, err, tt.want)
		})
	}
}

func TestLoadMetadata(t *testing.T) {
	t.Parallel()
	c := load(t, "metadata.yaml", header+`
unknown: ignored
provides: {web: http}
requires: {info: {interface: juju-info, limit: 1, optional: true}}
storage: {data: {type: filesystem, multiple: {range: 2+}}}
`)
	assert.Equal(t, map[string]charmmeta.Endpoint{
		"web":  {Name: "web", Role: charmmeta.Provider, Interface: "http", Scope: "global"},
		"info": {Name: "info", Role: charmmeta.Requirer, Interface: "juju-info", Scope: "global", Limit: 1, Optional: true},
	}, c.Endpoints)
	assert.Equal(t, []int{2, -1}, []int{c.Storage["data"].Min, c.Storage["data"].Max})
}

func TestLoadArchiveNeedsABase(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "c.charm")
	f, err := os.Create(path)
	require.NoError(t, err)
	w := zip.NewWriter(f)
	require.NoError(t, w.AddFS(source("metadata.yaml", header+"assumes: [juju]")))
	require.NoError(t, w.Close())
	require.NoError(t, f.Close())

	_, err = charmmeta.LoadArchive(path)
	assert.ErrorContains(t, err, "assumes in metadata v1 not valid")
}

func TestCheckAssumes(t *testing.T) {
	t.Parallel()
	for assumes, want := range map[string]string{
		"[juju >= 3.4, juju < 4]":          "",
		"[any-of: [k8s-api, juju >= 3]]":   "",
		"[juju >= 3.6]":                    "charm requires Juju version >= 3.6.0, model has version 3.5.2",
		"[all-of: [juju < 3.10, k8s-api]]": "charm must be deployed on a Kubernetes cloud",
	} {
		t.Run(assumes, func(t *testing.T) {
			t.Parallel()
			err := load(t, "metadata.yaml", header+"assumes: "+assumes).CheckAssumes(map[string]string{"juju": "3.5.2"})
			if want == "" {
				assert.NoError(t, err)
			} else {
				assert.EqualError(t, err, want)
			}
		})
	}
}

func TestConfigParse(t *testing.T) {
	t.Parallel()
	config := load(t, "config.yaml", "options: {My_s.x: {}, i: {type: int}, f: {type: float, default: 1}, b: {type: boolean}, k: {type: secret}}").Config
	assert.Equal(t, 1.0, config["f"].Default)
	for _, tt := range []struct {
		name, text string
		want       any
		err        string
	}{
		{name: "My_s.x", text: "", want: ""},
		{name: "i", text: "-7", want: int64(-7)},
		{name: "f", text: "1e3", want: 1000.0},
		{name: "b", text: "T", want: true},
		{name: "k", text: "secret:9m4e2mr0ui3e8a215n4g", want: "secret:9m4e2mr0ui3e8a215n4g"},
		{name: "i", text: "", err: `option "i" expected int, got ""`},
		{name: "i", text: "0x1", err: `option "i" expected int, got "0x1"`},
		{name: "b", text: "yes", err: `option "b" expected boolean, got "yes"`},
		{name: "k", text: "pass", err: `option "k" expected secret, got "pass"`},
		{name: "z", err: `unknown option "z"`},
	} {
		t.Run(tt.name+"="+tt.text, func(t *testing.T) {
			t.Parallel()
			got, err := config.Parse(tt.name, tt.text)
			assert.Equal(t, tt.want, got)
			if tt.err != "" {
				assert.EqualError(t, err, tt.err)
			}
		})
	}
}

func TestPrepareAction(t *testing.T) {
	t.Parallel()
	action := load(t, "actions.yaml", `
backup:
  required: [to]
  params:
    to: {type: string}
    level: {type: integer, default: 3, maximum: 9}
    zip: {type: object, properties: {kind: {default: xz}, flags: {type: object}}}
    tags: {type: object, properties: {}}
`).Actions["backup"]
	assert.Equal(t, "No description", action.Description)

	got, err := action.Prepare(map[string]any{"to": "x", "extra": true}, false)
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"to": "x", "extra": true, "level": 3, "zip": map[string]any{"kind": "xz"}}, got)

	_, err = action.Prepare(map[string]any{"to": "x", "extra": true}, true)
	assert.EqualError(t, err, "validation failed: (root): additional properties 'extra' not allowed")
	_, err = action.Prepare(nil, false)
	assert.EqualError(t, err, "validation failed: (root): missing property 'to'")
	_, err = action.Prepare(map[string]any{"to": "x", "level": 10}, false)
	assert.ErrorContains(t, err, "validation failed: at '/level'")

	object := map[string]any{"any": map[string]any{}}
	_, err = action.Prepare(map[string]any{"to": "x", "tags": object}, true)
	require.NoError(t, err)
	_, err = action.Prepare(map[string]any{"to": "x", "zip": map[string]any{"flags": object}}, false)
	assert.ErrorContains(t, err, `Juju needs properties, if only {}, in the schema of the object "zip.flags"`)
}

// Package charmmeta reads a charm's metadata.yaml, manifest.yaml, config.yaml
// and actions.yaml, and refuses what Juju refuses, in Juju's words.
package charmmeta

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// Charm is everything a charm declares.
type Charm struct {
	Metadata
	Bases    []Base // empty without a manifest.yaml
	Config   Config
	Actions  map[string]Action
	Revision int
}

// Load reads a charm's source folder or the root of its archive. Only
// metadata.yaml must be there: the manifest is written when a charm is packed.
func Load(fsys fs.FS) (*Charm, error) {
	data, err := fs.ReadFile(fsys, "metadata.yaml")
	if err != nil {
		return nil, fmt.Errorf("cannot read the charm's metadata: %w", err)
	}
	c := &Charm{}
	if c.Metadata, err = parseMetadata(data); err != nil {
		return nil, fmt.Errorf("cannot use metadata.yaml: %w", err)
	}
	for _, file := range []struct {
		name  string
		parse func([]byte) error
	}{
		{"manifest.yaml", func(b []byte) (err error) { c.Bases, err = parseManifest(b); return }},
		{"config.yaml", func(b []byte) (err error) { c.Config, err = parseConfig(b); return }},
		{"actions.yaml", func(b []byte) (err error) { c.Actions, err = parseActions(c.Name, b); return }},
		{"revision", func(b []byte) (err error) { c.Revision, err = parseRevision(b); return }},
	} {
		data, err := fs.ReadFile(fsys, file.name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = file.parse(data)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot use %s: %w", file.name, err)
		}
	}
	return c, nil
}

// LoadArchive reads a .charm file, which must also have a manifest with a base.
func LoadArchive(path string) (*Charm, error) {
	r, err := zip.OpenReader(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open charm archive %q: %w", path, err)
	}
	defer r.Close()
	c, err := Load(r)
	if err != nil {
		return nil, err
	}
	if len(c.Bases) == 0 {
		cause := "the charm has no base"
		if len(c.v2Keys) > 0 {
			cause = c.v2Keys[0] + " in metadata v1 not valid"
		}
		return nil, fmt.Errorf("cannot use %q: %s; add a manifest.yaml that lists bases", path, cause)
	}
	return c, nil
}

func parseRevision(data []byte) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(string(data)))
	if err != nil {
		return 0, errors.New("invalid revision file: it must hold an integer")
	}
	return n, nil
}

// Package pack turns a charm's source folder into a .charm archive.
//
// The same source and Go toolchain give the same bytes, on any machine and at any time.
package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

// goArchs maps Juju's name for an architecture to Go's.
var goArchs = map[string]string{"amd64": "amd64", "arm64": "arm64", "ppc64el": "ppc64le", "riscv64": "riscv64", "s390x": "s390x"}

// Archs lists the architectures that a charm can be packed for, as Juju names them.
func Archs() []string { return slices.Sorted(maps.Keys(goArchs)) }

// declarations are the files of a Go charm that are packed beside its binary.
var declarations = []string{"metadata.yaml", "config.yaml", "actions.yaml", "icon.svg", "version", "LICENSE"}

const manifest = `bases:
  - name: ubuntu
    channel: "24.04"
    architectures: [%s]
`

// Options say what to pack.
type Options struct {
	Dir    string // holds metadata.yaml
	Arch   string // as Juju names it
	Name   string // replaces the name in metadata.yaml, if set
	Output string // Dir/dist/<name>_<arch>.charm if empty
}

// Charm writes the archive and returns its path.
//
// The main package in Dir/cmd/<charm name>, or else in Dir, becomes dispatch. A folder
// that has its own dispatch is not built: all of it is packed but dist and hidden files.
func Charm(ctx context.Context, opts Options) (string, error) {
	if _, ok := goArchs[opts.Arch]; !ok {
		return "", fmt.Errorf("cannot pack for %q: use amd64, arm64, ppc64el, riscv64 or s390x", opts.Arch)
	}
	if opts.Name != "" && !charmmeta.ValidName(opts.Name) {
		return "", fmt.Errorf("cannot name a charm %q: use lower-case letters, digits and hyphens, with a letter in each part", opts.Name)
	}
	if !exists(filepath.Join(opts.Dir, "metadata.yaml")) {
		return "", fmt.Errorf("cannot pack %q: it has no metadata.yaml; name a charm's folder", opts.Dir)
	}
	meta, err := charmmeta.Load(os.DirFS(opts.Dir))
	if err != nil {
		return "", err
	}

	var files map[string]file
	if exists(filepath.Join(opts.Dir, "dispatch")) {
		files, err = readTree(os.DirFS(opts.Dir))
	} else {
		files, err = buildGoCharm(ctx, opts, meta.Name)
	}
	if err != nil {
		return "", err
	}
	files["manifest.yaml"] = file{data: fmt.Appendf(nil, manifest, opts.Arch)}
	if opts.Name != "" {
		renamed, err := rename(files["metadata.yaml"].data, opts.Name)
		if err != nil {
			return "", fmt.Errorf("cannot rename the charm: %w", err)
		}
		files["metadata.yaml"] = file{data: renamed}
	}

	name := cmp.Or(opts.Name, meta.Name) + "_" + opts.Arch + ".charm"
	path := cmp.Or(opts.Output, filepath.Join(opts.Dir, "dist", name))
	if err := writeArchive(path, files); err != nil {
		return "", fmt.Errorf("cannot write %s: %w", path, err)
	}
	return path, nil
}

func buildGoCharm(ctx context.Context, opts Options, name string) (map[string]file, error) {
	pkg := "./cmd/" + name
	if !exists(filepath.Join(opts.Dir, pkg)) {
		pkg = "."
	}
	binary, err := build(ctx, opts.Dir, pkg, goArchs[opts.Arch])
	if err != nil {
		return nil, err
	}
	files := map[string]file{"dispatch": {data: binary, executable: true}}
	for _, name := range declarations {
		path := filepath.Join(opts.Dir, name)
		if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
			continue
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the charm: %w", err)
		}
		files[name] = file{data: data}
	}
	return files, nil
}

func readTree(fsys fs.FS) (map[string]file, error) {
	files := map[string]file{}
	err := fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		left := path == "dist" || strings.HasPrefix(entry.Name(), ".")
		if left && entry.IsDir() {
			return fs.SkipDir
		}
		if left || entry.IsDir() {
			return nil
		}
		info, err := fs.Stat(fsys, path)
		if err != nil {
			return err
		}
		data, err := fs.ReadFile(fsys, path)
		files[path] = file{data: data, executable: path == "dispatch" || info.Mode()&0o100 != 0}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the charm: %w", err)
	}
	return files, nil
}

// rename sets the name in a metadata.yaml and keeps the rest.
func rename(metadata []byte, name string) ([]byte, error) {
	var doc yaml.Node
	if err := yaml.Unmarshal(metadata, &doc); err != nil {
		return nil, err
	}
	for pair := range slices.Chunk(doc.Content[0].Content, 2) {
		if pair[0].Value == "name" {
			pair[1].SetString(name)
		}
	}
	return yaml.Marshal(&doc)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

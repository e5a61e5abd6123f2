// Package scaffold writes the source folder of a new charm.
//
// It never changes a file that exists, and leaves nothing behind when it fails.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/module"
	"gopkg.in/yaml.v3"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

// Framework is the path of the module that a new charm imports.
const Framework = "github.com/lintel/lintel"

// The suffix keeps go and git from reading the templates as what they become.
//
//go:embed all:template
var templates embed.FS

// Options describe a new charm.
type Options struct {
	Parent string // where its folder goes
	Name   string // of the charm and the folder
	Module string // example.com/<Name> if empty
}

// Write makes the folder, or fills it if it is there and empty.
func Write(opts Options) error {
	if !charmmeta.ValidName(opts.Name) {
		return fmt.Errorf("cannot name a charm %q: use lower-case letters, digits and hyphens, "+
			"with a letter first and in each part, as in my-app2", opts.Name)
	}
	// The name alone could be that of a standard package, such as log.
	opts.Module = cmp.Or(opts.Module, "example.com/"+opts.Name)
	if err := checkModule(opts.Module); err != nil {
		return fmt.Errorf("cannot name a module %q: %w; pass --module with a path like example.com/my-app", opts.Module, err)
	}
	files, err := render(opts)
	if err != nil {
		return fmt.Errorf("cannot fill in the charm's templates: %w", err)
	}
	dir := filepath.Join(opts.Parent, opts.Name)
	made, err := claim(dir)
	if err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(dir, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			made = append(made, path)
			_, err = file.Write(data)
			err = errors.Join(err, file.Close())
		}
		if err != nil {
			for _, path := range slices.Backward(made) {
				_ = os.Remove(path) // The first failure is the one to report.
			}
			return fmt.Errorf("cannot write the charm: %w", err)
		}
	}
	return nil
}

func checkModule(path string) error {
	if path == Framework {
		return errors.New("that is Lintel's own path")
	}
	err := module.CheckImportPath(path)
	if invalid, ok := errors.AsType[*module.InvalidPathError](err); ok {
		return invalid.Err
	}
	return err
}

// claim makes sure that dir is an empty folder, and returns it if it had to make it.
func claim(dir string) (made []string, err error) {
	err = os.Mkdir(dir, 0o777)
	if err == nil {
		return []string{dir}, nil
	}
	if !errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("cannot make the charm's folder: %w; run this in a folder that you can write to", err)
	}
	const remedy = "choose another name, or move it away"
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("cannot make a charm in %q: it exists and is not a folder; %s", dir, remedy)
	}
	entries, err := os.ReadDir(dir)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot make a charm in %q: %w; %s", dir, err, remedy)
	case len(entries) > 0:
		return nil, fmt.Errorf("cannot make a charm in %q: the folder is not empty; %s", dir, remedy)
	}
	return nil, nil
}

// render returns the content of each file by name.
func render(opts Options) (map[string][]byte, error) {
	set, err := template.New("").Funcs(template.FuncMap{"yaml": yamlScalar, "base": filepath.Base}).ParseFS(templates, "template/*.tmpl")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, t := range set.Templates() {
		var text bytes.Buffer
		if err := t.Execute(&text, opts); err != nil {
			return nil, err
		}
		files[strings.TrimSuffix(t.Name(), ".tmpl")] = text.Bytes()
	}
	return files, nil
}

// yamlScalar quotes a name that YAML would not read as a string, such as null.
func yamlScalar(name string) (string, error) {
	text, err := yaml.Marshal(name)
	return string(bytes.TrimSpace(text)), err
}

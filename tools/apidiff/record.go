package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// record holds each package's declarations as Go source, by import path. Unlike
// export data it can be reviewed, holds no file paths, and outlives a toolchain.
type record map[string]string

// readRecord reads files such as charm.kube.txt, which stands for charm/kube.
func readRecord(dir string) (record, error) {
	files, err := filepath.Glob(filepath.Join(dir, "*.txt"))
	r := record{}
	for _, file := range files {
		text, failed := os.ReadFile(file)
		name := strings.TrimSuffix(filepath.Base(file), ".txt")
		r[module+"/"+strings.ReplaceAll(name, ".", "/")], err = string(text), errors.Join(err, failed)
	}
	return r, err
}

func (r record) write(dir string) error {
	err := os.MkdirAll(dir, 0o755)
	for path, text := range r {
		name := strings.ReplaceAll(strings.TrimPrefix(path, module+"/"), "/", ".")
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name+".txt"), []byte(text), 0o644))
	}
	return err
}

// check turns the record into packages. Those of other modules are today's.
func (r record) check(root string) ([]*types.Package, error) {
	c := &checker{fset: token.NewFileSet(), files: map[string]*ast.File{}, done: map[string]*types.Package{}}
	foreign := map[string]bool{}
	for path, text := range r {
		file, err := parser.ParseFile(c.fset, path, text, 0)
		if err != nil {
			return nil, fmt.Errorf("cannot parse the record: %w", err)
		}
		c.files[path] = file
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); r[imported] == "" {
				foreign[imported] = true
			}
		}
	}
	others, err := loadTypes(root, slices.Sorted(maps.Keys(foreign)))
	if err != nil {
		return nil, err
	}
	for _, pkg := range others {
		c.done[pkg.Path()] = pkg
	}
	var all []*types.Package
	for _, path := range slices.Sorted(maps.Keys(r)) {
		pkg, err := c.Import(path)
		if err != nil {
			return nil, fmt.Errorf("cannot understand the record: %w", err)
		}
		all = append(all, pkg)
	}
	return all, nil
}

type checker struct {
	fset  *token.FileSet
	files map[string]*ast.File
	done  map[string]*types.Package
}

// Import implements [types.Importer].
func (c *checker) Import(path string) (pkg *types.Package, err error) {
	if c.done[path] == nil {
		config := types.Config{Importer: c, IgnoreFuncBodies: true}
		c.done[path], err = config.Check(path, c.fset, []*ast.File{c.files[path]}, nil)
	}
	return c.done[path], err
}

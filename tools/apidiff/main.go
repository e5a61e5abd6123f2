// Command apidiff compares a module's exported API with its record in api/go.
//
//	apidiff [-record] ROOT
//
// It fails on an incompatible change, and on an addition that is not recorded.
// With -record it writes additions down, and still refuses an incompatible change.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

const module = "github.com/lintel/lintel"

func main() {
	write := flag.Bool("record", false, "record additions")
	flag.Parse()
	if err := run(flag.Arg(0), *write); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(root string, write bool) error {
	current, err := load(root)
	if err != nil {
		return err
	}
	fresh := record{}
	for _, pkg := range current {
		if fresh[pkg.Path()], err = declarations(pkg); err != nil {
			return err
		}
	}
	dir := filepath.Join(root, "api", "go")
	kept, err := readRecord(dir)
	if err != nil {
		return err
	}
	promised, err := kept.check(root)
	if err != nil {
		return err
	}
	report := apidiff.ModuleChanges(&apidiff.Module{Path: module, Packages: promised}, &apidiff.Module{Path: module, Packages: current})
	switch {
	case slices.ContainsFunc(report.Changes, func(c apidiff.Change) bool { return !c.Compatible }):
		return fmt.Errorf("%scannot change the API in ways that break its users; keep the old names and add new ones", report)
	case write:
		return fresh.write(dir)
	case !maps.Equal(kept, fresh):
		return fmt.Errorf("%scannot find all of the API in api/go; if it is to be kept for ever, run make api-record", report)
	}
	return nil
}

// load returns the packages that another module can import.
func load(root string) ([]*types.Package, error) {
	all, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedFiles}, "./...")
	if err != nil {
		return nil, fmt.Errorf("cannot list the packages: %w", err)
	}
	var public []string
	for _, pkg := range all {
		if pkg.Name != "main" && len(pkg.GoFiles) > 0 && !isInternal(pkg.PkgPath) {
			public = append(public, pkg.PkgPath)
		}
	}
	return loadTypes(root, public)
}

func loadTypes(root string, paths []string) ([]*types.Package, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	loaded, err := packages.Load(&packages.Config{Dir: root, Mode: packages.NeedName | packages.NeedTypes}, paths...)
	var found []*types.Package
	for _, pkg := range loaded {
		for _, fault := range pkg.Errors {
			err = errors.Join(err, fault)
		}
		found = append(found, pkg.Types)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the packages: %w", err)
	}
	return found, nil
}

func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

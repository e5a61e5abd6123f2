// Package faults runs the packed gateway as real processes, hooks and watcher
// alike, and breaks what they depend on. docs/test-suites.md lists the faults.
//
// The API server is real, behind a loopback proxy that can answer in its place.
package faults

import (
	"archive/zip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/lintel/lintel/internal/command/pack"
	"github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

// unpacked is the folder with the content of the packed charm.
var unpacked string

func TestMain(m *testing.M) {
	if err := packAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func packAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "lintel-faults")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path, err := pack.Charm(context.Background(), pack.Options{Dir: "../..", Arch: runtime.GOARCH, Output: filepath.Join(dir, "gateway.charm")})
	if err != nil {
		return err
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	unpacked = filepath.Join(dir, "charm")
	if err := os.CopyFS(unpacked, archive); err != nil {
		return err
	}
	clustertest.MainWith(m, cluster.Options{IstioCRDs: true})
	return nil
}

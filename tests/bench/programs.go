package main

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/lintel/lintel/internal/command/pack"
	"github.com/lintel/lintel/internal/standin/sim/agent"
)

// build holds the programs that are measured.
type build struct {
	dir        string
	charmBytes int64
}

func (b build) path(name string) string { return filepath.Join(b.dir, name) }

// newBuild packs the charm in source, and builds the floor in the same way.
func newBuild(ctx context.Context, source, dir string) (b build, err error) {
	b.dir = dir
	if _, err := pack.Charm(ctx, pack.Options{Dir: source, Arch: runtime.GOARCH, Output: b.path("gateway.charm")}); err != nil {
		return b, err
	}
	info, err := os.Stat(b.path("gateway.charm"))
	if err != nil {
		return b, err
	}
	b.charmBytes = info.Size()
	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags=-s -w",
		"-o", dir, "./tests/bench/floor", "./tests/bench/meter")
	cmd.Dir, cmd.Env = source, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return b, fmt.Errorf("cannot build the floor: %w\n%s", err, out)
	}
	return b, nil
}

// install unpacks the charm into dir/charm, and puts the hook tools in dir/tools.
// Its juju-exec runs nothing: it notes when it was called, and by whom.
func (b build) install(dir string) error {
	archive, err := zip.OpenReader(b.path("gateway.charm"))
	if err != nil {
		return err
	}
	defer archive.Close()
	self, err := os.Executable()
	if err != nil {
		return err
	}
	tools := filepath.Join(dir, "tools")
	if err := errors.Join(os.CopyFS(filepath.Join(dir, "charm"), archive), os.Mkdir(tools, 0o700), agent.LinkTools(tools, self)); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(tools, "juju-exec"))
	script := fmt.Sprintf("#!/bin/sh\necho $PPID >%s/woken\n", dir)
	return os.WriteFile(filepath.Join(tools, "juju-exec"), []byte(script), 0o700)
}

package pack

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// build compiles pkg to a static Linux binary that holds no path, time or commit.
func build(ctx context.Context, dir, pkg, goarch string) ([]byte, error) {
	tmp, err := os.MkdirTemp("", "lintel-pack")
	if err != nil {
		return nil, fmt.Errorf("cannot build the charm: %w", err)
	}
	defer os.RemoveAll(tmp)
	path := filepath.Join(tmp, "dispatch")

	cmd := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w -buildid=", "-o", path, pkg)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+goarch, "GOAMD64=v1", "GOARM64=v8.0")
	out, err := cmd.CombinedOutput()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("cannot build the charm: go is not on PATH; install Go")
	case err != nil && bytes.Contains(out, []byte("missing go.sum entry")):
		return nil, fmt.Errorf("cannot build the charm: go.sum is incomplete; "+
			"run go mod tidy, after giving go.mod a replace line for each module that is not published\n%s", bytes.TrimSpace(out))
	case err != nil:
		return nil, fmt.Errorf("cannot build the charm: %w\n%s", err, bytes.TrimSpace(out))
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot build the charm: %w", err)
	}
	if !bytes.HasPrefix(binary, []byte(elf.ELFMAG)) {
		return nil, fmt.Errorf("cannot build the charm: %q is not a main package; put one there or in cmd/<charm name>", filepath.Join(dir, pkg))
	}
	return binary, nil
}

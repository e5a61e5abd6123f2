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
	"strings"
)

// build compiles pkg to a static Linux binary that holds no path, time or commit.
func build(ctx context.Context, dir, pkg, goarch string) ([]byte, error) {
	tmp, err := os.MkdirTemp("", "lintel-pack")
	if err != nil {
		return nil, fmt.Errorf("cannot build the charm: %w", err)
	}
	defer os.RemoveAll(tmp)
	path := filepath.Join(tmp, "dispatch")

	// The linker would drop the debugging information, and making it is a tenth of the build.
	out, err := goCommand(ctx, dir, goarch, "build", "-trimpath", "-buildvcs=false", "-gcflags=all=-dwarf=false", "-ldflags", "-s -w -buildid=", "-o", path, pkg).CombinedOutput()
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

// compiledIn returns the Go files and embedded files of pkg's binary that are under dir, as paths within it.
func compiledIn(ctx context.Context, dir, pkg, goarch string) ([]string, error) {
	const format = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	out, err := goCommand(ctx, dir, goarch, "list", "-buildvcs=false", "-deps", "-f", format, pkg).Output()
	if err != nil {
		return nil, fmt.Errorf("cannot list the charm's files: %w", err)
	}
	root, err := filepath.Abs(dir) // as go sees it, which follows PWD
	if err != nil {
		return nil, err
	}
	var files []string
	for line := range strings.Lines(string(out)) {
		if name, err := filepath.Rel(root, strings.TrimSuffix(line, "\n")); err == nil && filepath.IsLocal(name) {
			files = append(files, filepath.ToSlash(name))
		}
	}
	return files, nil
}

func goCommand(ctx context.Context, dir, goarch string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+goarch, "GOAMD64=v1", "GOARM64=v8.0")
	return cmd
}

package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestFrameworkManualCompiles vets the manual's Go blocks as one program.
func TestFrameworkManualCompiles(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../docs/framework.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(manual, -1)
	require.NotEmpty(t, blocks)

	var program strings.Builder
	program.WriteString("package main\n")
	const lintel = "github.com/lintel/lintel/"
	for _, pkg := range []string{
		"context", "crypto/rand", "fmt", "strconv", "time",
		lintel + "charm", lintel + "charm/kube", lintel + "charm/workload", lintel + "hooks", lintel + "status",
	} {
		fmt.Fprintf(&program, "import %q\n", pkg)
	}
	for _, pkg := range []string{"k8s.io/api/core/v1", "k8s.io/apimachinery/pkg/apis/meta/v1"} {
		fmt.Fprintf(&program, "import %sv1 %q\n", path.Base(path.Dir(pkg)), pkg)
	}
	for _, block := range blocks {
		program.Write(block[1])
	}
	file := filepath.Join(t.TempDir(), "manual.go")
	require.NoError(t, os.WriteFile(file, []byte(program.String()), 0o600))
	_, err = output(exec.CommandContext(t.Context(), "go", "vet", file))
	require.NoError(t, err)
}

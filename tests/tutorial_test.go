package tests

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// codeBlock matches a fenced block, and the file name on the line before it if there is one.
var codeBlock = regexp.MustCompile("(?ms)(?:^`([^`\n]+)`:\n\n)?^```(\\w+)\n(.*?)^```$")

// TestTutorial follows docs/tutorial.md in one shell. It runs each sh block, writes
// each block that has a file name, and looks for each text block in the output.
func TestTutorial(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../docs/tutorial.md")
	require.NoError(t, err)
	var (
		script   strings.Builder
		expected []string
	)
	for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		switch name, language, text := block[1], block[2], block[3]; {
		case name != "":
			example, err := os.ReadFile(filepath.Join("../examples/hello", name))
			require.NoError(t, err)
			require.Equal(t, string(example), text, "the tutorial's %s differs from the example's", name)
			fmt.Fprintf(&script, "cat >%s <<'END_OF_FILE'\n%sEND_OF_FILE\n", name, text)
		case language == "sh":
			script.WriteString(text)
		default:
			require.Equal(t, "text", language, "a block that nothing would run")
			expected = append(expected, strings.ReplaceAll(text, "amd64", runtime.GOARCH))
		}
	}
	require.NotEmpty(t, expected)

	home, err := os.MkdirTemp("", "lintel") // short enough for sockets
	require.NoError(t, err)
	defer os.RemoveAll(home)
	bin, sandbox := filepath.Join(home, "bin"), filepath.Join(home, "sandbox")
	defer func() { _ = exec.Command(lintelPath(), "sandbox", "down", "--dir", sandbox).Run() }() // if the script did not get there

	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-euc", script.String())
	shell.Dir, shell.WaitDelay = "..", time.Second
	shell.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	shell.Env = append(shell.Environ(), "GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"), "TMPDIR="+home,
		"LINTEL_SANDBOX="+sandbox, "GOWORK=off", "CGO_ENABLED=0", "http_proxy=", "all_proxy=", "ALL_PROXY=")
	out, err := output(shell)
	require.NoError(t, err, out)
	for _, text := range expected {
		assert.Contains(t, out, "\n"+text)
	}
}

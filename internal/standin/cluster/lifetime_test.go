package cluster_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/cluster"
)

// doomedVariable makes the test binary run a cluster, in the folder it names, until it is killed.
const doomedVariable = "LINTEL_TEST_DOOMED_CLUSTER"

func runDoomedCluster(dir string) {
	if _, err := cluster.Start(context.Background(), cluster.Options{Dir: dir, ControllerManager: true}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return
	}
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// processesMentioning returns the command lines that contain text.
func processesMentioning(t require.TestingT, text string) []string {
	paths, err := filepath.Glob("/proc/[0-9]*/cmdline")
	require.NoError(t, err)
	var found []string
	for _, path := range paths {
		if line, err := os.ReadFile(path); err == nil && bytes.Contains(line, []byte(text)) {
			found = append(found, strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return found
}

func awaitProcess(t *testing.T, text string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.NotEmpty(t, processesMentioning(t, text)) }, patience, tick)
}

func awaitNoProcess(t *testing.T, text string) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) { assert.Empty(t, processesMentioning(t, text)) }, patience, tick)
}

func TestProcessesDieWithAKilledParent(t *testing.T) {
	t.Parallel()
	for name, flag := range map[string]string{"as the API server starts": "--audit-log-path=", "once the controllers run": "--root-ca-file="} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			self, err := os.Executable()
			require.NoError(t, err)
			parent := exec.CommandContext(t.Context(), self)
			parent.Env = append(os.Environ(), doomedVariable+"="+dir)
			parent.Stderr = os.Stderr
			_, err = parent.StdinPipe()
			require.NoError(t, err)
			require.NoError(t, parent.Start())

			awaitProcess(t, flag+dir)
			require.NoError(t, parent.Process.Kill())
			assert.ErrorContains(t, parent.Wait(), "killed")
			awaitNoProcess(t, dir)
		})
	}
}

func TestCancelledStartLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		c, err := cluster.Start(ctx, cluster.Options{Dir: dir, Node: true})
		if err == nil {
			c.Stop()
		}
		result <- err
	}()

	awaitProcess(t, "--audit-log-path="+dir)
	cancel()
	assert.ErrorIs(t, <-result, context.Canceled)
	awaitNoProcess(t, dir)
}

package agent_test

import (
	"archive/zip"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/sim/agent"
)

func TestMain(m *testing.M) {
	agent.Main()
	os.Exit(m.Run())
}

const patience = 2 * time.Minute

// deploy settles a charm whose dispatch is a bash script, under a path too long for a socket.
func deploy(t *testing.T, mode fs.FileMode, script string) (context.Context, *sim.Model) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "app.charm")
	f, err := os.Create(path)
	require.NoError(t, err)
	archive := zip.NewWriter(f)
	for name, content := range map[string]string{
		"metadata.yaml": "name: app\nsummary: s\ndescription: d\n",
		"manifest.yaml": `bases: [{name: ubuntu, channel: "24.04"}]`,
		"actions.yaml":  "act: {}",
		"dispatch":      "#!/bin/bash\n" + script,
	} {
		header := &zip.FileHeader{Name: name}
		header.SetMode(mode)
		w, err := archive.CreateHeader(header)
		require.NoError(t, err)
		_, err = w.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	require.NoError(t, f.Close())

	self, err := os.Executable()
	require.NoError(t, err)
	m := sim.New(sim.Options{Concurrent: true, Runtime: agent.New(filepath.Join(t.TempDir(), strings.Repeat("d", 100)), self)})
	t.Cleanup(m.Close)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	charm, err := sim.OpenCharm(path)
	require.NoError(t, err)
	require.NoError(t, m.Deploy(ctx, charm, sim.DeployArgs{}))
	require.NoError(t, m.WaitIdle(ctx))
	return ctx, m
}

func logText(m *sim.Model) (text string) {
	for _, e := range m.Log(0) {
		text += e.Level + " " + e.Module + " " + e.Message + "\n"
	}
	return text
}

func TestHookToolsAndOutput(t *testing.T) {
	ctx, m := deploy(t, 0o755, `
case $JUJU_DISPATCH_PATH in
hooks/install)
	echo "home=${HOME-none} here=$([ "$PWD" = "$JUJU_CHARM_DIR" ] && echo yes)"
	printf unfinished >&2
	echo '{a: b}' | state-set --file -
	status-set active ready ;;
actions/act)
	action-set a="$(state-get a)"
	echo out
	status-set nope ;;
esac`)
	assert.Contains(t, logText(m), "DEBUG unit.app/0.install home=none here=yes\n")
	assert.Contains(t, logText(m), "WARNING unit.app/0.install unfinished\n")
	assert.Equal(t, "ready", m.Status().Applications[0].Status.Message)
	assert.Equal(t, 2, m.History(0)[0].Calls)

	task, err := m.RunAction(ctx, sim.ActionArgs{Unit: "app/0", Name: "act"})
	require.NoError(t, err)
	assert.Equal(t, "exit status 2", task.Message)
	assert.Equal(t, map[string]any{
		"a": "b", "return-code": 2, "stdout": "out\n",
		"stderr": "ERROR invalid status \"nope\", expected one of [maintenance blocked waiting active]\n",
	}, task.Results)

	result, err := m.Exec(ctx, "app/0", "JUJU_CONTEXT_ID=old is-leader; juju-exec app/0 true")
	require.NoError(t, err)
	assert.Contains(t, string(result.Stderr), `ERROR bad request: wrong context ID; got "old"`)
	assert.Contains(t, string(result.Stderr), "ERROR juju-exec cannot be called from within a hook")
}

func TestDispatchMustBeExecutable(t *testing.T) {
	_, m := deploy(t, 0o644, "")
	assert.Contains(t, logText(m), "dispatch: permission denied")
	assert.Equal(t, `hook failed: "install"`, m.Status().Applications[0].Status.Message)
}

func TestDetachedChildWakesTheCharm(t *testing.T) {
	_, m := deploy(t, 0o755, `
case $JUJU_DISPATCH_PATH in
hooks/start) env -i "$(type -P juju-exec)" -u app/0 'JUJU_DISPATCH_PATH=hooks/wake ./dispatch' >/dev/null 2>&1 & ;;
hooks/wake) status-set active woken ;;
esac`)
	assert.Eventually(t, func() bool { return m.Status().Applications[0].Status.Message == "woken" }, patience, 10*time.Millisecond)
}

func TestProcessesEndWithThePod(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*sim.Model) error{
		"replaced": func(m *sim.Model) error { return m.ReplacePod("app/0", false) },
		"removed":  func(m *sim.Model) error { return m.RemoveApplication("app", false) },
		"closed":   func(m *sim.Model) error { m.Close(); return nil },
	} {
		t.Run(name, func(t *testing.T) {
			// The child has a session of its own and no environment, and keeps the hook's output open.
			_, m := deploy(t, 0o755, `[ $JUJU_HOOK_NAME = install ] || exit 0
setsid env -i sleep 600 &
state-set pid=$!`)
			state, err := m.State("app/0")
			require.NoError(t, err)
			pid, err := strconv.Atoi(state["pid"])
			require.NoError(t, err)
			require.NoError(t, syscall.Kill(pid, 0))

			require.NoError(t, end(m))
			assert.Eventually(t, func() bool { return syscall.Kill(pid, 0) != nil }, patience, 10*time.Millisecond)
		})
	}
}

func TestCrashKillsTheRunningCommand(t *testing.T) {
	ctx, m := deploy(t, 0o755, "")
	codes := make(chan int)
	go func() {
		result, _ := m.Exec(ctx, "app/0", "touch file; state-set a=b; status-set active asleep; sleep 600")
		codes <- result.Code
	}()
	require.Eventually(t, func() bool { return m.Status().Applications[0].Status.Message == "asleep" }, patience, 10*time.Millisecond)
	require.NoError(t, m.ReplacePod("app/0", true))
	assert.Equal(t, 137, <-codes)

	result, err := m.Exec(ctx, "app/0", "state-get a; test -e file")
	require.NoError(t, err)
	assert.Equal(t, sim.ExecResult{Code: 1}, result, "neither the write nor the file is left")
}

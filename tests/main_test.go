// Package tests runs the end-to-end stories in the stories folder.
//
// A story is a testscript that speaks juju and kubectl. Each gets a sandbox of its
// own or, with LINTEL_REAL_JUJU=1, a new model on the current Juju controller.
// docs/stories.md lists the commands that stories can use.
package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// commands are what stories can use beyond testscript's own.
var commands = map[string]func(ts *testscript.TestScript, neg bool, args []string){
	"await":      cmdAwait,
	"capture":    cmdCapture,
	"eventually": cmdEventually,
	"fails":      cmdFails,
	"fetch":      cmdFetch,
	"balancer":   cmdBalancer,
	"webhook":    cmdWebhook,
	"holds":      cmdHolds,
	"idle":       cmdIdle,
	"idp":        cmdIDP,
	"upstream":   cmdUpstream,
	"grpc":       cmdGRPC,
	"lasts":      cmdLasts,
	"manual":     cmdManual,
	"mark":       cmdMark,
	"nowrites":   cmdNoWrites,
	"sandbox":    cmdSandbox,
	"requested":  cmdRequested,
	"traffic":    cmdTraffic,
	"echoes":     cmdEchoes,
	"newpair":    cmdNewPair,
}

var realJuju = os.Getenv("LINTEL_REAL_JUJU") == "1"

// buildDir holds the lintel binary and the packed charms.
var buildDir string

func lintelPath() string { return filepath.Join(buildDir, "lintel") }

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if buildDir, err = os.MkdirTemp("", "lintel-build"); err != nil {
		return err
	}
	defer os.RemoveAll(buildDir)
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", lintelPath(), "../cmd/lintel")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if _, err := output(build); err != nil {
		return err
	}
	m.Run()
	return nil
}

func TestStories(t *testing.T) {
	t.Parallel()
	runStories(t, "stories", func(*testscript.Env) {})
}

// runStories runs the stories in a folder. prepare adds to each one's environment.
func runStories(t *testing.T, dir string, prepare func(*testscript.Env)) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.txtar"))
	require.NoError(t, err)
	scripts := map[string]script{}
	var files []string
	for _, path := range paths {
		s, err := readScript(path)
		require.NoError(t, err)
		if realJuju && s.sandboxOnly() {
			continue
		}
		scripts[strings.TrimSuffix(filepath.Base(path), ".txtar")] = s
		files = append(files, path)
	}
	require.NotEmpty(t, files)
	testscript.Run(t, testscript.Params{
		Files:              files,
		Cmds:               commands,
		RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			err := setUpStory(env, scripts[strings.TrimPrefix(filepath.Base(env.WorkDir), "script-")])
			prepare(env)
			return err
		},
	})
}

// output runs cmd and returns its standard output. An error carries its standard error.
func output(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("cannot run %s: %w\n%s", strings.Join(cmd.Args, " "), err, &stderr)
	}
	return string(out), nil
}

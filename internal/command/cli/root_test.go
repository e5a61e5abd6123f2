package cli

import (
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVersion(t *testing.T) {
	t.Parallel()
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "0123abc"}
	build := func(version string, settings ...debug.BuildSetting) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Version: version}, Settings: settings}
	}
	for want, info := range map[string]*debug.BuildInfo{
		"v1.2.3":        build("v1.2.3", commit),
		"0123abc":       build("(devel)", commit),
		"0123abc+dirty": build("", commit, debug.BuildSetting{Key: "vcs.modified", Value: "true"}),
		"devel":         build("(devel)"),
	} {
		assert.Equal(t, want, version(info, true))
	}
	assert.Equal(t, "devel", version(nil, false))
}

func TestSandboxNeedsLinux(t *testing.T) {
	t.Parallel()
	run := func(command string) error {
		root := (&invocation{}).root(io.Discard, io.Discard)
		needLinux("darwin", subcommand(root, "sandbox"), subcommand(root, "juju"))
		root.SetArgs(strings.Fields(command))
		return root.ExecuteContext(t.Context())
	}
	dir := " --dir " + t.TempDir()
	assert.EqualError(t, run("sandbox down"+dir), "cannot run lintel sandbox down on darwin: the sandbox needs Linux; use a Linux machine or VM")
	assert.ErrorContains(t, run("juju status"), "the sandbox needs Linux")
	assert.NoError(t, run("sandbox up --help"))
}

//go:build istio

package tests

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/programs"
)

// TestIstioStories runs the stories that need the real istioctl, which is slow to build.
func TestIstioStories(t *testing.T) {
	istioctl, err := programs.Find(t.Context(), programs.Istioctl, os.Stderr)
	require.NoError(t, err)
	// A sandbox makes its PATH from this process's.
	t.Setenv("PATH", filepath.Dir(istioctl)+string(os.PathListSeparator)+os.Getenv("PATH"))
	runStories(t, "istio", func(env *testscript.Env) { env.Setenv("ISTIOCTL", istioctl) })
}

//go:build upgrade

package tests

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// TestUpgradeStories runs the stories in the upgrade folder once for each released commit.
// $RELEASED is that commit's charm. $RELEASED_DIGEST and $PRESENT_DIGEST tell the two binaries apart.
func TestUpgradeStories(t *testing.T) {
	list, err := os.ReadFile(filepath.Join("upgrade", "releases.txt"))
	require.NoError(t, err)
	commits := strings.Fields(string(list))
	require.NotEmpty(t, commits)
	for _, commit := range commits {
		t.Run(fmt.Sprintf("%.7s", commit), func(t *testing.T) {
			released := packRelease(t, commit)
			present, err := packedCharm("CHARM")
			require.NoError(t, err)
			releasedDigest, presentDigest := binaryDigest(t, released), binaryDigest(t, present)
			runStories(t, "upgrade", func(env *testscript.Env) {
				env.Setenv("RELEASED", released)
				env.Setenv("RELEASED_DIGEST", releasedDigest)
				env.Setenv("PRESENT_DIGEST", presentDigest)
			})
		})
	}
}

// packRelease packs the gateway from its source at a commit.
func packRelease(t *testing.T, commit string) string {
	if _, err := output(exec.Command("git", "-C", "..", "cat-file", "-e", commit+"^{commit}")); err != nil {
		t.Fatalf("cannot find the released commit %s in the git history; use a full clone, or run git fetch --unshallow\n%v", commit, err)
	}
	source, tarball := t.TempDir(), filepath.Join(t.TempDir(), "source.tar")
	_, err := output(exec.Command("git", "-C", "..", "archive", "--output", tarball, commit))
	require.NoError(t, err)
	_, err = output(exec.Command("tar", "-xf", tarball, "-C", source))
	require.NoError(t, err)
	archive, err := packCharm(source, commit)
	require.NoError(t, err)
	return archive
}

// binaryDigest returns the SHA-256 of a packed charm's program.
func binaryDigest(t *testing.T, path string) string {
	archive, err := zip.OpenReader(path)
	require.NoError(t, err)
	defer archive.Close()
	binary, err := fs.ReadFile(archive, "dispatch")
	require.NoError(t, err)
	return fmt.Sprintf("%x", sha256.Sum256(binary))
}

package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// packers holds, by variable name, a function that packs that charm once.
var packers sync.Map

// packedCharm returns the archive that a variable stands for: the gateway for CHARM,
// the charm in charms/some-name for CHARM_SOME_NAME, and examples/name for CHARM_EXAMPLE_NAME.
func packedCharm(variable string) (string, error) {
	pack, _ := packers.LoadOrStore(variable, sync.OnceValues(func() (string, error) {
		dir := ".."
		if name, ok := strings.CutPrefix(variable, "CHARM_"); ok {
			dir = filepath.Join("charms", strings.ToLower(strings.ReplaceAll(name, "_", "-")))
		}
		if name, ok := strings.CutPrefix(variable, "CHARM_EXAMPLE_"); ok {
			dir = filepath.Join("..", "examples", strings.ToLower(name))
		}
		if _, err := os.Stat(dir); err != nil {
			return "", fmt.Errorf("cannot pack $%s: %w", variable, err)
		}
		return packCharm(dir, strings.ToLower(variable))
	}))
	return pack.(func() (string, error))()
}

// packCharm packs the charm in dir, and returns the path of name.charm.
func packCharm(dir, name string) (string, error) {
	archive := filepath.Join(buildDir, name+".charm")
	_, err := output(exec.Command(lintelPath(), "pack", dir, "--arch", runtime.GOARCH, "--output", archive))
	return archive, err
}

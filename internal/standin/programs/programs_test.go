package programs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// emptyMachine gives the test an empty cache and an empty folder as its PATH, and returns both.
func emptyMachine(t *testing.T) (bin, cache string) {
	bin, cache = t.TempDir(), t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("XDG_CACHE_HOME", cache)
	return bin, filepath.Join(cache, "lintel")
}

func write(t *testing.T, path, content string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o700))
	return path
}

func TestFindPrefersPathAndTheAPIServersOwnKubectl(t *testing.T) {
	first, _ := emptyMachine(t)
	second := t.TempDir()
	t.Setenv("PATH", first+":"+second)
	write(t, filepath.Join(first, Kubectl), "")
	for _, name := range []string{APIServer, Kubectl} {
		want := write(t, filepath.Join(second, name), "")
		got, err := Find(t.Context(), name, nil)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestFindSaysWhatToInstall(t *testing.T) {
	emptyMachine(t)
	_, err := Find(t.Context(), APIServer, nil)
	assert.EqualError(t, err, "cannot find kube-apiserver: put it on PATH (conda-forge has it in kubernetes-server=1.34.3), "+
		"or install micromamba, mamba or conda so that it can be fetched for you")

	t.Setenv("LINTEL_SOURCE", t.TempDir())
	_, err = Find(t.Context(), MetalLB, nil)
	assert.EqualError(t, err, "cannot find tools/metallb: run this inside a checkout of Lintel, or set LINTEL_SOURCE to one")
}

func TestFindInstallsOnceFromCondaForgeAlone(t *testing.T) {
	bin, cache := emptyMachine(t)
	write(t, filepath.Join(bin, "conda"), `#!/bin/sh
PATH=/usr/bin:/bin
echo "$@" >>"$0.calls"
mkdir -p "$5/bin" "$5/conda-meta"
touch "$5/conda-meta/traefik-3.7.1-0.json"
install /dev/null "$5/bin/traefik"
`)
	var progress strings.Builder
	prefix := filepath.Join(cache, "conda")
	for range 2 {
		got, err := Find(t.Context(), Traefik, &progress)
		require.NoError(t, err)
		assert.Equal(t, filepath.Join(prefix, "bin", "traefik"), got)
	}
	calls, err := os.ReadFile(filepath.Join(bin, "conda.calls"))
	require.NoError(t, err)
	assert.Equal(t, "create --yes --quiet --prefix "+prefix+" --override-channels --channel conda-forge traefik=3.7.1\n", string(calls))
	assert.Equal(t, "Installing traefik=3.7.1 from conda-forge into "+prefix+"\n", progress.String())
}

func TestToolIsRebuiltOnlyWhenItsModuleChanges(t *testing.T) {
	goCache, err := runGo(t.Context(), ".", "env", "GOCACHE")
	require.NoError(t, err)
	source := t.TempDir()
	t.Setenv("GOCACHE", goCache)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("LINTEL_SOURCE", source)
	module := filepath.Join(source, "tools", "hello")
	write(t, filepath.Join(module, "go.sum"), "")
	write(t, filepath.Join(module, "main.go"), "package main\nvar version string\nfunc main() { print(version) }\n")
	hello := tool{dir: "hello", pkg: ".", flags: []string{"-ldflags=-X main.version=1.2"}}

	var progress strings.Builder
	for _, goMod := range []string{"module hello\n", "module hello\n", "module hello // changed\n"} {
		write(t, filepath.Join(module, "go.mod"), goMod+"go 1.26\n")
		path, err := hello.find(t.Context(), "hello", &progress)
		require.NoError(t, err)
		out, err := exec.CommandContext(t.Context(), path).CombinedOutput()
		require.NoError(t, err)
		assert.Equal(t, "1.2", string(out))
	}
	assert.Equal(t, 2, strings.Count(progress.String(), "Building hello"))
}

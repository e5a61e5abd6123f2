package node

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

func TestFilesNameEachOtherByThePodsFolder(t *testing.T) {
	t.Parallel()
	spec := corev1.Container{VolumeMounts: []corev1.VolumeMount{{Name: "config", MountPath: "/config"}}}
	w := &podWorker{dir: t.TempDir(), containers: []*container{newContainer(spec, traefik)}}
	w.volumes.written = map[string]files{}
	w.volumes.snapshot = map[string]files{"config": {"tls/cert": "PEM", "routes": "cert: /config/tls/cert, prefix: /config/x"}}
	require.NoError(t, w.writeVolumes())

	dir := w.localPath(spec, "/config")
	routes, err := os.ReadFile(filepath.Join(dir, "routes"))
	require.NoError(t, err)
	assert.Equal(t, "cert: "+dir+"/tls/cert, prefix: /config/x", string(routes))
	assert.FileExists(t, dir+"/tls/cert")
	assert.Equal(t, "/configuration", w.localPath(spec, "/configuration"))
}

func TestSwapInLeavesOnlyTheNewContent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, swapIn(dir, files{"kept": "1", "dropped": "1"}))
	require.NoError(t, swapIn(dir, files{"kept": "2"}))

	data, err := os.Readlink(filepath.Join(dir, "..data"))
	require.NoError(t, err)
	names, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, data), filepath.Join(dir, "..data"), filepath.Join(dir, "kept")}, names)
	kept, err := os.ReadFile(filepath.Join(dir, "kept"))
	require.NoError(t, err)
	assert.Equal(t, "2", string(kept))
}

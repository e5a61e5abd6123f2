package node

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// volumeState keeps what was read apart from what was written, so that a name
// can get a new address while the content stays as old as a kubelet would leave it.
type volumeState struct {
	mounted     bool
	snapshot    map[string]files  // by volume, as read; nil for an emptyDir
	readAt      time.Time         // when the snapshot was taken
	annotations map[string]string // the Pod's, at that time
	addresses   map[string]string // for each cluster name in the snapshot, as last written
	written     map[string]files  // by volume
	stale       bool              // whether the snapshot or an address is newer than what is written
	tokens      map[string]string // by audience
	problem     string            // the last one reported
}

func (w *podWorker) syncVolumes(ctx context.Context) {
	v := &w.volumes
	var err error
	if v.snapshot == nil || time.Since(v.readAt) >= w.config.VolumeSyncPeriod || !maps.Equal(v.annotations, w.pod.Annotations) {
		err = w.takeSnapshot(ctx)
	}
	for name, old := range v.addresses {
		if address := w.resolve(name); address != old {
			v.addresses[name], v.stale = address, true
		}
	}
	if v.stale {
		err = errors.Join(err, w.writeVolumes())
	}
	if err != nil && err.Error() != v.problem && ctx.Err() == nil {
		v.problem = err.Error()
		w.warn(ctx, "FailedMount", v.problem)
	}
}

func (w *podWorker) takeSnapshot(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	snapshot, addresses := map[string]files{}, map[string]string{}
	for _, volume := range w.pod.Spec.Volumes {
		if !slices.ContainsFunc(w.mounts(), func(m corev1.VolumeMount) bool { return m.Name == volume.Name }) {
			continue
		}
		content, err := w.readVolume(ctx, volume)
		if err != nil {
			return fmt.Errorf("cannot mount volume %q: %w", volume.Name, err)
		}
		snapshot[volume.Name] = content
		for _, text := range content {
			for _, name := range clusterName.FindAllString(text, -1) {
				addresses[name] = ""
			}
		}
	}
	v := &w.volumes
	v.snapshot, v.addresses, v.stale = snapshot, addresses, true
	v.readAt, v.annotations = time.Now(), w.pod.Annotations
	return nil
}

func (w *podWorker) writeVolumes() error {
	v := &w.volumes
	paths := w.pathReplacer()
	for name, content := range v.snapshot {
		if err := os.MkdirAll(w.volumeDir(name), 0o700); err != nil {
			return fmt.Errorf("cannot create volume %q: %w", name, err)
		}
		local := files{}
		for file, text := range content {
			local[file] = paths.Replace(clusterName.ReplaceAllStringFunc(text, func(name string) string { return v.addresses[name] }))
		}
		if old, ok := v.written[name]; content == nil || ok && maps.Equal(old, local) {
			continue
		}
		if err := swapIn(w.volumeDir(name), local); err != nil {
			return fmt.Errorf("cannot write volume %q: %w", name, err)
		}
		v.written[name] = local
	}
	v.mounted, v.stale = true, false
	return nil
}

// pathReplacer points mentions of mounted files at the Pod's folders. It knows
// only the full paths of files that exist, as a mount path alone could be a URL's path.
func (w *podWorker) pathReplacer() *strings.Replacer {
	var pairs []string
	for _, mount := range w.mounts() {
		for file := range w.volumes.snapshot[mount.Name] {
			pairs = append(pairs, path.Join(mount.MountPath, file), filepath.Join(w.volumeDir(mount.Name), file))
		}
	}
	return strings.NewReplacer(pairs...)
}

// localPath moves a value that is at or under one of the container's mount paths to the Pod's folder.
func (w *podWorker) localPath(spec corev1.Container, value string) string {
	local, longest := value, 0
	for _, mount := range spec.VolumeMounts {
		root := path.Clean(mount.MountPath)
		if rest, ok := strings.CutPrefix(value+"/", root+"/"); ok && len(root) > longest {
			local, longest = filepath.Join(w.volumeDir(mount.Name), rest), len(root)
		}
	}
	return local
}

// mounts lists those of the containers that wait for their volumes.
func (w *podWorker) mounts() []corev1.VolumeMount {
	var mounts []corev1.VolumeMount
	for _, c := range w.containers {
		if c.kind != inert {
			mounts = append(mounts, c.spec.VolumeMounts...)
		}
	}
	return mounts
}

func (w *podWorker) volumeDir(name string) string { return filepath.Join(w.dir, "volumes", name) }

package containers

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// Paths in a container.
const (
	pebblePath = "/charm/bin/pebble"
	socketDir  = "/charm/container"
)

// borrowed are the host's paths that stand in for an image, where the host has them.
var borrowed = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs",
	"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom",
}

// root is the folder that becomes a container's root. Its mounts exist only in
// that container's namespace, so deleting the folder never reaches into them.
type root string

// enterRoot makes a new root for the container, and moves this process into it.
func (l layout) enterRoot(c container) error {
	r, sockets := root(filepath.Join(l.Dir, ".roots", c.Name)), filepath.Dir(l.socket(c.Name))
	if err := cmp.Or(unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""), os.RemoveAll(string(r)), os.MkdirAll(sockets, 0o700)); err != nil {
		return err
	}
	if err := r.furnish(l); err != nil {
		return err
	}
	for _, path := range borrowed {
		if err := r.bind(path, path, unix.MOUNT_ATTR_RDONLY); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := cmp.Or(r.bind(l.Pebble, pebblePath, unix.MOUNT_ATTR_RDONLY), r.bind(sockets, socketDir, 0), r.mountProc()); err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(c.Volumes)) {
		if err := r.bind(firstInstance(c.Volumes[path]), path, 0); err != nil {
			return err
		}
	}
	return cmp.Or(unix.Chroot(string(r)), os.Chdir("/"))
}

func (r root) path(inside string) string { return filepath.Join(string(r), inside) }

// furnish writes what programs expect of any system.
func (r root) furnish(l layout) (err error) {
	for _, dir := range []string{"/dev/shm", "/etc", "/proc", "/root", "/run", "/tmp", "/var/tmp"} {
		err = cmp.Or(err, os.MkdirAll(r.path(dir), 0o755))
	}
	for path, content := range map[string]string{
		"/etc/passwd":        "root:x:0:0:root:/root:/bin/sh\n",
		"/etc/group":         "root:x:0:\n",
		"/etc/hosts":         "127.0.0.1 localhost\n" + l.Address + " " + l.Name + "\n",
		"/etc/nsswitch.conf": "hosts: files\n",
	} {
		err = cmp.Or(err, os.WriteFile(r.path(path), []byte(content), 0o644))
	}
	for name, target := range map[string]string{"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"} {
		err = cmp.Or(err, os.Symlink("/proc/self/fd"+target, r.path("/dev/"+name)))
	}
	return err
}

// bind shows a file or folder of the host at a path in the container.
func (r root) bind(from, to string, attributes uint64) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	target := r.path(to)
	if info.IsDir() {
		err = os.MkdirAll(target, 0o755)
	} else {
		err = cmp.Or(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, nil, 0o644))
	}
	if err == nil {
		err = unix.Mount(from, target, "", unix.MS_BIND|unix.MS_REC, "")
	}
	if err == nil && attributes != 0 {
		err = unix.MountSetattr(unix.AT_FDCWD, target, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: attributes})
	}
	if err != nil {
		return fmt.Errorf("cannot mount %s: %w", to, err)
	}
	return nil
}

// mountProc falls back on the host's, since Linux gives no new one where parts
// of that are hidden, as they are under Docker.
func (r root) mountProc() error {
	if unix.Mount("proc", r.path("/proc"), "proc", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "") == nil {
		return nil
	}
	return r.bind("/proc", "/proc", unix.MOUNT_ATTR_RDONLY)
}

// firstInstance waits for a storage's volume, which the model makes once the pod has started.
func firstInstance(dir string) string {
	for ; ; time.Sleep(50 * time.Millisecond) {
		if instances, _ := os.ReadDir(dir); len(instances) > 0 {
			return filepath.Join(dir, instances[0].Name())
		}
	}
}

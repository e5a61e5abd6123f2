package node

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const dataLink = "..data"

// swapIn replaces dir's content the way a kubelet does, which programs that
// watch it have to cope with: the files go into a fresh hidden folder, the link
// ..data is renamed to point there, and each visible name is a link through ..data.
func swapIn(dir string, content files) error {
	fresh, err := os.MkdirTemp(dir, time.Now().UTC().Format("..2006_01_02_15_04_05."))
	if err != nil {
		return err
	}
	visible := map[string]bool{}
	for name, text := range content {
		path := filepath.Join(fresh, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
		top, _, _ := strings.Cut(name, "/")
		visible[top] = true
	}

	next := filepath.Join(dir, dataLink+"_tmp")
	if err := os.Symlink(filepath.Base(fresh), next); err != nil {
		return err
	}
	if err := os.Rename(next, filepath.Join(dir, dataLink)); err != nil {
		return err
	}
	for name := range visible {
		if err := os.Symlink(filepath.Join(dataLink, name), filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}

	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); !visible[name] && name != dataLink && name != filepath.Base(fresh) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
		}
	}
	return err
}

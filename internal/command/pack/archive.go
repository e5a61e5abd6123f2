package pack

import (
	"archive/zip"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

// epoch, the earliest time a zip file can hold, is the time of every entry.
var epoch = time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)

type file struct {
	data       []byte
	executable bool
}

// writeArchive replaces path only with a whole archive that Juju would accept.
func writeArchive(path string, files map[string]file) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(filepath.Dir(path), ".pack")
	if err != nil {
		return err
	}
	defer os.Remove(tmp.Name())
	if err := errors.Join(writeZip(tmp, files), tmp.Chmod(0o644), tmp.Close()); err != nil {
		return err
	}
	if _, err := charmmeta.LoadArchive(tmp.Name()); err != nil {
		return err
	}
	return os.Rename(tmp.Name(), path)
}

func writeZip(w io.Writer, files map[string]file) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(0o644)
		if files[name].executable {
			header.SetMode(0o755)
		}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(files[name].data); err != nil {
			return err
		}
	}
	return archive.Close()
}

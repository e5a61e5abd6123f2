package workload

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/canonical/pebble/client"

	"github.com/lintel/lintel/internal/charmlib/pebbleplan"
)

func (a *applier) applyFiles(ctx context.Context) error {
	// Files on storage outlive Pebble's plan, so the unit's state lists them too.
	key := "lintel.workload." + a.Name
	state, err := a.u.State(ctx)
	if err != nil {
		return err
	}
	var earlier []string
	if text := state[key]; text != "" {
		if err := json.Unmarshal([]byte(text), &earlier); err != nil {
			return fmt.Errorf("cannot read %s in the unit's state; remove it with state-delete: %w", key, err)
		}
	}
	declared := keys(a.Files)
	if err := a.recordFiles(union(a.record.Files, declared)); err != nil {
		return err
	}
	for _, path := range undeclared(union(a.record.Files, earlier), a.Files) {
		if err := a.remove(path); err != nil {
			return fmt.Errorf("cannot remove %s from container %s: %w", path, a.Name, err)
		}
	}
	for _, path := range declared {
		if err := a.push(path, a.Files[path]); err != nil {
			return fmt.Errorf("cannot write %s in container %s: %w", path, a.Name, err)
		}
	}
	if err := a.recordFiles(declared); err != nil {
		return err
	}
	var list []byte
	if len(declared) > 0 {
		list, _ = json.Marshal(declared) // strings always encode
	}
	return a.u.SetState(ctx, map[string]string{key: string(list)})
}

func (a *applier) recordFiles(paths []string) error {
	if slices.Equal(paths, a.record.Files) {
		return nil
	}
	a.record.Files = paths
	return a.save(pebbleplan.Plan{})
}

// stat returns nil if there is no such file.
func (a *applier) stat(path string) (*client.FileInfo, error) {
	infos, err := a.pebble.ListFiles(&client.ListFilesOptions{Path: path, Itself: true})
	if missing, ok := errors.AsType[*client.Error](err); ok &&
		(missing.StatusCode == http.StatusNotFound || strings.HasSuffix(missing.Message, "not a directory")) {
		return nil, nil
	}
	if len(infos) == 0 {
		return nil, err
	}
	return infos[0], nil
}

func (a *applier) remove(path string) error {
	info, err := a.stat(path)
	if info == nil || info.IsDir() {
		return err
	}
	if !a.u.Planning() {
		if err := a.pebble.RemovePath(&client.RemovePathOptions{Path: path}); err != nil {
			return err
		}
	}
	a.reportChange("remove", path)
	return nil
}

func (a *applier) push(path string, file File) error {
	if current, err := a.fileMatches(path, file); current || err != nil {
		return err
	}
	if !a.u.Planning() {
		err := a.pebble.Push(&client.PushOptions{
			Path: path, Source: strings.NewReader(file.Content), MakeDirs: true,
			Permissions: file.mode(), User: file.User, Group: file.Group,
		})
		if err != nil {
			return err
		}
	}
	a.reportChange("write", path)
	return nil
}

func (a *applier) fileMatches(path string, file File) (bool, error) {
	info, err := a.stat(path)
	if info == nil {
		return false, err
	}
	sameModeAndSize := info.Mode() == file.mode() && info.Size() == int64(len(file.Content))
	sameUser := file.User == "" || file.User == info.User()
	sameGroup := file.Group == "" || file.Group == info.Group()
	if !sameModeAndSize || !sameUser || !sameGroup {
		return false, nil
	}
	var content strings.Builder
	err = a.pebble.Pull(&client.PullOptions{Path: path, Target: &content})
	return content.String() == file.Content, err
}

package controlplane

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"go.uber.org/zap"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
)

const resourceName = "istioctl"

// attached returns the istioctl resource, or nil if there is none. Juju cannot
// detach a resource, so an empty file stands for none.
func attached(ctx context.Context, u *charm.Unit) (*binary, error) {
	path, err := u.Tools().Resource(ctx, resourceName)
	if errors.Is(err, hooks.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the istioctl resource: %w", err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the istioctl resource: %w", err)
	}
	if info.Size() == 0 {
		return nil, nil
	}
	digest, err := digestOf(path, info, u.Log)
	if err != nil {
		return nil, fmt.Errorf("cannot read the istioctl resource: %w", err)
	}
	return &binary{path: path, digest: digest, searchPath: u.Getenv("PATH"), log: u.Log}, nil
}

// digestOf hashes a file once for each download, and notes the result beside it.
func digestOf(path string, info fs.FileInfo, log *zap.Logger) (string, error) {
	notePath, stamp := path+".sha256", fmt.Sprintf("%d %d ", info.Size(), info.ModTime().UnixNano())
	note, _ := os.ReadFile(notePath)
	if digest, ok := strings.CutPrefix(string(note), stamp); ok && len(digest) == hex.EncodedLen(sha256.Size) {
		return digest, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	digest := hex.EncodeToString(hash.Sum(nil))
	if err := os.WriteFile(notePath, []byte(stamp+digest), 0o600); err != nil {
		log.Warn("each hook will hash istioctl again: " + err.Error())
	}
	return digest, nil
}

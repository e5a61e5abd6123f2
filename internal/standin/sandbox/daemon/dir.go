// Package daemon keeps a sandbox running in the background and lets commands reach it.
//
// A sandbox is two processes. The server holds the cluster and the model. Its
// parent, the supervisor, adopts every orphan, and kills whatever is left when
// the server ends. If the supervisor dies first, the server stops in order.
// Both hold a lock on a file in the sandbox's folder for as long as they live.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// Variable names the sandbox's folder when no flag does.
const Variable = "LINTEL_SANDBOX"

const (
	pollInterval = 50 * time.Millisecond
	// maxSocketPath is the kernel's limit on the path of a Unix socket.
	maxSocketPath = 107
)

// Dir is the absolute path of a sandbox's folder.
type Dir string

// Locate returns the folder at path, or else the one in [Variable], or else the default.
func Locate(path string) (Dir, error) {
	if path == "" {
		path = os.Getenv(Variable)
	}
	if path == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("cannot find a folder for the sandbox: %w; set %s", err, Variable)
		}
		path = filepath.Join(cache, "lintel", "sandbox")
	}
	path, err := filepath.Abs(path)
	return Dir(path), err
}

// Run is the folder that lasts only while the sandbox runs.
func (d Dir) Run() string { return filepath.Join(string(d), "run") }

// Kept is the folder that lasts until the next sandbox starts, for logs.
func (d Dir) Kept() string { return filepath.Join(string(d), "cluster") }

func (d Dir) lockPath() string   { return filepath.Join(string(d), "sandbox.lock") }
func (d Dir) logPath() string    { return filepath.Join(string(d), "sandbox.log") }
func (d Dir) socketPath() string { return filepath.Join(d.Run(), "control.sock") }

// claim locks the folder for a new sandbox, and empties it of the last one.
func (d Dir) claim() (*os.File, error) {
	if len(d.socketPath()) > maxSocketPath {
		return nil, fmt.Errorf("cannot keep a sandbox in %s: the path is too long for a socket; choose a shorter --dir", d)
	}
	entries, _ := os.ReadDir(string(d))
	if _, err := os.Stat(d.lockPath()); err != nil && len(entries) > 0 {
		return nil, fmt.Errorf("cannot keep a sandbox in %s: it holds other files; choose a new or empty --dir", d)
	}
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the sandbox's folder: %w", err)
	}
	lock, err := os.OpenFile(d.lockPath(), os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot lock the sandbox's folder: %w", err)
	}
	if !tryLock(lock) {
		lock.Close()
		return nil, fmt.Errorf("cannot start a sandbox in %s: one is running; stop it with lintel sandbox down, or choose another --dir", d)
	}
	if err := errors.Join(lock.Truncate(0), os.RemoveAll(d.Run()), os.RemoveAll(d.Kept()), os.Mkdir(d.Run(), 0o700)); err != nil {
		lock.Close()
		return nil, fmt.Errorf("cannot clear the sandbox's folder: %w", err)
	}
	return lock, nil
}

func tryLock(lock *os.File) bool {
	return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// Stop ends the sandbox, started or starting, and returns when all its processes
// are gone. It reports whether there was one.
func (d Dir) Stop(ctx context.Context) (running bool, err error) {
	lock, err := os.Open(d.lockPath())
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("cannot stop the sandbox: %w", err)
	}
	defer lock.Close()
	for signalled := false; !tryLock(lock); time.Sleep(pollInterval) {
		running = true
		if ctx.Err() != nil {
			return true, fmt.Errorf("cannot wait for the sandbox to stop: %w", ctx.Err())
		}
		// The file is empty for a moment after it is locked.
		text, _ := os.ReadFile(d.lockPath())
		if pid, err := strconv.Atoi(string(text)); err == nil && pid > 1 && !signalled {
			if err := syscall.Kill(pid, syscall.SIGTERM); err != nil && !errors.Is(err, syscall.ESRCH) {
				return true, fmt.Errorf("cannot stop the sandbox's process %d: %w", pid, err)
			}
			signalled = true
		}
	}
	return running, os.RemoveAll(d.Run())
}

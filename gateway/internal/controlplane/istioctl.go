package controlplane

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"go.uber.org/zap"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// runTimeout bounds one run of istioctl, which takes about a second.
const runTimeout = time.Minute

// Istioctl identifies one build of the program.
type Istioctl struct {
	Digest  string `json:"digest"`
	Version string `json:"version"`
}

// binary is an attached file that should be istioctl.
type binary struct {
	path, digest string
	searchPath   string
	log          *zap.Logger
}

// attachedIstioctl returns the istioctl resource, or nil if there is none. Juju cannot
// detach a resource, so an empty file stands for none.
func attachedIstioctl(ctx context.Context, u *charm.Unit) (*binary, error) {
	path, err := u.Tools().Resource(ctx, "istioctl")
	if errors.Is(err, hooks.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the istioctl resource: %w", err)
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return nil, err
	}
	digest, err := digestOf(path, info, u.Log)
	if err != nil {
		return nil, fmt.Errorf("cannot read the istioctl resource: %w", err)
	}
	return &binary{path: path, digest: digest, searchPath: u.Getenv("PATH"), log: u.Log}, nil
}

// digestOf hashes a file once for each download, and caches the result beside it.
func digestOf(path string, info fs.FileInfo, log *zap.Logger) (string, error) {
	cachePath, stamp := path+".sha256", fmt.Sprintf("%d %d ", info.Size(), info.ModTime().UnixNano())
	cached, _ := os.ReadFile(cachePath)
	if digest, ok := strings.CutPrefix(string(cached), stamp); ok && len(digest) == hex.EncodedLen(sha256.Size) {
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
	if err := os.WriteFile(cachePath, []byte(stamp+digest), 0o600); err != nil {
		log.Warn("each hook will hash istioctl again: " + err.Error())
	}
	return digest, nil
}

func unusable(cause string) error {
	message := fmt.Sprintf("cannot use istioctl: %s; attach Istio's for linux-%s", cause, runtime.GOARCH)
	return status.Blocked(message).Because(badIstioctl).Err()
}

func (b *binary) version(ctx context.Context) (string, error) {
	failed := func(state, _ string) error { return unusable(fmt.Sprintf("its version command failed (%s)", state)) }
	out, err := b.run(ctx, nil, failed, "version", "--remote=false", "--output=json")
	if err != nil {
		return "", err
	}
	var answer struct{ ClientVersion struct{ Version string } }
	if json.Unmarshal(out, &answer) != nil || answer.ClientVersion.Version == "" {
		return "", unusable("it is some other program")
	}
	version := answer.ClientVersion.Version
	if !releasePattern().MatchString(version) {
		return "", unusable(fmt.Sprintf("its version %.24q is no release", version))
	}
	return version, nil
}

func (b *binary) generate(ctx context.Context, operator []byte) ([]byte, error) {
	failed := func(state, lastLine string) error {
		return status.Blocked("istioctl failed; check image-configuration and the CNI options: " + cmp.Or(lastLine, state)).Because(badIstioctl).Err()
	}
	return b.run(ctx, operator, failed, "manifest", "generate", "--filename=-")
}

// run gives istioctl an empty home and none of the hook's environment, so that it can find no cluster.
func (b *binary) run(ctx context.Context, stdin []byte, failed func(state, lastLine string) error, args ...string) ([]byte, error) {
	if err := os.Chmod(b.path, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make istioctl executable: %w", err)
	}
	home, err := os.MkdirTemp("", "istioctl")
	if err != nil {
		return nil, fmt.Errorf("cannot run istioctl: %w", err)
	}
	defer os.RemoveAll(home)
	ctx, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()

	var stdout, stderr limitedBuffer
	cmd := exec.CommandContext(ctx, b.path, args...)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "KUBECONFIG=" + os.DevNull, "PATH=" + b.searchPath}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	cmd.WaitDelay = 5 * time.Second
	err = cmd.Run()

	exit, isExit := errors.AsType[*exec.ExitError](err)
	switch {
	case stdout.full || stderr.full:
		return nil, unusable(fmt.Sprintf("it printed over %d MiB", maxManifestBytes>>20))
	case err == nil:
		return stdout.text, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("cannot run istioctl %s: %w", args[0], ctx.Err())
	case errors.Is(err, syscall.ENOEXEC), errors.Is(err, fs.ErrNotExist): // the latter is a missing interpreter
		return nil, unusable(describeFile(b.path))
	case isExit && exit.Exited():
		message := strings.TrimSpace(string(stderr.text[max(0, len(stderr.text)-4096):]))
		b.log.Warn(fmt.Sprintf("istioctl %s: %s: %s", args[0], exit, message))
		return nil, failed(exit.String(), strings.TrimPrefix(message[strings.LastIndexByte(message, '\n')+1:], "Error: "))
	}
	return nil, fmt.Errorf("cannot run istioctl: %w", err)
}

// describeFile says why the kernel would not run a file.
func describeFile(path string) string {
	magic := make([]byte, 4)
	if file, err := os.Open(path); err == nil {
		_, _ = io.ReadFull(file, magic) // a shorter file matches nothing below
		file.Close()
	}
	starts := func(prefix string) bool { return bytes.HasPrefix(magic, []byte(prefix)) }
	switch {
	case starts("\x7fELF"):
		return "it is for another architecture, or damaged"
	case starts("\xcf\xfa\xed\xfe"), starts("MZ"):
		return "it is for another operating system"
	case starts("\x1f\x8b"), starts("PK"):
		return "it is an archive, not the program in it"
	}
	return "it is not a program"
}

// limitedBuffer collects output, and stops a program that prints without end.
type limitedBuffer struct {
	text []byte
	full bool
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.full = len(b.text)+len(p) > maxManifestBytes; b.full {
		return 0, io.ErrShortWrite
	}
	b.text = append(b.text, p...)
	return len(p), nil
}

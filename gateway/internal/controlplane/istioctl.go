package controlplane

import (
	"bytes"
	"cmp"
	"context"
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

func unusable(cause string) error {
	message := fmt.Sprintf("cannot use istioctl: %s; attach Istio's for linux-%s", cause, runtime.GOARCH)
	return status.Blocked(message).Because(badIstioctl).Err()
}

func (b *binary) version(ctx context.Context) (string, error) {
	out, err := b.run(ctx, nil, "version", "--remote=false", "--output=json")
	if failed, ok := errors.AsType[*exitError](err); ok {
		return "", unusable(fmt.Sprintf("its version command failed (%s)", failed.state))
	}
	if err != nil {
		return "", err
	}
	var answer struct{ ClientVersion struct{ Version string } }
	if json.Unmarshal(out, &answer) != nil || answer.ClientVersion.Version == "" {
		return "", unusable("it is some other program")
	}
	version := answer.ClientVersion.Version
	if !release().MatchString(version) {
		return "", unusable(fmt.Sprintf("its version %.24q is no release", version))
	}
	return version, nil
}

func (b *binary) generate(ctx context.Context, operator []byte) ([]byte, error) {
	out, err := b.run(ctx, operator, "manifest", "generate", "--filename=-")
	if failed, ok := errors.AsType[*exitError](err); ok {
		return nil, status.Blocked("istioctl failed; check image-configuration and the CNI options: " + failed.Error()).Because(badIstioctl).Err()
	}
	return out, err
}

// exitError is a run that ended by itself, and badly.
type exitError struct{ state, lastLine string }

func (e *exitError) Error() string { return cmp.Or(e.lastLine, e.state) }

// run gives istioctl an empty home and none of the hook's environment, so that it can find no cluster.
func (b *binary) run(ctx context.Context, stdin []byte, args ...string) ([]byte, error) {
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

	var stdout, stderr bounded
	cmd := exec.CommandContext(ctx, b.path, args...)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "KUBECONFIG=" + os.DevNull, "PATH=" + b.searchPath}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	cmd.WaitDelay = 5 * time.Second
	err = cmd.Run()

	exit, ended := errors.AsType[*exec.ExitError](err)
	switch {
	case stdout.full || stderr.full:
		return nil, unusable(fmt.Sprintf("it printed over %d MiB", maxManifestBytes>>20))
	case err == nil:
		return stdout.text, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("cannot run istioctl %s: %w", args[0], ctx.Err())
	case errors.Is(err, syscall.ENOEXEC), errors.Is(err, fs.ErrNotExist): // the latter is a missing interpreter
		return nil, unusable(describeFile(b.path))
	case ended && exit.Exited():
		said := strings.TrimSpace(string(stderr.text[max(0, len(stderr.text)-4096):]))
		b.log.Warn(fmt.Sprintf("istioctl %s: %s: %s", args[0], exit, said))
		return nil, &exitError{state: exit.String(), lastLine: strings.TrimPrefix(said[strings.LastIndexByte(said, '\n')+1:], "Error: ")}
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

// bounded collects output, and stops a program that prints without end.
type bounded struct {
	text []byte
	full bool
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.full = len(b.text)+len(p) > maxManifestBytes; b.full {
		return 0, io.ErrShortWrite
	}
	b.text = append(b.text, p...)
	return len(p), nil
}

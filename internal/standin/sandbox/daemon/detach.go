package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"time"
)

// Ready begins the last line that a server prints as it starts.
const Ready = "Sandbox is ready"

// Detach runs this program again with args, as the supervisor, in a session of its
// own. It copies that one's output to progress until the sandbox is ready. If ctx
// ends first, it stops the sandbox before it returns.
func (d Dir) Detach(ctx context.Context, args []string, progress io.Writer) error {
	// The supervisor claims the folder again. This spares a running sandbox's log.
	lock, err := d.claim()
	if err != nil {
		return err
	}
	lock.Close()
	log, err := os.OpenFile(d.logPath(), os.O_CREATE|os.O_TRUNC|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return fmt.Errorf("cannot open the sandbox's log: %w", err)
	}
	defer log.Close()
	reader, err := os.Open(d.logPath())
	if err != nil {
		return fmt.Errorf("cannot open the sandbox's log: %w", err)
	}
	defer reader.Close()

	supervisor, err := startSelf(args, &os.ProcAttr{Files: []*os.File{1: log, 2: log}, Sys: &syscall.SysProcAttr{Setsid: true}})
	if err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_, _ = supervisor.Wait() // Its log tells how it ended.
	}()

	var seen strings.Builder
	for gone := false; !gone; {
		select {
		case <-ctx.Done():
			_ = supervisor.Signal(syscall.SIGTERM) // This fails only when it is gone already.
			<-exited
			return errors.New("cannot start the sandbox: interrupted")
		case <-exited:
			gone = true
		case <-time.After(pollInterval):
		}
		// The sandbox starts whether or not its progress can be shown.
		text, _ := io.ReadAll(reader)
		_, _ = progress.Write(text)
		if seen.Write(text); !gone && strings.Contains(seen.String(), Ready) {
			return nil
		}
	}
	return ErrReported
}

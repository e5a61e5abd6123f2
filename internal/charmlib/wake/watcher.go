package wake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/time/rate"
)

// Juju runs juju-exec ahead of real hooks, so a busy cluster must not be able
// to keep one queued. A burst covers a rollout; after that, wakes are spaced out.
const (
	settle       = 100 * time.Millisecond // lets changes that belong together arrive
	wakeBurst    = 20
	wakeInterval = 2 * time.Second
)

// Differs blocks until the world is not what seen describes.
type Differs func(ctx context.Context, seen []byte) error

// Watch is the watcher process. It returns when nothing is asked any more, or
// at once if another watcher is running.
func (a Alarm) Watch(ctx context.Context, differs Differs) error {
	// A hook that saw the lock held may have left a request just before it was
	// released, so look once more after letting go.
	for {
		if _, text := a.read(); text == nil {
			return nil
		}
		lock, err := a.lock(watcherLock, syscall.LOCK_EX|syscall.LOCK_NB)
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil
		}
		if err != nil {
			return err
		}
		err = a.serve(ctx, differs)
		_ = lock.Close()
		if err != nil {
			return err
		}
	}
}

func (a Alarm) serve(ctx context.Context, differs Differs) error {
	bell, stop, err := a.listen()
	if err != nil {
		return err
	}
	defer stop()
	limiter := rate.NewLimiter(rate.Every(wakeInterval), wakeBurst)
	for failures := 0; ctx.Err() == nil; {
		r, text := a.read()
		if text == nil {
			return nil
		}
		if !a.await(ctx, r, text, bell, differs) {
			failures = 0
			continue
		}
		pause := max(settle, time.Duration((1-limiter.Tokens())*float64(wakeInterval)))
		time.Sleep(pause)
		if a.Hold()(); a.replaced(text) {
			continue // a hook has looked in the meantime
		}
		limiter.Reserve()
		if err := a.ring(ctx); err != nil {
			_ = a.write(troubleFile, []byte(err.Error()))
		} else {
			_ = os.Remove(a.path(troubleFile))
		}
		if a.replaced(text) {
			failures = 0
			continue
		}
		failures++
		if !a.await(ctx, request{At: time.Now().Add(backoff(failures))}, text, bell, nil) {
			failures = 0
		}
	}
	return ctx.Err()
}

// await returns true when r is due, and false when it has been replaced.
func (a Alarm) await(ctx context.Context, r request, text []byte, bell <-chan struct{}, differs Differs) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var timer <-chan time.Time
	if !r.At.IsZero() {
		timer = time.After(time.Until(r.At))
	}
	changed := make(chan struct{})
	if len(r.Seen) > 0 {
		go func() {
			if err := differs(ctx, r.Seen); err == nil {
				close(changed)
			} else if ctx.Err() == nil {
				_ = a.write(troubleFile, []byte(err.Error()))
			}
		}()
	}
	for {
		select {
		case <-timer:
			return true
		case <-changed:
			return true
		case <-ctx.Done():
			return false
		case <-bell:
			if a.replaced(text) {
				return false
			}
		}
	}
}

func (a Alarm) replaced(text []byte) bool {
	_, now := a.read()
	return !bytes.Equal(now, text)
}

// listen opens the FIFO for writing too, so that it never reads end of file.
func (a Alarm) listen() (bell <-chan struct{}, stop func(), err error) {
	if err := syscall.Mkfifo(a.path(bellFile), 0o600); err != nil && !errors.Is(err, syscall.EEXIST) {
		return nil, nil, err
	}
	fifo, err := os.OpenFile(a.path(bellFile), os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	rung := make(chan struct{}, 1)
	go func() {
		for buffer := make([]byte, 64); ; {
			if _, err := fifo.Read(buffer); err != nil {
				return
			}
			select {
			case rung <- struct{}{}:
			default:
			}
		}
	}()
	return rung, func() { _ = fifo.Close() }, nil
}

// ring runs one reconcile, and returns when it has ended.
func (a Alarm) ring(ctx context.Context) error {
	path, err := a.jujuExec()
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, path, "-u", a.env.Get("JUJU_UNIT_NAME"), "JUJU_DISPATCH_PATH=hooks/lintel-wake ./dispatch")
	cmd.Env = a.env
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("juju-exec: %w: %s", err, bytes.TrimSpace(out))
	}
	return nil
}

package daemon

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/lintel/lintel/internal/standin/cluster/process"
)

// stopGrace is how long the server has to stop in order before it is killed.
const stopGrace = 20 * time.Second

// lockFD is the descriptor by which the server shares the supervisor's lock.
const lockFD = 3

// ErrReported means that another process failed, and has said why.
var ErrReported = errors.New("the sandbox failed")

// Supervise runs this program again with args, as the server, until that ends or ctx
// does. It then kills every descendant of this process, which must have no other children.
func (d Dir) Supervise(ctx context.Context, args []string) error {
	lock, err := d.claim()
	if err != nil {
		return err
	}
	defer lock.Close()
	defer os.RemoveAll(d.Run())
	if _, err := lock.WriteString(strconv.Itoa(os.Getpid())); err != nil {
		return fmt.Errorf("cannot record the sandbox's process: %w", err)
	}
	if err := adoptOrphans(); err != nil {
		return fmt.Errorf("cannot adopt the sandbox's processes: %w", err)
	}
	defer killDescendants()

	tied, err := process.Tied(syscall.SIGTERM)
	if err != nil {
		return fmt.Errorf("cannot start the sandbox: %w", err)
	}
	// The signal comes when the starting thread ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	server, err := startSelf(args, &os.ProcAttr{
		Files: []*os.File{1: os.Stdout, 2: os.Stderr, lockFD: lock},
		Sys:   tied,
	})
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() {
		// Signalling fails only when the server is gone already.
		_ = server.Signal(syscall.SIGTERM)
		time.AfterFunc(stopGrace, func() { _ = server.Kill() })
	})()

	var status syscall.WaitStatus
	for pid := 0; pid != server.Pid; {
		if pid, err = syscall.Wait4(-1, &status, 0, nil); err != nil && !errors.Is(err, syscall.EINTR) {
			return fmt.Errorf("cannot wait for the sandbox: %w", err)
		}
	}
	switch {
	case ctx.Err() != nil || status.ExitStatus() == 0:
		return nil
	case status.Signaled():
		return fmt.Errorf("cannot keep the sandbox running: its server was %s", status.Signal())
	}
	return ErrReported
}

func startSelf(args []string, attr *os.ProcAttr) (*os.Process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find this program: %w", err)
	}
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	defer null.Close()
	attr.Files[0] = null
	started, err := os.StartProcess(self, append([]string{self}, args...), attr)
	if err != nil {
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	return started, nil
}

// killDescendants kills children until there are none: the children of each become ours as it dies.
func killDescendants() {
	for {
		for _, pid := range children() {
			// A child keeps its ID until we reap it, so this can reach no other process.
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if errors.Is(err, syscall.ECHILD) {
			return
		}
		if pid == 0 {
			time.Sleep(pollInterval)
		}
	}
}

func children() []int {
	var pids []int
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		stat, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		// The state and the parent follow the command's name, which is in parentheses.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		if err == nil && len(fields) > 1 && string(fields[1]) == strconv.Itoa(os.Getpid()) {
			pids = append(pids, pid)
		}
	}
	return pids
}

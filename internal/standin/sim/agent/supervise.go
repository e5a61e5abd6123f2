package agent

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// outputGrace is how long after a hook's exit its children may keep its output open.
const outputGrace = 100 * time.Millisecond

// reaper is the state of a supervisor process.
type reaper struct {
	sending sync.Mutex
	events  *gob.Encoder

	// mu is held while children are started, collected or killed, so that a
	// process ID in hand always names a child.
	mu      sync.Mutex
	waiting map[int]chan int // the exit code of a job, by its process
}

// supervise runs the jobs that arrive on standard input. When that closes, for
// whatever reason, it kills every process below it.
func supervise() error {
	if err := adoptOrphans(); err != nil {
		return fmt.Errorf("cannot become a subreaper: %w", err)
	}
	// Caught, not ignored, since children would inherit the latter.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGPIPE)
	exits := make(chan os.Signal, 1)
	signal.Notify(exits, syscall.SIGCHLD)
	r := &reaper{events: gob.NewEncoder(os.Stdout), waiting: map[int]chan int{}}
	go func() {
		for range exits {
			r.mu.Lock()
			r.collect()
			r.mu.Unlock()
		}
	}()

	r.send(event{End: true})
	for jobs := gob.NewDecoder(os.Stdin); ; {
		var j job
		if jobs.Decode(&j) != nil {
			break
		}
		go func() { r.send(r.run(j)) }()
	}

	r.mu.Lock() // for good: nothing more may start
	for r.collect() {
		killChildren()
		time.Sleep(time.Millisecond)
	}
	return nil
}

// send drops the event if the model has gone; standard input then closes too.
func (r *reaper) send(e event) {
	r.sending.Lock()
	defer r.sending.Unlock()
	_ = r.events.Encode(e)
}

// collect reaps the children that have ended, and reports whether any are left.
func (r *reaper) collect() bool {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if pid <= 0 {
			return err == nil
		}
		if exit, ok := r.waiting[pid]; ok {
			delete(r.waiting, pid)
			if status.Signaled() {
				exit <- 128 + int(status.Signal())
			} else {
				exit <- status.ExitStatus()
			}
		}
	}
}

func (r *reaper) run(j job) event {
	null, nullErr := os.Open(os.DevNull)
	stdout, stdoutEnd, outErr := os.Pipe()
	stderr, stderrEnd, errErr := os.Pipe()
	defer stdout.Close()
	defer stderr.Close()
	exit := make(chan int, 1)
	err := errors.Join(nullErr, outErr, errErr)
	if err == nil {
		err = r.start(j, exit, null.Fd(), stdoutEnd.Fd(), stderrEnd.Fd())
	}
	null.Close()
	stdoutEnd.Close()
	stderrEnd.Close()
	if err != nil {
		return event{End: true, Error: fmt.Sprintf("cannot run %s: %v", j.Args[0], err)}
	}

	var relays sync.WaitGroup
	relays.Go(func() { r.relay(stdout, false) })
	relays.Go(func() { r.relay(stderr, true) })
	code := <-exit
	if !j.WaitForOutput {
		deadline := time.Now().Add(outputGrace)
		_ = errors.Join(stdout.SetReadDeadline(deadline), stderr.SetReadDeadline(deadline)) // pipes take deadlines
	}
	relays.Wait()
	return event{End: true, Code: code}
}

func (r *reaper) start(j job, exit chan int, files ...uintptr) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for attempt := 0; ; attempt++ {
		pid, err := syscall.ForkExec(j.Args[0], j.Args, &syscall.ProcAttr{Dir: j.Dir, Env: j.Env, Files: files})
		// A fork elsewhere in the model's process can hold a freshly unpacked file open for a moment.
		if errors.Is(err, syscall.ETXTBSY) && attempt < 100 {
			time.Sleep(10 * time.Millisecond)
			continue
		}
		if err == nil {
			r.waiting[pid] = exit
		}
		return err
	}
}

// relay sends each line from a pipe until it closes or its deadline passes.
func (r *reaper) relay(pipe *os.File, stderr bool) {
	for lines := bufio.NewReaderSize(lateReader{pipe}, 64<<10); ; {
		line, err := lines.ReadBytes('\n')
		if len(line) > 0 {
			r.send(event{Line: line, Stderr: stderr})
		}
		if err != nil {
			return
		}
	}
}

// lateReader takes one last look at a pipe whose deadline has passed, so that a
// busy machine does not lose what a hook wrote just before it exited.
type lateReader struct{ pipe *os.File }

func (l lateReader) Read(p []byte) (int, error) {
	n, err := l.pipe.Read(p)
	if raw, rawErr := l.pipe.SyscallConn(); errors.Is(err, os.ErrDeadlineExceeded) && rawErr == nil {
		_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), p) })
	}
	return max(n, 0), err
}

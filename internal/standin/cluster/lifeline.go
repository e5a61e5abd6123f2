package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// launcherScript leaves a watcher in the program's process group, then becomes
// the program. The watcher ignores the SIGTERM that envtest sends to the group,
// which a frozen program would not act on. Opening the pipe for writing first
// keeps the open for reading from blocking when the parent is gone already.
// NO_PROXY keeps calls to a webhook's Service from going to the user's proxy.
const launcherScript = `#!/bin/sh
if [ "$1" != --help ]; then
	echo $$ >"$0.pid"
	exec 3<>"$0.pipe" 4<"$0.pipe" 3>&-
	(trap '' HUP TERM; read -r _ <&4; kill -s KILL 0) >/dev/null 2>&1 &
	exec 4<&-
fi
export NO_PROXY='*'
exec "$0.real" "$@"
`

// lifeline ties a program that envtest starts to this process. envtest neither
// sets a parent-death signal nor tells the process ID, so it is given a launcher
// that records the ID and kills the program when a pipe that we hold open closes.
type lifeline struct {
	launcher string
	pipe     *os.File
}

func newLifeline(dir, program string) (*lifeline, error) {
	launcher := filepath.Join(dir, filepath.Base(program))
	if err := os.Symlink(program, launcher+".real"); err != nil {
		return nil, err
	}
	// A child forked while the script is open for writing would make running it fail with ETXTBSY.
	syscall.ForkLock.RLock()
	err := os.WriteFile(launcher, []byte(launcherScript), 0o700)
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	if err := syscall.Mkfifo(launcher+".pipe", 0o600); err != nil {
		return nil, err
	}
	pipe, err := os.OpenFile(launcher+".pipe", os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return &lifeline{launcher: launcher, pipe: pipe}, nil
}

// cut kills the program, and any later run of the launcher.
func (l *lifeline) cut() { l.pipe.Close() }

// signal reaches the latest run of the program, which must not have been reaped.
func (l *lifeline) signal(sig syscall.Signal) error {
	content, err := os.ReadFile(l.launcher + ".pid")
	if err != nil {
		return err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(content)))
	if err != nil {
		return fmt.Errorf("cannot read %s.pid: %w", l.launcher, err)
	}
	return syscall.Kill(pid, sig)
}

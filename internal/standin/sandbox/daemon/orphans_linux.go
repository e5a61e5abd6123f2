package daemon

import "golang.org/x/sys/unix"

// adoptOrphans makes this process the parent of each descendant that loses its own.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

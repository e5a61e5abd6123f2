//go:build !linux

package containers

import (
	"errors"
	"os/exec"
)

// Main has nothing to do where there are no namespaces.
func Main() {}

func startIsolated(*exec.Cmd) error { return errors.ErrUnsupported }

//go:build !linux

package process

import (
	"errors"
	"syscall"
)

// Tied fails: only Linux signals a child when its parent dies.
func Tied(syscall.Signal) (*syscall.SysProcAttr, error) {
	return nil, errors.New("tying a process to its parent needs Linux")
}

package process

import "syscall"

// Tied returns the attributes of a child that has a process group of its own,
// and gets sig when the thread that started it ends.
func Tied(sig syscall.Signal) (*syscall.SysProcAttr, error) {
	return &syscall.SysProcAttr{Pdeathsig: sig, Setpgid: true}, nil
}

// Command meter runs a program and prints its CPU and wall nanoseconds and its peak KiB.
//
// Linux counts a parent's memory in the peak of the child that it starts, so
// the benchmark, which is large, starts programs through this small one.
package main

import (
	"fmt"
	"os"
	"syscall"
	"time"
)

func main() {
	start := time.Now()
	files := []*os.File{nil, os.Stderr, os.Stderr}
	files[0], _ = os.Open(os.DevNull)
	process, err := os.StartProcess(os.Args[1], os.Args[1:], &os.ProcAttr{Files: files})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	state, err := process.Wait()
	if err != nil || !state.Success() {
		fmt.Fprintln(os.Stderr, state, err)
		os.Exit(1)
	}
	cpu := state.UserTime() + state.SystemTime()
	fmt.Println(cpu.Nanoseconds(), time.Since(start).Nanoseconds(), state.SysUsage().(*syscall.Rusage).Maxrss)
}

package containers

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// restartDelay is the pause before a container whose Pebble has ended starts anew.
const restartDelay = 2 * time.Second

// Main acts as a pod or a container, and exits, if the program was called by
// such a name. Otherwise it returns at once.
func Main() {
	if len(os.Args) < 2 || os.Args[0] != podName && os.Args[0] != containerName {
		return
	}
	var l layout
	err := json.Unmarshal([]byte(os.Args[1]), &l)
	switch {
	case err != nil:
	case os.Args[0] == podName:
		err = l.runPod()
	default:
		index, _ := strconv.Atoi(os.Args[2])
		err = l.runContainer(l.Containers[index])
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	os.Exit(0)
}

// startIsolated starts a pod, in which the present user is root.
func startIsolated(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID | syscall.CLONE_NEWUTS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}},
		Setsid:      true, // out of reach of a terminal's Ctrl-C
	}
	return cmd.Start()
}

func (l layout) runPod() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := raiseLoopback(); err != nil {
		return fmt.Errorf("cannot set up the pod's network: %w", err)
	}
	if err := unix.Sethostname([]byte(l.Name)); err != nil {
		return fmt.Errorf("cannot name the pod: %w", err)
	}
	listener, err := net.Listen("unix", l.relaySocket())
	if err != nil {
		return err
	}
	go relay(listener, l.dialInside)
	fmt.Println()
	for i := range l.Containers {
		go l.keepRunning(self, i)
	}
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

// keepRunning starts a container again whenever it ends, as a kubelet does.
func (l layout) keepRunning(self string, index int) {
	for name := l.Containers[index].Name; ; time.Sleep(restartDelay) {
		fmt.Println(name)
		cmd := &exec.Cmd{
			Path: self, Args: []string{containerName, os.Args[1], strconv.Itoa(index)}, Stdout: os.Stderr, Stderr: os.Stderr,
			SysProcAttr: &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNS | syscall.CLONE_NEWPID},
		}
		fmt.Fprintf(os.Stderr, "sandbox: container %s has ended: %v\n", name, cmd.Run())
	}
}

func raiseLoopback() error {
	fd, socketErr := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	request, err := unix.NewIfreq("lo")
	if err := errors.Join(socketErr, err); err != nil {
		return err
	}
	defer unix.Close(fd)
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, request)
}

// runContainer becomes Pebble, at the paths where Juju puts it.
func (l layout) runContainer(c container) error {
	if err := l.enterRoot(c); err != nil {
		return fmt.Errorf("cannot make the root of container %s: %w", c.Name, err)
	}
	return syscall.Exec(pebblePath, []string{pebblePath, "run", "--create-dirs", "--hold", "--verbose"}, []string{
		"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "HOME=/root", "HOSTNAME=" + l.Name,
		"JUJU_CONTAINER_NAME=" + c.Name, "PEBBLE_SOCKET=" + socketDir + "/pebble.socket",
	})
}

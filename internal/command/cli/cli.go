// Package cli is the lintel command line.
//
// A command that works on a sandbox is parsed twice. The caller's process parses it
// for help and mistakes, then sends it to the sandbox's server, which runs it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lintel/lintel/internal/standin/jujucli"
	"github.com/lintel/lintel/internal/standin/sandbox"
	"github.com/lintel/lintel/internal/standin/sandbox/daemon"
)

// invocation is one run of a command line.
type invocation struct {
	daemon.Request
	// sandbox is set in the server only.
	sandbox *sandbox.Sandbox
	// dirFlag is the value of --dir.
	dirFlag string
}

// exitCode ends a command that has already said what went wrong.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Main runs a command line, whose first element is the program's name, and returns the exit code.
func Main(argv []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	args := argv[1:]
	if filepath.Base(argv[0]) == "juju" {
		args = slices.Insert(args, 0, "juju")
	}
	// Without a working directory, absolute paths still work.
	workDir, _ := os.Getwd()
	in := invocation{Request: daemon.Request{
		Args: args, WorkDir: workDir, Path: os.Getenv("PATH"), Terminal: term.IsTerminal(int(os.Stdout.Fd())),
	}}
	return in.execute(ctx, os.Stdout, os.Stderr)
}

func (in *invocation) execute(ctx context.Context, stdout, stderr io.Writer) int {
	root := in.root(stdout, stderr)
	root.SetArgs(in.Args)
	err := root.ExecuteContext(ctx)
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, daemon.ErrReported) {
		fmt.Fprintln(stderr, "ERROR", err)
	}
	return 1
}

func (in *invocation) session() jujucli.Session {
	session := jujucli.Session{WorkDir: in.WorkDir, Terminal: in.Terminal}
	if in.sandbox != nil {
		session.Model, session.CharmDir = in.sandbox.Model, in.sandbox.CharmDir
	}
	return session
}

// inSandbox makes commands run in the server, and returns them.
func (in *invocation) inSandbox(cmds ...*cobra.Command) []*cobra.Command {
	for _, cmd := range cmds {
		if in.sandbox == nil {
			cmd.RunE = in.forward
		}
	}
	return cmds
}

func (in *invocation) forward(cmd *cobra.Command, _ []string) error {
	dir, err := daemon.Locate(in.dirFlag)
	if err != nil {
		return err
	}
	code, err := dir.Call(cmd.Context(), in.Request, cmd.OutOrStdout(), cmd.ErrOrStderr())
	if err == nil && code != 0 {
		return exitCode(code)
	}
	return err
}

package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

// cmdEventually reruns a program until it succeeds and its stdout matches, or with !,
// does not match. Named groups become variables, and the last stdout is kept.
func cmdEventually(ts *testscript.TestScript, neg bool, args []string) {
	if len(args) > 0 && args[0] == "!" {
		neg, args = !neg, args[1:]
	}
	usage(ts, len(args) >= 2, "eventually [!] REGEXP PROGRAM [ARG...]")
	re := compile(ts, args[0])
	program := lookPath(ts, args[1])
	var stdout string
	poll(ts, func() (err error) {
		cmd := storyOf(ts).command(program, args[2:]...)
		cmd.Dir = ts.MkAbs(".")
		for _, name := range []string{"KUBECONFIG", "KUBECACHEDIR", "PATH", "WORK"} {
			cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
		}
		if stdout, err = output(cmd); err != nil {
			return err
		}
		if re.MatchString(stdout) == neg {
			return fmt.Errorf("stdout is still:\n%s", stdout)
		}
		return nil
	})
	exportGroups(ts, re, stdout)
	fmt.Fprint(ts.Stdout(), stdout)
}

// lookPath finds a program on the story's PATH.
func lookPath(ts *testscript.TestScript, name string) string {
	if filepath.Base(name) != name {
		return ts.MkAbs(name)
	}
	for _, dir := range filepath.SplitList(ts.Getenv("PATH")) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	ts.Fatalf("cannot find the program %q on PATH", name)
	return ""
}

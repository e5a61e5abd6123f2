package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/lintel/lintel/internal/standin/programs"
)

// installCommands puts lintel, juju and kubectl in bin, and returns the path of lintel.
func installCommands(ctx context.Context, bin string, progress io.Writer) (string, error) {
	self := filepath.Join(bin, "lintel")
	if err := keepExecutable(self); err != nil {
		return "", fmt.Errorf("cannot copy lintel into the sandbox: %w", err)
	}
	kubectl, err := programs.Find(ctx, programs.Kubectl, progress)
	if err != nil {
		return "", err
	}
	if err := errors.Join(os.Symlink(self, filepath.Join(bin, "juju")), os.Symlink(kubectl, filepath.Join(bin, "kubectl"))); err != nil {
		return "", fmt.Errorf("cannot link the sandbox's commands: %w", err)
	}
	return self, nil
}

// keepExecutable gives the running program a path that outlasts a rebuild or go run.
func keepExecutable(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if os.Link(self, path) == nil {
		return nil
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	return os.WriteFile(path, program, 0o700)
}

// copyKubeconfig writes a kubeconfig like another, but with a default namespace.
func copyKubeconfig(from, to, namespace string) error {
	config, err := clientcmd.LoadFromFile(from)
	if err != nil {
		return err
	}
	config.Contexts[config.CurrentContext].Namespace = namespace
	return clientcmd.WriteToFile(*config, to)
}

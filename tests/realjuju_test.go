package tests

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/assert"
)

// addModel gives the story a new model on the current Juju controller, and a
// kubeconfig whose default namespace is that model's.
func (s *story) addModel() error {
	juju, err := exec.LookPath("juju")
	if err != nil {
		return fmt.Errorf("cannot run against a real Juju: %w; install juju and bootstrap a Kubernetes controller", err)
	}
	config, err := s.run("kubectl", "config", "view", "--minify", "--flatten", "--raw")
	if err != nil {
		return err
	}
	kubeconfig := filepath.Join(s.t.TempDir(), "kubeconfig")
	if err := os.WriteFile(kubeconfig, []byte(config), 0o600); err != nil {
		return err
	}

	model := "lintel-" + strings.ToLower(rand.Text()[:8])
	if _, err := s.run(juju, "add-model", "--no-switch", model); err != nil {
		return err
	}
	s.juju = juju
	s.vars = map[string]string{"MODEL": model, "JUJU_MODEL": model, "KUBECONFIG": kubeconfig}
	s.t.Cleanup(func() {
		s.judgeModel()
		_, err := s.run(juju, "destroy-model", "--no-prompt", "--destroy-storage", model)
		assert.NoError(s.t, err)
	})
	_, err = s.run("kubectl", "config", "set-context", "--current", "--namespace", model)
	return err
}

// judgeModel fails the story if the log shows a failed hook, and explains a failed story.
func (s *story) judgeModel() {
	log, err := s.run(s.juju, "debug-log", "--replay", "--no-tail", "--level", "ERROR")
	assert.NoError(s.t, err)
	assert.NotRegexp(s.t, `hook "[^"]+".* failed`, log)
	if s.t.Failed() {
		s.showModel()
	}
}

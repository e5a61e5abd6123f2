package tests

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestDemo runs the script behind make demo.
func TestDemo(t *testing.T) {
	t.Parallel()
	demo := exec.Command("../scripts/demo.sh")
	demo.Env = append(demo.Environ(), "PATH="+buildDir+":"+os.Getenv("PATH"))
	demo.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := output(demo)
	require.NoError(t, err, out)
	assert.Regexp(t, `(?s)waiting for LoadBalancer.*no address available; set gateway_service_type.*`+
		`gateway_service_type=NodePort.*serving 1 route at.*\nHostname: hello-`, out)
}

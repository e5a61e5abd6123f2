//go:build linux

package containers_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/canonical/pebble/client"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sandbox/containers"
	"github.com/lintel/lintel/internal/standin/sim"
)

func TestMain(m *testing.M) {
	containers.Main()
	m.Run()
}

const metadata = `{name: web, summary: s, description: d, resources: {image: {type: oci-image}}, storage: {data: {type: filesystem}},
  containers: {app: {resource: image, mounts: [{storage: data, location: /data}]}, side: {resource: image}}}`

// ground gives every pod one address, which no other process's tests use.
type ground struct{ sim.Substrate }

var address = fmt.Sprintf("127.%d.%d.%d", 192+os.Getpid()>>16, os.Getpid()>>8&255, os.Getpid()&255)

func (ground) CreateApplication(context.Context, string, bool) (string, error) { return address, nil }
func (ground) StopPod(context.Context, sim.PodSpec) error                      { return nil }
func (ground) StartPod(context.Context, sim.PodSpec) (sim.PodInfo, error) {
	return sim.PodInfo{Address: address}, nil
}

type world struct {
	*sim.Model
	t   *testing.T
	dir string
}

func deploy(t *testing.T) *world {
	t.Parallel()
	dir, err := os.MkdirTemp("", "pods")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "storage/data/0"), 0o700))
	pods := &containers.Substrate{Substrate: ground{}, CheckHooks: true, Dir: dir, LogDir: dir, UnitDir: func(sim.PodSpec) string { return dir }}
	pods.Model = sim.New(sim.Options{Concurrent: true, Substrate: pods})
	t.Cleanup(pods.Model.Close)
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: []byte(metadata)}, "manifest.yaml": {Data: []byte(`bases: [{name: ubuntu, channel: "24.04"}]`)},
	})
	require.NoError(t, err)
	charm := sim.Charm{Meta: meta, Func: func(*sim.Context) int { return 0 }}
	require.NoError(t, pods.Model.Deploy(t.Context(), charm, sim.DeployArgs{Resources: map[string]string{"image": "any"}}))
	w := &world{pods.Model, t, dir}
	w.awaitHook("app-pebble-ready", 1)
	w.awaitHook("side-pebble-ready", 1)
	return w
}

func (w *world) await(what string, done func() bool) {
	w.t.Helper()
	if !assert.Eventually(w.t, done, time.Minute, 50*time.Millisecond, what) {
		log, _ := os.ReadFile(filepath.Join(w.dir, "web-0.pebble.log"))
		w.t.Fatalf("%s\n%v", log, w.Log(0))
	}
}

func (w *world) awaitHook(name string, count int) {
	w.t.Helper()
	w.await(name, func() bool {
		return len(slices.DeleteFunc(w.History(0), func(run sim.Run) bool { return run.Name != name })) == count
	})
}

func (w *world) pebble(container string) *client.Client {
	pebble, err := client.New(&client.Config{Socket: filepath.Join(w.dir, "web-0", container, "pebble.socket"), DisableKeepAlive: true})
	require.NoError(w.t, err)
	return pebble
}

// sh returns what a script prints, whether or not it succeeds.
func (w *world) sh(container, script string) string {
	var out strings.Builder
	process, err := w.pebble(container).Exec(&client.ExecOptions{Command: []string{"sh", "-c", script}, Stdout: &out})
	require.NoError(w.t, err)
	_ = process.Wait()
	return out.String()
}

func (w *world) addLayer(text string) {
	require.NoError(w.t, w.pebble("app").AddLayer(&client.AddLayerOptions{Label: "test", LayerData: []byte(text)}))
}

func TestFilesStayInTheContainer(t *testing.T) {
	w := deploy(t)
	outside := filepath.Join(t.TempDir(), "file")
	assert.Equal(t, "0 web-0\n", w.sh("app", fmt.Sprintf("mkdir -p %s; echo $(id -u) $(uname -n) | tee /data/kept /etc/lost %s", filepath.Dir(outside), outside)))
	assert.NoFileExists(t, outside)
	assert.FileExists(t, filepath.Join(w.dir, "storage/data/0/kept"))
	assert.Equal(t, "read-only\n", w.sh("app", "test -w /usr || echo read-only"))
	assert.Empty(t, w.sh("side", "ls /etc/lost 2>/dev/null"))

	require.NoError(t, w.ReplacePod("web/0", false))
	w.awaitHook("app-pebble-ready", 2)
	assert.Equal(t, "/data/kept\n", w.sh("app", "ls /data/kept /etc/lost 2>/dev/null"))
}

func TestNoticesAndChecksRaiseHooks(t *testing.T) {
	w := deploy(t)
	for count := 1; count <= 2; count++ {
		w.sh("side", "/charm/bin/pebble notify example.com/done")
		w.awaitHook("side-pebble-custom-notice", count)
	}
	w.addLayer("checks: {up: {override: replace, period: 500ms, threshold: 1, exec: {command: test -e /healthy}}}")
	w.awaitHook("app-pebble-check-failed", 1)
	w.sh("app", "touch /healthy")
	w.await("recovery", func() bool {
		return slices.ContainsFunc(w.History(0), func(run sim.Run) bool { return run.Name == "app-pebble-check-recovered" })
	})
}

func TestContainerStartsAgain(t *testing.T) {
	w := deploy(t)
	w.addLayer("services: {fatal: {override: replace, command: sleep 1.5, on-success: shutdown}}")
	_, err := w.pebble("app").Start(&client.ServiceOptions{Names: []string{"fatal"}})
	require.NoError(t, err)
	w.awaitHook("app-pebble-ready", 2)
	w.awaitHook("side-pebble-ready", 1)
}

func TestWildcardListenerIsOnlyAtTheUnitsAddress(t *testing.T) {
	w := deploy(t)
	host, err := os.Readlink("/proc/self/ns/net")
	require.NoError(t, err)
	require.NotContains(t, w.sh("app", "readlink /proc/self/ns/net"), host)
	// This test holds the port on another address, so a wildcard bind on the host would fail.
	other, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer other.Close()
	port := fmt.Sprint(other.Addr().(*net.TCPAddr).Port)
	w.sh("app", "echo hello >/tmp/page")
	w.addLayer("services: {web: {override: replace, command: python3 -m http.server -d /tmp " + port + "}}")
	_, err = w.pebble("app").Start(&client.ServiceOptions{Names: []string{"web"}})
	require.NoError(t, err)

	direct := &http.Client{Transport: &http.Transport{}}
	w.await("an answer", func() bool {
		response, err := direct.Get("http://" + net.JoinHostPort(address, port) + "/page")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return string(body) == "hello\n"
	})
	assert.Equal(t, "200\n", w.sh("side", `python3 -c 'import urllib.request as r; print(r.urlopen("http://localhost:`+port+`").status)'`))

	w.Close()
	_, err = net.Dial("tcp", net.JoinHostPort(address, port))
	assert.Error(t, err)
	commands, err := filepath.Glob("/proc/*/cmdline")
	require.NoError(t, err)
	for _, path := range commands {
		command, _ := os.ReadFile(path)
		assert.NotContains(t, string(command), "http.server\x00-d\x00/tmp\x00"+port)
	}
}

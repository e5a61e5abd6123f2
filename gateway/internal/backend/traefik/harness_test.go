package traefik

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/internal/standin/cluster/process"
	"github.com/lintel/lintel/internal/standin/programs"
)

const (
	patience = 2 * time.Minute
	apiPort  = 15022
)

// newInput builds one as the charm does, from options and requests that must be valid.
func newInput(t testing.TB, options map[string]string, requests ...ingress.Request) backend.Input {
	t.Helper()
	return build(t, backendtest.Inputs(Backend{}.Describe().Capabilities, options, requests...))
}

// underAuth is [newInput] with a forward-auth service that goes by [backendtest.Decide], and sets kubeflow-userid.
func underAuth(t *testing.T, options map[string]string, requests ...ingress.Request) backend.Input {
	t.Helper()
	in := backendtest.Inputs(Backend{}.Describe().Capabilities, options, requests...)
	in.ForwardAuth = backendtest.ForwardAuth(fmt.Sprint("http://auth.iam.svc.cluster.local:", backendtest.Listen(t, backendtest.Decide)), "kubeflow-userid")
	return build(t, in)
}

// authBy returns the access behind a forward-auth service that sets these headers.
func authBy(t *testing.T, scheme string, port int, headers ...string) spec.Access {
	t.Helper()
	in := backendtest.Inputs(Backend{}.Describe().Capabilities, nil)
	in.ForwardAuth = backendtest.ForwardAuth(fmt.Sprintf("%s://auth.iam.svc.cluster.local:%d/check", scheme, port), headers...)
	return build(t, in).HTTPAccess()
}

func build(t testing.TB, in spec.Inputs) backend.Input {
	t.Helper()
	config, _, problems := spec.Build(in, spec.LastGood{})
	problems.Notes = nil
	require.Zero(t, problems)
	return backend.Input{Config: config, HTTPSPort: 443}
}

// runningProxy is the real Traefik, run with the rendered arguments on a loopback address of its own.
type runningProxy struct {
	ip, dir, log string
	process      *process.Process
	pid, loads   int
	logRead      int
}

// start runs Traefik with the input's listeners, and no configuration yet.
func start(t testing.TB, s backend.Input) *runningProxy {
	t.Helper()
	return startContainer(t, proxy(s.Config).Deployment.Spec.Template.Spec.Containers[0])
}

func startContainer(t testing.TB, container corev1.Container) *runningProxy {
	t.Helper()
	program, err := programs.Find(t.Context(), programs.Traefik, nil)
	require.NoError(t, err)
	p := &runningProxy{
		ip:  fmt.Sprintf("127.%d.%d.%d", 200+rand.IntN(50), rand.IntN(256), 1+rand.IntN(254)),
		dir: t.TempDir(), log: filepath.Join(t.TempDir(), "log"),
	}
	local := strings.NewReplacer(".address=:", ".address="+p.ip+":", configDir, p.dir, "duration=200ms", "duration=1ms")
	args := []string{"--log.format=json", "--api.insecure=true", "--entrypoints.traefik.address=" + p.address(apiPort)}
	for _, arg := range container.Args {
		args = append(args, local.Replace(arg))
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = t.TempDir()
	for _, variable := range container.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	p.process, err = process.Start(cmd, p.log)
	require.NoError(t, err)
	p.pid = cmd.Process.Pid
	t.Cleanup(func() { p.process.Stop(0) })
	return p
}

// serve starts Traefik on a input whose ports are those of the test's own servers.
func serve(t testing.TB, s backend.Input) *runningProxy {
	t.Helper()
	p := start(t, s)
	p.reload(t, s)
	return p
}

// reload returns once every entry point serves the Spec. They switch one by
// one, so that is certain only when a later load shows.
func (p *runningProxy) reload(t testing.TB, s backend.Input) {
	t.Helper()
	if len(s.Further) > 0 {
		p.write(t, sniFile, renderFurther(s.Further))
	}
	for range 2 {
		require.Empty(t, p.load(t, localised(t, s, 0)))
	}
}

func (p *runningProxy) address(port int) string { return net.JoinHostPort(p.ip, strconv.Itoa(port)) }

// localised renders the input with every host that Traefik would connect to
// replaced by loopback. Unless onlyPort is zero, it replaces every port too.
func localised(t testing.TB, s backend.Input, onlyPort int) file {
	t.Helper()
	return localisedText(t, render(s), onlyPort)
}

func localisedText(t testing.TB, text []byte, onlyPort int) file {
	t.Helper()
	var f file
	require.NoError(t, json.Unmarshal(text, &f))
	address := func(hostPort string) string {
		_, port, err := net.SplitHostPort(hostPort)
		require.NoError(t, err)
		if onlyPort != 0 {
			port = strconv.Itoa(onlyPort)
		}
		return "127.0.0.1:" + port
	}
	link := func(text string) string {
		u, err := url.Parse(text)
		require.NoError(t, err)
		require.NotContains(t, text, "{")
		u.Host = address(u.Host)
		return u.String()
	}
	for _, service := range f.HTTP.Services {
		for i, server := range service.LoadBalancer.Servers {
			service.LoadBalancer.Servers[i].URL = link(server.URL)
		}
		if check := service.LoadBalancer.HealthCheck; check != nil && check.Port != 0 && onlyPort != 0 {
			check.Port = onlyPort
		}
	}
	if auth := f.HTTP.Middlewares["auth"].ForwardAuth; auth != nil {
		auth.Address = link(auth.Address)
	}
	for _, section := range []*streamSection{f.TCP, f.UDP} {
		if section != nil {
			for _, service := range section.Services {
				service.LoadBalancer.Servers[0].Address = address(service.LoadBalancer.Servers[0].Address)
			}
		}
	}
	return f
}

// state is the part of Traefik's API that tells what it made of each router.
type state struct {
	Routers, TCPRouters, UDPRouters map[string]struct {
		Status string
		Error  []string
	}
}

// load hands Traefik a file, and returns every sign that it was not accepted whole.
func (p *runningProxy) load(t testing.TB, f file) (faults []string) {
	t.Helper()
	p.loads++
	marker := fmt.Sprintf("load-%d", p.loads)
	f.HTTP.Routers[marker] = router{EntryPoints: []string{"health"}, Rule: "Path(`/" + marker + "`)", Service: nowhere}
	p.write(t, configFile, f.encode())

	var live state
	for deadline := time.Now().Add(patience); live.Routers[marker+"@file"].Status == ""; time.Sleep(10 * time.Millisecond) {
		if faults = p.errors(t); len(faults) > 0 {
			return faults
		}
		require.True(t, time.Now().Before(deadline), "Traefik did not load the file")
		live = state{}
		if body, err := fetch("http://" + p.address(apiPort) + "/api/rawdata"); err == nil {
			require.NoError(t, json.Unmarshal([]byte(body), &live))
		}
	}
	for name := range f.HTTP.Routers {
		if r := live.Routers[name+"@file"]; r.Status != "enabled" {
			faults = append(faults, fmt.Sprint("router ", name, r))
		}
	}
	if f.TCP != nil {
		for name := range f.TCP.Routers {
			if r := live.TCPRouters[name+"@file"]; r.Status != "enabled" {
				faults = append(faults, fmt.Sprint("TCP router ", name, r))
			}
		}
	}
	if f.UDP != nil {
		for name := range f.UDP.Routers {
			if r := live.UDPRouters[name+"@file"]; r.Status != "enabled" {
				faults = append(faults, fmt.Sprint("UDP router ", name, r))
			}
		}
	}
	require.Eventually(t, p.ready, patience, 10*time.Millisecond)
	return append(faults, p.errors(t)...)
}

func (p *runningProxy) write(t testing.TB, name string, content []byte) {
	t.Helper()
	draft := filepath.Join(filepath.Dir(p.log), "draft")
	require.NoError(t, os.WriteFile(draft, content, 0o600))
	require.NoError(t, os.Rename(draft, filepath.Join(p.dir, name)))
}

func (p *runningProxy) ready() bool {
	_, err := fetch("http://" + p.address(spec.HealthPort) + spec.HealthPath)
	return err == nil
}

// errors returns the errors that Traefik has logged since the last call.
func (p *runningProxy) errors(t testing.TB) (lines []string) {
	t.Helper()
	log, err := os.ReadFile(p.log)
	require.NoError(t, err)
	select {
	case <-p.process.Done():
		require.FailNow(t, "Traefik has exited", "%s", log)
	default:
	}
	for line := range strings.Lines(string(log[p.logRead:])) {
		if !strings.HasSuffix(line, "\n") {
			break
		}
		if p.logRead += len(line); strings.Contains(line, `"level":"error"`) {
			lines = append(lines, line)
		}
	}
	return lines
}

var direct = &http.Client{Transport: &http.Transport{}, Timeout: patience}

func fetch(link string) (string, error) {
	response, err := direct.Get(link)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("cannot get %s: %s", link, response.Status)
	}
	return string(body), err
}

func (p *runningProxy) dial(t *testing.T, network string, port int) net.Conn {
	t.Helper()
	conn, err := net.Dial(network, p.address(port))
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(patience)))
	t.Cleanup(func() { conn.Close() })
	return conn
}

// get asks the HTTP port for a target, which is a path with or without a host before it.
func (p *runningProxy) get(t *testing.T, target string, headers ...string) backendtest.Answer {
	t.Helper()
	return backendtest.Exchange(t, p.dial(t, "tcp", spec.HTTPPodPort), target, headers...)
}

func (p *runningProxy) dialTLS(t *testing.T, config *tls.Config) *tls.Conn {
	t.Helper()
	return tls.Client(p.dial(t, "tcp", spec.HTTPSPodPort), config)
}

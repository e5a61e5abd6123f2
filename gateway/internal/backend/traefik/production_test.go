package traefik

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// twoUnits runs Traefik with a route /shop-cart to two units on these ports.
func twoUnits(t *testing.T, first, second int) *runningProxy {
	request := backendtest.TraefikV2("cart", first)
	request.Hosts = append(request.Hosts, "cart-1.cart-endpoints.shop.svc.cluster.local")
	in := newInput(t, nil, request)
	p := start(t, in)
	for range 2 {
		f := localised(t, in, 0)
		f.HTTP.Services[routeName(in.Routes[0])].LoadBalancer.Servers[1].URL = fmt.Sprint("http://127.0.0.1:", second)
		require.Empty(t, p.load(t, f))
	}
	return p
}

func (p *runningProxy) post(path string, body io.Reader) (string, error) {
	response, err := direct.Post("http://"+p.address(spec.HTTPPodPort)+path, "text/plain", body)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(answer)), err
}

func echoBody(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a short one shows in the answer
	_, _ = w.Write(body)
}

func TestAUnitThatRefusesConnectionsCostsNoRequest(t *testing.T) {
	t.Parallel()
	const refuses = 1
	p := twoUnits(t, backendtest.Listen(t, echoBody), refuses)
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			for range 25 {
				answer, err := p.post("/shop-cart", strings.NewReader("order"))
				assert.NoError(t, err)
				assert.Equal(t, "200 order", answer)
			}
		})
	}
	clients.Wait()
}

func TestNothingIsSentTwice(t *testing.T) {
	t.Parallel()
	var received atomic.Int32
	dies := func(http.ResponseWriter, *http.Request) {
		received.Add(1)
		panic(http.ErrAbortHandler)
	}
	p := twoUnits(t, backendtest.Listen(t, dies), backendtest.Listen(t, dies))
	answer, err := p.post("/shop-cart", strings.NewReader("order"))
	require.NoError(t, err)
	assert.Equal(t, "502 Bad Gateway", answer)
	assert.EqualValues(t, 1, received.Load())
}

func TestConnectionsAreKeptUntilTheReadyPodsChange(t *testing.T) {
	t.Parallel()
	port := backendtest.Listen(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RemoteAddr) })
	in := newInput(t, nil, backendtest.Kubeflow("web", port, "/", ""))
	p := serve(t, in)
	connection := func() string {
		from, err := fetch("http://" + p.address(spec.HTTPPodPort))
		require.NoError(t, err)
		return from
	}
	first := connection()
	p.reload(t, in)
	assert.Equal(t, first, connection(), "a reload alone keeps it")
	in.ReadyPods = "other"
	p.reload(t, in)
	assert.NotEqual(t, first, connection())
}

func TestReadTimeout(t *testing.T) {
	t.Parallel()
	const timeout = 3 * time.Second
	slowly := func(w io.Writer, flush func()) {
		_, _ = io.WriteString(w, "first ")
		flush()
		time.Sleep(timeout + time.Second)
		_, _ = io.WriteString(w, "last")
	}
	requests := []ingress.Request{
		backendtest.TraefikV2("upload", backendtest.Listen(t, echoBody)),
		backendtest.TraefikV2("socket", backendtest.Listen(t, upgrade)),
		backendtest.TraefikV2("events", backendtest.Listen(t, func(w http.ResponseWriter, _ *http.Request) { slowly(w, w.(http.Flusher).Flush) })),
	}
	p := serve(t, newInput(t, map[string]string{"read-timeout": timeout.String()}, requests...))

	for name, sent := range map[string]string{"a silent client": "", "one that never ends its headers": "GET / HTTP/1.1\r\n"} {
		t.Run(name+" is dropped", func(t *testing.T) {
			t.Parallel()
			conn := p.dial(t, "tcp", spec.HTTPPodPort)
			_, _ = io.WriteString(conn, sent)
			_, err := io.ReadAll(conn)
			assert.NotErrorIs(t, err, os.ErrDeadlineExceeded)
		})
	}
	t.Run("a long answer passes", func(t *testing.T) {
		t.Parallel()
		body, err := fetch("http://" + p.address(spec.HTTPPodPort) + "/shop-events")
		require.NoError(t, err)
		assert.Equal(t, "first last", body)
	})
	t.Run("a quiet WebSocket stays", func(t *testing.T) {
		t.Parallel()
		conn := p.dial(t, "tcp", spec.HTTPPodPort)
		require.Equal(t, "101", backendtest.Exchange(t, conn, "/shop-socket", "Connection: Upgrade", "Upgrade: websocket").Outcome())
		time.Sleep(timeout + time.Second)
		assert.True(t, echoes(conn))
	})
	for option, passes := range map[string]bool{"": true, "0": true, timeout.String(): false} {
		t.Run("an upload must end within read-timeout="+option, func(t *testing.T) {
			t.Parallel()
			proxy := serve(t, newInput(t, map[string]string{"read-timeout": option}, requests...))
			body, client := io.Pipe()
			go func() {
				slowly(client, func() {})
				client.Close()
			}()
			answer, _ := proxy.post("/shop-upload", body) // being cut may show as an error, or as a status
			assert.Equal(t, passes, answer == "200 first last", answer)
		})
	}
}

func TestAStoppingProxyFinishesItsRequests(t *testing.T) {
	t.Parallel()
	arrived, answered := make(chan struct{}), make(chan string)
	p := serve(t, newInput(t, nil, backendtest.TraefikV2("slow", backendtest.Listen(t, func(w http.ResponseWriter, _ *http.Request) {
		close(arrived)
		time.Sleep(15 * time.Second) // Traefik's own default would cut it after 13
		_, _ = io.WriteString(w, "done")
	}))))
	go func() {
		answer, err := p.post("/shop-slow", nil)
		answered <- fmt.Sprint(answer, " ", err)
	}()
	<-arrived
	go p.process.Stop(patience)
	assert.Equal(t, "200 done <nil>", <-answered)
}

func TestRequestsArriveAsTheyWereSent(t *testing.T) {
	t.Parallel()
	p := serve(t, newInput(t, nil, backendtest.Kubeflow("web", backendtest.Upstream(t, "web"), "/", "")))
	p.expect(t, map[string]string{
		"/?ids=a;b&n=1":                       "web /?ids=a%3Bb&n=1", // the nearest that Traefik allows, and the same once decoded
		"/a;v=1/b%2Fc%20d?z=1&a=%zz&a=+&flag": "web /a;v=1/b%2Fc%20d?z=1&a=%zz&a=+&flag",
	})
	seen := p.get(t, "shop.test:8000/", "X_Token: a", "Accept-Encoding: br").Seen
	assert.Equal(t, []string{"shop.test:8000", "a", "br"}, []string{seen.Host, seen.Header.Get("X_Token"), seen.Header.Get("Accept-Encoding")})
}

func TestAHealthCheckTakesARedirectForHealth(t *testing.T) {
	t.Parallel()
	var checks atomic.Int32
	request := backendtest.TraefikV2("cart", backendtest.Upstream(t, "cart"))
	request.HealthCheck = &ingress.HealthCheck{Path: "/up", Interval: time.Second, Timeout: patience}
	request.HealthCheck.Port = backendtest.Listen(t, func(w http.ResponseWriter, r *http.Request) {
		checks.Add(1)
		http.Redirect(w, r, "http://127.0.0.1:1/login", http.StatusFound)
	})
	p := serve(t, newInput(t, nil, request))
	checks.Store(0)
	require.Eventually(t, func() bool { return checks.Load() >= 2 }, patience, 50*time.Millisecond)
	assert.Equal(t, "cart /shop-cart", p.get(t, "/shop-cart").Outcome())
}

func TestAccessLog(t *testing.T) {
	t.Parallel()
	const text = `(?m)^127\S+ - - \[\d+/\w+/.+\] "GET /x HTTP/1.1" 200 \d+ "-" "-" \d+ "web-\w+@file" "http://127.0.0.1:\d+" \d+ms$`
	for format, want := range map[string]string{"text": text, "json": `"RequestHost":"shop.test".*"RouterName":"web-`, "off": ""} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			p := serve(t, newInput(t, map[string]string{"access-log": format}, backendtest.Kubeflow("web", backendtest.Upstream(t, "web"), "/", "")))
			conn := p.dial(t, "tcp", spec.HTTPPodPort)
			for _, target := range []string{"shop.test/x", "/y"} { // the first is logged before the second is read
				require.Equal(t, http.StatusOK, backendtest.Exchange(t, conn, target).Code)
			}
			log, err := os.ReadFile(p.log)
			require.NoError(t, err)
			assert.Regexp(t, want, string(log))
			assert.Equal(t, want != "", strings.Contains(string(log), "/x"))
		})
	}
}

func TestMemoryLimitIsBelowTheContainers(t *testing.T) {
	t.Parallel()
	limitWith := func(resources string) corev1.EnvVar {
		return memoryLimit(newInput(t, map[string]string{"resources": resources}).Resources)
	}
	assert.Equal(t, "800000000", limitWith("{limits: {memory: 1G}}").Value)
	for _, resources := range []string{"", "{limits: {cpu: 1}}"} {
		assert.Equal(t, "limits.memory", limitWith(resources).ValueFrom.ResourceFieldRef.Resource, resources)
	}
}

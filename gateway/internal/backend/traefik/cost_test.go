package traefik

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	connections          = 16
	requestsOfConnection = 250
)

// BenchmarkRequest reports Traefik's CPU for a request to the route that it tries last, against
// a bare Traefik with one route. In each round both get the same load, one after the other.
func BenchmarkRequest(b *testing.B) {
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok") }))
	defer upstream.Close()
	bare := startBare(b, upstream.URL)
	for _, tt := range []struct {
		name    string
		routes  int
		options map[string]string
	}{
		{"10", 10, nil},
		{"10-no-log", 10, map[string]string{"access-log": "off"}},
		{"1000", spec.MaxRoutes, nil},
		{"1000-hosts", spec.MaxRoutes, map[string]string{"routing-mode": "subdomain", "external-hostname": "example.com"}},
	} {
		b.Run(tt.name, func(b *testing.B) {
			var requests []ingress.Request
			for i := range tt.routes {
				requests = append(requests, backendtest.TraefikV2(fmt.Sprint("application-", i), upstream.Listener.Addr().(*net.TCPAddr).Port))
			}
			in := newInput(b, tt.options, requests...)
			last := slices.MinFunc(in.Routes, func(a, b spec.Route) int {
				return cmp.Or(cmp.Compare(a.Rank(), b.Rank()), cmp.Compare(len(a.Host), len(b.Host)), cmp.Compare(b.Host+b.Prefix, a.Host+a.Prefix))
			})
			ours, theirs := newLoad(serve(b, in), last), newLoad(bare, last)
			for b.Loop() {
				theirs.round(b)
				ours.round(b)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(ours.ticks)/float64(theirs.ticks), "cpu/bare")
			ours.report(b, "")
			theirs.report(b, "bare-")
		})
	}
}

// startBare runs a Traefik with its defaults, which has no access log and no metrics.
func startBare(b *testing.B, upstream string) *runningProxy {
	p := startContainer(b, corev1.Container{Args: []string{
		"--global.checknewversion=false", "--providers.file.directory=" + configDir, "--ping.entrypoint=health",
		fmt.Sprint("--entrypoints.health.address=:", spec.HealthPort), fmt.Sprint("--entrypoints.http.address=:", spec.HTTPPodPort),
	}})
	p.write(b, configFile, fmt.Appendf(nil,
		"http: {routers: {only: {entryPoints: [http], rule: 'PathPrefix(`/`)', service: only}}, services: {only: {loadBalancer: {servers: [{url: %q}]}}}}", upstream))
	require.Eventually(b, func() bool {
		_, err := fetch("http://" + p.address(spec.HTTPPodPort))
		return err == nil
	}, patience, 10*time.Millisecond)
	return p
}

// load sends one route's requests to a proxy over kept connections, and adds up what they cost.
type load struct {
	proxy     *runningProxy
	route     spec.Route
	client    *http.Client
	ticks     int
	wall      time.Duration
	latencies []time.Duration
}

func newLoad(p *runningProxy, r spec.Route) *load {
	return &load{proxy: p, route: r, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}}
}

func (l *load) round(b *testing.B) {
	latencies := make([]time.Duration, connections*requestsOfConnection)
	ticks, start := l.proxy.cpuTicks(b), time.Now()
	var clients errgroup.Group
	for share := range slices.Chunk(latencies, requestsOfConnection) {
		clients.Go(func() (err error) {
			for i := 0; i < len(share) && err == nil; i++ {
				share[i], err = l.request()
			}
			return err
		})
	}
	require.NoError(b, clients.Wait())
	l.wall += time.Since(start)
	l.ticks += l.proxy.cpuTicks(b) - ticks
	l.latencies = append(l.latencies, latencies...)
}

func (l *load) request() (time.Duration, error) {
	request, err := http.NewRequest(http.MethodGet, "http://"+l.proxy.address(spec.HTTPPodPort)+strings.TrimSuffix(l.route.Prefix, "/")+"/index.html", nil)
	if err != nil {
		return 0, err
	}
	request.Host = l.route.Host
	start := time.Now()
	response, err := l.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("cannot get %s: %s", request.URL, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return time.Since(start), err
}

func (l *load) report(b *testing.B, prefix string) {
	const tick = 10 * time.Millisecond
	slices.Sort(l.latencies)
	requests := float64(len(l.latencies))
	b.ReportMetric(float64((time.Duration(l.ticks)*tick).Microseconds())/requests, prefix+"cpu-µs")
	b.ReportMetric(requests/l.wall.Seconds(), prefix+"req/s")
	b.ReportMetric(l.latencies[len(l.latencies)*99/100].Seconds()*1000, prefix+"p99-ms")
}

// cpuTicks returns the user and system time of the process so far.
func (p *runningProxy) cpuTicks(b *testing.B) (ticks int) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.pid))
	require.NoError(b, err)
	for _, field := range strings.Fields(string(stat))[13:15] {
		n, err := strconv.Atoi(field)
		require.NoError(b, err)
		ticks += n
	}
	return ticks
}

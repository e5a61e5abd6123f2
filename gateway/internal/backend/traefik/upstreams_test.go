package traefik

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
	"github.com/lintel/lintel/gateway/internal/telemetry"
)

// upgrade switches protocols, and then echoes bytes.
func upgrade(w http.ResponseWriter, r *http.Request) {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer conn.Close()
	fmt.Fprintf(conn, "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: %s\r\n\r\n", r.Header.Get("Upgrade"))
	_, _ = io.Copy(conn, buffered)
}

func echoes(conn net.Conn) bool {
	reply := make([]byte, 4)
	_, _ = io.WriteString(conn, "ping") // a failure shows in the reply
	_, err := io.ReadFull(conn, reply)
	return err == nil && string(reply) == "ping"
}

func TestUpstreamProtocols(t *testing.T) {
	t.Parallel()
	pair := backendtest.NewPair(t)
	with := func(scheme string, r ingress.Request) ingress.Request {
		r.Scheme = scheme
		return r
	}
	s := newInput(t, nil,
		with("h2c", backendtest.TraefikV2("grpc", backendtest.Listen(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
			_, _ = io.WriteString(w, r.Proto+" "+r.Header.Get("Te"))
		}))),
		with("https", backendtest.TraefikV2("trusted", backendtest.ListenTLS(t, pair, backendtest.Echo("trusted")))),
		with("https", backendtest.TraefikV2("unknown", backendtest.ListenTLS(t, backendtest.NewPair(t), backendtest.Echo("unknown")))),
		backendtest.TraefikV2("socket", backendtest.Listen(t, upgrade)))
	s.CA = pair.Chain
	p := serve(t, s)

	t.Run("HTTP/2 passes end to end, with its trailers", func(t *testing.T) {
		transport := &http.Transport{Protocols: new(http.Protocols)}
		transport.Protocols.SetUnencryptedHTTP2(true)
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+p.address(spec.HTTPPodPort)+"/shop-grpc/Call", nil)
		require.NoError(t, err)
		request.Header.Set("Te", "trailers")
		response, err := transport.RoundTrip(request)
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Equal(t, "HTTP/2.0 trailers", string(body))
		assert.Equal(t, "0", response.Trailer.Get("Grpc-Status"))
	})
	t.Run("an HTTPS upstream is verified against the CA", func(t *testing.T) {
		p.expect(t, map[string]string{"/shop-trusted": "trusted /shop-trusted", "/shop-unknown": "500"})
		p.errors(t)
	})
	t.Run("a WebSocket passes, and outlives a reload", func(t *testing.T) {
		conn := p.dial(t, "tcp", spec.HTTPPodPort)
		require.Equal(t, "101", backendtest.Exchange(t, conn, "/shop-socket", "Connection: Upgrade", "Upgrade: websocket").Outcome())
		assert.True(t, echoes(conn))
		p.reload(t, s)
		assert.True(t, echoes(conn))
	})
}

func TestHealthCheck(t *testing.T) {
	t.Parallel()
	var sick atomic.Bool
	request := backendtest.TraefikV2("cart", backendtest.Upstream(t, "cart"))
	request.HealthCheck = &ingress.HealthCheck{
		Path: "/health?deep=1&x=y", Hostname: "cart.test", Interval: time.Second, Timeout: patience,
		Port: backendtest.Listen(t, func(w http.ResponseWriter, r *http.Request) {
			if sick.Load() || r.Host+r.RequestURI != "cart.test/health?deep=1&x=y" {
				w.WriteHeader(http.StatusInternalServerError)
			}
		}),
	}
	p := serve(t, newInput(t, nil, request))
	for _, want := range []bool{true, false} {
		sick.Store(want)
		require.Eventually(t, func() bool {
			_, err := fetch("http://" + p.address(spec.HTTPPodPort) + "/shop-cart")
			return (err != nil) == want
		}, patience, 50*time.Millisecond)
	}
}

func TestTelemetryUsesRealMetrics(t *testing.T) {
	t.Parallel()
	s := newInput(t, nil, backendtest.Kubeflow("web", backendtest.Upstream(t, "web"), "/", ""))
	p := serve(t, s)
	require.Equal(t, "web /", p.get(t, "/").Outcome())

	subjects := []telemetry.Subject{telemetry.Traefik}
	queries := string(telemetry.Dashboards(subjects)["traefik"])
	for _, alert := range telemetry.Alerts(subjects) {
		queries += alert.Expr
	}
	names := regexp.MustCompile(`traefik_\w+`).FindAllString(queries, -1)
	require.NotEmpty(t, names)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		metrics, err := fetch("http://" + p.address(spec.MetricsPort) + Backend{}.Describe().MetricsPath)
		require.NoError(t, err)
		for _, name := range names {
			assert.Regexp(t, `(?m)^`+name+`[{ ]`, metrics)
		}
		assert.Regexp(t, `traefik_service_request_duration_seconds_bucket\{code="200",.*protocol="http",service="web-\w+@file",le=`, metrics)
		assert.Regexp(t, `traefik_entrypoint_requests_total\{code="200",entrypoint="http"`, metrics)
	}, patience, 50*time.Millisecond)
}

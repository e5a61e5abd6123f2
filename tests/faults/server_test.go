package faults

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/sim"
)

func failure(code int) string {
	reason := map[int]string{409: "Conflict", 410: "Expired", 429: "TooManyRequests", 500: "InternalError"}[code]
	return fmt.Sprintf(`{"kind": "Status", "apiVersion": "v1", "status": "Failure", "message": "injected", "reason": %q, "code": %d}`, reason, code)
}

// refuse asks for a pause longer than any test, so a hook that slept would fail it.
func refuse(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(code)
		fmt.Fprint(w, failure(code))
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // only then is the client's leaving noticed
	<-r.Context().Done()
}

// on answers all reads, or all writes, with a handler.
func on(verbs string, handler http.HandlerFunc) fault {
	return fault{answer: func(_ *process, r *http.Request) http.HandlerFunc {
		if (r.Method == http.MethodGet) == (verbs == "reads") {
			return handler
		}
		return nil
	}}
}

// addRoute runs the one hook that follows a new route.
func (m *model) addRoute(n int) process {
	var routes []string
	for i := range n {
		routes = append(routes, fmt.Sprintf(", {prefix: /more%d, service: more, port: 82}", i))
	}
	m.configure("routes", strings.TrimSuffix(oneRoute, "]")+strings.Join(routes, "")+"]")
	run, _ := m.juju.Step()
	require.Equal(m.t, "config-changed", run.Name)
	return m.latest()
}

func TestServerRefuses(t *testing.T) {
	t.Parallel()
	for _, verbs := range []string{"reads", "writes"} {
		t.Run(verbs, func(t *testing.T) {
			t.Parallel()
			m := serving(t, "traefik")
			for i, code := range []int{http.StatusConflict, http.StatusTooManyRequests, http.StatusInternalServerError} {
				m.inject(on(verbs, refuse(code)))
				sent := m.addRoute(i + 1).requests
				assert.Regexp(t, "^waiting: cannot .*injected; retrying", m.status(), code)
				assert.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(sent))), sent, "a request was repeated after %d", code)
				m.inject(fault{})
				m.awaitServing(4 + i)
			}
		})
	}
}

func TestOneFailedReadChangesNothing(t *testing.T) {
	t.Parallel()
	for _, backend := range []string{"traefik", "istio"} {
		t.Run(backend, func(t *testing.T) {
			t.Parallel()
			m := serving(t, backend)
			if backend == "istio" {
				m.relate(sim.ScriptedArgs{Name: "kserve", Requires: map[string]string{"gateway-info": "istio-gateway-info"}}, nil)
				m.awaitServing(3)
			}
			reads := m.fire("update-status").requests
			require.NotEmpty(t, reads)
			for _, read := range reads {
				m.inject(fault{answer: func(p *process, r *http.Request) http.HandlerFunc {
					if p != nil && r.Method+" "+r.URL.String() == read {
						return refuse(http.StatusInternalServerError)
					}
					return nil
				}})
				assert.Equal(t, []string{"status-set"}, slices.Compact(m.fire("update-status").writes), read)
			}
			m.inject(fault{})
			m.fire("update-status")
			m.awaitServing(3)
		})
	}
}

func TestServerHangs(t *testing.T) {
	t.Parallel()
	for _, verbs := range []string{"reads", "writes"} {
		t.Run(verbs, func(t *testing.T) {
			t.Parallel()
			m := serving(t, "traefik")
			hung := 0
			m.inject(fault{answer: func(p *process, r *http.Request) http.HandlerFunc {
				if p == nil || hung == 0 && on(verbs, hang).answer(p, r) == nil {
					return nil
				}
				hung++
				return hang
			}})
			m.addRoute(1)
			m.inject(fault{})
			assert.Equal(t, 1, hung, "each request that hangs costs the hook a whole timeout")
			assert.Equal(t, "waiting: cannot reach the Kubernetes API server; retrying", m.status())
			m.awaitServing(4)
		})
	}
}

// The story trust-and-outage restarts the real server. Here the address changes while it is out of reach.
func TestServerRestarts(t *testing.T) {
	t.Parallel()
	m := serving(t, "traefik")
	m.inject(fault{answer: func(*process, *http.Request) http.HandlerFunc { return hangUp }})
	m.proxy.CloseClientConnections()
	m.cluster.Balancer = "192.0.2.2"
	m.await("waiting status", func() bool { return m.status() == "waiting: cannot reach the Kubernetes API server; retrying" })
	m.inject(fault{})
	m.awaitServing(3)
}

package soak

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/lintel/lintel/tests/internal/rig"
)

// front stands between everyone and the API server. As no controller runs, it
// sees every write, and so can repeat the server's answer to a read until the
// next write to that resource. That makes a soak several times cheaper.
type front struct {
	server  http.Handler
	current atomic.Pointer[outage]

	mu      sync.Mutex
	answers map[string]map[string]*httptest.ResponseRecorder // by resource and request
	writes  []string
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	resource, key := resourceOf(r.URL.Path), r.URL.String()+r.Header.Get("Accept")+r.Header.Get("Accept-Encoding")
	if r.Method != http.MethodGet {
		delete(f.answers, resource)
		f.writes = append(f.writes, r.Method+" "+path.Join(resource, path.Base(r.URL.Path)))
		f.server.ServeHTTP(w, r)
		return
	}
	answer := f.answers[resource][key]
	if answer == nil {
		answer = httptest.NewRecorder()
		f.server.ServeHTTP(answer, r)
	}
	if answer.Code == http.StatusOK {
		if f.answers[resource] == nil {
			f.answers[resource] = map[string]*httptest.ResponseRecorder{}
		}
		f.answers[resource][key] = answer
	}
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = w.Write(answer.Body.Bytes())
}

// outage is what keeps the charm, and nobody else, from using an API server.
type outage struct {
	down    bool
	refused string // the resource that cannot be written
}

var noOutage outage

const recordName = rig.App + "-record"

// forCharm is the front as the charm finds it.
func (f *front) forCharm(w http.ResponseWriter, r *http.Request) {
	// Without its record the charm would forget last good values, and the oracle could not tell which.
	write := r.Method != http.MethodGet && !strings.HasSuffix(r.URL.Path, "/"+recordName)
	switch o := f.outage(); {
	case o.down:
		panic(http.ErrAbortHandler)
	case write && o.refused == resourceOf(r.URL.Path):
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusForbidden)
		_, _ = io.WriteString(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Forbidden", "code": 403,
"message": "admission webhook \"frozen\" denied the request"}`)
	default:
		f.ServeHTTP(w, r)
	}
}

func (f *front) outage() outage {
	if o := f.current.Load(); o != nil {
		return *o
	}
	return noOutage
}

// written returns every write so far.
func (f *front) written() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.writes
}

// resourceOf returns "pods" for /api/v1/pods, /api/v1/namespaces/a/pods/b/status and the like.
func resourceOf(path string) string {
	parts := strings.Split(path, "/")[3:]
	if strings.HasPrefix(path, "/apis/") {
		parts = parts[1:]
	}
	if len(parts) > 2 && parts[0] == "namespaces" {
		return parts[2]
	}
	return parts[0]
}

package soak

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// front stands between everyone and the API server. As no controller runs, it
// sees every write, and so can repeat the server's answer to a read until the
// next write to that resource. That makes a soak several times cheaper.
type front struct {
	server http.Handler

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
		f.writes = append(f.writes, r.Method+" "+r.URL.Path)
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

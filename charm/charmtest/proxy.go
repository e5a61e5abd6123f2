package charmtest

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

const lostResponse = " (done, but the answer is lost)"

// apiProxy stands between the charms and the API server, to see their requests and fail some.
type apiProxy struct {
	api       *apiServer
	forward   *httputil.ReverseProxy
	server    *http.Server
	faults    *injector
	namespace string
	// The kubeconfigs of hooks and of [charm.Cluster.Wait].
	forHooks, forWatchers string

	mu       sync.Mutex
	objects  map[string]bool // the path of each object written, and whether a charm created it
	watching chan struct{}   // receives for each watch that is opened
}

func startProxy(ctx context.Context, kubeconfig, dir string, faults *injector) (*apiProxy, error) {
	api, err := readKubeconfig(kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("cannot use kubeconfig %s: %w", kubeconfig, err)
	}
	p := &apiProxy{
		api: api, faults: faults, objects: map[string]bool{}, namespace: "charmtest-" + strings.ToLower(rand.Text()[:8]),
		forHooks: filepath.Join(dir, "hooks.kubeconfig"), forWatchers: filepath.Join(dir, "watchers.kubeconfig"),
	}
	p.forward = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(api.url) },
		Transport: api, ErrorLog: log.New(io.Discard, "", 0),
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// The paths cannot be guessed, which keeps the machine's other users from the credentials.
	hooks, watchers, base := "/"+rand.Text(), "/"+rand.Text(), "http://"+listener.Addr().String()
	mux := http.NewServeMux()
	mux.Handle(hooks+"/", http.StripPrefix(hooks, http.HandlerFunc(p.serveHook)))
	mux.Handle(watchers+"/", http.StripPrefix(watchers, http.HandlerFunc(p.serveWatcher)))
	p.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = p.server.Serve(listener) }()

	err = errors.Join(writeKubeconfig(p.forHooks, base+hooks), writeKubeconfig(p.forWatchers, base+watchers))
	if err == nil {
		_, err = p.request(ctx, http.MethodPost, "/api/v1/namespaces", fmt.Sprintf(`{"metadata":{"name":%q}}`, p.namespace))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot make a namespace with kubeconfig %s: %w", kubeconfig, err), p.server.Close())
	}
	return p, nil
}

func (p *apiProxy) close(ctx context.Context) {
	_ = p.server.Close()
	for path, created := range p.written() {
		if created {
			_, _ = p.request(ctx, http.MethodDelete, path, "")
		}
	}
	_, _ = p.request(ctx, http.MethodDelete, "/api/v1/namespaces/"+p.namespace, "")
	p.api.transport.CloseIdleConnections()
}

func (p *apiProxy) serveHook(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	what := r.Method + " " + r.URL.Path
	if selector := query.Get("fieldSelector") + query.Get("labelSelector"); selector != "" {
		what += "?" + selector
	}
	what = strings.ReplaceAll(what, p.namespace, "MODEL")
	write := r.Method != http.MethodGet && !query.Has("dryRun")
	if p.faults.shouldFail(what, write) {
		sendInjectedError(w)
		return
	}
	if !write {
		p.forward.ServeHTTP(w, r)
		return
	}
	answer := p.fetch(w, r)
	p.noteWrite(r, answer)
	if p.faults.shouldFail(what+lostResponse, true) {
		sendInjectedError(w)
		return
	}
	answer.send(w)
}

func (p *apiProxy) fetch(w http.ResponseWriter, r *http.Request) *recorder {
	answer := &recorder{header: w.Header()}
	r.Header.Del("Accept-Encoding")
	p.forward.ServeHTTP(answer, r)
	return answer
}

func sendInjectedError(w http.ResponseWriter) {
	clear(w.Header())
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusInternalServerError)
	_, _ = io.WriteString(w, `{"kind":"Status","apiVersion":"v1","status":"Failure","reason":"InternalError","code":500,"message":"injected failure"}`)
}

func (p *apiProxy) noteWrite(r *http.Request, answer *recorder) {
	var object struct{ Metadata struct{ Name string } }
	if answer.code >= 300 || json.Unmarshal(answer.Bytes(), &object) != nil || object.Metadata.Name == "" {
		return
	}
	path := r.URL.Path
	if r.Method == http.MethodPost {
		path += "/" + object.Metadata.Name
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.objects[path] = p.objects[path] || answer.code == http.StatusCreated
}

// serveWatcher passes lists on, and holds watches open without an event.
func (p *apiProxy) serveWatcher(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Get("watch") != "true" {
		// Buffer the response, because client-go logs an error if it is cancelled while
		// reading one.
		p.fetch(w, r).send(w)
		return
	}
	p.mu.Lock()
	watching := p.watching
	p.mu.Unlock()
	select {
	case watching <- struct{}{}:
		<-r.Context().Done()
	case <-r.Context().Done():
	}
}

// request returns the body of the answer, or nil for an object that does not exist.
func (p *apiProxy) request(ctx context.Context, method, path, body string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	r, err := http.NewRequestWithContext(ctx, method, p.api.url.JoinPath(path).String(), strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/json")
	answer, err := (&http.Client{Transport: p.api}).Do(r)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	switch {
	case answer.StatusCode == http.StatusNotFound && method != http.MethodPost:
		return nil, nil
	case answer.StatusCode >= 300:
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, answer.Status, text)
	}
	return text, err
}

// recorder buffers a response.
type recorder struct {
	bytes.Buffer
	header http.Header
	code   int
}

func (r *recorder) Header() http.Header  { return r.header }
func (r *recorder) WriteHeader(code int) { r.code = code }

func (r *recorder) send(w http.ResponseWriter) {
	w.Header().Set("Content-Length", strconv.Itoa(r.Len()))
	w.WriteHeader(r.code)
	_, _ = r.WriteTo(w)
}

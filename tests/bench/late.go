package main

import (
	"context"
	"net/http"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/lintel/lintel/tests/internal/rig"
)

// late is a settled hook for which each answer of the API server comes a second late.
type late struct {
	setup
	wall time.Duration
	// rounds counts the requests that were sent while no other was waiting.
	requests, rounds int
}

func (all *results) measureLate(ctx context.Context, g *gateway) error {
	forward, err := rig.Forward(g.cluster.Config)
	if err != nil {
		return err
	}
	var waiting, requests, rounds atomic.Int32
	direct := g.kubeconfig
	g.kubeconfig = filepath.Join(g.dir, "late.kubeconfig")
	defer func() { g.kubeconfig = direct }()
	server, err := rig.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); waiting.Add(1) == 1 {
			rounds.Add(1)
		}
		time.Sleep(time.Second)
		waiting.Add(-1)
		forward.ServeHTTP(w, r)
	}), g.kubeconfig)
	if err != nil {
		return err
	}
	defer server.Close()
	s, err := g.hook(ctx)
	all.late = append(all.late, late{g.setup, s.wall, int(requests.Load()), int(rounds.Load())})
	return err
}

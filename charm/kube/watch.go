package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/connrotation"

	"github.com/lintel/lintel/hooks"
)

const (
	// watchLifetime limits a watch, in case its connection has dropped without an error.
	watchLifetime = 5 * time.Minute
	// maxPollInterval is the longest time between lists when watching fails. Without juju
	// trust, a charm may list Pods and Services but not watch them.
	maxPollInterval = 30 * time.Second
)

// Wait implements [charm.Cluster].
func (*Client) Wait(ctx context.Context, env hooks.Env, seen []byte) error {
	var views []view
	if err := json.Unmarshal(seen, &views); err != nil {
		return fmt.Errorf("cannot read what to watch: %w", err)
	}
	// Close every connection on return. Closing only idle ones would miss those that a
	// cancelled request is still using.
	dialer := connrotation.NewDialer((&net.Dialer{Timeout: requestTimeout}).DialContext)
	defer dialer.CloseAll()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	changed := make(chan struct{}, 1)
	for _, v := range views {
		dial := func() (*rest.Config, error) { return ownClusterConfig(env.Get) }
		if v.Credentials != nil {
			dial = v.Credentials.config
		}
		config, err := dial()
		if err != nil {
			return err
		}
		config.UserAgent, config.Dial = "lintel-watcher", dialer.DialContext
		api, err := newAPI(config)
		if err != nil {
			return err
		}
		cluster := &watchConnection{api: api}
		for _, s := range v.Queries {
			go func() {
				if s.await(ctx, cluster) {
					select {
					case changed <- struct{}{}:
					default:
					}
				}
			}()
		}
	}
	// The watcher is idle most of the time, so release the memory that the first lists used.
	defer time.AfterFunc(time.Second, debug.FreeOSMemory).Stop()
	select {
	case <-changed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// watchConnection is the connection to one cluster, which its watches share.
type watchConnection struct {
	api   *rest.RESTClient
	first sync.Once
}

// fetch makes the first request finish before the others start, so that they reuse its
// connection.
func (w *watchConnection) fetch(ctx context.Context, q Query, into *listing) (err error) {
	c, sent := &Client{api: w.api}, false
	if w.first.Do(func() { sent, err = true, c.fetch(ctx, q, into) }); sent {
		return err
	}
	return c.fetch(ctx, q, into)
}

// await returns true once the query's result differs from the digest, or the list has failed
// twice in a row, so that the charm can report that. Every round starts with a new list, so an
// expired or broken watch misses nothing.
func (s watchedQuery) await(ctx context.Context, cluster *watchConnection) bool {
	for failures, pause := 0, time.Duration(0); ; {
		started := time.Now()
		var found listing
		if err := cluster.fetch(ctx, s.Query, &found); err == nil {
			failures = 0
			all, version := fingerprintAll(s.Query, &found), found.version
			found = listing{} // the objects are not needed while waiting
			if all.digest() != s.Digest || s.watch(ctx, cluster.api, version, all) == nil {
				return true
			}
		} else if failures++; failures == 2 {
			return ctx.Err() == nil
		}
		if failures > 0 || time.Since(started) > maxPollInterval {
			pause = 0
		}
		pause = min(max(2*pause, time.Second), maxPollInterval)
		select {
		case <-ctx.Done():
			return false
		case <-time.After(time.Until(started.Add(pause))):
		}
	}
}

// watch returns nil at the first event that changes the digest.
func (s watchedQuery) watch(ctx context.Context, api *rest.RESTClient, version string, all fingerprints) error {
	ctx, cancel := context.WithTimeout(ctx, watchLifetime+requestTimeout)
	defer cancel()
	stream, err := s.Query.request(api).MaxRetries(0).Param("watch", "true").Param("resourceVersion", version).
		Param("timeoutSeconds", strconv.Itoa(int(watchLifetime.Seconds()))).Stream(ctx)
	if err != nil {
		return err
	}
	defer stream.Close()
	for decoder := json.NewDecoder(stream); all.digest() == s.Digest; {
		var event struct {
			Type   string
			Object parts
		}
		if err := decoder.Decode(&event); err != nil {
			return err
		}
		object, err := event.Object.stored()
		switch {
		case err != nil:
			return err
		case event.Type == "ERROR":
			return errors.New("the watch has expired")
		case event.Type == "DELETED":
			delete(all, object.key())
		default:
			all[object.key()] = fingerprint(s.Query, object)
		}
	}
	return nil
}

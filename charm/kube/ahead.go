package kube

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"
)

// ReadAhead makes several reads at the same time, so that a distant API server delays a
// hook once for them all. It calls read with a client that finds nothing and cannot write,
// and then sends each request that read has asked for.
//
// Later reads of the same things get those answers, or their errors. What is not read again is not watched.
func (c *Client) ReadAhead(ctx context.Context, read func(*Client)) {
	collector := &Client{app: c.app, namespace: c.namespace, now: c.now, collected: map[Query]*listing{}}
	read(collector)
	wanted := collector.collected
	maps.DeleteFunc(wanted, func(q Query, _ *listing) bool {
		all := q.widened()
		isPartOfAnother := q != all && (wanted[all] != nil || c.listings[all] != nil)
		return c.listings[q] != nil || isPartOfAnother
	})
	if c.collected != nil {
		maps.Copy(c.collected, wanted)
		return
	}
	if len(wanted) == 0 || c.listings == nil || c.connect() != nil {
		return
	}

	// A read that hangs must leave time for the writes that do not depend on it.
	if deadline, limited := ctx.Deadline(); limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	var requests sync.WaitGroup
	for q, found := range wanted {
		own := *c // for the same reason, it marks the server unreachable only once its answer is asked for
		requests.Go(func() { found.err, found.unused = own.fetch(ctx, q, found), true })
	}
	requests.Wait()
	for q, found := range wanted {
		if cancelled := found.err != nil && ctx.Err() != nil; !cancelled {
			c.listings[q] = found
		}
	}
}

// forgetRefusals drops those that have been read ahead, as a write may have added the kind or the right.
func (c *Client) forgetRefusals() {
	maps.DeleteFunc(c.listings, func(_ Query, found *listing) bool {
		return found.unused && found.err != nil && !errors.Is(found.err, errUnreachable)
	})
}

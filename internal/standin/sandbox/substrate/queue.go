package substrate

import (
	"context"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/klog/v2"
)

const retryInterval = 500 * time.Millisecond

// queue makes changes in order, and repeats each until it succeeds or never can.
type queue struct {
	ctx context.Context

	mu   sync.Mutex
	last chan struct{} // closed when the latest change is done
}

func newQueue(ctx context.Context) *queue {
	q := &queue{ctx: ctx, last: make(chan struct{})}
	close(q.last)
	return q
}

// add makes a change after those before it, and no sooner than delay from now.
func (q *queue) add(delay time.Duration, change func(context.Context) error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	previous, done := q.last, make(chan struct{})
	q.last = done
	go func() {
		defer close(done)
		time.Sleep(delay)
		<-previous
		for q.ctx.Err() == nil {
			ctx, cancel := context.WithTimeout(q.ctx, callTimeout)
			err := change(ctx)
			cancel()
			if err == nil || apierrors.IsNotFound(err) {
				return
			}
			klog.ErrorS(err, "cannot change the cluster")
			if apierrors.IsInvalid(err) {
				return
			}
			time.Sleep(retryInterval)
		}
	}()
}

// flush waits for the changes added so far.
func (q *queue) flush(ctx context.Context) error {
	q.mu.Lock()
	last := q.last
	q.mu.Unlock()
	select {
	case <-last:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

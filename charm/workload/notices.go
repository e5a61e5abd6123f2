package workload

import (
	"context"
	"fmt"
	"time"

	"github.com/canonical/pebble/client"

	"github.com/lintel/lintel/charm"
)

// Notice is what a workload has said under one key with pebble notify.
type Notice struct {
	// Data came with the latest occurrence.
	Data map[string]string
	// Count is the number of occurrences since the container started.
	Count int
	// Time is that of the latest occurrence.
	Time time.Time
}

// Notices returns a container's custom notices by key. Each occurrence causes a
// reconcile, but reading consumes nothing: to act once for each, keep the Time
// last handled with [charm.Unit.SetState]. Pebble forgets a notice after a week.
// While it does not answer, the error makes the step wait and try again.
func Notices(ctx context.Context, u *charm.Unit, container string) (map[string]Notice, error) {
	pebble, err := Client(ctx, u, container)
	if err != nil {
		return nil, err
	}
	options := &client.NoticesOptions{Types: []client.NoticeType{client.CustomNotice}, Users: client.NoticesUsersAll}
	all, err := pebble.Notices(options)
	if err != nil && !isKind(err, kindUnreachable) {
		options.Users = "" // only Pebble's administrator may see those of other users
		all, err = pebble.Notices(options)
	}
	if err != nil {
		return nil, withStatus(container, fmt.Errorf("cannot read the notices of container %s: %w", container, err))
	}
	notices := map[string]Notice{}
	for _, n := range all { // oldest first, and a key recurs for each user
		notices[n.Key] = Notice{Data: n.LastData, Count: notices[n.Key].Count + n.Occurrences, Time: n.LastOccurred}
	}
	return notices, nil
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// row is the outcome for one backend and one number of relations.
type row struct {
	backend                       string
	relations                     int
	floor, settled, added, forked sample
	wake                          time.Duration
	watcherKiB                    int
}

// median returns the middle of each figure, with the counts of the first sample.
func median(samples []sample) sample {
	s := samples[0]
	s.cpu = middle(samples, func(s sample) time.Duration { return s.cpu })
	s.wall = middle(samples, func(s sample) time.Duration { return s.wall })
	s.peakKiB = middle(samples, func(s sample) int { return s.peakKiB })
	return s
}

func middle[T cmp.Ordered](samples []sample, figure func(sample) T) T {
	values := make([]T, len(samples))
	for i, s := range samples {
		values[i] = figure(s)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// measure takes turns between the floor and the charm, so that both meet the same load.
func (r *rig) measure(ctx context.Context, relations, repeats int) (out row, err error) {
	out = row{backend: r.backend, relations: relations}
	if err := errors.Join(r.relate(relations), r.settle(ctx)); err != nil {
		return out, err
	}
	var floor, settled, added []sample
	take := func(into *[]sample, run func(context.Context) (sample, error)) {
		var s sample
		switch {
		case err != nil:
		case len(*into) == 0:
			s, err = r.counted(ctx, run)
		default:
			s, err = run(ctx)
		}
		*into = append(*into, s)
	}
	for range repeats {
		take(&floor, r.floor)
		take(&settled, r.hook)
	}
	// The last route is the one added, as 1,000 is the limit.
	for range (repeats + 2) / 3 {
		if err = errors.Join(err, r.unrelate(), r.settle(ctx), r.relate(relations)); err != nil {
			return out, err
		}
		take(&added, r.hook)
	}
	out.floor, out.settled, out.added = median(floor), median(settled), median(added)
	return out, errors.Join(err, r.settle(ctx))
}

func (r *rig) measureForked(ctx context.Context) (sample, error) {
	r.forks = true
	defer func() { r.forks = false }()
	return r.hook(ctx)
}

// measureWatcher times an address change until juju-exec is called, and reads the watcher's memory once it is idle again.
func (r *rig) measureWatcher(ctx context.Context) (wake time.Duration, kiB int, err error) {
	woken := filepath.Join(r.dir, "woken")
	time.Sleep(time.Second) // for it to start watching
	_ = os.Remove(woken)
	start := time.Now()
	if err := r.setAddress(ctx, fmt.Sprintf("192.0.2.%d", 100+len(fmt.Sprint(r.relations)))); err != nil {
		return 0, 0, err
	}
	var pid []byte
	for ; len(pid) == 0; time.Sleep(time.Millisecond) {
		if pid, _ = os.ReadFile(woken); time.Since(start) > time.Minute {
			return 0, 0, errors.New("cannot measure waking: the watcher never called juju-exec")
		}
	}
	wake = time.Since(start)
	if err := r.settle(ctx); err != nil {
		return 0, 0, err
	}
	time.Sleep(2 * time.Second)
	text, err := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/status")
	if err == nil {
		_, rest, _ := strings.Cut(string(text), "VmRSS:")
		_, err = fmt.Sscan(rest, &kiB)
	}
	return wake, kiB, err
}

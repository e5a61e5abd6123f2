package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
)

// results holds the rows of each table.
type results struct {
	hooks, secured []row
	extras         []extras
	late           []late
	nodes          []nodesRow
}

// row is the outcome for one backend and one number of relations.
type row struct {
	backend               string
	relations             int
	floor, settled, added sample
}

// extras holds what is measured once for each backend, with few relations.
type extras struct {
	row
	forked     sample
	wake       time.Duration
	watcherKiB int
}

func (all *results) measureHooks(ctx context.Context, g *gateway, repeats int) (err error) {
	e := extras{}
	if e.row, err = g.measure(ctx, 10, repeats); err != nil {
		return err
	}
	if e.wake, e.watcherKiB, err = g.measureWatcher(ctx); err != nil {
		return err
	}
	if e.forked, err = g.measureForked(ctx); err != nil {
		return err
	}
	all.hooks, all.extras = append(all.hooks, e.row), append(all.extras, e)
	if err := all.measureLate(ctx, g); err != nil {
		return err
	}
	for _, relations := range []int{100, 1000} {
		r, err := g.measure(ctx, relations, repeats)
		if err != nil {
			return err
		}
		all.hooks = append(all.hooks, r)
	}
	return nil
}

func (all *results) measureSecured(ctx context.Context, g *gateway, repeats int) error {
	if err := cmp.Or(g.relate(10), g.settle(ctx), all.measureLate(ctx, g)); err != nil {
		return err
	}
	r, err := g.measure(ctx, 1000, (repeats+2)/3)
	all.secured = append(all.secured, r)
	return err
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

// take adds a run to the samples. Only the first has its requests counted.
func (g *gateway) take(ctx context.Context, samples *[]sample, run func(context.Context) (sample, error)) (err error) {
	var s sample
	if len(*samples) == 0 {
		s, err = g.counted(ctx, run)
	} else {
		s, err = run(ctx)
	}
	*samples = append(*samples, s)
	return err
}

// measureSettled takes turns between the floor and the charm, so that both meet the same load.
func (g *gateway) measureSettled(ctx context.Context, relations, repeats int) (row, error) {
	if err := cmp.Or(g.relate(relations), g.settle(ctx)); err != nil {
		return row{}, err
	}
	var floor, settled []sample
	for range repeats {
		if err := errors.Join(g.take(ctx, &floor, g.floor), g.take(ctx, &settled, g.hook)); err != nil {
			return row{}, err
		}
	}
	return row{backend: g.backend, relations: relations, floor: median(floor), settled: median(settled)}, nil
}

// measure also times the hook that adds the last route, as 1,000 is the limit.
func (g *gateway) measure(ctx context.Context, relations, repeats int) (row, error) {
	r, err := g.measureSettled(ctx, relations, repeats)
	if err != nil {
		return r, err
	}
	var added []sample
	for range (repeats + 6) / 7 {
		if err := cmp.Or(g.unrelate(), g.settle(ctx), g.relate(relations), g.take(ctx, &added, g.hook)); err != nil {
			return r, err
		}
	}
	r.added = median(added)
	return r, g.settle(ctx)
}

func (g *gateway) measureForked(ctx context.Context) (sample, error) {
	g.forks = true
	defer func() { g.forks = false }()
	return g.hook(ctx)
}

package charm_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm"
)

func TestOutputReachesLaterStepsOnlyIfItsStepEndsWell(t *testing.T) {
	var (
		out           charm.Output[int]
		end           = func() error { return nil }
		before, after string
	)
	read := func(into *string) func(context.Context, *charm.Unit) error {
		return func(_ context.Context, u *charm.Unit) error {
			value, ok := out.Get(u)
			*into = fmt.Sprint(value, ok)
			return nil
		}
	}
	w := deploy(t, 1, charm.Charm{Steps: []charm.Step{
		step("before", read(&before)),
		step("find", func(_ context.Context, u *charm.Unit) error {
			out.Set(u, 7)
			return end()
		}),
		step("after", read(&after)),
	}})
	w.tick()
	assert.Equal(t, []string{"0 false", "7 true"}, []string{before, after}, "an earlier hook's result must not be seen")

	for name, failure := range map[string]func() error{
		"an error": func() error { return errors.New("cannot find it") },
		"a panic":  func() error { panic("boom") },
	} {
		end = failure
		w.tick()
		assert.Equal(t, "0 false", after, name)
	}
}

func TestOutputOfAPlanDoesNotReachTheReconcile(t *testing.T) {
	var (
		port charm.Output[string]
		seen []string
	)
	note := func(_ context.Context, u *charm.Unit) error {
		value, ok := port.Get(u)
		seen = append(seen, fmt.Sprintf("%q %t", value, ok))
		return nil
	}
	c := charm.Charm{Steps: []charm.Step{
		step("find", func(ctx context.Context, u *charm.Unit) error {
			options, err := u.Options(ctx)
			if options["port"] != "80" {
				port.Set(u, options["port"])
			}
			return err
		}),
		step("use", note),
	}}
	w := deploy(t, 1, withAction(c, func(ctx context.Context, u *charm.Unit) error {
		_, planErr := u.Plan(ctx, map[string]string{"port": "81"})
		_ = note(ctx, u)
		_, err := u.Reconcile(ctx)
		return errors.Join(planErr, err, note(ctx, u))
	}))
	seen = nil
	assert.Equal(t, "completed", w.act(nil).Status)
	assert.Equal(t, []string{`"81" true`, `"81" true`, `"" false`, `"" false`}, seen)
}

package charm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/internal/charmlib/wake"
)

// Main runs the charm that build returns for the present hook or action, and
// exits. Call it from main and pack the program with lintel pack.
func Main(build func() Charm) {
	if err := run(context.Background(), build, os.Environ()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func run(ctx context.Context, build func() Charm, env hooks.Env) error {
	if _, err := env.Identity(); err != nil {
		return err
	}
	alarm := wake.For(env)
	if alarm.IsWatcher() {
		return alarm.Watch(ctx, func(ctx context.Context, seen []byte) error {
			if cluster := build().Cluster; cluster != nil {
				return cluster.Wait(ctx, env, seen)
			}
			return errors.New("cannot watch: the charm has no Cluster")
		})
	}

	defer alarm.Hold()()
	conn := hooks.Dial(ctx, env)
	defer conn.Close()
	next, err := Dispatch(ctx, build, Host{Env: env, Transport: conn, Now: time.Now})

	var wakeErr error
	if next == nil {
		wakeErr = alarm.Keep()
	} else {
		wakeErr = alarm.Set(next.At, next.Retry, next.Seen)
	}
	if wakeErr != nil && err == nil {
		_ = hooks.NewClient(conn).Log(ctx, hooks.LogWarning, wakeErr.Error()+"; changes will wait for update-status")
	}
	return err
}

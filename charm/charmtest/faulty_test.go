package charmtest_test

import (
	"context"
	"crypto/rand"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/kube"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

// Each charm here has one deliberate fault, which fixed removes.

// regenerates makes a new password in every hook.
func regenerates(fixed bool) charmtest.App {
	return doing(func(ctx context.Context, u *charm.Unit) error {
		old, err := u.OwnSecret(ctx, "login")
		if err != nil || fixed && old != nil {
			return err
		}
		_, err = u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: hooks.SecretContent{"password": rand.Text()}})
		return err
	})
}

// reloads disturbs its workload whether or not anything has changed.
func reloads(fixed bool) charmtest.App {
	return doing(func(ctx context.Context, u *charm.Unit) error {
		state, err := u.State(ctx)
		if err != nil || fixed && state["loaded"] != "" {
			return err
		}
		u.Changed("reload the workload")
		return u.SetState(ctx, map[string]string{"loaded": "yes"})
	})
}

// latches tells a site of the database only the first time that it sees one,
// which is too early if the site is related later.
func latches(fixed bool) charmtest.App {
	return doing(func(ctx context.Context, u *charm.Unit) error {
		state, err := u.State(ctx)
		if err != nil || !fixed && state["told"] != "" {
			return err
		}
		host, err := dbHost(ctx, u)
		if err != nil || host == "" {
			return err
		}
		return errors.Join(publish(ctx, u, "site", hooks.Databag{"db": host}), u.SetState(ctx, map[string]string{"told": "yes"}))
	})
}

// forgets takes a failure to read its password for not having one. Its peers keep the first.
func forgets(fixed bool) charmtest.App {
	return doing(func(ctx context.Context, u *charm.Unit) error {
		content, err := u.OwnSecret(ctx, "login")
		if fixed && err != nil {
			return err
		}
		if content == nil {
			content = hooks.SecretContent{"password": rand.Text()}
		}
		if _, err := u.KeepSecret(ctx, hooks.SecretSpec{Label: "login", Content: content}); err != nil {
			return err
		}
		peers, err := u.Peers(ctx, "peers")
		if err != nil {
			return err
		}
		if data, err := peers.AppData(ctx); err != nil || data["password"] != "" {
			return err
		}
		return peers.SetAppData(ctx, hooks.Databag(content))
	})
}

// hopes notes that its ConfigMap is made, without looking whether it was.
func hopes(fixed bool) charmtest.App {
	return charmtest.App{Files: files(""), Charm: func() charm.Charm {
		cluster := kube.New()
		run := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
			state, err := u.State(ctx)
			if err != nil || !fixed && state["made"] != "" {
				return status.Status{}, err
			}
			object := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "site"}, Data: map[string]string{"model": u.Model}}
			if err := cluster.Sync(ctx, kube.Set{Name: "site", Kinds: []kube.Kind{kube.ConfigMap}}, object); fixed && err != nil {
				return status.Status{}, err
			}
			return status.Status{}, u.SetState(ctx, map[string]string{"made": "yes"})
		}
		return charm.Charm{Cluster: cluster, Steps: []charm.Step{{Name: "site", Run: run}}}
	}}
}

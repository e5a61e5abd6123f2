package charmtest_test

import (
	"context"
	"errors"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/charm/workload"
	"github.com/lintel/lintel/hooks"
	"github.com/lintel/lintel/status"
)

func TestLifeCycle(t *testing.T) {
	t.Parallel()
	m := charmtest.New(t, charmtest.Juju4())
	m.Deploy(web)
	assert.Equal(t, status.Blocked("no database").Because("NoDatabase"), m.Status("web"))

	db := m.Relate("web", postgres)
	login := m.Secret(m.Data(db, "web")["login"])
	assert.NotEmpty(t, login["password"])
	assert.Equal(t, 1, m.Container("web/0", "app").Service("web").Starts)

	m.Configure("web", map[string]string{"token": m.AddSecret("token", hooks.SecretContent{"value": "t1"})})
	assert.Contains(t, m.Status("web/0").Message, "not granted")
	m.GrantSecret("token", "web")
	m.Advance(time.Second)
	m.UpdateSecret("token", hooks.SecretContent{"value": "t2"})
	m.SetData(db, "postgres", hooks.Databag{"host": "pg2"})
	want := charmtest.Service{Command: "serve 80", Environment: map[string]string{"DB": "pg2", "TOKEN": "t2"}, Running: true, Starts: 4}
	assert.Equal(t, want, m.Container("web/0", "app").Service("web"))

	m.Scale("web", 2)
	m.Elect("web/1")
	m.Restart("web/1")
	m.Refresh(web)
	want.Starts = 1
	assert.Equal(t, want, m.Container("web/leader", "app").Service("web"))
	assert.Equal(t, login, m.Secret("login"))

	m.Container("web/0", "app").SetReachable(false)
	m.Advance(6 * time.Minute)
	assert.Equal(t, status.Unreachable, m.Status("web/0").Reason)
	m.Container("web/0", "app").SetReachable(true)
	assert.True(t, m.Report("web/0").Status.OK())

	m.Unrelate(db)
	assert.Equal(t, status.LevelBlocked, m.Status("web").Level)
	assert.Contains(t, m.Log(), "web/0 INFO add Juju secret login")
	m.Remove("web")
	assert.Nil(t, m.Secret("login"))
}

func TestRelatedCharmsAndPeers(t *testing.T) {
	t.Parallel()
	db := doing(func(ctx context.Context, u *charm.Unit) error {
		data := hooks.Databag{"host": u.Unit}
		return errors.Join(publish(ctx, u, "db", data), publish(ctx, u, "peers", data), u.SetPorts(ctx, hooks.Port{Number: 5432}))
	})
	db.Name, db.Units, db.Files = "pg", 2, files("provides: {db: sql}\npeers: {peers: ring}")
	m := charmtest.New(t)
	m.Integrate(m.Deploy(web), m.Deploy(db))
	m.Elect("pg/1")
	assert.Equal(t, status.Active("using pg/1"), m.Status("web"))
	assert.Equal(t, hooks.Databag{"host": "pg/1"}, m.Data(m.Peers("pg"), "pg"))
	assert.Equal(t, []string{"5432/tcp"}, m.Ports("pg/leader"))
}

func TestContainerEvents(t *testing.T) {
	t.Parallel()
	app := doing(func(ctx context.Context, u *charm.Unit) error {
		health, err := workload.Apply(ctx, u, workload.Container{
			Name: "app", Files: map[string]workload.File{"/etc/app": {Content: "right"}},
			Checks: map[string]workload.Check{"up": {HTTP: "http://localhost/"}},
		})
		u.Report(health)
		return err
	})
	app.Files = web.Files
	m := charmtest.New(t)
	c := m.Container(m.Deploy(app)+"/0", "app")
	c.WriteFile("/etc/app", "wrong")
	c.Notify("example.com/changed", nil)
	assert.Equal(t, map[string]string{"/etc/app": "right"}, c.Files())
	c.SetCheck("up", false)
	assert.Equal(t, workload.CheckFailing, m.Status("web").Reason)
}

func TestClockHonoursWakes(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		work work
		want []int // seconds
	}{
		"timer": {func(_ context.Context, u *charm.Unit) error { u.WakeAfter(50 * time.Second); return nil }, []int{50, 100}},
		// The hooks of the deployment have already taken the backoff to 16 s.
		"retry": {func(context.Context, *charm.Unit) error { return errors.New("no") }, []int{16, 48, 108}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := charmtest.New(t)
			start := m.Now()
			var woken []int
			m.Deploy(doing(func(ctx context.Context, u *charm.Unit) error {
				if u.Now().After(start) {
					woken = append(woken, int(u.Now().Sub(start).Seconds()))
				}
				return tt.work(ctx, u)
			}))
			m.Advance(2 * time.Minute)
			assert.Equal(t, tt.want, woken)
		})
	}
}

func TestMistakesFailEveryRun(t *testing.T) {
	t.Parallel()
	for want, run := range map[string]work{
		`cannot find endpoint "bd" in metadata.yaml`: func(ctx context.Context, u *charm.Unit) error { return publish(ctx, u, "bd", nil) },
		`cannot find container "ap" in metadata.yaml`: func(ctx context.Context, u *charm.Unit) error {
			_, err := workload.Apply(ctx, u, workload.Container{Name: "ap"})
			return err
		},
		`cannot find resource "blob" in metadata.yaml`: func(ctx context.Context, u *charm.Unit) error {
			_, err := u.Tools().Resource(ctx, "blob")
			return err
		},
		"work panicked: oops": func(context.Context, *charm.Unit) error { panic("oops") },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			app := doing(run)
			assert.Contains(t, failure(t, func(t testing.TB) { charmtest.New(t).Deploy(app) }), want)
			assert.Contains(t, failure(t, func(t testing.TB) { charmtest.RunHook(t, app, "start", charmtest.State{Leader: true}) }), want)
			assert.Contains(t, failure(t, func(t testing.TB) { charmtest.CheckTypes(t, app) }), want)
		})
	}
}

func TestLinksNoKubernetesCode(t *testing.T) {
	t.Parallel()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), "internal/standin/sim")
	assert.NotContains(t, string(out), "k8s.io")
}

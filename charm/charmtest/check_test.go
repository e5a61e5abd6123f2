package charmtest_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lintel/lintel/charm/charmtest"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

type checkFunc = func(testing.TB, charmtest.Scenario, ...charmtest.Option)

var password = charmtest.Random("secret web login password")

func alone(app charmtest.App) charmtest.Scenario { return func(m *charmtest.Model) { m.Deploy(app) } }

func between(app charmtest.App) charmtest.Scenario {
	return func(m *charmtest.Model) {
		m.Deploy(app)
		db := m.Relate("web", charmtest.Relation{Endpoint: "db", App: "postgres"})
		m.Relate("web", charmtest.Relation{Endpoint: "site"})
		m.SetData(db, "postgres", map[string]string{"host": "first"})
		m.SetData(db, "postgres", map[string]string{"host": "second"})
	}
}

func TestChecksCatchFaultyCharms(t *testing.T) {
	t.Parallel()
	cluster := charmtest.Kubeconfig(clustertest.Shared(t).Kubeconfig)
	tests := map[string]struct {
		check    checkFunc
		charm    func(fixed bool) charmtest.App
		scenario func(charmtest.App) charmtest.Scenario
		opts     []charmtest.Option
		want     string
	}{
		"a write in every hook":  {charmtest.CheckIdempotent, regenerates, alone, nil, "hooks still cause hooks|called secret-set"},
		"a change in every hook": {charmtest.CheckIdempotent, reloads, alone, nil, "reported: reload the workload"},
		"a flag that outlives its cause": {
			charmtest.CheckOrders, latches, between, nil, `order of hooks matters .*\n  relation site:2 web db\n    want "first"\n    got  "second"`,
		},
		"an error taken for absence": {
			charmtest.CheckFaults, forgets, alone, []charmtest.Option{password}, `(?s)failure of secret-get.*relation peers:0 web password.*FAILED secret-get`,
		},
		"the same among many failures": {
			charmtest.CheckFaults, forgets, alone, []charmtest.Option{password, charmtest.Runs(4)}, `failure of secret-get[^,]*\(seed`,
		},
		"an error from Kubernetes ignored": {
			charmtest.CheckFaults, hopes, alone, []charmtest.Option{cluster}, `(?s)failure of (GET|PATCH) /api/v1/.*ConfigMap site data.model\n    want "MODEL"\n    got  nothing`,
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			said := failure(t, func(t testing.TB) { tt.check(t, tt.scenario(tt.charm(false)), tt.opts...) })
			assert.Regexp(t, tt.want, said)
			assert.Regexp(t, `(?s)\(seed \d+\).*\ntrace, .*\n +web/0 .*\nrerun with: LINTEL_SEED=\d+ go test -run '\^TestChecksCatchFaultyCharms\$/`, said)
			tt.check(t, tt.scenario(tt.charm(true)), tt.opts...)
		})
	}
}

func TestSoundCharmPasses(t *testing.T) {
	t.Parallel()
	for name, check := range map[string]checkFunc{
		"idempotent": charmtest.CheckIdempotent, "orders": charmtest.CheckOrders, "faults": charmtest.CheckFaults,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, story, password)
		})
	}
}

func TestRandomValuesMustBeNamed(t *testing.T) {
	t.Parallel()
	said := failure(t, func(t testing.TB) { charmtest.CheckOrders(t, story) })
	assert.Regexp(t, `(?s)two runs of the same hooks disagree.*secret web login password\n    want "[A-Z2-7]+".*charmtest.Random`, said)
	charmtest.CheckOrders(t, story, charmtest.Ignore(`^[A-Z2-7]{26}$`), charmtest.Runs(2))
	assert.Contains(t, failure(t, func(t testing.TB) { charmtest.CheckOrders(t, story, charmtest.Ignore("(")) }), "cannot use the pattern")
}

func TestSeedRepeatsOneRun(t *testing.T) {
	for name, check := range map[string]func(testing.TB, *int){
		"orders": func(t testing.TB, runs *int) {
			charmtest.CheckOrders(t, func(m *charmtest.Model) { *runs++; between(latches(false))(m) })
		},
		"faults": func(t testing.TB, runs *int) {
			charmtest.CheckFaults(t, func(m *charmtest.Model) { *runs++; m.Deploy(forgets(false)) }, password)
		},
	} {
		t.Run(name, func(t *testing.T) {
			seedOf := func() (seed string, runs int) {
				match := regexp.MustCompile(`LINTEL_SEED=(\d+)`).FindStringSubmatch(failure(t, func(t testing.TB) { check(t, &runs) }))
				require.NotNil(t, match)
				return match[1], runs
			}
			seed, _ := seedOf()
			t.Setenv("LINTEL_SEED", seed)
			again, runs := seedOf()
			assert.Equal(t, seed, again)
			assert.Equal(t, 3, runs, "the reference twice, and the seed")
		})
	}
}

func TestClusterChangeWakesTheCharm(t *testing.T) {
	t.Parallel()
	c := clustertest.Shared(t)
	m := charmtest.New(t, charmtest.Kubeconfig(c.Kubeconfig))
	m.Deploy(hopes(true))
	maps := c.Client.CoreV1().ConfigMaps(m.Name())
	require.NoError(t, maps.Delete(t.Context(), "site", metav1.DeleteOptions{}))
	m.Await(func() bool {
		_, err := maps.Get(t.Context(), "site", metav1.GetOptions{})
		return err == nil
	})
	assert.Len(t, m.Report("web/0").Changes, 1)
}

func TestUnusableKubeconfig(t *testing.T) {
	t.Parallel()
	said := failure(t, func(t testing.TB) { charmtest.New(t, charmtest.Kubeconfig("../../config.yaml")) })
	assert.Contains(t, said, "its current-context names no server")
}

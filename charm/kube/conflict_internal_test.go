package kube

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func TestMissingFrom(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		wanted, actual string
		want           []string
	}{
		"defaults are added":          {"{a: {b: 1}}", "{a: {b: 1, c: 2}, d: 3}", nil},
		"zero values are left out":    {"{a: false, b: '', c: {}, d: []}", "{}", nil},
		"a value differs or is gone":  {"{a: {b: 1, c: x}}", "{a: {b: 2}}", []string{"a.b", "a.c"}},
		"a list of values has grown":  {"{a: [x]}", "{a: [x, z]}", []string{"a"}},
		"an item is added before":     {"{a: [{name: n, v: 1}, {v: 2}]}", "{a: [{name: m}, {v: 2, w: 3}, {name: n, v: 1}]}", nil},
		"a named item differs":        {"{a: [{name: m, v: 1}]}", "{a: [{name: m, v: 2}]}", []string{"a.v"}},
		"an item with no name is not": {"{a: [{v: 1}]}", "{a: [{v: 2}]}", []string{"a"}},
		"the shape differs":           {"{a: x, b: {c: 1}, d: [{e: 1}]}", "{a: {}, b: [], d: [1]}", []string{"a", "b.c", "d"}},
	} {
		var wanted, actual map[string]any
		require.NoError(t, yaml.Unmarshal([]byte(tt.wanted), &wanted))
		require.NoError(t, yaml.Unmarshal([]byte(tt.actual), &actual))
		assert.Equal(t, tt.want, missingFrom(actual, wanted, ""), name)
	}
}

func TestRepairsAreCounted(t *testing.T) {
	t.Parallel()
	start := time.Unix(1e9, 0)
	for name, tt := range map[string]struct {
		count  int
		field  string
		after  time.Duration
		want   int
		paused bool
	}{
		"a third":                  {count: 2, field: "a", after: time.Minute, want: 3},
		"a fourth waits":           {count: 3, field: "a", after: 59 * time.Minute, want: 4, paused: true},
		"until an hour has passed": {count: 3, field: "a", after: time.Hour, want: 4},
		"rare edits do not add up": {count: 2, field: "a", after: 10 * time.Minute, want: 1},
		"nor do different fields":  {count: 3, field: "b", after: time.Minute, want: 1},
		"an old conflict is over":  {count: 4, field: "a", after: 2 * time.Hour, want: 1},
	} {
		next, paused := repairs{tt.count, start, "a"}.next(tt.field, start.Add(tt.after))
		assert.Equal(t, repairs{tt.want, start.Add(tt.after), tt.field}, next, name)
		assert.Equal(t, tt.paused, paused, name)
	}
}

func TestAnAutoscalersLoadWakesNobody(t *testing.T) {
	t.Parallel()
	of := func(rest string) string {
		object, err := parseStored([]byte(`{"metadata": {},` + rest + `}`))
		require.NoError(t, err)
		return fingerprint(Query{Kind: Kind{Name: "HorizontalPodAutoscaler"}}, object)
	}
	assert.Equal(t, of(`"spec": 1, "status": 1`), of(`"spec": 1, "status": 2`))
	assert.NotEqual(t, of(`"spec": 1, "status": 1`), of(`"spec": 2, "status": 1`))
}

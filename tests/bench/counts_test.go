package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/sim/agent"
)

func TestMain(m *testing.M) {
	agent.Main()
	os.Exit(m.Run())
}

// Counts do not depend on the machine, so a test can hold them.
func TestCounts(t *testing.T) {
	b, err := newBuild(t.Context(), "../..", t.TempDir())
	require.NoError(t, err)
	assert.Less(t, b.charmBytes, int64(10e6))

	for _, backend := range backends {
		t.Run(backend, func(t *testing.T) {
			require.NoError(t, b.withGateway(t.Context(), setup{backend: backend}, func(g *gateway) error {
				few, err := g.measure(t.Context(), 3, 1)
				require.NoError(t, err)
				var all results
				require.NoError(t, all.measureLate(t.Context(), g))
				assert.Contains(t, []int{2, 3}, all.late[0].rounds, "rounds of requests")

				relations := 1000
				if backend == "gateway-api" {
					relations = 100 // it has objects for each relation, so its lists grow by a page at a time
				}
				many, err := g.measure(t.Context(), relations, 1)
				assert.Positive(t, few.settled.reads)
				assert.Equal(t, few.settled.reads, many.settled.reads)
				assert.Zero(t, many.settled.writes)
				assert.Contains(t, []int{1, 2, 3}, many.added.writes)
				return err
			}))
		})
	}
}

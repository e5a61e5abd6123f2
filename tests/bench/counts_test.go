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

// The targets that are counts do not depend on the machine, so a test can hold them.
func TestRequestsDoNotGrowWithRoutes(t *testing.T) {
	b, err := withRigs(t.Context(), "../..", func(r *rig) error {
		few, err := r.measure(t.Context(), 3, 1)
		if err != nil {
			return err
		}
		many, err := r.measure(t.Context(), 1000, 1)
		assert.Positive(t, few.settled.reads, r.backend)
		assert.Equal(t, few.settled.reads, many.settled.reads, r.backend)
		assert.Zero(t, many.settled.writes, r.backend)
		assert.Contains(t, []int{1, 2, 3}, many.added.writes, r.backend)
		return err
	})
	require.NoError(t, err)
	assert.Less(t, b.charmBytes, int64(10e6))
}

// Package soak puts the gateway through seeded random operations, and judges
// each outcome by a model of what was asked that shares no code with the charm.
//
// The charm runs in this process on the stepwise simulator, against two real
// API servers. docs/test-suites.md says what is checked. The tests share each
// cluster's one node and move its address, so they do not run in parallel.
package soak

import (
	"context"
	"flag"
	"log"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	standin "github.com/lintel/lintel/internal/standin/cluster"
	"github.com/lintel/lintel/internal/standin/cluster/clustertest"
)

var (
	seeds      = flag.String("seeds", "6", "the seeds to run, separated by spaces")
	operations = flag.Int("operations", 150, "how many operations each seed runs")
)

// memberServer is the second API server, which the tests share as they do the first.
var memberServer *standin.Cluster

func TestMain(m *testing.M) {
	options := standin.Options{IstioCRDs: true, GatewayAPI: "1.6"}
	var err error
	if memberServer, err = standin.Start(context.Background(), options); err != nil {
		log.Fatal(err)
	}
	defer memberServer.Stop()
	clustertest.MainWith(m, options)
}

func TestSoak(t *testing.T) {
	for _, text := range strings.Fields(*seeds) {
		t.Run("seed-"+text, func(t *testing.T) {
			seed, err := strconv.ParseUint(text, 10, 64)
			require.NoError(t, err)
			w := newWorld(t, seed)
			for done := 1; done <= *operations && w.failure == nil; done++ {
				w.operate()
				if done == *operations || w.chance(70) {
					w.judge()
				} else {
					w.stir()
				}
			}
			w.pass()
			t.Logf("%d operations, %d hooks; judged %v", *operations, w.hooks, w.verdicts)
		})
	}
}

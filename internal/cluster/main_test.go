package cluster_test

import (
	"testing"
	"time"

	"github.com/lintel/lintel/internal/cluster"
	"github.com/lintel/lintel/internal/cluster/clustertest"
)

const (
	patience = 3 * time.Minute
	tick     = 100 * time.Millisecond
)

func TestMain(m *testing.M) { clustertest.MainWith(m, cluster.Options{Node: true}) }

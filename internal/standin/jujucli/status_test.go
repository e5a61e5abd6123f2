package jujucli

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/internal/standin/sim"
)

func TestTabularStatus(t *testing.T) {
	t.Parallel()
	active := sim.StatusInfo{Current: "active", Message: "serving"}
	status := sim.Status{
		Name: "m", Version: "4.0.0", Time: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		Applications: []sim.AppStatus{{
			Name: "edge", Charm: "gw", Revision: 1, Version: "not an image", Status: active, Scale: 2, Ready: 1, Address: "127.1.0.1",
			Units: []sim.UnitStatus{
				{Name: "edge/0", Leader: true, Workload: active, Agent: sim.StatusInfo{Current: "executing"}, Running: "config-changed", Ports: []string{"80/tcp"}},
				{Name: "edge/1", Workload: sim.StatusInfo{Current: "waiting"}, Agent: sim.StatusInfo{Current: "allocating"}},
			},
		}},
		Relations: []sim.RelationStatus{{
			Provider: sim.Endpoint{App: "edge", Name: "peers"}, Requirer: sim.Endpoint{App: "edge", Name: "peers"}, Interface: "gw", Type: "peer",
		}},
	}
	assert.Equal(t, `Model  Controller  Cloud/Region  Version  Timestamp
m      sandbox     sandbox       4.0.0    03:04:05Z

App   Version  Status  Scale  Charm  Channel  Rev  Address    Exposed  Message
edge  ...      active    1/2  gw                1  127.1.0.1  no       serving

Unit     Workload  Agent       Address  Ports   Message
edge/0*  active    executing            80/tcp  (config-changed) serving
edge/1   waiting   allocating

Integration provider  Requirer    Interface  Type  Message
edge:peers            edge:peers  gw         peer
`, tabularStatus(status, true))
}

func TestUnitMessageIsCutAt120Bytes(t *testing.T) {
	tests := map[string]struct{ running, message, want string }{
		"fits":              {message: strings.Repeat("a", 120), want: strings.Repeat("a", 120)},
		"one byte over":     {message: strings.Repeat("a", 121), want: strings.Repeat("a", 117) + "..."},
		"the prefix counts": {running: "start", message: strings.Repeat("a", 120), want: "(start) " + strings.Repeat("a", 109) + "..."},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, tt.want, unitMessage(sim.UnitStatus{Running: tt.running, Workload: sim.StatusInfo{Message: tt.message}}))
		})
	}
}

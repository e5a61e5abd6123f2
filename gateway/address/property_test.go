package address

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

// randomChange mixes the known cases with changes of type, address and text.
func randomChange(rng *rand.Rand, known []change) change {
	pieces := []string{"", " ", "\n", "\x00", "\xff", "é", "'", "{name}", "192.0.2.1", "::", "lb.example.com", "no available IPs", strings.Repeat("語 ", 90)}
	text := func() (s string) {
		for range rng.IntN(4) {
			s += pieces[rng.IntN(len(pieces))]
		}
		return s
	}
	switch rng.IntN(10) {
	case 0:
		return ofType([]corev1.ServiceType{"LoadBalancer", "LoadBalancer", "LoadBalancer", "NodePort", "ClusterIP", "ExternalName", ""}[rng.IntN(7)])
	case 1:
		return ingress(corev1.LoadBalancerIngress{IP: text(), Hostname: text(), Ports: []corev1.PortStatus{{Error: new(text())}}})
	case 2:
		return all(ingress(), ofType("LoadBalancer"), func(f *Facts) { f.Service.Spec.Ports[0].Port = rng.Int32() })
	case 3:
		return expireEvents
	case 4, 5:
		from := signals[rng.IntN(len(signals))].from[0]
		return all(event(from.source, from.reason, text()), dated(time.Duration(rng.IntN(600)-300)*time.Second))
	}
	return known[rng.IntN(len(known))]
}

func TestRandomHistories(t *testing.T) {
	t.Parallel()
	var known []change
	cases := verdictCases()
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		known = append(known, cases[name].given)
	}
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 1))
		h, now := history{Facts: pending()}, time.Duration(0)
		for range 12 {
			now += time.Duration(rng.Int64N(int64(2 * time.Minute)))
			r := h.at(now, randomChange(rng, known))
			checkSummary(t, r)
			require.Equal(t, r.State == Ready, slices.Contains(r.Addresses, r.Address), "seed %d", seed)
			require.Equal(t, r.State == Ready, r.Cause == "", "seed %d", seed)
			require.Equal(t, r.State == Waiting, r.Recheck > 0, "seed %d", seed)
			for _, line := range slices.Concat(r.Evidence, r.Hints, r.Remedies) {
				require.Equal(t, oneLine(line), line, "seed %d", seed)
			}

			stored, err := json.Marshal(r.Memory)
			require.NoError(t, err)
			require.Less(t, len(stored), 1024)
			h.memory = Memory{}
			require.NoError(t, json.Unmarshal(stored, &h.memory))
			require.Equal(t, r, h.at(now), "seed %d: a repeat differs", seed)

			future := h
			later := future.at(now + r.Recheck)
			require.Equal(t, r.Memory, later.Memory, "seed %d: time changed the memory", seed)
			require.NotEqual(t, Waiting, later.State, "seed %d: Recheck came too early", seed)
		}
	}
}

package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// tableBytes is the share of an object's 1 MiB that routes may take. The rest
// is for listeners, the guard and the certificate.
const tableBytes = 850 << 10

// Refusal says why the route at an index was left out.
type Refusal struct {
	Index int
	Err   error
}

// Admit builds the routing table from claims in order of seniority. A claim is
// refused if an earlier one has its host and prefix, or if it would pass a
// limit, so that a newcomer never displaces what is serving.
func Admit(claims []Route) (table []Route, refusals []Refusal) {
	type place struct{ host, prefix string }
	holders := make(map[place]string, len(claims))
	size := 0
	for i, r := range claims {
		var err error
		switch holder, held := holders[place{r.Host, r.Prefix}]; {
		case held:
			err = fmt.Errorf("%s already has %s; change or remove one", holder, strings.Trim(quote(r.Host+r.Prefix), `"`))
		case len(table) == MaxRoutes:
			err = fmt.Errorf("over the limit of %d routes; use another gateway", MaxRoutes)
		case size+r.Size() > tableBytes:
			err = errors.New("the routes would pass Kubernetes' limit of 1 MiB; use another gateway")
		}
		if err != nil {
			refusals = append(refusals, Refusal{Index: i, Err: err})
			continue
		}
		holders[place{r.Host, r.Prefix}] = r.Source
		size += r.Size()
		table = append(table, r)
	}
	slices.SortFunc(table, func(a, b Route) int {
		return cmp.Or(cmp.Compare(b.Rank(), a.Rank()), cmp.Compare(a.Host, b.Host), cmp.Compare(a.Prefix, b.Prefix))
	})
	return table, refusals
}

// MaxRank is above the [Route.Rank] of every route.
const MaxRank = 2 * (maxPathBytes + 1)

// Rank orders routes that match one request: the greater wins. A route with a
// host beats one without, and then the longer prefix does.
func (r Route) Rank() int {
	if r.Host != "" {
		return maxPathBytes + len(r.Prefix)
	}
	return len(r.Prefix)
}

// Size is at least the bytes that the route adds to any one object, on any backend.
func (r Route) Size() int {
	size := 340 + 2*len(r.Prefix) + len(r.Target.Service) + len(r.Target.Namespace)
	if r.Host != "" {
		// Istio has it in two patterns, where each dot takes three bytes.
		size += 40 + 2*len(r.Host) + 4*strings.Count(r.Host, ".")
	}
	if r.Rewrite != "" {
		size += 120 + 3*len(r.Prefix) + 2*len(r.Rewrite)
	}
	if r.Rewrite != "" && r.Plain {
		size += 200 + 2*len(r.Prefix)
	}
	for _, host := range r.Units {
		size += 30 + len(host)
	}
	if r.Health != nil {
		size += 150 + 6*len(r.Health.Path) + len(r.Health.Hostname)
	}
	return size
}

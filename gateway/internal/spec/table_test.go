package spec

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAdmitOrdersAndKeepsTheSeniorClaim(t *testing.T) {
	t.Parallel()
	root, long := Route{Source: "root", Prefix: "/"}, Route{Source: "long", Prefix: "/" + strings.Repeat("x", maxPathBytes-1)}
	old, host := Route{Source: "old (ingress:1)", Prefix: "/a"}, Route{Source: "host", Host: "a.test", Prefix: "/"}
	hostLong := Route{Host: "a.test", Prefix: long.Prefix}
	table, refusals := Admit([]Route{root, old, {Source: "new", Prefix: "/a", Plain: true}, long, host, hostLong})
	assert.Equal(t, []Route{hostLong, host, long, old, root}, table)
	assert.Equal(t, []Refusal{{2, errors.New("old (ingress:1) already has /a; change or remove one")}}, refusals)
	assert.Less(t, hostLong.Rank(), MaxRank)
}

func TestAdmitStopsAtTheSizeLimit(t *testing.T) {
	t.Parallel()
	var claims []Route
	for i := range 500 {
		claims = append(claims, Route{Prefix: fmt.Sprintf("/%01000d", i)})
	}
	table, refusals := Admit(claims)
	require.NotEmpty(t, refusals)
	assert.Equal(t, claims[:refusals[0].Index], table)
	assert.EqualError(t, refusals[0].Err, "the routes would pass Kubernetes' limit of 1 MiB; use another gateway")
}

func TestAnOversizedClaimCostsOthersNothing(t *testing.T) {
	t.Parallel()
	small := Route{Prefix: "/a"}
	table, refusals := Admit([]Route{{Prefix: "/a", Units: make([]string, 50000)}, small})
	assert.Equal(t, []Route{small}, table)
	assert.Len(t, refusals, 1)
}

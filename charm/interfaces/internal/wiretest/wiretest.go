// Package wiretest runs the two ends of a relation in the simulator, for the
// tests of the relation libraries.
package wiretest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces"
	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
	"github.com/lintel/lintel/internal/standin/simtest"
	"github.com/lintel/lintel/status"
)

// UUID is that of the model, which is named shop.
const UUID = "0b1c2d3e-0000-4000-8000-000000000001"

// Huge is a databag value one byte over the limit.
var Huge = strings.Repeat("x", 256<<10+1)

// End is what each unit of an application does on every hook.
type End func(ctx context.Context, u *charm.Unit, rel *charm.Relation) error

// Link is a model in which the one unit of prov is related to the two of req.
type Link struct {
	*sim.Model
	ID int
	t  *testing.T
}

// Relate returns a settled link. A nil end does nothing, so a test can write its databags.
func Relate(t *testing.T, provider, requirer End) *Link {
	t.Helper()
	l := &Link{Model: sim.New(sim.Options{Name: "shop", UUID: UUID}), t: t}
	t.Cleanup(l.Close)
	l.deploy("prov", "provides", 1, provider)
	l.deploy("req", "requires", 2, requirer)
	var err error
	l.ID, err = l.Integrate("prov", "req")
	require.NoError(t, err)
	require.NoError(t, l.Settle())
	return l
}

func (l *Link) deploy(name, role string, units int, end End) {
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: fmt.Appendf(nil, "name: %s\nsummary: s\ndescription: d\n%s: {link: link}", name, role)},
	})
	require.NoError(l.t, err)
	run := func(ctx context.Context, u *charm.Unit) (status.Status, error) {
		relations, err := u.Relations(ctx, "link")
		if end != nil && len(relations) > 0 {
			err = end(ctx, u, relations[0])
			assert.NoError(l.t, err, u.Unit)
		}
		return status.Active(""), err
	}
	build := func() charm.Charm { return charm.Charm{Steps: []charm.Step{{Name: "link", Run: run}}} }
	require.NoError(l.t, l.Deploy(l.t.Context(), sim.Charm{Meta: meta, Func: simtest.Func(l.Model, build)}, sim.DeployArgs{Units: units}))
}

// Bag returns the databag of an application or a unit, without the keys that Juju adds.
func (l *Link) Bag(owner string) map[string]string {
	l.t.Helper()
	data, err := l.RelationData(l.ID, owner)
	require.NoError(l.t, err)
	bag := map[string]string{}
	for key, value := range data {
		if key != "ingress-address" && key != "private-address" && key != "egress-subnets" {
			bag[key] = value
		}
	}
	return bag
}

// Write merges data into a databag, and settles.
func (l *Link) Write(owner string, data map[string]string) {
	l.t.Helper()
	require.NoError(l.t, l.SetRelationData(l.ID, owner, data))
	require.NoError(l.t, l.Settle())
}

// Again runs a hook on every unit, settles, and returns all that was written.
func (l *Link) Again() (writes []string) {
	l.t.Helper()
	before := len(l.History(0))
	for _, unit := range []string{"prov/0", "req/0", "req/1"} {
		_, err := l.Fire(l.t.Context(), sim.FireArgs{Unit: unit, Hook: "update-status"})
		require.NoError(l.t, err)
	}
	require.NoError(l.t, l.Settle())
	for _, run := range l.History(before) {
		writes = append(writes, run.Writes...)
	}
	return writes
}

// Verdict returns an error's kind and text, as in "invalid: port is missing", or "" for nil.
func Verdict(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, interfaces.ErrIncomplete):
		return "incomplete: " + err.Error()
	case errors.Is(err, interfaces.ErrInvalid):
		return "invalid: " + err.Error()
	}
	return "unreadable: " + err.Error()
}

// AssertSafeError checks that a parser's error is of a known kind, short and printable.
func AssertSafeError(t *testing.T, err error) {
	t.Helper()
	verdict := Verdict(err)
	assert.NotRegexp(t, "^unreadable", verdict)
	assert.Less(t, len(verdict), 600, verdict)
	assert.False(t, strings.ContainsFunc(verdict, unicode.IsControl), "%q", verdict)
}

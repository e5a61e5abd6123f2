package grafanadashboard

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/ulikunitz/xz"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
	"github.com/lintel/lintel/hooks"
)

func TestPublish(t *testing.T) {
	t.Parallel()
	// Several times the size of the dictionary.
	dashboard := `{"uid": "u", "panels": [` + strings.Repeat(`{"datasource": "${prometheusds}"},`, 10000) + `{}]}`
	var complaint string
	link := wiretest.Relate(t, func(ctx context.Context, u *charm.Unit, rel *charm.Relation) (err error) {
		complaint, err = Complaint(ctx, rel)
		return cmp.Or(err, Publish(ctx, u, rel, "gateway", map[string][]byte{"overview": []byte(dashboard)}))
	}, nil)
	var sent payload
	require.NoError(t, json.Unmarshal([]byte(link.Bag("prov")["dashboards"]), &sent))
	content := sent.Templates["file:overview"].Content
	assert.JSONEq(t, `{"uuid": "`+sent.UUID+`", "templates": {"file:overview": {
		"charm": "gateway", "content": "`+content+`", "inject_dropdowns": true, "dashboard_alt_uid": "423fe46588e7f21b",
		"juju_topology": {"model": "shop", "model_uuid": "`+wiretest.UUID+`", "application": "prov", "unit": "prov/0"}}}}`,
		link.Bag("prov")["dashboards"])

	reader, err := xz.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(content)))
	require.NoError(t, err)
	unpacked, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, dashboard, string(unpacked))
	assert.Empty(t, complaint)
	assert.Empty(t, link.Again())

	dashboard = "{}"
	link.Write("req", map[string]string{"event": `{"errors": [{"dashboard_id": "file:overview", "error": "no uid"}, {}]}`})
	assert.Equal(t, `dashboard "file:overview" refused: "no uid" (and 1 more)`, complaint)
	assert.NotContains(t, link.Bag("prov")["dashboards"], sent.UUID)
}

func TestADashboardMustBeAnObject(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "[]", "{"} {
		_, err := encode(hooks.Identity{}, "gateway", map[string][]byte{"a": []byte(text)})
		assert.EqualError(t, err, `"a": not a JSON object`, text)
	}
}

func FuzzComplaint(f *testing.F) {
	for _, event := range []string{"", `{"errors": []}`, `{"errors": [{"error": "a\u001b"}]}`, `{"errors": 1}`} {
		f.Add(event)
	}
	f.Fuzz(func(t *testing.T, event string) {
		complaint, err := parseComplaint(hooks.Databag{"event": event})
		wiretest.AssertSafeError(t, err)
		assert.NotRegexp(t, `[[:cntrl:]]`, complaint)
	})
}

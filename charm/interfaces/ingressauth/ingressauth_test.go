package ingressauth

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
	"github.com/lintel/lintel/hooks"
)

const (
	minimal    = "port: 8080\nservice: oidc\n"
	gatekeeper = "allowed-request-headers:\n- cookie\n- X-Auth-Token\nallowed-response-headers:\n- kubeflow-userid\n" + minimal
)

var cases = map[string]struct {
	versions, data string
	want           Request
	verdict        string
}{
	"no header lists":   {versions: "- v1\n", data: minimal, want: Request{Service: "oidc", Port: 8080}},
	"no versions":       {data: minimal, verdict: "incomplete: no versions sent yet"},
	"no data":           {versions: "- v1\n", verdict: "incomplete: no data sent yet"},
	"no common version": {versions: "- v2\n", verdict: `invalid: no common version: it offers "v2", not v1`},
	"no port":           {versions: "- v1\n", data: "service: oidc", verdict: "invalid: port is missing"},
	"scalar headers": {
		versions: "- v1\n", data: minimal + "allowed-request-headers: cookie",
		verdict: "invalid: allowed-request-headers is not a list of strings",
	},
	"bad header": {versions: "- v1\n", data: minimal + "allowed-response-headers: ['a b']", verdict: `invalid: "a b" is not a header name`},
}

func TestParse(t *testing.T) {
	t.Parallel()
	for name, tt := range cases {
		got, err := parse(hooks.Databag{"_supported_versions": tt.versions, "data": tt.data})
		assert.Equal(t, tt.verdict, wiretest.Verdict(err), name)
		assert.Equal(t, tt.want, got, name)
	}
}

func TestOfferAndRead(t *testing.T) {
	t.Parallel()
	var got Request
	link := wiretest.Relate(t, func(ctx context.Context, _ *charm.Unit, rel *charm.Relation) error {
		got, _ = Read(ctx, rel)
		return Offer(ctx, rel)
	}, nil)
	assert.Equal(t, map[string]string{"_supported_versions": "- v1\n"}, link.Bag("prov"))

	link.Write("req", map[string]string{"_supported_versions": "- v1\n", "data": gatekeeper})
	assert.Equal(t, Request{
		Service: "oidc", Port: 8080, RequestHeaders: []string{"cookie", "x-auth-token"}, ResponseHeaders: []string{"kubeflow-userid"},
	}, got)
	assert.Equal(t, map[string]string{"_supported_versions": "- v1\n"}, link.Bag("prov"))
}

func FuzzParse(f *testing.F) {
	f.Add("- v1\n", gatekeeper)
	for _, tt := range cases {
		f.Add(tt.versions, tt.data)
	}
	f.Fuzz(func(t *testing.T, versions, data string) {
		got, err := parse(hooks.Databag{"_supported_versions": versions, "data": data})
		wiretest.AssertSafeError(t, err)
		assert.Equal(t, err == nil, got.Service != "" && got.Port > 0)
	})
}

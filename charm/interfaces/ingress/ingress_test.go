package ingress

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
	"github.com/lintel/lintel/internal/standin/sim"
)

// gateway answers every valid request with its URL.
type gateway struct {
	url     string
	request Request
	verdict string
}

func (g *gateway) run(ctx context.Context, _ *charm.Unit, rel *charm.Relation) error {
	request, err := Read(ctx, rel)
	g.request, g.verdict = request, wiretest.Verdict(err)
	if err != nil {
		return Answer(ctx, rel, request.Dialect, "")
	}
	return Answer(ctx, rel, request.Dialect, g.url)
}

func TestBothEndsThroughAChangeOfDialect(t *testing.T) {
	t.Parallel()
	g := &gateway{url: "https://[2001:db8::1]:8443/shop-req"}
	dialect, urls := TraefikV2, map[string]string{}
	link := wiretest.Relate(t, g.run, func(ctx context.Context, u *charm.Unit, rel *charm.Relation) (err error) {
		if dialect == TraefikV2 {
			urls[u.Unit], err = Ask(ctx, u, rel, Backend{Port: 8080, StripPrefix: true})
		} else if u.Leader() {
			_, err = AskKubeflow(ctx, rel, KubeflowRoute{Service: "on", Port: 80, Prefix: "/a"})
		}
		return err
	})
	assert.Equal(t, Request{
		Dialect: TraefikV2, Service: "req", Namespace: "shop", Prefix: "/shop-req", Port: 8080, StripPrefix: true, Scheme: "http",
		Hosts: []string{"req-0.req-endpoints.shop.svc.cluster.local", "req-1.req-endpoints.shop.svc.cluster.local"},
	}, g.request)
	assert.Equal(t, map[string]string{"model": `"shop"`, "name": `"req"`, "port": "8080", "strip-prefix": "true"}, link.Bag("req"))
	assert.Equal(t, map[string]string{"ingress": `{"url":"https://[2001:db8::1]:8443/shop-req"}`}, link.Bag("prov"))
	assert.Equal(t, map[string]string{"req/0": g.url, "req/1": g.url}, urls)
	assert.Empty(t, link.Again())

	dialect = Kubeflow
	link.Again()
	assert.Equal(t, Request{Dialect: Kubeflow, Service: "on", Port: 80, Prefix: "/a", Scheme: "http"}, g.request)
	assert.Equal(t, map[string]string{"_supported_versions": "- v1\n- v2\n"}, link.Bag("prov"))
	assert.Equal(t, map[string]string{"_supported_versions": "- v1\n", "data": `{"port":80,"prefix":"/a","service":"on"}`}, link.Bag("req"))
	assert.Empty(t, link.Again())

	dialect, g.url = TraefikV2, ""
	link.Again()
	assert.Equal(t, TraefikV2, g.request.Dialect)
	assert.Empty(t, link.Bag("prov"))
	assert.Equal(t, map[string]string{"req/0": "", "req/1": ""}, urls)
}

func TestReadAsDatabagsArrive(t *testing.T) {
	t.Parallel()
	g := &gateway{url: "http://gateway.example/shop-cart"}
	link := wiretest.Relate(t, g.run, nil)
	assert.Empty(t, link.Bag("prov"), "a key written early breaks old libraries")

	link.Write("req", v2(nil))
	assert.Equal(t, "incomplete: no unit has sent its host yet", g.verdict)
	assert.Equal(t, Request{Dialect: TraefikV2}, g.request)

	link.Write("req/1", map[string]string{"host": `"b"`, "ip": "null"})
	assert.Equal(t, []string{"b"}, g.request.Hosts, "a unit without a host is skipped")

	link.Write("req/0", map[string]string{"host": `"b"`})
	assert.Equal(t, []string{"b"}, g.request.Hosts)

	link.Write("req/0", map[string]string{"host": "bare"})
	assert.Equal(t, `invalid: req/0: host "bare" is not a JSON string`, g.verdict)

	require.NoError(t, link.AddFault(sim.Fault{Target: "prov", Tool: "relation-get", Args: "req/0"}))
	link.Again()
	assert.Regexp(t, "^unreadable: ", g.verdict)
	assert.Equal(t, Request{Dialect: TraefikV2}, g.request)
}

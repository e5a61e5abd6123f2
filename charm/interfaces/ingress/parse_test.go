package ingress

import (
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/lintel/lintel/charm/interfaces/internal/wiretest"
	"github.com/lintel/lintel/hooks"
)

func kubeflow(versions, data string) hooks.Databag {
	return hooks.Databag{"_supported_versions": versions, "data": data}
}

func v2(extra hooks.Databag) hooks.Databag {
	bag := hooks.Databag{"model": `"shop"`, "name": `"cart"`, "port": "8080"}
	maps.Copy(bag, extra)
	return bag
}

const route = "port: 5000\nprefix: /shop/\nservice: ui\n"

var valid = map[string]struct {
	bag  hooks.Databag
	want Request
}{
	"kubeflow v1": {
		kubeflow("- v1\n", route+"rewrite: /\nextra: [1]\n"),
		Request{Dialect: Kubeflow, Service: "ui", Port: 5000, Prefix: "/shop/", Rewrite: "/", Scheme: "http"},
	},
	"kubeflow v1 with a namespace that only Go takes for a number": {
		kubeflow("- v1\n", route+"namespace: 1e3\n"),
		Request{Dialect: Kubeflow, Service: "ui", Port: 5000, Prefix: "/shop/", Namespace: "1e3", Scheme: "http"},
	},
	"kubeflow v2 in JSON": {
		kubeflow(`["v3","v2"]`, `{"service":"ui","port":1,"prefix":"/","namespace":"n","rewrite":null}`),
		Request{Dialect: Kubeflow, Service: "ui", Port: 1, Prefix: "/", Namespace: "n", Scheme: "http"},
	},
	"traefik v1": {
		hooks.Databag{"model": "shop", "name": "cart/0", "host": "h", "port": "80", "strip-prefix": "true", "scheme": "https"},
		Request{Dialect: TraefikV1, Service: "cart-0", Namespace: "shop", Prefix: "/shop-cart-0", Port: 80, Hosts: []string{"h"}, StripPrefix: true, Scheme: "http"},
	},
	"traefik v2 with defaults": {
		v2(hooks.Databag{"is_port_open": "true", "healthcheck_params": "null", "host": "left-by-v1"}),
		Request{Dialect: TraefikV2, Service: "cart", Namespace: "shop", Prefix: "/shop-cart", Port: 8080, Scheme: "http"},
	},
	"traefik v2 with everything": {
		v2(hooks.Databag{"scheme": `"h2c"`, "strip-prefix": "true", "healthcheck_params": `{"path":"/up","port":81,"timeout":"2"}`}),
		Request{
			Dialect: TraefikV2, Service: "cart", Namespace: "shop", Prefix: "/shop-cart", Port: 8080, Scheme: "h2c", StripPrefix: true,
			HealthCheck: &HealthCheck{Path: "/up", Port: 81, Interval: 30 * time.Second, Timeout: 2 * time.Second},
		},
	},
}

var faulty = map[string]struct {
	bag     hooks.Databag
	dialect Dialect
	verdict string
}{
	"empty":             {nil, Unknown, "incomplete: no request sent yet"},
	"part of v1":        {hooks.Databag{"model": "m", "name": "n", "port": "1"}, Unknown, "incomplete: no request sent yet"},
	"null is no string": {hooks.Databag{"model": "null", "name": "null"}, Unknown, "incomplete: no request sent yet"},
	"only versions":     {kubeflow("- v1\n", ""), Kubeflow, "incomplete: no data sent yet"},
	"empty data":        {kubeflow("- v1\n", "{}\n"), Kubeflow, "incomplete: no data sent yet"},
	"v2 without a port": {v2(hooks.Databag{"port": ""}), TraefikV2, "incomplete: no port sent yet"},

	"scalar versions":      {kubeflow("v1", route), Kubeflow, `invalid: _supported_versions "v1" is not a list`},
	"odd version":          {kubeflow("[v1, beta]", route), Kubeflow, `invalid: _supported_versions: "beta" is not a version such as v1`},
	"no common version":    {kubeflow("[v3]", route), Kubeflow, `invalid: no common version: it offers "v3", not v1 or v2`},
	"v2 needs a namespace": {kubeflow("[v2, v1]", route), Kubeflow, "invalid: namespace is missing"},
	"data is a list":       {kubeflow("[v1]", "[a]"), Kubeflow, `invalid: data "[a]" is not a map`},
	"duplicate field":      {kubeflow("[v1]", route+"port: 1"), Kubeflow, `invalid: data: line 4: key "port" is given twice`},
	"quoted port":          {kubeflow("[v1]", "{service: a, prefix: /, port: '80'}"), Kubeflow, `invalid: port "80" is a string, not a number`},
	"port too high":        {kubeflow("[v1]", "{service: a, prefix: /, port: 70000}"), Kubeflow, "invalid: port 70000 is not in 1-65535"},
	"numeric service":      {kubeflow("[v1]", "{service: 1, prefix: /, port: 1}"), Kubeflow, "invalid: service is not a string"},
	"huge data":            {kubeflow("[v1]", wiretest.Huge), Kubeflow, `invalid: "data" is larger than the limit of 256 KiB`},
	"v0":                   {kubeflow("", "{model: m, name: n}"), Unknown, "invalid: Traefik's ingress v0 is not supported; refresh that charm"},
	"v0 with versions":     {kubeflow("[v1]", "{model: m, name: n}"), Kubeflow, "invalid: Traefik's ingress v0 is not supported; refresh that charm"},
	"v1 port":              {hooks.Databag{"model": "m", "name": "n", "host": "h", "port": "a\nb"}, TraefikV1, `invalid: port "a\nb" is not a whole number`},
	"v2 quoted port":       {v2(hooks.Databag{"port": `"80"`}), TraefikV2, `invalid: port "\"80\"" is not a whole number`},
	"v2 empty name":        {v2(hooks.Databag{"name": `""`}), TraefikV2, "invalid: model or name is empty"},
	"v2 scheme":            {v2(hooks.Databag{"scheme": `"ftp"`}), TraefikV2, `invalid: scheme "ftp" is not http, https or h2c`},
	"v2 boolean":           {v2(hooks.Databag{"strip-prefix": "True"}), TraefikV2, `invalid: strip-prefix "True" is not true or false`},
	"check without a path": {v2(hooks.Databag{"healthcheck_params": `{"port":1}`}), TraefikV2, "invalid: healthcheck_params: path is missing"},
	"check interval": {
		v2(hooks.Databag{"healthcheck_params": `{"path":"/","interval":"-1s"}`}),
		TraefikV2, `invalid: healthcheck_params: interval "-1s" is not a duration such as 30s`,
	},
}

func TestParse(t *testing.T) {
	t.Parallel()
	for name, tt := range valid {
		got, err := parse(tt.bag)
		assert.NoError(t, err, name)
		assert.Equal(t, tt.want, got, name)
	}
	for name, tt := range faulty {
		got, err := parse(tt.bag)
		assert.Equal(t, tt.verdict, wiretest.Verdict(err), name)
		assert.Equal(t, tt.dialect, got.Dialect, name)
	}
}

func TestAnswerRefusesWhatIsNoURL(t *testing.T) {
	t.Parallel()
	for _, url := range []string{"/shop-cart", "ftp://h/", "http://", "http://h:0/", "http://h/\n"} {
		_, err := answer(TraefikV2, url)
		assert.Error(t, err, url)
	}
}

func FuzzParse(f *testing.F) {
	add := func(b hooks.Databag) {
		if len(b["data"]) < 1000 {
			f.Add(b["_supported_versions"], b["data"], b["model"], b["name"], b["host"], b["port"], b["healthcheck_params"])
		}
	}
	for _, tt := range valid {
		add(tt.bag)
	}
	for _, tt := range faulty {
		add(tt.bag)
	}
	f.Fuzz(func(t *testing.T, versions, data, model, name, host, port, check string) {
		bag := hooks.Databag{
			"_supported_versions": versions, "data": data, "ingress": data,
			"model": model, "name": name, "host": host, "port": port, "healthcheck_params": check,
		}
		got, err := parse(bag)
		wiretest.AssertSafeError(t, err)
		if err == nil {
			assert.True(t, got.Dialect != Unknown && got.Service != "" && got.Prefix != "" && got.Port > 0 && got.Port < 65536, got)
		}
		_, err = parseHost(bag)
		wiretest.AssertSafeError(t, err)
		_, err = parseURL(bag)
		wiretest.AssertSafeError(t, err)
	})
}

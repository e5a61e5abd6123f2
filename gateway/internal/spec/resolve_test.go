package spec

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

const nonsense = "? {{"

var parts = []Part{ForService, ForProxy, ForRoutes, ForCertificate}

// samples has a valid value, other than the default, for most options.
var samples = config{
	"gateway-service-name": "front", "annotations": "a=b,c=d", "source-ranges": "10.0.0.0/8", "external-hostname": "gw.test",
	"address-timeout": "5s", "replicas": "3", "proxy-image": "traefik:v3", "node-selector": "{pool: edge}",
	"tolerations": "[{operator: Exists}]", "routing-mode": "subdomain", "tls-secret-id": "secret:abc", "require-auth": "true",
	"listeners": "- {name: http, port: 8000}\n- {name: dns, port: 53, protocol: UDP, service: dns}",
	"routes":    `[{"prefix": "/a", "host": "a.test", "rewrite": "/", "service": "a", "port": 80}]`,
}

func TestTheLastGoodValueStandsIn(t *testing.T) {
	t.Parallel()
	want, lastGood, problems := resolve(samples, nil, shop)
	require.Empty(t, problems)
	typos := config{}
	for _, name := range optionNames() {
		typos[name] = nonsense
	}
	got, inForce, problems := resolve(typos, lastGood, shop)
	assert.Equal(t, want.Options, got.Options)
	assert.Equal(t, lastGood, inForce)
	assert.Len(t, problems, len(optionNames()))
}

func TestATypoHoldsUpNoOtherOption(t *testing.T) {
	t.Parallel()
	o, inForce, _ := resolve(config{"replicas": "many", "require-auth": "true"}, config{"replicas": "2", "require-auth": "false"}, shop)
	assert.Equal(t, int32(2), o.Replicas)
	assert.True(t, o.RequireAuth)
	assert.Equal(t, "true", inForce["require-auth"])
}

func TestLacks(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]Part{
		"backend": ForService | ForProxy | ForRoutes, "listeners": ForService | ForProxy | ForRoutes,
		"gateway_service_type": ForService, "source-ranges": ForService, "annotations": ForService,
		"replicas": ForProxy, "node-selector": ForProxy, "csr-domain-name": ForCertificate,
		"routes": 0, "address-timeout": 0,
	} {
		for _, lastGood := range []config{nil, {name: nonsense}} {
			o, inForce, _ := resolve(config{name: nonsense}, lastGood, shop)
			assert.NotContains(t, inForce, name)
			for _, part := range parts {
				assert.Equal(t, want&part != 0, o.Lacks(part), "%s, part %d", name, part)
			}
		}
	}
}

func TestAnOptionThatTheBackendDoesNotUseHoldsNothingUp(t *testing.T) {
	t.Parallel()
	for backend, names := range map[string][]string{
		"traefik": {"class-name", "default-gateway", "kind", "image-configuration", "cni-bin-dir"},
		"istio":   {"class-name"},
		"ingress": {"gateway_service_type", "load-balancer-class", "listeners", "replicas", "proxy-image", "default-gateway"},
	} {
		for _, name := range names {
			c, _, problems := resolve(config{"backend": backend, name: nonsense}, nil, shop)
			assert.Len(t, problems, 1, name)
			assert.Zero(t, c.missing, "%s on %s", name, backend)
		}
	}
	for _, name := range []string{"class-name", "source-ranges", "annotations"} {
		c, _, _ := resolve(config{"backend": "ingress", name: nonsense}, nil, shop)
		assert.True(t, c.Lacks(ForRoutes), name)
	}
}

func TestSourceRangesNeverOpenTheGateway(t *testing.T) {
	t.Parallel()
	const office = "192.0.2.0/24"
	pair := func(serviceType, ranges string) config {
		return config{"gateway_service_type": serviceType, "source-ranges": ranges}
	}
	const cannotFilter = "source-ranges cannot filter a NodePort Service; reset source-ranges, or use LoadBalancer"
	const stillOpen = "source-ranges cannot filter a NodePort Service, which is still open; reset source-ranges, or use LoadBalancer"
	const typo = `invalid source-ranges: "office" is not a range like 192.0.2.0/24`
	tests := map[string]struct {
		last, now  config
		problem    string
		wantType   corev1.ServiceType
		wantRanges []string
	}{
		"the type changes under the ranges":  {pair("LoadBalancer", office), pair("NodePort", office), cannotFilter, "LoadBalancer", []string{office}},
		"ranges are added to another type":   {pair("NodePort", ""), pair("NodePort", office), stillOpen, "NodePort", nil},
		"both change on a LoadBalancer":      {pair("LoadBalancer", ""), pair("NodePort", office), cannotFilter, "LoadBalancer", []string{office}},
		"both change":                        {pair("ClusterIP", ""), pair("NodePort", office), cannotFilter, "ClusterIP", nil},
		"a typo leaves the old ranges":       {pair("LoadBalancer", office), pair("LoadBalancer", "office"), typo, "LoadBalancer", []string{office}},
		"a typo keeps a Service from public": {pair("ClusterIP", ""), pair("LoadBalancer", "office"), typo, "ClusterIP", nil},
		"a typo lets a Service go private":   {pair("LoadBalancer", ""), pair("ClusterIP", "office"), typo, "ClusterIP", nil},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			last := tt.last
			for range 2 {
				o, inForce, problems := resolve(tt.now, last, shop)
				require.Len(t, problems, 1)
				assert.EqualError(t, problems[0], tt.problem)
				assert.Equal(t, tt.wantType, o.ServiceType)
				assert.Equal(t, tt.wantRanges, o.SourceRanges)
				assert.False(t, o.Lacks(ForService))
				last = inForce
			}
		})
	}
	t.Run("with no last good values there is no Service", func(t *testing.T) {
		t.Parallel()
		o, _, _ := resolve(pair("NodePort", office), nil, shop)
		assert.True(t, o.Lacks(ForService))
		assert.False(t, o.Lacks(ForProxy))
	})
}

func FuzzResolve(f *testing.F) {
	for name, text := range samples {
		f.Add(name, text)
	}
	f.Add("gateway_service_type", "NodePort")
	_, lastGood, _ := resolve(samples, nil, shop)
	f.Fuzz(func(t *testing.T, name, text string) {
		o, inForce, problems := resolve(config{name: text}, lastGood, shop)
		for _, problem := range problems {
			assert.True(t, utf8.ValidString(problem.Error()), problem)
		}
		for _, part := range parts {
			assert.False(t, o.Lacks(part))
		}
		assert.False(t, o.Can.OwnProxy && len(o.SourceRanges) > 0 && o.ServiceType != corev1.ServiceTypeLoadBalancer && !o.Mesh.Egress)
		for _, r := range o.Routes {
			assert.NotRegexp(t, "[{}`\"'$\\\\[:cntrl:]]", r.String())
		}
		assert.Equal(t, o.Options, valid(t, inForce), "what is in force is valid, and means the same")
	})
}

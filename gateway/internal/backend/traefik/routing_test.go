package traefik

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/interfaces/ingress"
)

func (p *proxy) expect(t *testing.T, outcomes map[string]string) {
	t.Helper()
	for target, want := range outcomes {
		assert.Equal(t, want, p.get(t, target).outcome(), target)
	}
}

func TestKubeflowRoutes(t *testing.T) {
	t.Parallel()
	routes := []struct{ service, prefix, rewrite, request, upstream string }{
		{"kubeflow-dashboard", "/", "/", "/notebook-x", "/notebook-x"},
		{"dex-auth", "/dex", "/dex", "/dex/auth", "/dex/auth"},
		{"oidc-gatekeeper", "/authservice", "/", "/authservice/logout", "//logout"},
		{"jupyter-ui", "/jupyter/", "/", "/jupyter/api/config", "/api/config"},
		{"katib-ui", "/katib/", "", "/katib/trials", "/katib/trials"},
		{"kfp-ui", "/pipeline", "/pipeline", "/pipeline/apis", "/pipeline/apis"},
		{"kubeflow-volumes", "/volumes", "/", "/volumes/api", "//api"},
		{"tensorboards-web-app", "/tensorboards", "/", "/tensorboards/", "//"},
		{"envoy", "/ml_metadata", "/ml_metadata", "/ml_metadata.MetadataStoreService/GetExecutionTypes", "/ml_metadata.MetadataStoreService/GetExecutionTypes"},
		{"mlflow-server", "/mlflow/", "/", "/mlflow/health", "/health"},
	}
	outcomes := map[string]string{"/jupyter": "kubeflow-dashboard /jupyter", "/volumes": "kubeflow-volumes /"}
	var requests []ingress.Request
	for _, r := range routes {
		requests = append(requests, kubeflow(r.service, upstream(t, r.service), r.prefix, r.rewrite))
		outcomes[r.request] = r.service + " " + r.upstream
	}
	serve(t, newSpec(t, nil, requests...)).expect(t, outcomes)
}

func TestRouting(t *testing.T) {
	t.Parallel()
	var routes strings.Builder
	for name, fields := range map[string]string{
		"app":     "prefix: /app/",
		"deep":    "prefix: /app/deep",
		"host":    "host: Docs.Example.com",
		"hostapi": "host: docs.example.com, prefix: /api",
		"old":     "prefix: /v1.0, rewrite: /new/",
		"bare":    "prefix: /bare, rewrite: /",
		"under":   "host: under.example.com, rewrite: /site",
		"marks":   "prefix: '/a:b@c~d', rewrite: '/e:f@g'",
	} {
		fmt.Fprintf(&routes, "- {%s, service: %s, port: %d}\n", fields, name, upstream(t, name))
	}
	stripped := traefikV2("cart", upstream(t, "cart"))
	stripped.StripPrefix = true
	p := serve(t, newSpec(t, map[string]string{"routes": routes.String()},
		stripped, traefikV2("till", upstream(t, "till")),
		kubeflow("plain", upstream(t, "plain"), "/plain", ""),
		kubeflow("pub", upstream(t, "pub"), "/pub", "/public/"),
		kubeflow("lab", upstream(t, "lab"), "/lab/", "/")))

	for name, outcomes := range map[string]map[string]string{
		"whole segments match": {
			"/app": "app /app", "/app/": "app /app/", "/app/x": "app /app/x", "/app2": "404", "/app%2Fx": "404", "/APP": "404",
			"/shop-till/x": "till /shop-till/x", "/shop-till2/x": "404",
		},
		"Kubeflow's prefixes are plain strings": {"/plain2/x": "plain /plain2/x", "/plai": "404"},
		"the longest prefix wins":               {"/app/deep/x": "deep /app/deep/x", "/app/deeper": "app /app/deeper"},
		"a host beats a longer prefix": {
			"docs.example.com/app/deep": "host /app/deep", "DOCS.example.com:8080/app": "host /app",
			"docs.example.com./app": "host /app", "docs.example.com/api/x": "hostapi /api/x", "other.example.com/api": "404",
		},
		"a rewrite swaps the prefix once": {
			"/v1.0": "old /new", "/v1.0/": "old /new/", "/v1.0/v1.0": "old /new/v1.0", "/v1x0": "404", "/a:b@c~d/x": "marks /e:f@g/x",
			"under.example.com/": "under /site/", "under.example.com/x/y": "under /site/x/y",
		},
		"a stripped prefix leaves a path": {
			"/bare": "bare /", "/bare/": "bare /", "/bare/x/": "bare /x/", "/shop-cart/shop-cart": "cart /shop-cart", "/shop-cart?a=b": "cart /?a=b",
		},
		"an encoded prefix is rewritten too": {"/%761.0/x": "old /new/x", "/b%61re/x": "bare /x", "/l%61b/x": "lab /x", "/v1%2E0/x": "old /new/x"},
		"names with dots are not dot segments": {
			"/app/.well-known/x": "app /app/.well-known/x", "/app/a..b/...": "app /app/a..b/...", "/pub.css": "pub /public/.css",
			"/app/x?next=/../y": "app /app/x?next=/../y",
		},
		"the proxy's own pages are not public": {"/healthz/ready": "404", "/metrics": "404", "/ping": "404"},
	} {
		t.Run(name, func(t *testing.T) { p.expect(t, outcomes) })
	}

	t.Run("encoded characters and queries are kept", func(t *testing.T) {
		for prefix, want := range map[string]string{"/app/": "app /app/", "/v1.0/": "old /new/", "/bare/": "bare /", "/lab/": "lab /"} {
			for _, rest := range []string{"a%2Fb", "a%20b", "100%25", "%252e%252e/x", "caf%C3%A9", "a%3Fb%23c", "a+b$1", "x?q=a%26b&r=%2F+&q=", "a%2Fb%25%20"} {
				assert.Equal(t, want+rest, p.get(t, prefix+rest).outcome())
			}
		}
	})
	t.Run("the upstream learns the host and the stripped prefix", func(t *testing.T) {
		got := p.get(t, "shop.example.com/shop-cart/x", "X-Forwarded-Prefix: /forged").seen
		assert.Equal(t, "shop.example.com", got.Host)
		assert.Equal(t, []string{"/shop-cart"}, got.Header["X-Forwarded-Prefix"])
	})
	t.Run("no upstream gets a dot segment", func(t *testing.T) {
		dotSegment := regexp.MustCompile(`[/\\]\.\.?([/\\;]|$)`)
		for _, prefix := range []string{"/app", "/v1.0", "/bare", "/pub", "/p%75b", "/lab", "/plain", "under.example.com/x"} {
			for _, before := range []string{"", "/", "//", "%2f", "%2F", `\`, "%5c"} {
				for _, dots := range []string{".", "..", "%2e%2e", ".%2E"} {
					for _, after := range []string{"", "?q", "/private", "%2fprivate", `\private`, "%5Cprivate", ";x/private", "%3b/private"} {
						target := prefix + before + dots + after
						got := p.get(t, target)
						assert.Contains(t, []int{200, 400, 404}, got.code, target)
						path, _, _ := strings.Cut(got.seen.URI, "?")
						path, err := url.PathUnescape(path)
						require.NoError(t, err)
						assert.NotRegexp(t, dotSegment, path, target)
					}
				}
			}
		}
		p.expect(t, map[string]string{"/pub../private": "400", "/app/..%2fprivate": "400", "/app/%2e%2e/bare/x": "bare /x"})
	})
}

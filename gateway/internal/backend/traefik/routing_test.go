package traefik

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
)

func (p *runningProxy) expect(t *testing.T, outcomes map[string]string) {
	t.Helper()
	for target, want := range outcomes {
		assert.Equal(t, want, p.get(t, target).Outcome(), target)
	}
}

func TestPathsReachTheUpstreamIntact(t *testing.T) {
	t.Parallel()
	var routes strings.Builder
	for name, fields := range map[string]string{
		"app":   "prefix: /app/",
		"old":   "prefix: /v1.0, rewrite: /new/",
		"bare":  "prefix: /bare, rewrite: /",
		"under": "host: under.example.com, rewrite: /site",
	} {
		fmt.Fprintf(&routes, "- {%s, service: %s, port: %d}\n", fields, name, backendtest.Upstream(t, name))
	}
	stripped := backendtest.TraefikV2("cart", backendtest.Upstream(t, "cart"))
	stripped.StripPrefix = true
	p := serve(t, newInput(t, map[string]string{"routes": routes.String()},
		stripped,
		backendtest.Kubeflow("plain", backendtest.Upstream(t, "plain"), "/plain", ""),
		backendtest.Kubeflow("pub", backendtest.Upstream(t, "pub"), "/pub", "/public/"),
		backendtest.Kubeflow("lab", backendtest.Upstream(t, "lab"), "/lab/", "/")))

	t.Run("encoded characters and queries are kept", func(t *testing.T) {
		for prefix, want := range map[string]string{"/app/": "app /app/", "/v1.0/": "old /new/", "/bare/": "bare /", "/lab/": "lab /"} {
			for _, rest := range []string{"a%2Fb", "a%20b", "100%25", "%252e%252e/x", "caf%C3%A9", "a%3Fb%23c", "a+b$1", "x?q=a%26b&r=%2F+&q=", "a%2Fb%25%20"} {
				assert.Equal(t, want+rest, p.get(t, prefix+rest).Outcome())
			}
		}
	})
	t.Run("the upstream learns the host and the stripped prefix", func(t *testing.T) {
		got := p.get(t, "shop.example.com/shop-cart/x", "X-Forwarded-Prefix: /forged").Seen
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
						assert.Contains(t, []int{200, 400, 404}, got.Code, target)
						path, _, _ := strings.Cut(got.Seen.URI, "?")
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

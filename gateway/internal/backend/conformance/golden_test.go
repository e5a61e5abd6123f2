package conformance

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/charm/interfaces/tlscertificates"
	"github.com/lintel/lintel/gateway/internal/backend/backends"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// goldenOnly holds inputs that change the objects, but no request's outcome.
var goldenOnly = map[string]testCase{
	"every option of the Service and the pods": {
		options: map[string]string{
			"annotations": "example.com/pool=edge", "load-balancer-class": "example.com/lb", "external-traffic-policy": "Local",
			"ip-family-policy": "PreferDualStack", "replicas": "3", "proxy-image": "mirror/proxy:2", "node-selector": "pool=edge",
			"tolerations": "[{key: edge, operator: Exists}]", "listeners": "[{name: https, port: 8443, node-port: 30443}]",
		},
		requests: root, tls: true,
	},
	"the options for production": {
		options: map[string]string{
			"resources": "{limits: {memory: 1Gi}}", "image-pull-secrets": "mirror", "drain-timeout": "2m", "read-timeout": "90s",
			"access-log": "json", "trusted-proxies": "0.0.0.0/0", "external-url": "https://lb.test",
			"annotations": "example.com/proxy-protocol=true", "listeners": forwards,
		},
		requests: root, auth: authURL,
	},
	"the names of Kubeflow's charms": {
		options: map[string]string{
			"gateway-service-name": "istio-ingressgateway-workload", "default-gateway": "kubeflow-gateway",
			"image-configuration": "{global-hub: mirror/istio, global-tag: 1.24.2}",
		},
		requests: root, auth: "ingress-auth",
	},
	"units with a health check": {
		requests: []ingress.Request{{
			Dialect: ingress.TraefikV2, Service: "cart", Namespace: "shop", Prefix: "/shop-cart", Port: port,
			Hosts:       []string{"cart-0.cart-endpoints.shop.svc.cluster.local", "192.0.2.7", "2001:db8::7"},
			HealthCheck: &ingress.HealthCheck{Path: "/up?deep=1", Hostname: "cart", Port: 8001, Interval: 10 * time.Second},
		}},
	},
}

// TestGolden shows any change to what a backend renders. A change to a pod
// template restarts the proxy of every gateway that is refreshed.
func TestGolden(t *testing.T) {
	t.Parallel()
	pair := &tlscertificates.Pair{Chain: "CHAIN", Key: "KEY"}
	all := maps.Clone(cases)
	maps.Copy(all, goldenOnly)
	for _, b := range backends.All {
		for name, c := range all {
			t.Run(nameOf(b)+"/"+name, func(t *testing.T) {
				s := c.input(t, b, "edge", pair)
				for i := range s.Further {
					s.Further[i].Pair = *pair
				}
				var got strings.Builder
				objects := render(t, b, s)
				shown := min(len(objects), mostObjects)
				for _, o := range objects[:shown] {
					got.WriteString("---\n" + asYAML(t, o))
				}
				if rest := objects[shown:]; len(rest) > 0 {
					fmt.Fprintf(&got, "# %d more objects with SHA-256 %x\n", len(rest), sha256.Sum256(convert[json.RawMessage](t, rest)))
				}
				path := filepath.Join("testdata", nameOf(b), notInFileName.ReplaceAllString(strings.ToLower(name), "-")+".yaml")
				if *update {
					require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
					require.NoError(t, os.WriteFile(path, []byte(got.String()), 0o644))
				}
				want, err := os.ReadFile(path)
				require.NoError(t, err)
				assert.Equal(t, string(want), got.String(), "if the change is meant, run this test with -update")
			})
		}
	}
}

// mostObjects is how many a golden file shows in full.
const mostObjects = 20

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// asYAML shows a Secret's values decoded, and an object that is too long to read by its digest.
func asYAML(t *testing.T, o object) string {
	o = o.DeepCopy()
	delete(o.Object, "status")
	if o.GetKind() == "Secret" {
		decoded := map[string]any{}
		for key, data := range convert[map[string][]byte](t, o.Object["data"]) {
			var value any
			require.NoError(t, yaml.Unmarshal(data, &value))
			decoded[key] = value
		}
		o.Object["data"] = decoded
	}
	text, err := yaml.Marshal(o.Object)
	require.NoError(t, err)
	if len(text) > 32<<10 {
		text, err = o.MarshalJSON() // the YAML library's order is not stable for keys with many digits
		require.NoError(t, err)
		return fmt.Sprintf("# %s: %d bytes with SHA-256 %x\n", id(o), len(text), sha256.Sum256(text))
	}
	return string(text)
}

package traefik

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/charm/interfaces/forwardauth"
	"github.com/lintel/lintel/gateway/internal/spec"
)

func guardBy(t *testing.T, scheme string, port int, headers ...string) spec.Guard {
	t.Helper()
	check, err := site.ForwardAuth(forwardauth.Provider{Address: fmt.Sprintf("%s://auth.iam.svc.cluster.local:%d/check", scheme, port), Headers: headers})
	require.NoError(t, err)
	return spec.Guard{Check: check}
}

// decide is an auth service that goes by the cookie.
func decide(w http.ResponseWriter, r *http.Request) {
	switch r.Header.Get("Cookie") {
	case "user=ada":
		w.Header().Set("Kubeflow-Userid", "ada")
	case "user=guest":
	case "user=crash":
		panic(http.ErrAbortHandler)
	case "user=curious":
		w.Header().Set("Content-Type", seenType)
		w.WriteHeader(http.StatusForbidden)
		echo("auth")(w, r)
	default:
		w.Header().Set("Location", "/login?next=1")
		w.WriteHeader(http.StatusFound)
	}
}

// identity returns the headers that a server which reads _ as - would take for the name.
func identity(header http.Header, name string) (values []string) {
	for key := range header {
		if strings.EqualFold(strings.ReplaceAll(key, "_", "-"), name) {
			values = append(values, header[key]...)
		}
	}
	return values
}

func TestForwardAuth(t *testing.T) {
	t.Parallel()
	s := newSpec(t, nil, kubeflow("web", upstream(t, "web"), "/", ""), kubeflow("lab", upstream(t, "lab"), "/lab/", "/"))
	s.Guard = guardBy(t, "http", listen(t, decide), "kubeflow-userid", "x-auth-request-groups")
	p := serve(t, s)

	t.Run("a stranger gets the service's redirect as it was written", func(t *testing.T) {
		for _, target := range []string{"/", "/lab/x", "/healthz/ready"} {
			got := p.get(t, target, "Kubeflow-Userid: ada")
			assert.Equal(t, "302", got.outcome())
			assert.Equal(t, "/login?next=1", got.header.Get("Location"))
		}
	})
	t.Run("the service is told the true request, before any rewrite", func(t *testing.T) {
		got := p.get(t, "/lab/x?y=1", "Cookie: user=curious", "Authorization: Bearer t", "Kubeflow_userid: eve",
			"X-Forwarded-Uri: /dex/", "X-Forwarded-Host: forged", "X-Forwarded-Method: OPTIONS", "X_Forwarded_Uri: /dex/").seen
		assert.Equal(t, "/check", got.URI)
		assert.Equal(t, []string{"/lab/x?y=1"}, identity(got.Header, "x-forwarded-uri"))
		assert.Equal(t, "gateway.test", got.Header.Get("X-Forwarded-Host"))
		assert.Equal(t, "GET", got.Header.Get("X-Forwarded-Method"))
		assert.Equal(t, "Bearer t", got.Header.Get("Authorization"))
		assert.Empty(t, identity(got.Header, "kubeflow-userid"))
	})
	t.Run("only the service sets an identity", func(t *testing.T) {
		for _, forged := range []string{
			"Kubeflow-Userid: eve", "kubeflow_userid: eve", "KUBEFLOW_USERID: eve", "Kubeflow-Userid: eve\r\nkubeflow-userid: bob",
			"X-Auth-Request-Groups: admin", "x_auth-request_groups: admin", "X_Auth_Request_Groups: admin",
			"Connection: kubeflow-userid", "Connection: close, Kubeflow-Userid\r\nKubeflow-Userid: eve",
			"Connection: keep-alive\r\nConnection: KUBEFLOW-USERID", "Connection: upgrade, kubeflow-userid\r\nUpgrade: websocket",
		} {
			for cookie, want := range map[string][]string{"ada": {"ada"}, "guest": nil} {
				got := p.get(t, "/lab/x", "Cookie: user="+cookie, forged)
				assert.Equal(t, "lab /x", got.outcome(), forged)
				assert.Equal(t, want, identity(got.seen.Header, "kubeflow-userid"), forged)
				assert.Empty(t, identity(got.seen.Header, "x-auth-request-groups"), forged)
			}
		}
	})
	t.Run("a service that gives no answer lets nobody pass", func(t *testing.T) {
		assert.Equal(t, "500", p.get(t, "/", "Cookie: user=crash").outcome())
	})
}

func TestUnreachableAuth(t *testing.T) {
	t.Parallel()
	s := newSpec(t, nil, kubeflow("web", upstream(t, "web"), "/", ""))
	s.Guard = guardBy(t, "http", apiPort+1)
	p := start(t, s)
	f := localised(t, s, 0)
	f.HTTP.Middlewares["auth"].ForwardAuth.Address = "http://" + p.address(apiPort+1) // where nothing listens
	for range 2 {
		require.Empty(t, p.load(t, f))
	}
	assert.Equal(t, "500", p.get(t, "/", "Cookie: user=ada").outcome())
}

func TestAuthOverHTTPS(t *testing.T) {
	t.Parallel()
	pair := newPair(t)
	s := newSpec(t, nil, kubeflow("web", upstream(t, "web"), "/", ""))
	s.Guard, s.CA = guardBy(t, "https", listenTLS(t, pair, decide), "authorization"), pair.Chain
	p := serve(t, s)
	got := p.get(t, "/", "Cookie: user=ada", "Authorization: Bearer own")
	assert.Equal(t, "web /", got.outcome())
	assert.Empty(t, got.seen.Header["Authorization"], "an identity that the service did not set")

	s.CA = newPair(t).Chain
	p.reload(t, s)
	assert.Equal(t, "500", p.get(t, "/", "Cookie: user=ada").outcome())
}

func TestClosedGuard(t *testing.T) {
	t.Parallel()
	routes := fmt.Sprintf("[{host: docs.example.com, service: docs, port: %d}]", upstream(t, "docs"))
	s := newSpec(t, map[string]string{"routes": routes}, kubeflow("web", upstream(t, "web"), "/", ""))
	p := serve(t, s)
	p.expect(t, map[string]string{"/x": "web /x", "docs.example.com/": "docs /"})

	s.Guard.Closed = true
	p.reload(t, s)
	p.expect(t, map[string]string{"/x": "503", "docs.example.com/": "503"})
	assert.Equal(t, "503", p.get(t, "/x", "X-Forwarded-For: 255.255.255.255").outcome())

	s.TLS = newPair(t)
	p.reload(t, s)
	assert.Equal(t, "503", exchange(t, p.dialTLS(t, trusting(s.TLS, "gateway.test")), "/x").outcome())
}
